//! Many questions about one model: incremental solving under assumptions.

use std::fmt;

use super::learn::Finding;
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
/// assert_eq!(inquiry.core_of(&[a.is(2), c.is_not(1), b.is(2)])?, Some(vec![a.is(2), b.is(2)]));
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
        let learning = Learning::for_model(model);
        Ok(Self { model: model.clone(), limits: limits.started().solutions(1), learning, excluded: Vec::new() })
    }

    /// Leaves a solution out of every later answer, so as to ask whether there is another.
    pub(super) fn exclude(&mut self, solution: &Solution) {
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
        let model = self.assuming(assumptions)?;
        self.ask(assumptions.to_vec(), || model)
    }

    /// If no solution makes all the statements true, those of them that it took to show that: an unsatisfiable core.
    /// They keep their order, and some may be needless. With [`Guarded`](crate::constraints::Guarded) rules, it says
    /// which of those are to blame.
    ///
    /// # Errors
    /// As for [`solution_with`](Self::solution_with).
    #[track_caller]
    pub fn core_of(&mut self, assumptions: &[Literal]) -> Result<Option<Vec<Literal>>, Error> {
        let model = self.assuming(assumptions)?;
        self.model.validate(&self.limits)?;
        if let Some(learning) = &mut self.learning {
            learning.assume(assumptions.to_vec());
            if let Finding::Solution(_) = learning.search_alone(u64::MAX, &self.limits) {
                return Ok(None);
            }
        }
        self.limits.checkpoint()?;
        if let Some(core) = self.latest_core() {
            return Ok(Some(core));
        }
        // There is no learner, or it has run out of guesses. A tree cannot tell what it needed.
        let solution = self.ask(assumptions.to_vec(), || model)?;
        Ok(solution.is_none().then(|| assumptions.to_vec()))
    }

    #[track_caller]
    fn assuming(&self, assumptions: &[Literal]) -> Result<Model, Error> {
        let mut model = self.model.clone();
        for literal in assumptions {
            model.restrict(literal.cell, literal.values());
        }
        model.require_cells().map(|()| model)
    }

    /// The core of the latest question, if it was the learner that found it to have no solution.
    pub(super) fn latest_core(&mut self) -> Option<Vec<Literal>> {
        self.learning.as_mut()?.core()
    }

    /// A solution under some assumptions. `model` makes one that has just those solutions, in case a tree is wanted.
    pub(super) fn ask(
        &mut self,
        assumptions: Vec<Literal>,
        model: impl FnOnce() -> Model,
    ) -> Result<Option<Solution>, Error> {
        if let Some(learning) = &mut self.learning {
            learning.assume(assumptions);
            match learning.answer_at_once(&self.limits) {
                Finding::Solution(solution) => return Ok(Some(solution)),
                Finding::NoMore => return self.limits.checkpoint().map(|()| None),
                Finding::Undecided => {}
            }
        }
        let mut portfolio = Portfolio::with(&model(), self.learning.take(), &self.limits)?;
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
