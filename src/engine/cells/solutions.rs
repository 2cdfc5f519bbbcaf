//! The solutions of a model, from whichever search suits it.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Index;

use super::tree::Tree;
use super::{Cell, Model, Values};
use crate::engine::{Driver, End, Limits, Stats};

/// A value for every cell of a model: `solution[cell]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(crate) Vec<u32>);

impl Solution {
    pub(super) fn from_domains(domains: &[Values]) -> Self {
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

/// A lazy iterator over the solutions of a [`Model`]. Their order is the same on every run and machine, but may change
/// from one release to the next.
pub struct Solutions(Driver<Tree>);

impl Solutions {
    pub(super) fn new(model: &Model, limits: &Limits) -> Self {
        Self(Driver::within(Tree::new(model, limits), limits))
    }

    /// Counts the remaining solutions without building them.
    pub fn tally(&mut self) -> u64 {
        self.0.tally()
    }

    /// Why the search ended, or `None` while it may hold more solutions.
    pub fn end(&self) -> Option<End> {
        self.0.end()
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.0.stats()
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.0.next()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stats", &self.stats()).field("end", &self.end()).finish_non_exhaustive()
    }
}
