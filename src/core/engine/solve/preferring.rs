//! A solution that has as many as it easily can of some wanted values, for making puzzles.

use super::learn::{Finding, Learner};
use crate::Error;
use crate::engine::cells::Literal;
use crate::engine::limits::Limits;
use crate::engine::model::{Model, Solution};

/// The guesses for each wish after which the search gives up on some, and how often it does so before it gives up.
const PATIENCE: u64 = 2;
const ROUNDS: usize = 48;

impl Model {
    /// A solution in which each wish is true unless those before it rule that out, or it takes long to tell. `None` if
    /// there is no solution, or none is easily found.
    #[doc(hidden)]
    pub fn solution_preferring(&self, wishes: Vec<Literal>, limits: &Limits) -> Result<Option<Solution>, Error> {
        let network = self.lean_network(limits)?;
        let guesses = PATIENCE * wishes.len() as u64 + 64;
        let mut model = self.clone();
        model.preferred = wishes;
        let mut learner = model.start().ok().and_then(|start| Learner::new(&model, &network, start, limits));
        for _ in 0..ROUNDS {
            limits.checkpoint()?;
            match learner.as_mut().map(|learner| (learner.search(u64::MAX, guesses), learner)) {
                Some((Finding::Solution(mut solution), _)) => {
                    solution.0.truncate(self.cells().len());
                    return Ok(Some(solution));
                }
                Some((Finding::Undecided, learner)) => learner.preferred.truncate(learner.preferred.len() * 3 / 4),
                _ => break,
            }
        }
        limits.checkpoint().map(|()| None)
    }
}
