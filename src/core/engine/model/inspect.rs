//! A model taken apart, so that its constraints can be tested one by one.

use std::sync::Arc;

use super::Model;
use crate::engine::cells::{Cell, Memory};
use crate::engine::constraint::{Constraint, parts_of};
use crate::engine::setup::Setup;

/// A posted constraint or a part of one, and what it says of itself.
pub(crate) struct ConstraintPart<'a> {
    pub(crate) label: String,
    pub(crate) constraint: &'a dyn Constraint,
    pub(crate) setup: Setup,
    /// The number of the posted constraint.
    pub(crate) post: usize,
}

impl ConstraintPart<'_> {
    /// What its first update gets, if it keeps a memory.
    pub(crate) fn memory(&self) -> Option<Memory> {
        Some(Memory::new(self.setup.numbers.clone()?, self.setup.watched.len()))
    }
}

impl Model {
    /// The constraints that have a `narrow` to run.
    pub(crate) fn parts(&self) -> Vec<ConstraintPart<'_>> {
        let mut pending: Vec<_> = self.rules.posts.iter().map(|post| &*post.constraint).enumerate().rev().collect();
        let mut parts = Vec::new();
        while let Some((post, constraint)) = pending.pop() {
            if constraint.part(0).is_some() {
                pending.extend(parts_of(constraint).map(|(_, part)| (post, part)));
                continue;
            }
            let mut setup = Setup::default();
            constraint.setup(&mut setup);
            if setup.is_narrowed() {
                parts.push(ConstraintPart { label: self.rules.label(post), constraint, setup, post });
            }
        }
        parts
    }

    pub(crate) fn label_of(&self, post: usize) -> String {
        self.rules.label(post)
    }

    /// The model with each posted constraint replaced.
    pub(crate) fn replacing(&self, replace: impl Fn(Arc<dyn Constraint>) -> Arc<dyn Constraint>) -> Self {
        let mut model = self.clone();
        for post in &mut model.rules_mut().posts {
            post.constraint = replace(Arc::clone(&post.constraint));
        }
        model
    }

    /// The model's cells, with no given and with just one of its posted constraints.
    pub(crate) fn with_only(&self, post: usize) -> Self {
        let mut model = Self { facts: Vec::new(), ..self.clone() };
        model.rules_mut().posts = vec![super::Post { dormant: false, ..self.rules.posts[post].clone() }];
        model
    }

    /// The model with only its definitions, the rules whose names pass a test, and the facts about some cells. The
    /// tests of hints replay a step in it.
    #[doc(hidden)]
    pub fn citing(&self, is_cited: impl Fn(&str) -> bool, keeps_facts_of: impl Fn(Cell) -> bool) -> Self {
        let mut model = self.clone();
        model.facts_mut().retain(|fact| keeps_facts_of(fact.cell));
        let is_kept = |(number, post): &(usize, &super::Post)| {
            let own_name = post.gloss.as_ref().and_then(|gloss| gloss.name.clone());
            post.is_definition || is_cited(&own_name.unwrap_or_else(|| self.rules.label(*number)))
        };
        let kept = self.rules.posts.iter().enumerate().filter(is_kept);
        model.rules_mut().posts = kept.map(|(_, post)| post.clone()).collect();
        model
    }
}
