//! Taking back what has been posted, so that it can be put to another use.

use std::sync::Arc;

use super::Model;
use crate::engine::cells::{Cell, Values};
use crate::engine::constraint::{Constraint, from_fn};
use crate::engine::forms::Form;

/// How much had been posted at some time.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Bookmark {
    facts: usize,
    posts: usize,
    clues: usize,
}

/// What was posted after a bookmark.
#[doc(hidden)]
pub struct Excerpt {
    pub limits: Vec<(Cell, Values)>,
    constraints: Vec<Arc<dyn Constraint>>,
    pub labels: Vec<String>,
}

impl Model {
    #[doc(hidden)]
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { facts: self.facts.len(), posts: self.rules.posts.len(), clues: self.rules.clue_labels.len() }
    }

    /// Removes all that has been posted since. Added cells stay.
    #[doc(hidden)]
    pub fn take_since(&mut self, mark: Bookmark) -> Excerpt {
        let limits = self.facts.drain(mark.facts..).map(|fact| (fact.cell, fact.values)).collect();
        let rules = self.rules_mut();
        let labels = rules.clue_labels.drain(mark.clues..).map(String::from).collect();
        let posts = rules.posts.drain(mark.posts..).filter(|post| !post.dormant && !post.implied);
        Excerpt { limits, constraints: posts.map(|post| post.constraint).collect(), labels }
    }
}

impl Excerpt {
    /// The constraints as data, if each of them declares itself.
    pub fn forms(&self) -> Option<Vec<Form>> {
        self.constraints.declare().map(|declaration| declaration.0.into_vec())
    }

    /// All of it as one constraint.
    pub fn into_constraint(self) -> impl Constraint {
        let Self { limits, constraints, .. } = self;
        let watched: Vec<Cell> = limits.iter().map(|&(cell, _)| cell).collect();
        let restrictions =
            from_fn(watched, move |view| limits.iter().try_for_each(|&(cell, values)| view.keep(cell, values)));
        (restrictions, constraints)
    }
}
