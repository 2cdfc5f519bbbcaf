//! A number or a symbol in each cell.

use std::ops::RangeInclusive;

use super::Area;
use crate::Error;
use crate::constraints::{AllDifferent, Sum};
use crate::definition::{Face, Field, Symbol};
use crate::engine::{Cell, Values};
use crate::picture::Mark;
use crate::rules::{Condition, Puzzle, Quantity, Requirement, all, any};
use gridwright_core::formula::Term;

/// A layer in which each cell holds a value below 128: its number, or its symbol's place in their list.
#[derive(Clone, Copy, Debug)]
pub struct ValueLayer<'p> {
    pub(in crate::rules) puzzle: &'p Puzzle,
    pub(in crate::rules) first: usize,
    pub(in crate::rules) values: Values,
}

impl Puzzle {
    /// A layer in which each cell holds one of these numbers.
    pub fn numbers(&self, numbers: RangeInclusive<usize>) -> ValueLayer<'_> {
        let blank = if numbers.contains(&0) { numbers.end().saturating_add(1) } else { 0 };
        self.add_numbers(self.range(numbers), blank.min(Values::LIMIT as usize - 1) as u32, Symbol::empty())
    }

    /// A layer in which each cell holds a number from 1 up, or is left empty, which is the value 0.
    pub fn numbers_or_blanks(&self, greatest: usize) -> ValueLayer<'_> {
        self.add_numbers(self.range(0..=greatest), 0, Symbol::empty())
    }

    pub(super) fn add_numbers(&self, values: Values, blank: u32, other: Symbol) -> ValueLayer<'_> {
        let symbol = |value| match value {
            _ if value == blank => other.clone(),
            _ if values.contains(value) => Symbol::plain(value.to_string()),
            _ => Symbol::default(),
        };
        let symbols = (0..=values.max().unwrap_or(0).max(blank)).map(symbol).collect();
        ValueLayer { puzzle: self, first: self.add_squares(values, blank, Some(Field::Values), symbols), values }
    }

    /// A layer in which each cell holds one of these symbols, or is left empty. Each has its text, the words that follow
    /// "r1c1 is", and the shape that it is drawn as, if not as text. An empty cell is the value 0, and the first symbol 1.
    pub fn symbols(&self, symbols: &[(&str, &str, Option<Mark>)]) -> ValueLayer<'_> {
        let values = self.range(0..=symbols.len());
        let symbols = symbols
            .iter()
            .map(|&(text, words, mark)| Symbol::new(text, words.to_owned(), mark.map_or(Face::Text, Face::Mark)));
        let symbols = [Symbol::empty()].into_iter().chain(symbols).collect();
        ValueLayer { puzzle: self, first: self.add_squares(values, 0, Some(Field::Values), symbols), values }
    }

    /// A number for each cell that is no part of the answer, as an [`unknown`](Self::unknown) is.
    pub fn hidden_numbers(&self, numbers: RangeInclusive<usize>) -> ValueLayer<'_> {
        let values = self.range(numbers);
        let first = self.encoder().model().cells().len();
        for _ in self.frame().cells() {
            self.encoder().add_cell(values);
        }
        self.loosen();
        ValueLayer { puzzle: self, first, values }
    }

    fn range(&self, numbers: RangeInclusive<usize>) -> Values {
        if numbers.is_empty() || *numbers.end() >= Values::LIMIT as usize {
            self.refuse(Error::limit(format!("a cell holds one of some numbers from 0 to {}", Values::LIMIT - 1)));
            return Values::only(0);
        }
        Values::between(*numbers.start() as u32, *numbers.end() as u32)
    }
}

impl<'p> ValueLayer<'p> {
    /// The values that the layer was made with, from the least up.
    pub fn values(self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.values.iter().map(|value| value as usize)
    }

    /// The model's cell that holds the value of a cell, for a [`Constraint`](crate::engine::Constraint) to use.
    pub fn cell(self, cell: Cell) -> Cell {
        Cell::new(self.first + cell.index())
    }

    /// The model's cells for several.
    pub fn cells(self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    /// That a cell holds a value. A block holds none.
    #[inline]
    pub fn is(self, cell: Cell, value: usize) -> Condition<'p> {
        let literal = self.cell(cell).is(value.min(Values::LIMIT as usize) as u32);
        self.puzzle.grid().contains(cell).then(|| self.puzzle.condition(Term::Literal(literal))).into()
    }

