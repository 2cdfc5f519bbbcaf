//! A model taken apart, so that its constraints can be tested one by one.

use super::{Model, Setup, Values, View};
use crate::engine::{Conflict, Constraint};

/// A posted constraint, and what it declares.
pub(crate) struct Part<'a> {
    pub(crate) label: String,
    pub(crate) setup: Setup,
    constraint: &'a dyn Constraint,
}

impl Part<'_> {
    /// The candidates after one call of `narrow`.
    pub(crate) fn narrowed(&self, candidates: &[Values]) -> Result<Vec<Values>, Conflict> {
        let mut after = candidates.to_vec();
        self.constraint.narrow(&mut View::new(&mut after, &mut Vec::new()))?;
        Ok(after)
    }
}

impl Model {
    /// The constraints whose `narrow` is ever run.
    pub(crate) fn parts(&self) -> Vec<Part<'_>> {
        let parts = self.rules.posts.iter().enumerate().map(|(index, post)| {
            let mut setup = Setup::default();
            post.constraint.setup(&mut setup);
            Part { label: self.label(index), setup, constraint: &*post.constraint }
        });
        parts.filter(|part| !part.setup.declared || part.setup.watches_any()).collect()
    }

    /// How many cells the model was made with, before any were added.
    pub(crate) fn visible_cells(&self) -> usize {
        self.rules.visible
    }
}
