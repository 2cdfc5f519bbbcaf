//! A number or a symbol in each cell.

use std::ops::RangeInclusive;

use super::Area;
use crate::Error;
use crate::constraints::{AllDifferent, Successor, Sum};
use crate::definition::{Clue, Face, Field, Symbol};
use crate::engine::{Cell, Values};
use crate::grid::Step;
use crate::picture::Mark;
use crate::rules::{Condition, Puzzle, Quantity, Requirement, all, any, count};
use gridwright_core::formula::Term;

/// A layer in which each cell holds a value: its number, or its symbol's place in their list.
#[derive(Clone, Copy, Debug)]
pub struct ValueLayer<'p> {
    pub(in crate::rules) puzzle: &'p Puzzle,
    pub(in crate::rules) first: usize,
    /// The values that the model's cells hold as they are.
    pub(in crate::rules) values: Values,
    /// Which of the puzzle's [scales](super::scale) has the others, if some are beyond 127.
    pub(in crate::rules) scale: Option<usize>,
}

impl Puzzle {
    /// A layer in which each cell holds one of these numbers. There may be 10,000, but it is quickest below 128.
    pub fn numbers(&self, numbers: RangeInclusive<usize>) -> ValueLayer<'_> {
        // A block needs a value that is none of the numbers, and 0 to 127 leave no room for one.
        let blank = if numbers.contains(&0) { numbers.end().saturating_add(1) } else { 0 };
        match as_values(&numbers) {
            Some(values) if blank < Values::LIMIT as usize => self.add_numbers(values, blank as u32, Symbol::empty()),
            _ => self.add_scaled(numbers, None, false),
        }
    }

    /// A layer in which each cell holds a number from 1 up, or is left empty, which is the value 0.
    pub fn numbers_or_blanks(&self, greatest: usize) -> ValueLayer<'_> {
        match as_values(&(0..=greatest)) {
            Some(values) => self.add_numbers(values, 0, Symbol::empty()),
            None => self.add_scaled(1..=greatest, Some(Symbol::empty()), false),
        }
    }

    /// A layer of numbers whose blocks have the value `blank`, which is shown as `other`.
    pub(super) fn add_numbers(&self, values: Values, blank: u32, other: Symbol) -> ValueLayer<'_> {
        let symbol = |value: u32| {
            if value == blank {
                other.clone()
            } else if values.contains(value) {
                Symbol::plain(value.to_string())
            } else {
                Symbol::default()
            }
        };
        let symbols = (0..=values.max().unwrap_or(0).max(blank)).map(symbol).collect();
        ValueLayer {
            puzzle: self,
            first: self.add_squares(values, blank, Some(Field::Values), symbols),
            values,
            scale: None,
        }
    }

    /// A layer in which each cell holds one of these symbols, or is left empty. Each has its text, the words that follow
    /// "r1c1 is", and the shape that it is drawn as, if not as text. An empty cell is the value 0, and the first symbol 1.
    pub fn symbols(&self, symbols: &[(&str, &str, Option<Mark>)]) -> ValueLayer<'_> {
        let values = as_values(&(0..=symbols.len())).unwrap_or_else(|| {
            self.refuse(Error::limit(format!("a layer has at most {} symbols", Values::LIMIT - 1)));
            Values::only(0)
        });
        let symbols = symbols
            .iter()
            .map(|&(text, words, mark)| Symbol::new(text, words.to_owned(), mark.map_or(Face::Text, Face::Mark)));
        let symbols = [Symbol::empty()].into_iter().chain(symbols).collect();
        ValueLayer {
            puzzle: self,
            first: self.add_squares(values, 0, Some(Field::Values), symbols),
            values,
            scale: None,
        }
    }

    /// A number for each cell that is no part of the answer, as an [`unknown`](Self::unknown) is.
    pub fn hidden_numbers(&self, numbers: RangeInclusive<usize>) -> ValueLayer<'_> {
        let first = self.encoder().model().cells().len();
        let Some(values) = as_values(&numbers) else { return self.add_scaled(numbers, None, true) };
        self.add_hidden_squares(values);
        ValueLayer { puzzle: self, first, values, scale: None }
    }

    pub(super) fn add_hidden_squares(&self, values: Values) {
        for _ in self.frame().cells() {
            self.encoder().add_cell(values);
        }
        self.loosen();
    }
}

