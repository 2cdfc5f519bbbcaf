//! The learner's main loop: propagate, learn from a conflict or decide, and now and then restart.

use super::learner::{Antecedent, Learner};
use super::literal::Lit;
use crate::engine::cells::Cell;
use crate::engine::model::Solution;
use crate::engine::propagate::{Halt, Propagation};

/// The result of one turn of the learner.
pub(crate) enum Finding {
    Solution(Solution),
    /// Under the assumptions there is no solution but those that were ruled out.
    NoMore,
    Undecided,
}

impl Learner {
    pub(crate) fn drop_last_quarter_of_preferred(&mut self) {
        self.preferred.truncate(self.preferred.len() * 3 / 4);
    }

    /// Rules out a solution for good, with all that agree with it on the cells that are shown.
    pub(crate) fn rule_out(&mut self, solution: &Solution) {
        let is_current = self.trail.len() == self.encoding.variables()
            && self.projection.is_none()
            && self.encoding.solution(&self.truth) == *solution;
        let mut against_decisions = self.against_decisions(self.trail.len()).collect();
        self.backtrack(0);
        self.beliefs.stop();
        // Another solution is likeliest to be much like this one.
        self.avoided = self.encoding.literals_of(solution).collect();
        for &literal in &self.avoided {
            self.order.release(literal);
        }
        if is_current {
            return self.require(&mut against_decisions);
        }
        let statements = solution.values().iter().enumerate().map(|(index, &value)| Cell::new(index).is_not(value));
        let shown = statements
            .filter(|statement| self.projection.as_ref().is_none_or(|projection| projection.shows(statement.cell)));
        let encoded: Vec<_> = shown.map(|statement| self.encoding.encode(statement)).collect();
        if !encoded.contains(&Err(true)) {
            self.require(&mut encoded.into_iter().flatten().collect());
        }
    }

    /// Searches or probes, whichever has the turn, until the work or the guesses reach so much.
    pub(super) fn search_until(&mut self, until: u64, last_guess: u64) -> Finding {
        while !self.is_exhausted && !self.is_refuted {
            match self.propagate() {
                Err(Halt::Failed(run)) => {
                    self.learn_from_conflict(run);
                    self.probing.start_again();
                }
                Err(Halt::Interrupted) => return Finding::Undecided,
                Ok(()) if self.store.meter.is_interrupted() => return Finding::Undecided,
                Ok(()) if self.levels.is_empty() && !self.assumptions.is_empty() => self.make_assumptions(),
                Ok(()) if self.trail.len() == self.encoding.variables() => {
                    return Finding::Solution(self.encoding.solution(&self.truth));
                }
                Ok(()) if self.work() >= until || self.stats.guesses >= last_guess => return Finding::Undecided,
                Ok(()) if self.clauses.is_reduction_due(self.stats.conflicts) => {
                    self.backtrack(0);
                    self.clauses.reduce(self.stats.conflicts, &self.truth);
                }
                Ok(()) if self.turn.is_probing && self.probing.is_stuck() => return Finding::Undecided,
                Ok(()) if self.turn.is_probing => self.probe(),
                Ok(()) if self.restarts.take_if_due() => self.backtrack(self.assumed_levels()),
                Ok(()) => self.decide(),
            }
        }
        Finding::NoMore
    }

    fn decide(&mut self) {
        if let Some(literal) = self.next_decision() {
            self.stats.guesses += 1;
            self.open_level();
            self.assign(literal, Antecedent::Decision);
        }
    }

    /// The first preferred literal that is open, or else the most active. `None` once every variable has a value.
    #[inline]
    fn next_decision(&mut self) -> Option<Lit> {
        while let Some(&literal) = self.preferred.get(self.preferred_done) {
            if self.truth[literal.index()] == 0 {
                return Some(literal);
            }
            self.preferred_done += 1;
        }
        let literal = self.order.next(&self.truth)?;
        self.store.meter.work += 30;
        // Saved phases alone would lead all the way back to the solution that was ruled out.
        let is_first = self.levels.len() == self.assumed_levels();
        Some(if is_first && self.avoided.get(literal.variable()) == Some(&literal) { !literal } else { literal })
    }
}
