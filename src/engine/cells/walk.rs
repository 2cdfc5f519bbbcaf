//! A search tree that is being walked, in turns.

use super::Solution;
use super::solutions::Measured;
use crate::engine::{Driver, End, Stats};

/// A walk of a model's tree. It heeds every limit but the one on solutions.
pub(super) trait Walk {
    /// The next solution, if it takes no more than about this many guesses. The walk can go on afterwards either way.
    fn next_within(&mut self, guesses: u64) -> Option<Solution>;
    /// Counts the remaining solutions, up to `wanted`. The walk cannot go on afterwards.
    fn count_up_to(&mut self, wanted: u128) -> u128;
    fn end(&self) -> Option<End>;
    fn stats(&self) -> Stats;
    /// Effort, as [`Measured::work`] counts it.
    fn work(&self) -> u64;
    /// The share of the tree that has been searched, if all the branches of a node were the same size.
    fn progress(&self) -> f64;
}

impl<S: Measured> Walk for Driver<S> {
    fn next_within(&mut self, guesses: u64) -> Option<Solution> {
        self.next_within(guesses)
    }

    fn count_up_to(&mut self, wanted: u128) -> u128 {
        self.search_mut().only_count(wanted);
        let seen = self.tally_up_to(wanted.try_into().unwrap_or(u64::MAX));
        self.search().skipped().saturating_add(seen.into()).min(wanted)
    }

    fn end(&self) -> Option<End> {
        self.end()
    }

    fn stats(&self) -> Stats {
        self.stats()
    }

    fn work(&self) -> u64 {
        self.search().work()
    }

    fn progress(&self) -> f64 {
        let (mut searched, mut branch) = (0.0, 1.0);
        for (node, choices) in self.path().iter().take(64) {
            branch /= S::width(node) as f64;
            searched += branch * (S::width(node) - choices.size_hint().0 - 1) as f64;
        }
        searched
    }
}
