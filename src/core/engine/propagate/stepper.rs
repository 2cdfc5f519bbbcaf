//! Propagation as a person does it, for hints and ratings: one rule at a time, or in waves.
//!
//! In a wave every rule looks at the candidates as the last wave left them. So the number of waves from an assumption
//! to a contradiction does not depend on the order of the rules, and never grows as more is known. Bookkeeping among
//! hidden cells takes no wave, since a person does not notice doing it.

use std::ops::Range;
use std::sync::Arc;

use super::fixpoint::Meter;
use super::lazy_memories::LazyMemories;
use super::network::Network;
use super::propagator::{Origin, Priority, Rule};
use super::queue::Queue;
use crate::Error;
use crate::engine::cells::{Candidates, Cell, Values};
use crate::engine::conflict::Conflict;
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::model::{Model, Rules};

/// What one run of one rule found.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Deduction {
    pub rule: usize,
    /// Each cell that it narrowed, with the candidates that are left.
    pub left: Vec<(Cell, Values)>,
}

/// How late a person thinks of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Subtlety {
    Plain,
    /// It is stated, and is about much of the board.
    Costly,
    /// It only follows from the stated ones.
    Implied,
}

/// Where following some changes led.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Ending {
    /// A rule could no longer be met after so many waves.
    Broken { rule: usize, waves: usize },
    /// No rule had more to say, or the waves or the time ran out.
    Open,
}

/// The candidates of a model, narrowed only when asked. Its rules are the model's propagators, numbered.
#[doc(hidden)]
pub struct Stepper {
    pub(super) rules: Arc<Rules>,
    pub(super) network: Arc<Network>,
    pub(super) candidates: Candidates,
    /// For each cell, whether a player knows of it.
    told: Vec<bool>,
    subtleties: Vec<Subtlety>,
    /// Whether [`follow`](Self::follow) uses the implied rules.
    pub uses_implied: bool,
    /// The rules that found something in the last `follow`, in order.
    pub log: Vec<usize>,
    queue: Queue,
    /// What the current wave has found, and by which rule.
    found: Vec<(usize, Cell, Values)>,
    memories: LazyMemories,
    meter: Meter,
}

impl Stepper {
    /// Starts from the givens, with nothing deduced yet.
    pub fn new(model: &Model, told: Vec<bool>, limits: &Limits) -> Result<Self, Error> {
        let start = model.start().map_err(|conflict| Error::input(conflict.to_string()))?;
        let rules = Arc::clone(&model.rules);
        let network = model.network(limits)?;
        let subtleties = network.propagators.iter().map(|propagator| match propagator.origin {
            Origin::Posted(post) if rules.posts[post].implied => Subtlety::Implied,
            Origin::Posted(_) if propagator.priority == Priority::Costly => Subtlety::Costly,
            Origin::Posted(_) => Subtlety::Plain,
            _ => Subtlety::Implied,
        });
        Ok(Self {
            subtleties: subtleties.collect(),
            queue: Queue::new(&network.propagators),
            candidates: Candidates::new(start),
            memories: LazyMemories::new(&network),
            meter: Meter::new(limits),
            uses_implied: false,
            log: Vec::new(),
            found: Vec::new(),
            told,
            rules,
            network,
        })
    }

    #[inline]
    pub fn candidates(&self, cell: Cell) -> Values {
        self.candidates[cell]
    }

    /// The values that a cell was made with.
    pub fn domain(&self, cell: Cell) -> Values {
        self.network.domains[cell.index()]
    }

    pub fn is_told(&self, cell: Cell) -> bool {
        self.told[cell.index()]
    }

