//! The solutions of a model, from whichever search suits it.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Index;

use super::assisted::Assisted;
use super::cover::{BitsetSearch, LaneSearch};
use super::latin::Relay;
use super::plan::Plan;
use super::tree::Tree;
use super::walk::Walk;
use super::{Cell, Model, Values};
use crate::engine::{Driver, End, Limits, Search, Stats};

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
pub struct Solutions(Box<dyn Run + Send + Sync>);

/// A search of a model that can say how much it has done.
pub(super) trait Measured: Search<Solution = Solution> {
    /// A measure of effort that is the same on every machine: a unit is roughly a look at one cell.
    fn work(&self) -> u64;
    /// How many choices the node had. The lower bound of its choices' size hint is how many are left.
    fn width(node: &Self::Node) -> usize;
    /// Says that from now on solutions are only counted, so it may pass over those that it can count unseen, and may
    /// stop once it has accounted for `wanted`.
    fn only_count(&mut self, _wanted: u128) {}
    /// How many solutions it has passed over.
    fn skipped(&self) -> u128 {
        0
    }
}

/// A search under way, of whichever type.
pub(super) trait Run {
    fn next(&mut self) -> Option<Solution>;
    /// Counts the remaining solutions. The greatest value stands for any that is too large.
    fn tally(&mut self) -> u128;
    fn end(&self) -> Option<End>;
    fn stats(&self) -> Stats;
}

impl Solutions {
    pub(super) fn new(model: &Model, limits: &Limits) -> Self {
        let own_order = model.heuristic.is_some() || model.seed.is_some();
        let walking = &Limits { solutions: None, ..limits.clone() };
        match if own_order { &Plan::General } else { model.plan() } {
            Plan::General => Self::of(Driver::within(Tree::new(model, limits), walking), model, limits),
            Plan::SmallLatin(chart) => Self::of(Relay::new(chart, model, walking), model, limits),
            Plan::LargeLatin(chart) => Self::of(Relay::new(chart, model, walking), model, limits),
            Plan::Lanes(lanes) => Self::of(Driver::within(LaneSearch::new(lanes, model), walking), model, limits),
            Plan::Bitset(rows) => Self::of(Driver::within(BitsetSearch::new(rows, model), walking), model, limits),
        }
    }

    fn of(walk: impl Walk + Send + Sync + 'static, model: &Model, limits: &Limits) -> Self {
        Self(Box::new(Assisted::new(walk, model, limits)))
    }

    pub(super) fn tally(&mut self) -> u128 {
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
