//! Constraints that follow from the rules, and speed the search.

use super::Builder;
use crate::engine::Cell;

/// What the rules have said that implied constraints are derived from.
#[derive(Default)]
pub(super) struct Facts {
    /// Cells that add up to a total.
    pub(super) totals: Vec<(Vec<Cell>, u32)>,
    /// Terms that add up to 0.
    pub(super) balances: Vec<Vec<(Cell, i32)>>,
    /// Cells in which no digit repeats.
    pub(super) distinct: Vec<Vec<Cell>>,
    pub(super) differing: Vec<(Cell, Cell)>,
}

impl Facts {
    pub(super) fn post(self, _: &mut Builder) {}
}
