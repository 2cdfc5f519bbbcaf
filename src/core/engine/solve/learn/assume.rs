//! Searching under assumptions, and the core: those of them that a refutation needed.

use super::learner::{Antecedent, Learner, VariableMark};
use super::literal::Lit;
use crate::engine::cells::Literal;

impl Learner {
    /// Replaces the assumptions. What has been learned holds under any.
    pub(crate) fn assume(&mut self, assumptions: &[Literal]) {
        self.backtrack(0);
        self.is_refuted = false;
        assumptions.clone_into(&mut self.assumptions);
    }

    /// How many levels are assumptions.
    pub(super) fn assumed_levels(&self) -> usize {
        usize::from(!self.assumptions.is_empty())
    }

    pub(super) fn make_assumptions(&mut self) {
        self.open_level();
        for index in 0..self.assumptions.len() {
            match self.encoding.encode(self.assumptions[index]) {
                Ok(literal) if self.is_true(literal) => {}
                Ok(literal) if !self.is_true(!literal) => self.assign(literal, Antecedent::Decision),
                Err(true) => {}
                _ => self.is_refuted = true,
            }
        }
    }

    /// Assumptions that have no solution together, in their order. `None` unless the search has just found that.
    pub(crate) fn core(&mut self) -> Option<Vec<Literal>> {
        if self.is_exhausted || !self.is_refuted {
            return self.is_exhausted.then(Vec::new);
        }
        let encoded: Vec<_> = self.assumptions.iter().map(|&assumption| self.encoding.encode(assumption)).collect();
        let is_false = |each: Result<Lit, bool>| each.map_or_else(|truth| !truth, |literal| self.is_true(!literal));
        // One may have been false before it was made: from the start, or because its opposite was made.
        let false_at_once = encoded.iter().position(|&each| is_false(each));
        let causes = match false_at_once {
            Some(index) => encoded[index].into_iter().collect(),
            None => std::mem::take(&mut self.conflict),
        };
        self.mark_all_behind(causes);
        let is_needed = |index: usize| match encoded[index] {
            _ if Some(index) == false_at_once => true,
            Ok(literal) => self.is_true(literal) && self.marks[literal.variable()] == VariableMark::Seen,
            Err(_) => false,
        };
        let core = (0..encoded.len()).filter(|&index| is_needed(index)).map(|index| self.assumptions[index]).collect();
        self.clear_marks();
        Some(core)
    }

    /// Marks the variables of some false literals, and of all that led to them since the first level began.
    fn mark_all_behind(&mut self, mut causes: Vec<Lit>) {
        for time in (self.levels.first().map_or(0, |level| level.time)..self.trail.len()).rev() {
            for cause in causes.drain(..) {
                if self.level(cause) > 0 {
                    self.mark(cause.variable(), VariableMark::Seen);
                }
            }
            if self.marks[self.trail[time].variable()] == VariableMark::Seen {
                self.fetch_causes(self.trail[time], &mut causes);
            }
        }
    }
}
