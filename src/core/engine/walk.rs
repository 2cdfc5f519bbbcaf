//! A search of a model's tree, as the portfolio sees it.

use super::driver::Driver;
use super::limits::{End, Stats};
use super::model::Solution;
use super::propagate::Meter;
use super::search::Search;

/// A search that can be run in turns. It heeds the clock, and leaves the other limits to its caller.
pub(super) trait Walk: Send + Sync {
    /// The next solution, if it takes no more than this many guesses. The walk can go on afterwards either way.
    fn next_within(&mut self, guesses: u64) -> Option<Solution>;

    /// Counts up to `wanted` further solutions, in no more than this many guesses. The walk cannot go on afterwards.
    fn count_within(&mut self, guesses: u64, wanted: u128) -> u128 {
        let mut count = 0;
        let last = self.report().stats.guesses.saturating_add(guesses);
        while count < wanted && self.next_within(last - self.report().stats.guesses).is_some() {
            count += 1;
        }
        count
    }

    fn report(&self) -> Report;

    /// The share of the tree that has been searched, if all the branches of a node were the same size.
    fn progress(&mut self) -> f64;
}

/// How a walk stands.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub(super) stats: Stats,
    /// As a [`Meter`] counts it.
    pub(super) work: u64,
    pub(super) end: Option<End>,
}

impl<S> Walk for Driver<S>
where
    S: Search<Solution = Solution, Node: Send + Sync, Choices: Clone + Send + Sync> + AsRef<Meter> + Send + Sync,
{
    fn next_within(&mut self, guesses: u64) -> Option<Solution> {
        self.next_within(guesses)
    }

    fn count_within(&mut self, guesses: u64, wanted: u128) -> u128 {
        self.tally_within(guesses, wanted.try_into().unwrap_or(u64::MAX)).into()
    }

    fn report(&self) -> Report {
        Report { stats: self.stats(), work: self.search().as_ref().work, end: self.end() }
    }

    fn progress(&mut self) -> f64 {
        self.searched_share()
    }
}
