//! A filled model, and which of its cells matter.

use std::ops::Index;
use std::sync::Arc;

use bitvec::vec::BitVec;

use crate::engine::cells::{Cell, Values};

/// A value for every cell of a model: `solution[cell]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(#[doc(hidden)] pub Vec<u32>);

impl Solution {
    pub(crate) fn from_domains(domains: &[Values]) -> Self {
        Self(domains.iter().map(|domain| domain.min().unwrap_or(0)).collect())
    }

    /// The values, in the order of the cells.
    pub fn values(&self) -> &[u32] {
        &self.0
    }
}

impl Index<Cell> for Solution {
    type Output = u32;

    fn index(&self, cell: Cell) -> &u32 {
        &self.0[cell.index()]
    }
}

/// The cells that tell solutions apart.
#[derive(Clone)]
pub(crate) struct Projection(pub(super) Arc<BitVec>);

impl Projection {
    #[inline]
    pub(crate) fn shows(&self, cell: Cell) -> bool {
        self.0.get(cell.index()).is_some_and(|shown| *shown)
    }

    /// The solution with 0 in every other cell.
    pub(crate) fn of(&self, solution: &Solution) -> Solution {
        let values = solution.0.iter().enumerate();
        Solution(values.map(|(index, &value)| if self.shows(Cell::new(index)) { value } else { 0 }).collect())
    }
}
