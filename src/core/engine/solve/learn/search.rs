//! The learner's main loop: propagate, learn from a conflict or decide, and now and then restart.

use super::encoding::Lit;
use super::learner::{Antecedent, Learner};
use crate::engine::cells::{Cell, Literal};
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
    /// Replaces the assumptions. What has been learned holds under any.
    pub(crate) fn assume(&mut self, assumptions: &[Literal]) {
        self.backtrack(0);
        let encoded = || assumptions.iter().map(|&literal| self.encoding.encode(literal));
        self.is_refuted = encoded().any(|each| each == Err(false));
        self.assumptions = encoded().flatten().collect();
    }

    /// Rules out a solution for good, with all that agree with it on the cells that are shown.
    pub(crate) fn rule_out(&mut self, solution: &Solution) {
        let is_current = self.trail.len() == self.encoding.variables()
            && self.projection.is_none()
            && self.encoding.solution(&self.truth) == *solution;
        if is_current {
            return self.require(&mut self.against_decisions(self.trail.len()).collect());
        }
        let statements = solution.values().iter().enumerate().map(|(index, &value)| Cell::new(index).is_not(value));
        let shown = statements
            .filter(|statement| self.projection.as_ref().is_none_or(|projection| projection.shows(statement.cell)));
        let encoded: Vec<_> = shown.map(|statement| self.encoding.encode(statement)).collect();
        if !encoded.contains(&Err(true)) {
            self.require(&mut encoded.into_iter().flatten().collect());
        }
    }

    /// Searches until its work reaches `until`, it has made so many more guesses, or the limits interrupt it.
    pub(crate) fn search(&mut self, until: u64, guesses: u64) -> Finding {
        let last_guess = self.stats.guesses.saturating_add(guesses);
        while !self.is_exhausted && !self.is_refuted {
            match self.propagate() {
                Err(Halt::Failed(run)) => self.learn_from_conflict(run),
                Err(Halt::Interrupted) => return Finding::Undecided,
                Ok(()) if self.store.meter.is_interrupted() => return Finding::Undecided,
                Ok(()) if self.levels.is_empty() && !self.assumptions.is_empty() => self.make_assumptions(),
                Ok(()) if self.clauses.is_reduction_due(self.stats.conflicts) => {
                    self.backtrack(0);
                    self.clauses.reduce(self.stats.conflicts, &self.truth);
                }
                Ok(()) if self.restarts.take_if_due() => self.backtrack(self.assumed_levels()),
                Ok(()) => {
                    let Some(literal) = self.next_decision() else {
                        return Finding::Solution(self.encoding.solution(&self.truth));
                    };
                    if self.work() >= until || self.stats.guesses >= last_guess {
                        return Finding::Undecided;
                    }
                    self.stats.guesses += 1;
                    self.open_level();
                    self.assign(literal, Antecedent::Decision);
                }
            }
        }
        Finding::NoMore
    }

    /// The first preferred literal that is open, or else the most active. `None` once every variable has a value.
    #[inline]
    fn next_decision(&mut self) -> Option<Lit> {
        if self.trail.len() == self.encoding.variables() {
            return None;
        }
        let preferred = self.preferred.iter().copied().find(|literal| self.truth[literal.index()] == 0);
        preferred.or_else(|| self.order.next(&self.truth))
    }

    fn make_assumptions(&mut self) {
        self.open_level();
        for index in 0..self.assumptions.len() {
            match self.truth[self.assumptions[index].index()] {
                0 => self.assign(self.assumptions[index], Antecedent::Decision),
                truth => self.is_refuted |= truth < 0,
            }
        }
    }
}
