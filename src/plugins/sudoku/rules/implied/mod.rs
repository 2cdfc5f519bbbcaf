//! Constraints that follow from the rules, and are posted only to speed the search.

mod leftovers;
mod sights;

use super::Builder;
use crate::constraints::{AllDifferent, Comparison, Sum};
use crate::engine::Cell;
use sights::Sights;

/// What the rules have said that implied constraints are derived from.
#[derive(Default)]
pub(super) struct Facts {
    /// Cells that add up to a total.
    pub(super) totals: Vec<(Vec<Cell>, u32)>,
    /// Terms that add up to 0.
    pub(super) balances: Vec<Vec<(Cell, i32)>>,
    /// Cells in which a rule forbids repeats.
    pub(super) distinct: Vec<Vec<Cell>>,
    /// Cells that cannot repeat a digit, though no rule says just that.
    pub(super) unstated: Vec<Vec<Cell>>,
    pub(super) equal: Vec<(Cell, Cell)>,
}

impl Facts {
    /// The work grows with the cube of the size, and gains little where there are so many digits.
    const LARGEST_SIZE: u32 = 16;

    pub(super) fn post(self, sudoku: &mut Builder) {
        if sudoku.size() > Self::LARGEST_SIZE {
            return;
        }
        for cells in self.unstated.iter().filter(|cells| !sudoku.all_see(cells)).collect::<Vec<_>>() {
            sudoku.model_mut().post(AllDifferent::new(cells.clone())).label("the digits of a thermometer").implied();
        }
        if self.totals.is_empty() && self.balances.is_empty() && self.equal.is_empty() {
            return;
        }
        let mut sights = Sights::new(sudoku, self.distinct.iter().chain(&self.unstated));
        let pairs = sights.share(&self.equal);
        if !pairs.is_empty() {
            sudoku.model_mut().post(pairs).label("the houses of cells that are equal").implied();
        }
        for (terms, total) in leftovers::derive(&self, sudoku) {
            let sum = Sum::weighted(terms, Comparison::Equal, total).assuming_distinct(|a, b| sights.sees(a, b));
            sudoku.model_mut().post(sum).label("the sums of whole houses, less their cages").implied();
        }
    }
}
