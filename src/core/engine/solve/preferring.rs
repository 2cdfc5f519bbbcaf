//! A solution that has as many as it easily can of some wanted values, for making puzzles.

use super::learn::{Finding, Learner};
use crate::Error;
use crate::engine::cells::Literal;
use crate::engine::limits::Limits;
use crate::engine::model::{Model, Solution};

/// A round of search may make this many guesses for each preferred statement, and some to spare.
const GUESSES_FOR_A_STATEMENT: u64 = 2;
const SPARE_GUESSES: u64 = 64;
/// Each round that finds nothing drops the last quarter of the statements. The search gives up after this many.
const ROUNDS: usize = 48;

impl Model {
    /// A solution in which each preferred statement is true unless those before it rule that out, or it takes long to
    /// tell. `None` if there is no solution, or none is easily found.
    #[doc(hidden)]
    pub fn solution_preferring(&self, preferred: Vec<Literal>, limits: &Limits) -> Result<Option<Solution>, Error> {
        let network = self.lean_network(limits)?;
        let guesses = GUESSES_FOR_A_STATEMENT * preferred.len() as u64 + SPARE_GUESSES;
        let mut model = self.clone();
        model.preferred = preferred;
        let mut learner = model.start().ok().and_then(|start| Learner::new(&model, &network, start, limits));
        for _ in 0..ROUNDS {
            limits.checkpoint()?;
            let Some(learner) = &mut learner else { break };
            match learner.search(u64::MAX, guesses) {
                Finding::Solution(mut solution) => {
                    solution.0.truncate(self.cells().len());
                    return Ok(Some(solution));
                }
                Finding::Undecided => learner.drop_last_quarter_of_preferred(),
                Finding::NoMore => break,
            }
        }
        limits.checkpoint()?;
        Ok(None)
    }
}