    /// The cells that a player knows of and has yet to settle.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.told.len()).map(Cell::new).filter(|&cell| self.is_told(cell) && self.candidates(cell).is_open())
    }

    /// Narrows a cell, without drawing any conclusion.
    pub fn keep(&mut self, cell: Cell, values: Values) -> Result<(), Conflict> {
        self.candidates.view().keep(cell, values)
    }

    /// A point to [`undo`](Self::undo) to.
    pub fn mark(&self) -> usize {
        self.candidates.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.candidates.undo(mark);
        self.memories.undo(mark);
    }

    /// The work so far. It does not depend on the machine.
    pub fn work(&self) -> u64 {
        self.meter.work
    }

    pub fn checkpoint(&mut self) -> Result<(), Error> {
        self.meter.checkpoint()
    }

    /// Runs one rule.
    pub fn run(&mut self, rule: usize) -> Result<Deduction, Conflict> {
        let mark = self.mark();
        if let Err(conflict) = self.narrow(rule) {
            self.undo(mark);
            return Err(conflict);
        }
        let mut cells: Vec<Cell> = self.candidates.trail[mark..].iter().map(|change| change.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        Ok(Deduction { rule, left: cells.into_iter().map(|cell| (cell, self.candidates[cell])).collect() })
    }

    /// Has every rule look, and draws all the conclusions.
    pub fn follow_all(&mut self) -> Ending {
        for rule in self.rules().filter(|&rule| self.uses_implied || self.subtleties[rule] != Subtlety::Implied) {
            self.queue.add(rule as u32);
        }
        self.follow(self.mark(), None)
    }

    /// Draws the conclusions of the changes since a mark: for so many waves, or else all, without counting waves.
    pub fn follow(&mut self, mut woken: usize, most_waves: Option<usize>) -> Ending {
        self.log.clear();
        let mut waves = 0;
        let ending = 'waves: loop {
            self.wake(&mut woken);
            while let Some(rule) = self.queue.take() {
                self.queue.release(rule);
                if self.update(rule).is_err() {
                    break 'waves Ending::Broken { rule, waves };
                } else if self.mark() > woken {
                    self.log.push(rule);
                    if most_waves.is_some() {
                        self.defer_to_next_wave(rule, woken);
                    }
                    self.wake(&mut woken);
                    if self.meter.is_interrupted() {
                        break 'waves Ending::Open;
                    }
                }
            }
            if self.found.is_empty() || most_waves == Some(waves) {
                break Ending::Open;
            }
            waves += 1;
            for (rule, cell, values) in self.found.drain(..) {
                if self.candidates.view().keep(cell, values).is_err() {
                    break 'waves Ending::Broken { rule, waves };
                }
            }
        };
        self.queue.clear();
        self.found.clear();
        ending
    }

    /// Takes back what a rule has changed since a mark, and keeps it for the next wave. Routine changes to hidden cells
    /// stay in force.
    fn defer_to_next_wave(&mut self, rule: usize, mark: usize) {
        let first = self.found.len();
        let is_routine = self.is_routine(rule, self.candidates.trail[mark].cell);
        let changes = self.candidates.trail[mark..].iter();
        self.found.extend(changes.map(|change| (rule, change.cell, self.candidates[change.cell])));
        self.candidates.undo(mark);
        if is_routine {
            for (_, cell, values) in self.found.extract_if(first.., |(_, cell, _)| !self.told[cell.index()]) {
                _ = self.candidates.view().keep(cell, values);
            }
        }
    }

    /// Whether a rule that has just changed a cell did mere bookkeeping: a clause, or an item that ruled out an option.
    /// An item that forces its last option does more, since a person has to look for that.
    pub fn is_routine(&self, rule: usize, changed: Cell) -> bool {
        match self.form(rule) {
            Some(Form::Item(item)) => !item
                .options
                .iter()
                .any(|option| option.cell == changed && (self.candidates(changed) - option.values()).is_empty()),
            form => matches!(form, Some(Form::Clause(_))),
        }
    }

    #[inline]
    fn narrow(&mut self, rule: usize) -> Result<(), Conflict> {
        let propagator = &self.network.propagators[rule];
        self.meter.work += u64::from(propagator.cost);
        propagator.narrow(&mut self.candidates.view())
    }

    /// A costly rule runs last in its wave, so all that it finds has been written in before it next runs, as its memory
    /// takes for granted.
    #[inline]
    fn update(&mut self, rule: usize) -> Result<(), Conflict> {
        let propagator = &self.network.propagators[rule];
        match propagator.rule {
            Rule::Custom { memory: Some(memory), .. }
                if propagator.priority == Priority::Costly
                    && let Some(constraint) = propagator.constraint() =>
            {
                self.meter.work += u64::from(propagator.cost) / 4;
                self.memories.update(memory as usize, constraint, &mut self.candidates, &self.network)
            }
            _ => self.narrow(rule),
        }
    }

    #[inline]
    fn wake(&mut self, woken: &mut usize) {
        for change in &self.candidates.trail[*woken..] {
            for rule in self.network.watching(change.cell) {
                if self.uses_implied || self.subtleties[rule] != Subtlety::Implied {
                    self.queue.add(rule as u32);
                }
            }
        }
        *woken = self.mark();
    }

    pub fn rules(&self) -> Range<usize> {
        0..self.network.propagators.len()
    }

    /// The rules whose scope holds a cell.
    pub fn watchers(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.network.watching(cell)
    }

    /// The cells that the stated rules keep different from a cell, some perhaps twice.
    pub fn peers(&self, cell: Cell) -> Vec<Cell> {
        let groups = self.network.watchers().distinct[cell.index()].iter().map(|&rule| rule as usize);
        let stated = groups.filter(|&rule| self.subtlety(rule) != Subtlety::Implied);
        stated.flat_map(|rule| self.scope(rule)).copied().filter(|&peer| peer != cell).collect()
    }

    pub fn scope(&self, rule: usize) -> &[Cell] {
        &self.network.scopes[rule]
    }

    pub fn form(&self, rule: usize) -> Option<&Form> {
        self.network.propagators[rule].form()
    }

    pub fn subtlety(&self, rule: usize) -> Subtlety {
        self.subtleties[rule]
    }
}
