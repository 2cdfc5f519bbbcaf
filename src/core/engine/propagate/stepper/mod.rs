//! Propagation as a person does it, for hints and ratings: in waves, with a record of what caused each change.
//!
//! In a wave every rule looks at the candidates as the last wave left them. So the number of waves from a supposition
//! to a contradiction does not depend on the order of the rules, and never grows as more is known. Bookkeeping among
//! hidden cells takes no wave, since a person does not notice doing it.

mod describe;
mod grounds;
mod inclusion;
mod journal;
mod lazy_memories;
mod rulebook;
mod switches;
mod waking;

use std::sync::Arc;

use bitvec::vec::BitVec;

pub use grounds::{Grounds, Manner, by_cell, opposite};
pub use journal::{Cause, Entry};
pub use rulebook::{Rulebook, Subtlety};

use super::fixpoint::Meter;
use super::propagator::{Priority, Rule};
use super::queue::Queue;
use crate::Error;
use crate::engine::cells::{Candidates, Cell, Values};
use crate::engine::conflict::Conflict;
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::lists::Lists;
use crate::engine::model::Model;
use journal::Journal;
use lazy_memories::LazyMemories;
use waking::WakeLists;

/// That a cell holds one of some values.
#[doc(hidden)]
pub type Fact = (Cell, Values);

/// A rule that could no longer be met.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Break {
    pub rule: usize,
    /// The length of the trail when it looked.
    seen: usize,
    /// What it had found, if another rule of its wave found the opposite.
    clash: Option<Fact>,
}

/// Where following some changes led.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Ending {
    /// A rule broke after so many waves.
    Broken(Break, usize),
    /// No rule had more to say.
    Settled,
    /// The waves or the time ran out.
    Unsettled,
}

impl Ending {
    pub fn is_broken(self) -> bool {
        matches!(self, Self::Broken(..))
    }
}

/// Which rules a stepper wakes.
#[doc(hidden)]
#[must_use]
pub struct Chosen(BitVec);

/// What a rule has found in the present wave.
#[derive(Clone, Copy)]
struct Finding {
    rule: u32,
    seen: u32,
    fact: Fact,
}

/// The candidates of a model, narrowed only when asked.
#[doc(hidden)]
pub struct Stepper {
    book: Rulebook,
    candidates: Candidates,
    journal: Journal,
    /// For each cell, whether a player knows of it.
    told: Vec<bool>,
    /// The subtlest rules that are woken.
    reach: Subtlety,
    /// A bit for each rule that is woken. Unless it is empty, it overrides `reach`.
    chosen: BitVec,
    /// For each clue that can be turned off, its rules.
    switches: Lists<u32>,
    wake_lists: Arc<WakeLists>,
    queue: Queue,
    /// The changes before this one have woken their watchers.
    woken: usize,
    findings: Vec<Finding>,
    memories: LazyMemories,
    meter: Meter,
}

impl Stepper {
    /// Starts from the givens, with nothing deduced yet and no rule awake.
    pub fn new(model: &Model, told: Vec<bool>, limits: &Limits) -> Result<Self, Error> {
        let start = model.start().map_err(|conflict| Error::input(conflict.to_string()))?;
        let book = Rulebook::new(model, limits)?;
        Ok(Self {
            queue: Queue::new(&book.network.propagators),
            wake_lists: model.rules.prepared(|| Ok(WakeLists::new(&book.network)))?,
            journal: Journal::default(),
            candidates: Candidates::new(start),
            memories: LazyMemories::new(&book.network),
            meter: Meter::new(limits),
            reach: Subtlety::Plain,
            chosen: BitVec::new(),
            switches: Lists::new(),
            woken: 0,
            findings: Vec::new(),
            told,
            book,
        })
    }

    pub fn book(&self) -> &Rulebook {
        &self.book
    }

    #[inline]
    pub fn candidates(&self, cell: Cell) -> Values {
        self.candidates[cell]
    }

    #[inline]
    pub fn holds(&self, (cell, values): Fact) -> bool {
        (self.candidates[cell] - values).is_empty()
    }

    #[inline]
    pub fn is_told(&self, cell: Cell) -> bool {
        self.told[cell.index()]
    }

