//! What a rule can ask for.

use std::fmt;
use std::sync::Arc;

use gridwright_core::formula::Term;
use smallvec::SmallVec;

use super::Condition;
use crate::engine::{Constraint, Setup};
use crate::rules::Puzzle;

/// What a [rule](Puzzle::rule) asks for: a [`Condition`], any [`Constraint`], or something about a whole layer, such as
/// that it is connected. Unlike a condition it cannot be negated. Several can be collected into one.
#[must_use]
pub struct Requirement<'p>(Box<dyn FnOnce(&Puzzle) + 'p>);

impl<'p> Requirement<'p> {
    /// One that adds its clauses and constraints to the puzzle when it is asked to.
    pub(in crate::rules) fn new(add: impl FnOnce() + 'p) -> Self {
        Self(Box::new(|_| add()))
    }

    pub(in crate::rules) fn add_to(self, puzzle: &Puzzle) {
        if !puzzle.has_failed() {
            self.0(puzzle);
        }
    }

    /// A constraint that is known to be on so many cells, and so need not be asked.
    pub(in crate::rules) fn on_cells(cells: usize, constraint: impl Constraint + 'static) -> Self {
        Self(Box::new(move |puzzle| puzzle.add_constraint(cells, constraint)))
    }

    /// Both are required.
    pub fn and(self, other: impl Into<Self>) -> Self {
        [self, other.into()].into_iter().collect()
    }
}

impl<'p> From<Condition<'p>> for Requirement<'p> {
    fn from(condition: Condition<'p>) -> Self {
        Self(Box::new(move |puzzle| puzzle.demand(condition)))
    }
}

impl<C: Constraint + 'static> From<C> for Requirement<'_> {
    fn from(constraint: C) -> Self {
        Self(Box::new(|puzzle| {
            let mut setup = Setup::default();
            constraint.setup(&mut setup);
            puzzle.add_constraint(setup.watched.len(), constraint);
        }))
    }
}

impl<'p, R: Into<Self>> FromIterator<R> for Requirement<'p> {
    fn from_iter<I: IntoIterator<Item = R>>(parts: I) -> Self {
        let parts: Vec<Self> = parts.into_iter().map(R::into).collect();
        Self(Box::new(|puzzle| {
            for part in parts {
                part.add_to(puzzle);
            }
        }))
    }
}

impl fmt::Debug for Requirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Requirement").finish_non_exhaustive()
    }
}

impl Puzzle {
    /// Requires a condition, as part of the rule that is being added.
    pub(in crate::rules) fn demand(&self, condition: Condition<'_>) {
        let term = self.term(condition);
        self.encoder().require(term, &[]);
    }

    /// Requires one of some conditions, in the same way.
    pub(in crate::rules) fn demand_any<const N: usize>(&self, options: [Condition<'_>; N]) {
        let terms = options.map(|option| self.term(option));
        self.encoder().require_any(&terms, &[]);
    }

    /// Requires exactly one of some conditions, in the same way.
    pub(in crate::rules) fn demand_one(&self, options: &[Condition<'_>]) {
        let terms: SmallVec<[Term; 8]> = options.iter().map(|&option| self.term(option)).collect();
        self.encoder().require_one(&terms);
    }

    /// Requires a constraint on about so many cells, in the same way.
    pub(in crate::rules) fn add_constraint(&self, cells: usize, constraint: impl Constraint + 'static) {
        self.encoder().add_constraint(cells, Arc::new(constraint));
    }
}
