//! Numbers beyond 127. A cell of the model holds such a number by its place in a list, and has room for 127 of them.
//! A longer list takes several cells for each square, in [banks](crate::definition::Banks).

use std::sync::Arc;

use super::ValueLayer;
use crate::Error;
use crate::constraints::EachOnce;
use crate::definition::{Banks, Face, Field, Symbol};
use crate::engine::{Cell, Values};
use crate::rules::{Condition, Puzzle, Requirement, all, count};
use gridwright_core::formula::{Posting, Term};

pub(super) const NUMBERS_IN_A_BANK: usize = Values::LIMIT as usize - 1;
/// A layer may have so many different numbers, and none above the greatest.
const MOST_NUMBERS: usize = 10_000;
const GREATEST: usize = 1_000_000_000;

impl Puzzle {
    /// A layer of these numbers, which rise. With a `blank`, a cell may also hold that, as the value 0.
    pub(super) fn add_scaled(
        &self,
        numbers: impl Iterator<Item = usize>,
        blank: Option<Symbol>,
        is_hidden: bool,
    ) -> ValueLayer<'_> {
        let mut numbers: Vec<usize> = numbers.take(MOST_NUMBERS + 1).collect();
        if numbers.len() > MOST_NUMBERS || numbers.last().is_none_or(|&last| last > GREATEST) {
            let limits = format!("a cell holds one of 1 to {MOST_NUMBERS} numbers, and none is above {GREATEST}");
            self.refuse(Error::limit(limits));
            numbers = vec![1];
        }
        self.spend(self.frame().area().saturating_mul(numbers.len()) / 4);
        let first = self.encoder().model().cells().len();
        let is_banked = numbers.len() > NUMBERS_IN_A_BANK;
        for bank in numbers.chunks(NUMBERS_IN_A_BANK).take_while(|_| !self.has_failed()) {
            let values = Values::between(u32::from(!is_banked && blank.is_none()), bank.len() as u32);
            let zero = if is_banked {
                Symbol::new(Symbol::EMPTY, format!("outside {} to {}", bank[0], bank[bank.len() - 1]), Face::Blank)
            } else {
                blank.clone().unwrap_or_else(Symbol::empty)
            };
            let symbols = [zero].into_iter().chain(bank.iter().map(|number| Symbol::plain(number.to_string())));
            if is_hidden {
                self.add_hidden_squares(values);
            } else {
                self.add_squares(values, 0, Some(Field::Values), symbols.collect());
            }
        }
        if !is_hidden {
            let cells = first..self.end_of_layers();
            self.parts.borrow_mut().banks.push(Banks { cells, may_be_empty: blank.is_some() });
        }
        let scale = Some(self.scales.borrow().len());
        self.scales.borrow_mut().push(numbers.into());
        let values = if blank.is_some() { Values::only(0) } else { Values::NONE };
        let layer = ValueLayer { puzzle: self, first, values, scale };
        if is_banked {
            let holds_one = |cell| {
                let numbers = count(layer.banks(cell).map(|bank| self.condition(Term::Literal(bank.is_not(0)))));
                if blank.is_some() { numbers.at_most(1) } else { numbers.is(1) }
            };
            let each_holds_one = all(self.grid().cells().map(holds_one));
            self.add("the rule that a cell holds one number".into(), each_holds_one.into(), Posting::Definition);
        }
        layer
    }
}

impl<'p> ValueLayer<'p> {
    /// The numbers that are held by their places, if any are.
    pub(super) fn scale(self) -> Option<Arc<[usize]>> {
        Some(Arc::clone(&self.puzzle.scales.borrow()[self.scale?]))
    }

    /// The model's cells for a cell: one, unless the layer has several banks.
    pub(super) fn banks(self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> {
        let banks = self.scale().map_or(1, |numbers| numbers.len().div_ceil(NUMBERS_IN_A_BANK));
        (0..banks).map(move |bank| Cell::new(self.first + bank * self.puzzle.frame().area() + cell.index()))
    }

    /// The model's cell and the value by which a cell holds a number. If it cannot, no cell has that value.
    #[inline]
    pub(super) fn held(self, cell: Cell, number: usize) -> (Cell, u32) {
        let first = self.first + cell.index();
        let Some(scale) = self.scale else { return (Cell::new(first), number.min(Values::LIMIT as usize) as u32) };
        match self.puzzle.scales.borrow()[scale].binary_search(&number) {
            Ok(place) => {
                let bank = place / NUMBERS_IN_A_BANK;
                (Cell::new(first + bank * self.puzzle.frame().area()), (place % NUMBERS_IN_A_BANK) as u32 + 1)
            }
            Err(_) => (Cell::new(first), if self.is_blank(number) { 0 } else { Values::LIMIT }),
        }
    }

    /// Each number is in just one of some cells, none of which is listed twice.
    pub(super) fn each_once(self, cells: &[Cell]) -> Requirement<'p> {
        let numbers = self.scale().unwrap_or_default();
        let in_bank = |(bank, numbers): (usize, &[usize])| {
            let holders = cells.iter().filter_map(|&cell| self.banks(cell).nth(bank)).collect();
            Requirement::on_cells(cells.len(), EachOnce::new(holders, Values::between(1, numbers.len() as u32)))
        };
        numbers.chunks(NUMBERS_IN_A_BANK).enumerate().map(in_bank).collect()
    }

    /// Whether a number is that of a cell with 0 in every bank.
    #[inline]
    pub(super) fn is_blank(self, number: usize) -> bool {
        number == 0 && self.scale.is_some() && !self.values.is_empty()
    }

    pub(super) fn is_blank_at(self, cell: Cell) -> Condition<'p> {
        all(self.banks(cell).map(|bank| self.puzzle.condition(Term::Literal(bank.is(0)))))
    }
}
