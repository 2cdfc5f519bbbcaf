//! Propagation one rule at a time, with the reason for each step, for hints.

use std::ops::Range;
use std::sync::Arc;

use super::fixpoint::{Halt, Meter, Propagation};
use super::network::Network;
use super::propagator::{Origin, Priority};
use super::queue::Queue;
use crate::Error;
use crate::engine::cells::{Candidates, Cell, Literal, Values};
use crate::engine::conflict::Conflict;
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::model::{Model, Rules};

/// What one run of one rule found.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub(crate) rule: usize,
    /// Each cell that it narrowed, with the candidates that are left.
    pub(crate) left: Vec<(Cell, Values)>,
}

/// An assumption followed to a contradiction.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    pub(crate) assumption: Literal,
    pub(crate) deductions: Vec<Deduction>,
    /// The rule that can no longer be met.
    pub(crate) broken: usize,
}

/// The candidates of a model, narrowed only when asked. Its rules are the model's propagators, numbered.
pub(crate) struct Stepper {
    rules: Arc<Rules>,
    network: Arc<Network>,
    /// The trail and the queue are empty between calls.
    candidates: Candidates,
    queue: Queue,
    meter: Meter,
}

impl Stepper {
    /// Starts from the givens, with nothing deduced yet.
    pub(crate) fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        let start = model.start().map_err(|conflict| Error::input(conflict.to_string()))?;
        let (rules, network) = (Arc::clone(&model.rules), model.network(limits)?);
        let queue = Queue::new(&network.propagators);
        Ok(Self { rules, network, candidates: Candidates::new(start), queue, meter: Meter::new(limits) })
    }

    pub(crate) fn candidates(&self, cell: Cell) -> Values {
        self.candidates[cell]
    }

    /// Narrows a cell, without drawing any conclusion.
    pub(crate) fn keep(&mut self, cell: Cell, values: Values) {
        self.candidates[cell] &= values;
    }

    /// What a rule would do now. Nothing is changed.
    pub(crate) fn preview(&mut self, rule: usize) -> Result<Deduction, Conflict> {
        let deduction = self.run(rule);
        self.candidates.undo(0);
        deduction
    }

    /// Follows an assumption, cheap rules first, for at most `most` deductions. Nothing is changed.
    pub(crate) fn refute(&mut self, assumption: Literal, most: usize) -> Option<Refutation> {
        self.candidates.view().require(assumption).ok()?;
        let mut trial = Trial { stepper: self, changed: vec![assumption.cell], deductions: Vec::new(), most };
        let (result, deductions) = (trial.propagate(), trial.deductions);
        self.candidates.undo(0);
        let Err(Halt::Failed(Some(broken))) = result else { return None };
        Some(Refutation { assumption, deductions, broken })
    }

    /// Runs just these rules, in order, under an assumption, as far as one that breaks. Nothing is changed.
    pub(crate) fn replay(&mut self, assumption: Literal, rules: impl IntoIterator<Item = usize>) -> Option<Refutation> {
        self.candidates.view().require(assumption).ok()?;
        let mut deductions = Vec::new();
        let broken = rules.into_iter().find(|&rule| self.run(rule).map(|found| deductions.push(found)).is_err());
        self.candidates.undo(0);
        deductions.retain(|deduction| !deduction.left.is_empty());
        Some(Refutation { assumption, deductions, broken: broken? })
    }

    pub(crate) fn rules(&self) -> Range<usize> {
        0..self.network.propagators.len()
    }

    /// The rules whose scope holds a cell.
    pub(crate) fn watchers(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.network.watching(cell)
    }

    /// The cells that must differ from a cell, some perhaps twice.
    pub(crate) fn peers(&self, cell: Cell) -> Vec<Cell> {
        let groups = self.network.watchers().distinct[cell.index()].iter();
        groups.flat_map(|&id| self.scope(id as usize)).copied().filter(|&peer| peer != cell).collect()
    }

    pub(crate) fn label(&self, rule: usize) -> String {
        self.network.propagators[rule].origin.label(&self.rules)
    }

    pub(crate) fn scope(&self, rule: usize) -> &[Cell] {
        &self.network.scopes[rule]
    }

    /// Whether the rule is that each value takes exactly one of its cells.
    pub(crate) fn is_house(&self, rule: usize) -> bool {
        matches!(self.network.propagators[rule].form(), Some(Form::House(..)))
    }

    /// Whether the rule is costly, or is one that the puzzle only implies. A person thinks of those last.
    pub(crate) fn is_subtle(&self, rule: usize) -> bool {
        let propagator = &self.network.propagators[rule];
        let is_stated = matches!(propagator.origin, Origin::Posted(post) if !self.rules.posts[post].implied);
        !is_stated || propagator.priority == Priority::Costly
    }

    fn run(&mut self, rule: usize) -> Result<Deduction, Conflict> {
        let (mark, propagator) = (self.candidates.trail.len(), &self.network.propagators[rule]);
        propagator.charge(&mut self.meter);
        propagator.narrow(&mut self.candidates.view())?;
        let mut cells: Vec<Cell> = self.candidates.trail[mark..].iter().map(|change| change.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        Ok(Deduction { rule, left: cells.into_iter().map(|cell| (cell, self.candidates[cell])).collect() })
    }
}

/// Propagation that keeps an account of itself. It draws no conclusion but by a rule, not even for peers.
struct Trial<'a> {
    stepper: &'a mut Stepper,
    changed: Vec<Cell>,
    deductions: Vec<Deduction>,
    most: usize,
}

impl Propagation for Trial<'_> {
    /// The rule that broke, or `None` if the trial has run too long.
    type Failure = Option<usize>;

    fn settle(&mut self) -> Result<(), Option<usize>> {
        let Stepper { network, queue, .. } = &mut *self.stepper;
        self.changed.drain(..).flat_map(|cell| network.watching(cell)).for_each(|rule| queue.add(rule as u32));
        if self.deductions.len() <= self.most { Ok(()) } else { Err(None) }
    }

    fn step(&mut self) -> Result<bool, Option<usize>> {
        let Some(rule) = self.stepper.queue.take() else { return Ok(false) };
        self.stepper.queue.release(rule);
        let deduction = self.stepper.run(rule).map_err(|_| Some(rule))?;
        self.changed.extend(deduction.left.iter().map(|&(cell, _)| cell));
        self.deductions.extend((!deduction.left.is_empty()).then_some(deduction));
        Ok(true)
    }

    fn abandon(&mut self) {
        self.stepper.queue.clear();
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.stepper.meter
    }
}
