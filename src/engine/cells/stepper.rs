//! Propagation one rule at a time, with the reason for each step, for hints.

use std::ops::Range;

use super::propagator::Propagator;
use super::store::Agenda;
use super::view::{self, Change};
use super::{Cell, Literal, Model, Values, View};
use crate::engine::Conflict;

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
pub(crate) struct Stepper<'a> {
    model: &'a Model,
    domains: Vec<Values>,
    /// Both are empty between calls.
    trail: Vec<Change>,
    agenda: Agenda,
}

impl<'a> Stepper<'a> {
    /// Starts from the givens, with nothing deduced yet.
    pub(crate) fn new(model: &'a Model) -> Result<Self, Conflict> {
        Ok(Self {
            model,
            domains: model.start()?,
            trail: Vec::new(),
            agenda: Agenda::new(&model.network().propagators),
        })
    }

    pub(crate) fn candidates(&self, cell: Cell) -> Values {
        self.domains[cell.index()]
    }

    /// Narrows a cell, without drawing any conclusion.
    pub(crate) fn keep(&mut self, cell: Cell, values: Values) {
        self.domains[cell.index()] &= values;
    }

    /// Runs the rules until none has more to say.
    pub(crate) fn settle(&mut self) -> Result<(), Conflict> {
        self.rules().for_each(|rule| self.agenda.add(rule as u32));
        let (_, broken) = self.follow(usize::MAX);
        self.trail.clear();
        Conflict::unless(broken.is_none())
    }

    /// What a rule would do now. Nothing is changed.
    pub(crate) fn preview(&mut self, rule: usize) -> Result<Deduction, Conflict> {
        let deduction = self.run(rule);
        view::undo(&mut self.domains, &mut self.trail, 0);
        deduction
    }

    /// Follows an assumption, cheap rules first, for at most `most` deductions. Nothing is changed.
    pub(crate) fn refute(&mut self, assumption: Literal, most: usize) -> Option<Refutation> {
        View::new(&mut self.domains, &mut self.trail).require(assumption).ok()?;
        self.wake(assumption.cell);
        let (deductions, broken) = self.follow(most);
        view::undo(&mut self.domains, &mut self.trail, 0);
        Some(Refutation { assumption, deductions, broken: broken? })
    }

    /// Runs just these rules, in order, under an assumption, as far as one that breaks. Nothing is changed.
    pub(crate) fn replay(&mut self, assumption: Literal, rules: impl IntoIterator<Item = usize>) -> Option<Refutation> {
        View::new(&mut self.domains, &mut self.trail).require(assumption).ok()?;
        let mut deductions = Vec::new();
        let broken = rules.into_iter().find(|&rule| self.run(rule).map(|found| deductions.push(found)).is_err());
        view::undo(&mut self.domains, &mut self.trail, 0);
        deductions.retain(|deduction| !deduction.left.is_empty());
        Some(Refutation { assumption, deductions, broken: broken? })
    }

    pub(crate) fn rules(&self) -> Range<usize> {
        0..self.model.network().propagators.len()
    }

    /// The rules whose scope holds a cell.
    pub(crate) fn watchers(&self, cell: Cell) -> impl Iterator<Item = usize> + use<'a> {
        self.model.network().watchers[cell.index()].iter().map(|&rule| rule as usize)
    }

    /// The cells that must differ from a cell.
    pub(crate) fn peers(&self, cell: Cell) -> &'a [Cell] {
        &self.model.network().peers[cell.index()]
    }

    pub(crate) fn label(&self, rule: usize) -> String {
        self.model.label(self.model.network().origins[rule])
    }

    pub(crate) fn scope(&self, rule: usize) -> &'a [Cell] {
        &self.model.network().scopes[rule]
    }

    /// Whether the rule is that each value takes exactly one of its cells.
    pub(crate) fn is_house(&self, rule: usize) -> bool {
        matches!(self.model.network().propagators[rule], Propagator::House(..))
    }

    /// Whether the rule is costly, or is one that the puzzle only implies. A person thinks of those last.
    pub(crate) fn is_subtle(&self, rule: usize) -> bool {
        let network = self.model.network();
        self.model.rules.posts[network.origins[rule]].implied
            || matches!(network.propagators[rule], Propagator::Custom { costly: true, .. })
    }

    /// Works through the agenda. Returns what was deduced, and the rule that broke if one did.
    fn follow(&mut self, most: usize) -> (Vec<Deduction>, Option<usize>) {
        let (mut deductions, mut broken) = (Vec::new(), None);
        while let Some(rule) = self.agenda.take() {
            self.agenda.release(rule);
            // Once the trial is over, the rest of the agenda is only emptied.
            if broken.is_none() && deductions.len() <= most {
                match self.run(rule) {
                    Ok(deduction) if deduction.left.is_empty() => {}
                    Ok(deduction) => {
                        deduction.left.iter().for_each(|&(cell, _)| self.wake(cell));
                        deductions.push(deduction);
                    }
                    Err(_) => broken = Some(rule),
                }
            }
        }
        (deductions, broken)
    }

    fn run(&mut self, rule: usize) -> Result<Deduction, Conflict> {
        let mark = self.trail.len();
        self.model.network().propagators[rule].narrow(&mut View::new(&mut self.domains, &mut self.trail))?;
        let mut left: Vec<_> =
            self.trail[mark..].iter().map(|change| (change.cell, self.candidates(change.cell))).collect();
        left.sort_by_key(|&(cell, _)| cell);
        left.dedup();
        Ok(Deduction { rule, left })
    }

    fn wake(&mut self, cell: Cell) {
        self.watchers(cell).for_each(|rule| self.agenda.add(rule as u32));
    }
}