    /// The cells that a player knows of and has yet to settle.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.told.len()).map(Cell::new).filter(|&cell| self.is_told(cell) && self.candidates(cell).is_open())
    }

    /// Narrows a cell, without drawing any conclusion. The number is kept as the change's [cause](Cause::Stated).
    pub fn state(&mut self, fact: Fact, number: u32) -> Result<(), Conflict> {
        self.narrow_cell(fact, Cause::Stated(number))
    }

    #[inline]
    fn narrow_cell(&mut self, (cell, values): Fact, cause: Cause) -> Result<(), Conflict> {
        self.candidates.view().keep(cell, values)?;
        self.journal.record(self.mark(), cause);
        Ok(())
    }

    /// A point to [`undo`](Self::undo) to. It must lie between two waves.
    #[inline]
    pub fn mark(&self) -> usize {
        self.candidates.trail.len()
    }

    /// It also forgets which rules were awake, and what they had found.
    pub fn undo(&mut self, mark: usize) {
        self.journal.undo(&self.candidates.trail, mark);
        self.candidates.undo(mark);
        self.memories.undo(mark);
        self.queue.clear();
        self.findings.clear();
        self.woken = mark;
    }

    /// The work so far. It does not depend on the machine.
    pub fn work(&self) -> u64 {
        self.meter.work
    }

    pub fn checkpoint(&mut self) -> Result<(), Error> {
        self.meter.checkpoint()
    }

    /// From now on a change wakes the rules up to this subtlety. Those that were beyond reach are woken at once.
    pub fn reach(&mut self, reach: Subtlety) {
        if reach >= Subtlety::Implied {
            self.book.add_inclusions();
            self.admit_added_rules();
        }
        let before = std::mem::replace(&mut self.reach, reach);
        for subtlety in Subtlety::ALL.into_iter().filter(|&subtlety| before < subtlety && subtlety <= reach) {
            self.wake_all(subtlety);
        }
    }

    pub fn wake_all(&mut self, subtlety: Subtlety) {
        for &rule in self.book.of_subtlety(subtlety) {
            self.queue.add(rule);
        }
    }

    pub fn wake(&mut self, rule: usize) {
        self.queue.add(rule as u32);
    }

    pub fn reaches(&self, subtlety: Subtlety) -> bool {
        subtlety <= self.reach
    }

    /// From now on a change wakes only these rules, whatever their subtlety, until the earlier choice is
    /// [restored](Self::restore).
    pub fn choose(&mut self, rules: impl IntoIterator<Item = usize>) -> Chosen {
        let mut chosen = BitVec::repeat(false, self.book.len() + 1);
        for rule in rules {
            chosen.set(rule, true);
        }
        Chosen(std::mem::replace(&mut self.chosen, chosen))
    }

    pub fn restore(&mut self, earlier: Chosen) {
        self.chosen = earlier.0;
    }

    /// Adds the rule that some cells are as one of some rows allows, and returns its number.
    pub fn add_ways(&mut self, cells: Vec<Cell>, rows: &[Values]) -> usize {
        self.book.add_ways(cells, rows);
        self.admit_added_rules();
        self.book.len() - 1
    }

    fn admit_added_rules(&mut self) {
        for rule in self.queue.capacity()..self.book.len() {
            self.queue.admit(self.book.propagator(rule));
        }
    }

    /// Draws all the conclusions, in no particular order.
    pub fn settle(&mut self) -> Ending {
        match self.run_queue(false) {
            Err(broken) => Ending::Broken(broken, 0),
            Ok(()) if self.meter.is_interrupted() => Ending::Unsettled,
            Ok(()) => Ending::Settled,
        }
    }

    /// Draws the conclusions of up to `most_waves` waves. The rules look once more after the last, and may break then.
    pub fn follow(&mut self, most_waves: usize) -> Ending {
        for waves in 0.. {
            if let Err(broken) = self.look() {
                return Ending::Broken(broken, waves);
            }
            if (waves == most_waves && self.has_findings()) || self.meter.is_interrupted() {
                break;
            }
            if !self.has_findings() {
                return Ending::Settled;
            }
            if let Err(broken) = self.write(|_, _| true) {
                return Ending::Broken(broken, waves + 1);
            }
        }
        Ending::Unsettled
    }

    /// The first half of a wave: the rules that are awake look, and keep what they find.
    pub fn look(&mut self) -> Result<(), Break> {
        self.run_queue(true)
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    /// The second half: writes in those findings that pass a test, which is given the rule and the candidates that
    /// would be left. Any may be dropped only while the rules are plain or [chosen](Self::choose), since a costly
    /// one remembers what it has found.
    pub fn write(&mut self, mut is_wanted: impl FnMut(usize, Fact) -> bool) -> Result<(), Break> {
        for index in 0..self.findings.len() {
            let Finding { rule, seen, fact } = self.findings[index];
            if is_wanted(rule as usize, fact) && self.narrow_cell(fact, Cause::Rule { rule, seen }).is_err() {
                self.findings.clear();
                return Err(Break { rule: rule as usize, seen: seen as usize, clash: Some(fact) });
            }
        }
        self.findings.clear();
        Ok(())
    }

    #[inline]
    fn run_queue(&mut self, defers: bool) -> Result<(), Break> {
        self.wake_watchers();
        while let Some(rule) = self.queue.take() {
            self.queue.release(rule);
            let seen = self.mark();
            if self.run(rule).is_err() {
                self.candidates.undo(seen);
                return Err(Break { rule, seen, clash: None });
            } else if self.mark() > seen {
                if defers {
                    self.defer(rule, seen);
                }
                self.journal.record(self.mark(), Cause::Rule { rule: rule as u32, seen: seen as u32 });
                self.wake_watchers();
                if self.meter.is_interrupted() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Takes back what a rule has changed, and keeps it for the wave's end. Routine changes to hidden cells stay.
    fn defer(&mut self, rule: usize, seen: usize) {
        let changes = &self.candidates.trail[seen..];
        let is_routine = self.is_routine(rule, changes[0].cell);
        if is_routine && changes.iter().all(|change| !self.told[change.cell.index()]) {
            return;
        }
        let first = self.findings.len();
        let finding = |cell| Finding { rule: rule as u32, seen: seen as u32, fact: (cell, self.candidates[cell]) };
        self.findings.extend(changes.iter().map(|change| finding(change.cell)));
        self.candidates.undo(seen);
        if is_routine {
            for finding in self.findings.extract_if(first.., |finding| !self.told[finding.fact.0.index()]) {
                _ = self.candidates.view().keep(finding.fact.0, finding.fact.1);
            }
        }
    }

    /// Whether a rule that has just changed a cell did mere bookkeeping: a clause, or an item that ruled out an option.
    /// An item that forces its last option does more, since a person has to look for that.
    fn is_routine(&self, rule: usize, changed: Cell) -> bool {
        match self.book.form(rule) {
            Some(Form::Item(item)) => {
                !item.options.iter().any(|option| option.cell == changed && self.holds((changed, option.values())))
            }
            form => matches!(form, Some(Form::Clause(_))),
        }
    }

    /// A costly rule runs last in its wave, so all that it finds has been written in before it next runs, as its memory
    /// takes for granted.
    #[inline]
    fn run(&mut self, rule: usize) -> Result<(), Conflict> {
        let propagator = self.book.propagator(rule);
        match propagator.rule {
            Rule::Custom { memory: Some(memory), .. }
                if propagator.priority == Priority::Costly
                    && self.chosen.is_empty()
                    && let Some(constraint) = propagator.constraint() =>
            {
                self.meter.work += u64::from(propagator.cost) / 4;
                self.memories.update(memory as usize, constraint, &mut self.candidates, &self.book.network)
            }
            _ => {
                self.meter.work += u64::from(propagator.cost);
                propagator.narrow(&mut self.candidates.view())
            }
        }
    }

    #[inline]
    fn wake_watchers(&mut self) {
        let mut wake = |rule: u32| {
            let is_chosen = self.chosen.get(rule as usize).map(|it| *it);
            if is_chosen.unwrap_or_else(|| self.book.subtlety(rule as usize) <= self.reach) {
                self.queue.add(rule);
            }
        };
        for change in &self.candidates.trail[self.woken..] {
            self.meter.work += self.wake_lists.wake(change.cell, &self.candidates.domains, &mut wake) as u64;
            self.book.added_watchers(change.cell).iter().copied().for_each(&mut wake);
        }
        self.woken = self.mark();
    }

    /// Takes a filled cell's value from the pencil marks of the cells that may not have it too.
    pub fn exclude_from_peers(&mut self, cell: Cell) {
        let value = self.candidates(cell);
        let mut exclusions = Vec::new();
        for rule in self.book.watchers(cell).filter(|&rule| self.book.subtlety(rule) == Subtlety::Plain) {
            match self.book.form(rule) {
                Some(Form::Distinct(peers) | Form::House(peers, _)) => {
                    exclusions.extend(peers.iter().map(|&peer| (rule, peer, value)));
                }
                Some(Form::Item(item))
                    if item.colours.is_none()
                        && value.single().is_some_and(|it| item.options.contains(&cell.is(it))) =>
                {
                    let rivals =
                        item.options.iter().filter(|rival| rival.holds && self.book.has_pencil_marks(rival.cell));
                    exclusions.extend(rivals.map(|rival| (rule, rival.cell, rival.values())));
                }
                _ => {}
            }
        }
        for (rule, peer, values) in exclusions.into_iter().filter(|&(_, peer, _)| peer != cell) {
            _ = self.narrow_cell((peer, Values::ALL - values), Cause::Peer { rule: rule as u32, holder: cell });
        }
    }
}