/// `None` if there are none, or some are too great for a cell of the model.
fn as_values(numbers: &RangeInclusive<usize>) -> Option<Values> {
    let fit = !numbers.is_empty() && *numbers.end() < Values::LIMIT as usize;
    fit.then(|| Values::between(*numbers.start() as u32, *numbers.end() as u32))
}

impl<'p> ValueLayer<'p> {
    /// The values that the layer was made with, from the least up.
    pub fn values(self) -> impl Iterator<Item = usize> + Clone + use<> {
        let scaled = self.scale().into_iter().flat_map(|numbers| (0..numbers.len()).map(move |place| numbers[place]));
        self.values.iter().map(|value| value as usize).chain(scaled)
    }

    /// The model's cell that holds the value of a cell, for a [`Constraint`](crate::engine::Constraint) to use. A layer
    /// with numbers beyond 127, or with all from 0 to 127, has no such cell, and the puzzle is refused:
    /// use [`Puzzle::literal`] with [`is`](Self::is).
    pub fn cell(self, cell: Cell) -> Cell {
        if self.scale.is_some() {
            let message = "a constraint's cell holds no number beyond 127, or beyond 126 in a layer that has 0";
            self.puzzle.refuse(Error::limit(message));
        }
        Cell::new(self.first + cell.index())
    }

    /// The model's cells for several.
    pub fn cells(self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    /// That a cell holds a value. A block holds none.
    #[inline]
    pub fn is(self, cell: Cell, value: usize) -> Condition<'p> {
        if !self.puzzle.grid().contains(cell) {
            return false.into();
        }
        if self.is_blank(value) {
            return self.is_blank_at(cell);
        }
        let (holder, value) = self.held(cell, value);
        self.puzzle.condition(Term::Literal(holder.is(value)))
    }

