//! Describing a stepper's rules for hints: their labels, their words, and the cells and rules that they rest on.

use super::implied;
use super::propagator::Origin;
use super::stepper::Stepper;
use crate::engine::cells::{Cell, Values};
use crate::engine::forms::Form;
use crate::engine::inference::{Inference, Wording};

/// Where a derived sum comes from: some houses, less some posted sums. Each has its label and its total.
type Derivation = [Vec<(String, i64)>; 2];

impl Stepper {
    #[doc(hidden)]
    pub fn label(&self, rule: usize) -> String {
        self.network.propagators[rule].origin.label(&self.rules)
    }

    /// Whether two rules are small parts of one that was posted, so that a person would take them as one step.
    #[doc(hidden)]
    pub fn are_akin(&self, first: usize, second: usize) -> bool {
        let post = |rule: usize| match (self.network.propagators[rule].origin, self.form(rule)) {
            (Origin::Posted(post), Some(Form::Clause(_) | Form::Item(_))) => Some(post),
            _ => None,
        };
        post(first).is_some() && post(first) == post(second)
    }

    /// A rule's words for making these changes now, or else what `otherwise` makes of its form.
    #[doc(hidden)]
    pub fn explain(
        &mut self,
        rule: usize,
        changes: &[(Cell, Values)],
        wording: &dyn Wording,
        otherwise: impl FnOnce(&Form, &Inference<'_>) -> Option<String>,
    ) -> Option<String> {
        let inference = Inference { view: self.candidates.view(), changes, wording };
        let propagator = &self.network.propagators[rule];
        let post = if let Origin::Posted(post) = propagator.origin { Some(&self.rules.posts[post]) } else { None };
        post.and_then(|post| post.saying.as_ref()?(&inference))
            .or_else(|| propagator.constraint().or(Some(&*post?.constraint))?.explain(&inference))
            .or_else(|| otherwise(propagator.form()?, &inference))
    }

    /// The cells that a rule would need to make these changes now: those that it states, or else all that it sees.
    #[doc(hidden)]
    pub fn grounds(&mut self, rule: usize, changes: &[(Cell, Values)]) -> Vec<Cell> {
        /// A stated reason may take a look at the whole board.
        const MOST_ASKED: usize = 8;
        let mut removals = Vec::new();
        for &(cell, left) in changes.iter().take(MOST_ASKED) {
            removals.push((self.candidates(cell) - left).min().map(|value| (cell, value)));
        }
        if changes.is_empty() {
            removals.push(None);
        }
        let view = self.candidates.view();
        let constraint = self.network.propagators[rule].constraint();
        let mut cells = Vec::new();
        for removed in removals {
            match constraint.and_then(|constraint| constraint.reason(&view, removed)) {
                Some(reason) => cells.extend(reason.0.iter().map(|&(cell, _)| cell)),
                None => return self.scope(rule).to_vec(),
            }
        }
        cells
    }

    /// `None` unless the rule is a sum that the engine derived.
    #[doc(hidden)]
    pub fn derivation(&self, rule: usize) -> Option<Derivation> {
        let (Origin::Derived(_), Some(Form::Sum(sum))) = (self.network.propagators[rule].origin, self.form(rule))
        else {
            return None;
        };
        let parts = implied::derivation(&self.network, sum)?;
        Some(parts.map(|parts| parts.into_iter().map(|(rule, total)| (self.label(rule), total)).collect()))
    }
}
