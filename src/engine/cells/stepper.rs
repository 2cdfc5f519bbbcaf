//! Propagation one rule at a time, with the reason for each step, for hints.

use super::store::Agenda;
use super::view::Change;
use super::{Cell, Literal, Model, Values, View};
use crate::engine::Conflict;

/// What one run of one rule found.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    propagator: usize,
    /// Each cell that lost candidates, with those that it lost.
    pub(crate) removed: Vec<(Cell, Values)>,
    /// Whether the rule turned out to be impossible to meet. Nothing is removed then.
    pub(crate) broken: bool,
}

/// The candidates of a model, narrowed step by step. Clone it to make a trial.
#[derive(Clone)]
pub(crate) struct Stepper<'a> {
    model: &'a Model,
    domains: Vec<Values>,
    agenda: Agenda,
}

impl<'a> Stepper<'a> {
    /// Starts from the givens, with nothing deduced yet.
    pub(crate) fn new(model: &'a Model) -> Result<Self, Conflict> {
        let propagators = &model.network().propagators;
        let mut agenda = Agenda::new(propagators);
        (0..propagators.len() as u32).for_each(|id| agenda.add(id));
        Ok(Self { model, domains: model.start()?, agenda })
    }

    pub(crate) fn candidates(&self, cell: Cell) -> Values {
        self.domains[cell.index()]
    }

    /// Makes the statement true, without drawing any conclusion.
    pub(crate) fn assume(&mut self, literal: Literal) -> Result<(), Conflict> {
        View::new(&mut self.domains, &mut Vec::new()).require(literal)?;
        self.wake(literal.cell);
        Ok(())
    }

    /// Applies the next rule that has something to say, cheap ones first. `None` when no rule has.
    pub(crate) fn step(&mut self) -> Option<Deduction> {
        let mut trail: Vec<Change> = Vec::new();
        while let Some(propagator) = self.agenda.take() {
            self.agenda.release(propagator);
            let rule = &self.model.network().propagators[propagator];
            if rule.narrow(&mut View::new(&mut self.domains, &mut trail)).is_err() {
                super::view::undo(&mut self.domains, &mut trail, 0);
                return Some(Deduction { propagator, removed: Vec::new(), broken: true });
            }
            if !trail.is_empty() {
                trail.sort_by_key(|change| change.cell);
                trail.dedup_by_key(|change| change.cell);
                trail.iter().for_each(|change| self.wake(change.cell));
                let removed = trail.iter().map(|change| (change.cell, change.before - self.candidates(change.cell)));
                return Some(Deduction { propagator, removed: removed.collect(), broken: false });
            }
        }
        None
    }

    /// The label of the rule that made the deduction.
    pub(crate) fn label(&self, deduction: &Deduction) -> String {
        self.model.label(self.model.network().origins[deduction.propagator])
    }

    /// The cells of the rule that made the deduction.
    pub(crate) fn scope(&self, deduction: &Deduction) -> &'a [Cell] {
        &self.model.network().scopes[deduction.propagator]
    }

    fn wake(&mut self, cell: Cell) {
        self.model.network().watchers[cell.index()].iter().for_each(|&id| self.agenda.add(id));
    }
}