    /// That a cell holds a value that passes a test.
    pub fn is_any(self, cell: Cell, test: impl Fn(usize) -> bool) -> Condition<'p> {
        if self.scale.is_some() {
            return any(self.values().filter(|&value| test(value)).map(|value| self.is(cell, value)));
        }
        let passing: Values = self.values.iter().filter(|&value| test(value as usize)).collect();
        self.is_among(cell, passing)
    }

    /// That a cell holds one of some values. It is written with those or with the others, whichever are fewer.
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
        if let Some(numbers) = self.scale() {
            // Each bound is built on the next, since to list its values would cost the square of their count.
            let mut above = Condition::from(false);
            for (place, &number) in numbers.iter().enumerate().rev() {
                above = (above | self.is(cell, number)).shared();
                steps.push((above, (number - place.checked_sub(1).map_or(0, |lower| numbers[lower])) as i64));
            }
            steps.reverse();
            return Quantity::of_steps(&steps);
        }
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
        let held: Vec<(Cell, u32)> = values.into_iter().map(|value| self.held(cell, value)).collect();
        for bank in self.banks(cell) {
            let values = held.iter().map(|&(holder, value)| if holder == bank { value } else { 0 });
            self.puzzle.encoder().restrict(bank, values.collect());
        }
        if self.is_blank(0) && held.iter().all(|&(_, value)| value > 0) {
            self.puzzle.settle(!self.is_blank_at(cell));
        }
    }

    /// The cells that hold a value.
    pub fn holding(self, value: usize) -> Area<'p> {
        self.puzzle.area(|cell| self.is(cell, value))
    }

    /// That two cells hold the same value.
    pub fn same(self, a: Cell, b: Cell) -> Condition<'p> {
        all(self.values().map(|value| self.is(a, value).iff(self.is(b, value))))
    }

    /// No two of some cells hold the same value.
    pub fn distinct(self, cells: &[Cell]) -> Requirement<'p> {
        if self.scale.is_none() {
            return Requirement::on_cells(cells.len(), AllDifferent::new(self.cells(cells)));
        }
        let needs_all = self.values().count() == cells.len();
        if needs_all && self.values.is_empty() && cells.is_sorted_by(|a, b| a < b) {
            return self.each_once(cells);
        }
        let is_rare = |value| {
            let holders = count(cells.iter().map(|&cell| self.is(cell, value)));
            if needs_all { holders.is(1) } else { holders.at_most(1) }
        };
        all(self.values().map(is_rare)).into()
    }

    /// Some cells hold different numbers, which add up to a total.
    pub fn distinct_sum(self, cells: &[Cell], total: usize) -> Requirement<'p> {
        if self.scale.is_some() {
            return self.distinct(cells).and(cells.iter().map(|&cell| self.at(cell)).sum::<Quantity<'_>>().is(total));
        }
        let sum = Sum::new(self.cells(cells), i64::try_from(total).unwrap_or(i64::MAX));
        Requirement::on_cells(cells.len(), sum.distinct())
    }

    /// Some cells hold the numbers from 1 up to as many as they are, once each.
    pub fn permutation(self, cells: &[Cell]) -> Requirement<'p> {
        if self.values().eq(1..=cells.len()) {
            return self.distinct(cells);
        }
        for &cell in cells.iter() {
            self.allow(cell, self.values().filter(|value| (1..=cells.len()).contains(value)));
        }
        self.distinct(cells)
            .and(all((1..=cells.len()).map(|value| any(cells.iter().map(|&cell| self.is(cell, value))))))
    }

    /// Beside each number, one of `steps` away, lie the numbers that come before and after it in the layer. A 0 takes
    /// no part.
    pub fn chain(self, steps: &[Step]) -> Requirement<'p> {
        let grid = self.puzzle.grid();
        let banks = |cell| Vec::from_iter(self.banks(cell));
        let mut numbers = self.values().filter(|&number| number > 0).map(|number| self.held(Cell::new(0), number));
        let place = |(holder, value): (Cell, u32)| ((holder.index() - self.first) / grid.area(), value);
        let Some(first) = numbers.next().map(place) else { return Condition::from(true).into() };
        let last = numbers.last().map_or(first, place);
        let link = |cell| {
            let neighbours = grid.neighbours(cell, steps).map(banks).collect();
            let successor = Successor::new(banks(cell), neighbours, [first, last]);
            Requirement::on_cells((steps.len() + 1) * self.banks(cell).len(), successor)
        };
        grid.cells().map(link).collect()
    }

    /// Adds the rule that each row and each column holds no value twice.
    pub fn latin(self) {
        self.puzzle.each_line(|line| self.distinct(line));
    }

    /// Has pictures and hints show the numbers from 1 to 26 as letters.
    pub fn lettered(self) {
        self.restyle(|value, symbol| {
            let letter = ('A'..='Z').nth(value.checked_sub(1)?)?;
            Some(Symbol::new(&symbol.text, letter.to_string(), Face::Words))
        });
    }

    /// Has pictures show the numbers as the pips on a domino.
    pub(in crate::rules) fn as_pips(self) {
        self.restyle(|_, symbol| {
            let pips = Mark::Pips(symbol.text.parse().ok()?);
            Some(Symbol::new(&symbol.text, symbol.text.clone(), Face::Mark(pips)))
        });
    }

    /// Replaces the symbols of some values.
    fn restyle(self, styled: impl Fn(usize, &Symbol) -> Option<Symbol>) {
        let mut layers = self.puzzle.layers.borrow_mut();
        let Some(layer) = layers.iter_mut().find(|layer| layer.cells.start == self.first) else { return };
        for (value, symbol) in layer.symbols.iter_mut().enumerate() {
            if let Some(styled) = styled(value, symbol) {
                *symbol = styled;
            }
        }
    }

    /// Writes in the number of each clue of `grid`, as a given. A block holds no value, so its number is not one.
    pub fn give_clues(self) {
        for clue in self.puzzle.clues_one_by_one("grid") {
            if self.puzzle.grid().contains(clue.cell()) {
                self.give_clue(clue);
            }
        }
    }

    /// The same for one clue.
    pub fn give_clue(self, clue: &Clue) {
        match clue.number() {
            Some(number) if self.values().any(|value| value == number) => {
                for (holder, value) in self.writing(clue.cell(), number) {
                    self.puzzle.give_for(clue, holder, value);
                }
            }
            Some(_) => self.puzzle.refuse_clue(clue, "is not a number that a cell of this puzzle can hold"),
            None => {
                let cases = self.values().map(|value| (self.is(clue.cell(), value).term, value as i64));
                self.puzzle.note_open_clue(clue, 0, cases);
            }
        }
    }

    /// Writes a value in, as a given.
    pub fn give(self, cell: Cell, value: usize) {
        for (holder, value) in self.writing(cell, value) {
            self.puzzle.give(holder, value);
        }
    }

    /// The values of the model's cells that say that a cell holds a value.
    fn writing(self, cell: Cell, value: usize) -> impl Iterator<Item = (Cell, u32)> {
        let (holder, held) = self.held(cell, value);
        self.banks(cell).filter(move |&bank| bank == holder || self.is_blank(value)).map(move |bank| (bank, held))
    }
}