    /// That a cell holds a value that passes a test.
    pub fn is_any(self, cell: Cell, test: impl Fn(usize) -> bool) -> Condition<'p> {
        let passing: Values = self.values.iter().filter(|&value| test(value as usize)).collect();
        self.is_among(cell, passing)
    }

    /// It is said by those values or by the others, whichever are fewer.
    pub(crate) fn is_among(self, cell: Cell, values: Values) -> Condition<'p> {
        let is = |value| self.is(cell, value as usize);
        if values.len() * 2 <= self.values.len() {
            any(values.iter().map(is))
        } else {
            !any((self.values - values).iter().map(is)) & self.puzzle.grid().contains(cell)
        }
    }

    /// The value of a cell, or 0 for a block.
    pub fn at(self, cell: Cell) -> Quantity<'p> {
        let mut steps = Vec::new();
        let mut below = 0;
        for value in self.values().filter(|&value| value > 0) {
            steps.push((self.is_any(cell, |other| other >= value), (value - below) as i64));
            below = value;
        }
        Quantity::of_steps(&steps)
    }

    /// That the first of some cells that is not empty holds a value; or for the value 0, that all are empty.
    pub fn first_is(self, cells: &[Cell], value: usize) -> Condition<'p> {
        let mut is_clear = Condition::from(true);
        let mut steps = Vec::new();
        for &cell in cells {
            steps.push(is_clear.implies(self.is(cell, 0) | self.is(cell, value)));
            is_clear = is_clear & self.is(cell, 0);
        }
        all(steps) & (!is_clear | (value == 0))
    }

    /// [Settles](Puzzle::settle) that a cell holds one of these values.
    pub fn allow(self, cell: Cell, values: impl IntoIterator<Item = usize>) {
        let values = values.into_iter().map(|value| value.min(Values::LIMIT as usize) as u32).collect();
        self.puzzle.encoder().restrict(self.cell(cell), values);
    }

    /// The cells that hold a value.
    pub fn holding(self, value: usize) -> Area<'p> {
        self.puzzle.area(|cell| self.is(cell, value))
    }

    /// That two cells hold the same value.
    pub fn same(self, a: Cell, b: Cell) -> Condition<'p> {
        all(self.values().map(|value| self.is(a, value).iff(self.is(b, value))))
    }

    /// That two cells hold different values.
    pub fn differ(self, a: Cell, b: Cell) -> Condition<'p> {
        all(self.values().map(|value| !self.is(a, value) | !self.is(b, value)))
    }

    /// No two of some cells hold the same value.
    pub fn distinct(self, cells: &[Cell]) -> Requirement<'p> {
        Requirement::on_cells(cells.len(), AllDifferent::new(self.cells(cells)))
    }

    /// Some cells hold different numbers, which add up to a total.
    pub fn distinct_sum(self, cells: &[Cell], total: usize) -> Requirement<'p> {
        let sum = Sum::new(self.cells(cells), i64::try_from(total).unwrap_or(i64::MAX));
        Requirement::on_cells(cells.len(), sum.distinct())
    }

    /// Some cells hold the numbers from 1 up to as many as they are, once each.
    pub fn permutation(self, cells: &[Cell]) -> Requirement<'p> {
        if self.values().eq(1..=cells.len()) {
            return self.distinct(cells);
        }
        for &cell in cells.iter() {
            self.allow(cell, 1..=cells.len().min(Values::LIMIT as usize));
        }
        self.distinct(cells)
            .and(all((1..=cells.len()).map(|value| any(cells.iter().map(|&cell| self.is(cell, value))))))
    }

    /// Adds the rule that each row and each column holds no value twice.
    pub fn latin(self) {
        self.puzzle.each_line(|line| self.distinct(line));
    }

    /// Has pictures and hints show the numbers from 1 to 26 as letters.
    pub fn lettered(self) {
        let mut layers = self.puzzle.layers.borrow_mut();
        let Some(layer) = layers.iter_mut().find(|layer| layer.cells.start == self.first) else { return };
        for (symbol, letter) in layer.symbols.iter_mut().skip(1).zip('A'..='Z') {
            *symbol = Symbol::new(&symbol.text, letter.to_string(), Face::Words);
        }
    }

    /// Writes in the number of each clue of `grid`, as a given. A block holds no value, so its number is not one.
    pub fn give_clues(self) {
        for clue in self.puzzle.clues().iter().filter(|clue| self.puzzle.grid().contains(clue.cell())) {
            match clue.number() {
                Some(number) if self.values().any(|value| value == number) => self.give(clue.cell(), number),
                Some(_) => self.puzzle.refuse_clue(clue, "is not a number that a cell of this puzzle can hold"),
                None => {}
            }
        }
    }

    /// Writes a value in, as a given.
    pub fn give(self, cell: Cell, value: usize) {
        let given =
            self.puzzle.encoder().model_mut().try_give(self.cell(cell), value.min(Values::LIMIT as usize) as u32);
        given.unwrap_or_else(|error| self.puzzle.refuse(error));
    }
}
