//! Layers of numbers and of symbols.

use std::rc::Rc;

use super::convert::{AllInGrid, InGrid, ListOf, Symbol, Symbols};
use crate::constraints::{Consecutive, Product, Visible};
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::language::number::{Held, Number};
use crate::rules::language::scope::Stop;
use crate::rules::language::value::{Layer, Text};
use crate::rules::{Area, Condition, Requirement};

words! { scope, puzzle;
    /// The number in a cell. It is 0 in a block, and beyond the rim.
    fn at(layer: Rc<Layer>, cell: Cell) -> Number { held(layer, cell) }
    /// The symbol in a cell, to compare with a text or with another symbol.
    fn at(layer: Symbols, cell: Cell) -> Symbol { Symbol(held(layer.0, cell)) }
    /// A new number in each cell, which is no part of the answer.
    fn hidden_numbers(least: usize, most: usize) -> Rc<Layer> {
        Layer::new(puzzle.hidden_numbers(least..=most), Vec::new())
    }
    /// The numbers that it was made with.
    fn values(layer: Rc<Layer>) -> ListOf<usize> { ListOf::new(layer.numbers.iter().copied(), scope)? }
    /// The cells that hold a number.
    fn holding(layer: Rc<Layer>, number: usize) -> Area { layer.values.holding(number) }
    /// The cells that hold a symbol.
    fn holding(layer: Symbols, symbol: Text) -> Area { layer.0.values.holding(layer.0.value_of(&symbol)?) }
    /// The cells that are not empty.
    fn filled(layer: Rc<Layer>) -> Area { !layer.values.holding(0) }
    /// That the first of some cells that is not empty holds a number.
    fn first_is(layer: Rc<Layer>, cells: AllInGrid, number: usize) -> Condition {
        layer.values.first_is(&cells, number)
    }
    /// No two of some cells hold the same. Two empty cells count as the same.
    fn distinct(layer: Rc<Layer>, cells: AllInGrid) -> Requirement { layer.values.distinct(&cells) }
    /// The same in each row and column.
    fn latin(layer: Rc<Layer>) -> Requirement {
        layer.is_latin.set(layer.is_latin.get() || scope.clue.is_none());
        Requirement::new(move || layer.values.latin())
    }
    /// Some cells hold different numbers, which add up to a total.
    fn distinct_sum(layer: Rc<Layer>, cells: AllInGrid, total: usize) -> Requirement {
        scope.take_steps(cells.len().saturating_pow(2))?;
        layer.values.distinct_sum(&cells, total)
    }
    /// They hold the numbers from 1 up to as many as they are, once each.
    fn permutation(layer: Rc<Layer>, cells: AllInGrid) -> Requirement {
        scope.take_steps(cells.len().saturating_mul(layer.numbers.len()))?;
        layer.values.permutation(&cells)
    }
    /// They hold numbers that follow each other, in any order.
    fn consecutive(layer: Rc<Layer>, cells: AllInGrid) -> Requirement {
        Consecutive::new(layer.values.cells(&cells)).into()
    }
    /// Beside each number, one of some steps away, lie the numbers before and after it: `numbers.chain(KING)`.
    fn chain(layer: Rc<Layer>, steps: Vec<Step>) -> Requirement {
        scope.take_steps(steps.len().saturating_mul(puzzle.frame().area()))?;
        layer.values.chain(&steps)
    }
    /// Their numbers multiply to this.
    fn product(layer: Rc<Layer>, cells: AllInGrid, product: i64) -> Requirement {
        let product = product.try_into().map_err(|_| Stop::input("a product is not negative"))?;
        scope.take_steps(cells.len().saturating_pow(2))?;
        let first = layer.values.first;
        let square = |cell: Cell| Cell::new(cell.index() - first);
        let product = Product::new(layer.values.cells(&cells), product);
        product.assuming_distinct(|a, b| layer.keeps_apart(square(a), square(b))).into()
    }
    /// So many of them are greater than all before them, as skyscrapers are seen.
    fn visible(layer: Rc<Layer>, cells: AllInGrid, count: usize) -> Requirement {
        scope.take_steps(cells.len().saturating_pow(2))?;
        let visible = Visible::new(layer.values.cells(&cells), count);
        let differ = (0..cells.len()).all(|a| (0..a).all(|b| layer.keeps_apart(cells[a], cells[b])));
        match layer.numbers.last() {
            Some(&tallest) if differ && cells.len() == layer.numbers.len() => {
                visible.up_to(tallest as u32).assuming_distinct().into()
            }
            _ => visible.into(),
        }
    }
    /// In a layer of `letters`, they spell one of the puzzle's `words`.
    fn spells(layer: Symbols, cells: AllInGrid) -> Requirement { layer.0.values.spells(&cells) }
    /// The same, with a word that no other of some runs of cells has: `square.spells(row, rows)`.
    fn spells(layer: Symbols, cells: AllInGrid, others: Vec<AllInGrid>) -> Requirement {
        let others: Vec<Vec<Cell>> = others.iter().map(|other| other.to_vec()).collect();
        scope.take_steps(others.iter().map(Vec::len).sum())?;
        layer.0.values.spells_unlike(&cells, &others)
    }
    /// A cell holds one of these numbers, as a player knows from the start.
    fn allow(layer: Rc<Layer>, cell: InGrid, numbers: Vec<usize>) -> Requirement {
        Requirement::new(move || layer.values.allow(cell.0, numbers))
    }
}

fn held(layer: Rc<Layer<'_>>, cell: Cell) -> Number<'_> {
    if layer.values.puzzle.grid().contains(cell) { Number::Held(Held { layer, cell }) } else { Number::Known(0) }
}
