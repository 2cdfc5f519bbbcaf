//! The solutions of a model, from whichever search suits it.

use std::fmt;
use std::iter::FusedIterator;

use super::portfolio::Portfolio;
use crate::engine::limits::{End, Limits, Stats};
use crate::engine::model::{Model, Solution};

/// A lazy iterator over the solutions of a [`Model`]. Their order is the same on every run and machine, but may change
/// from one release to the next.
pub struct Solutions(Box<Portfolio>);

impl Model {
    /// The solutions, found as they are asked for.
    ///
    /// # Panics
    /// If the model has been passed a cell that it lacks. [`validate`](Self::validate) gives that as an error.
    #[track_caller]
    pub fn solutions(&self) -> Solutions {
        self.solutions_within(&Limits::new())
    }

    /// The solutions, until one of the limits is reached.
    ///
    /// # Panics
    /// As [`solutions`](Self::solutions) does.
    #[track_caller]
    pub fn solutions_within(&self, limits: &Limits) -> Solutions {
        match Portfolio::new(self, &limits.started()) {
            Ok(portfolio) => Solutions(Box::new(portfolio)),
            Err(error) => panic!("{error}"),
        }
    }
}

impl Solutions {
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
