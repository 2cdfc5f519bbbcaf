//! Many questions about one model: incremental solving under assumptions.

use std::fmt;

use super::learning::Learning;
use super::portfolio::Portfolio;
use crate::Error;
use crate::engine::cells::Literal;
use crate::engine::limits::{End, Limits};
use crate::engine::model::{Model, Solution};

/// Asks a model for a solution under one set of assumptions after another. What is learned from one question is kept
/// for the next, which can make a run of hard ones many times quicker than searching afresh.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::{Cell, Inquiry, Limits, Model};
///
/// let mut model = Model::new(3, 1..=3)?;
/// model.post(AllDifferent::new(model.cells()));
/// let [a, b, c] = [0, 1, 2].map(Cell::new);
/// let mut inquiry = Inquiry::new(&model, &Limits::new())?;
/// assert_eq!(inquiry.solution_with(&[a.is(2), b.is_not(1)])?.unwrap()[c], 1);
/// assert_eq!(inquiry.solution_with(&[a.is(2), b.is(2)])?, None);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub struct Inquiry {
    pub(super) model: Model,
    limits: Limits,
    learning: Option<Learning>,
    excluded: Vec<Solution>,
}

impl Inquiry {
    /// A time-out covers all the questions together, and a limit on guesses applies to each.
    ///
    /// # Errors
    /// If the model is not [valid](Model::validate).
    pub fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        model.admit_facts()?;
        let learning = model.heuristic.is_none().then(|| Learning::new(model.clone()));
        Ok(Self { model: model.clone(), limits: limits.started().solutions(1), learning, excluded: Vec::new() })
    }

    /// Leaves a solution out of every later answer, so as to ask whether there is another.
    pub fn exclude(&mut self, solution: &Solution) {
        if let Some(learning) = &mut self.learning {
            learning.rule_out(solution.clone());
        }
        self.excluded.push(solution.clone());
    }

    /// A solution in which all the statements are true, if there is one.
    ///
    /// # Errors
    /// If the model lacks the cell of a statement or a constraint, or the limits cut the search short.
    #[track_caller]
    pub fn solution_with(&mut self, assumptions: &[Literal]) -> Result<Option<Solution>, Error> {
        let mut model = self.model.clone();
        for literal in assumptions {
            model.restrict(literal.cell, literal.values());
        }
        self.ask(&model, assumptions.to_vec())
    }

    /// A solution of `model`, which is the inquiry's own with the assumptions made.
    pub(super) fn ask(&mut self, model: &Model, assumptions: Vec<Literal>) -> Result<Option<Solution>, Error> {
        model.require_cells()?;
        if let Some(learning) = &mut self.learning {
            learning.assume(assumptions);
        }
        let mut portfolio = Portfolio::with(model, self.learning.take(), &self.limits)?;
        for solution in &self.excluded {
            portfolio.pass_over(solution);
        }
        let found = portfolio.next();
        let end = portfolio.end();
        self.learning = portfolio.learning;
        match end {
            Some(end) if found.is_none() && end != End::Exhausted => Err(end.into_error()),
            _ => Ok(found),
        }
    }
}

impl fmt::Debug for Inquiry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inquiry").field("model", &self.model).finish_non_exhaustive()
    }
}
