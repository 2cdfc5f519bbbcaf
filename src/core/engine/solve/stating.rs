//! A real solve that hands out each reason that the learner relies on, for tests to check.

use super::learn::{Finding, Learner};
use crate::Error;
use crate::engine::cells::{Cell, Values};
use crate::engine::limits::Limits;
use crate::engine::model::Model;

/// The learner does so much work before its reasons are handed out, which bounds the memory that they take.
const WORK_IN_A_BATCH: u64 = 1 << 18;

/// A reason, with all that it was stated of.
pub(crate) struct StatedReason {
    /// The number of the posted constraint, unless the engine derived it from several.
    pub(crate) post: Option<usize>,
    /// The constraint's cells, with their candidates before any decision. A reason may take those for granted.
    pub(crate) scope: Vec<(Cell, Values)>,
    pub(crate) statements: Vec<(Cell, Values)>,
    /// The cell of a statement that was not true.
    pub(crate) untrue: Option<Cell>,
    /// The values that it left to a cell, or `None` for a failure.
    pub(crate) kept: Option<(Cell, Values)>,
}

impl Model {
    /// Has the learner alone look for two solutions, for as long as `judge` passes its reasons.
    pub(crate) fn solve_stating(&self, judge: &mut dyn FnMut(StatedReason) -> bool) -> Result<(), Error> {
        let limits = &Limits::new();
        let Ok(start) = self.start() else { return Ok(()) };
        let learner = Learner::new(self, &self.lean_network(limits)?, start, limits);
        let mut learner = learner.ok_or_else(|| Error::limit("the model is too large for the learner"))?;
        let mut has_solution = false;
        loop {
            learner.stated = Some(Vec::new());
            let finding = learner.search(learner.work() + WORK_IN_A_BATCH, u64::MAX);
            let are_right = learner.stated.take().into_iter().flatten().all(&mut *judge);
            match finding {
                Finding::Undecided if are_right => {}
                Finding::Solution(solution) if are_right && !has_solution => {
                    learner.rule_out(&solution);
                    has_solution = true;
                }
                _ => return Ok(()),
            }
        }
    }
}
