//! Tests a constraint against a plain statement of its rule.

mod cases;
mod failure;
mod judge;
mod promises;
mod solving;
#[cfg(test)]
mod tests;

pub use failure::{Failure, Fault};

use crate::engine::{Constraint, Model};
use cases::{Cases, shrink};
use judge::Judge;

/// Compares a constraint, or a small model, with a predicate for the same rule.
///
/// ```
/// use gridwright::engine::{Cell, Values, from_fn};
/// use gridwright::testing::Check;
///
/// let low = Cell::new(0);
/// let high = Cell::new(1);
/// let less = from_fn([low, high], move |view| {
///     view.keep(low, Values::below(view.max(high)))?;
///     view.keep(high, Values::above(view.min(low)))
/// });
/// Check::constraint(2, 1..=4, less).assert_matches(|values| values[0] < values[1]);
/// ```
///
/// The cases are random but the same on every run. Where the cells have at most 65,536 fillings the predicate is
/// asked about them all, and cases are built round its solutions. Past that they are built round the model's own, so
/// a lost solution is harder to find: keep the model small.
#[derive(Clone, Debug)]
pub struct Check {
    model: Model,
    cases: usize,
    full_pruning: bool,
}

impl Check {
    /// A check of one constraint on the cells numbered below `cells`, each of which takes one of `values`.
    ///
    /// # Panics
    /// If [`Model::new`] refuses the cells or the values.
    #[track_caller]
    pub fn constraint(
        cells: usize,
        values: impl IntoIterator<Item = u32>,
        constraint: impl Constraint + 'static,
    ) -> Self {
        let mut model = Model::new(cells, values).expect("the cells and values of a check make a model");
        model.post(constraint);
        Self::model(model)
    }

    /// A check of a whole model. The predicate sees the cells that it was made with, and not the added ones. It must
    /// state the givens too.
    pub fn model(model: Model) -> Self {
        Self { model, cases: 200, full_pruning: false }
    }

    /// Tries this many cases in place of 200.
    #[must_use]
    pub fn cases(mut self, cases: usize) -> Self {
        self.cases = cases;
        self
    }

    /// Also demands that propagation alone removes every candidate that is in no solution.
    #[must_use]
    pub fn full_pruning(mut self) -> Self {
        self.full_pruning = true;
        self
    }

    /// Looks for a [`Fault`], and shrinks the first case that shows one.
    fn find_failure(&self, rule: &dyn Fn(&[u32]) -> bool) -> Option<Failure> {
        let judge = Judge::new(&self.model, rule, self.full_pruning);
        let mut cases = Cases::new(&self.model, rule);
        let cases: Vec<_> = (0..self.cases).map(|_| cases.draw()).collect();
        // A broken promise causes wrong solutions, so it is the more telling fault.
        for ask in [Judge::broken_promise, Judge::wrong_answer, Judge::wrong_extra] {
            for case in &cases {
                if let Some(failure) = shrink(case, &|case| ask(&judge, case)) {
                    return Some(failure);
                }
            }
        }
        None
    }

    /// Solves the model by learning, as far as a second solution, and checks every [reason](Constraint::reason) that is
    /// stated on the way against the bare rule. It returns how many there were. The model may be a real puzzle's.
    ///
    /// # Errors
    /// The first reason that is not true, or is not enough.
    ///
    /// # Panics
    /// If the model is not [valid](Model::validate), or has over a million candidates.
    pub fn reasons_in_a_solve(&self) -> Result<usize, Failure> {
        solving::check_reasons(&self.model)
    }

    /// Looks for a [`Fault`]. `rule` is given a value for each cell, and says whether those are a solution.
    ///
    /// # Panics
    /// With the first case that shows a fault, once that is shrunk. Also if a constraint has a cell that the model
    /// lacks.
    #[track_caller]
    pub fn assert_matches(&self, rule: impl Fn(&[u32]) -> bool) {
        if let Some(failure) = self.find_failure(&rule) {
            panic!("{failure}");
        }
    }
}
