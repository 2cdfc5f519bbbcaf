//! Dominance rules: those that not every solution obeys, but some solution does if there is any.
//!
//! They are claimed for the puzzle just as it stands, so any later rule or given drops them.

use std::sync::Arc;

use super::{Glossed, Model};
use crate::engine::cells::Literal;

pub(crate) struct Dominance {
    rules: Vec<Glossed>,
    /// True of a solution that obeys the rules only if no solution that breaks them can be changed into it.
    is_alone: Literal,
}

impl Model {
    /// Claims that each solution can be changed into one that obeys `rules`, and that if it had to be changed at all,
    /// `is_alone` is false of the result.
    pub(crate) fn set_dominance(&mut self, rules: Vec<Glossed>, is_alone: Literal) {
        self.dominance = Some(Arc::new(Dominance { rules, is_alone }));
    }

    /// The model for a puzzle that is known to have one solution. That solution obeys the dominance rules, so they are
    /// posted as implied.
    #[doc(hidden)]
    pub fn known_unique(&self) -> Self {
        let mut model = self.clone();
        for rule in self.dominance.iter().flat_map(|dominance| &dominance.rules) {
            let posted = model.post_shared(Arc::clone(&rule.constraint)).glossed(rule.gloss.clone());
            posted.label("the fact that there is only one solution").implied();
        }
        model
    }

    /// The model with its dominance rules in force, and the statement that a solution of that stands for no other.
    pub(crate) fn dominant(&self) -> Option<(Self, Literal)> {
        let dominance = self.dominance.as_ref()?;
        // The user who orders the search, or shuffles it, chooses among all the solutions.
        if self.heuristic.is_some() || self.seed.is_some() {
            return None;
        }
        let mut model = self.clone();
        model.dominance = None;
        for rule in &dominance.rules {
            model.post_shared(Arc::clone(&rule.constraint));
        }
        // A puzzle with one solution is proved quickly only if that stands for no other.
        model.preferred.insert(0, dominance.is_alone);
        Some((model, dominance.is_alone))
    }
}
