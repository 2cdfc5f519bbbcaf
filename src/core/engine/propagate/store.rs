//! The state of a search: the candidates with their trail, the constraints' memories, and the propagators that wait.

use std::sync::Arc;

use super::fixpoint::{Halt, Meter, Propagation};
use super::network::{Network, Watchers};
use super::propagator::Rule;
use super::queue::Queue;
use crate::engine::cells::{Candidates, Cell, Change, Literal, Memory, Values};
use crate::engine::conflict::Conflict;
use crate::engine::limits::Limits;
use crate::engine::model::Model;

/// Where a contradiction showed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Failure {
    /// Two cells that must differ were left with the same value.
    Peers(Cell, Cell),
    Propagator(usize),
    /// The statement that was assumed was false already.
    Assumption,
}

pub(crate) struct Store {
    pub(crate) network: Arc<Network>,
    pub(crate) watchers: Arc<Watchers>,
    pub(crate) candidates: Candidates,
    pub(crate) meter: Meter,
    /// The learner turns this off, since it has the structure as clauses.
    pub(crate) wakes_structure: bool,
    queue: Queue,
    /// The changes before this one on the trail have woken their watchers.
    woken: usize,
    /// The changes before this one have had their effect on peers.
    settled: usize,
    memories: Vec<Memory>,
    /// The runs that changed a memory.
    updates: Vec<Update>,
    /// The memories that may have changes to read.
    notified: Vec<u32>,
}

struct Update {
    /// The length of the trail when it started.
    start: usize,
    memory: usize,
    mark: usize,
}

impl Store {
    /// A store in which nothing has been propagated yet.
    pub(crate) fn new(network: &Arc<Network>, domains: Vec<Values>, limits: &Limits) -> Self {
        let fixed = domains.iter().enumerate().filter(|(_, values)| !values.is_open());
        let trail: Vec<Change> = fixed.map(|(index, &before)| Change { cell: Cell::new(index), before }).collect();
        Self {
            network: Arc::clone(network),
            watchers: Arc::clone(network.watchers()),
            woken: trail.len(),
            candidates: Candidates { domains, trail },
            meter: Meter::new(limits),
            wakes_structure: true,
            queue: Queue::new(&network.propagators),
            settled: 0,
            memories: network.memories.iter().map(|(memory, _)| memory.clone()).collect(),
            updates: Vec::new(),
            notified: Vec::new(),
        }
    }

    /// Runs every propagator to a fixed point. What that finds is never undone.
    pub(crate) fn start(&mut self) -> Result<(), Conflict> {
        self.wake_all();
        self.propagate().map_err(|_| Conflict::new())?;
        self.commit();
        Ok(())
    }

    /// Runs the structure to a fixed point, as [`start`](Self::start) does, and leaves the other propagators waiting.
    pub(crate) fn start_structure(&mut self) -> Result<(), Conflict> {
        self.wake_all();
        while self.settle().is_ok() {
            if !self.queue.has_cheap() || self.meter.is_interrupted() {
                self.commit();
                return Ok(());
            }
            self.step().map_err(|_| Conflict::new())?;
        }
        Err(Conflict::new())
    }

    fn wake_all(&mut self) {
        for id in 0..self.network.propagators.len() as u32 {
            self.queue.add(id);
        }
    }

    /// Makes the statement true and propagates.
    pub(crate) fn assume(&mut self, literal: Literal) -> Result<(), Halt<Failure>> {
        self.candidates.view().require(literal).map_err(|_| Halt::Failed(Failure::Assumption))?;
        self.propagate()
    }

    /// Whether any propagator but the structure has a cell in its scope.
    pub(crate) fn is_watched(&self, cell: Cell) -> bool {
        !self.watchers.others[cell.index()].is_empty()
    }

    /// A point to [`undo`](Self::undo) to.
    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.candidates.trail.len()
    }

    #[inline]
    pub(crate) fn undo(&mut self, mark: usize) {
        self.candidates.undo(mark);
        self.woken = mark;
        self.settled = mark;
        while let Some(update) = self.updates.pop_if(|update| update.start > mark) {
            self.memories[update.memory].undo(update.mark);
        }
    }

    /// Forgets the trail of a fixed point that will never be undone.
    pub(crate) fn commit(&mut self) {
        self.candidates.trail.clear();
        self.updates.clear();
        self.woken = 0;
        self.settled = 0;
    }

    /// Wakes the watchers of the cells that have changed.
    #[inline]
    pub(crate) fn wake(&mut self) {
        let watchers = &*self.watchers;
        for cell in self.candidates.trail[self.woken..].iter().map(|change| change.cell.index()) {
            if self.wakes_structure {
                for &id in &watchers.structure[cell] {
                    self.queue.add(id);
                }
            }
            for &id in &watchers.others[cell] {
                self.queue.add(id);
            }
            if !self.memories.is_empty() {
                for &(memory, place) in &watchers.listeners[cell] {
                    if self.memories[memory as usize].note_change(place) {
                        self.notified.push(memory);
                    }
                }
            }
        }
        self.woken = self.mark();
    }

    /// Runs the next propagator that waits, if any does, and returns it with its result.
    #[inline]
    pub(crate) fn run_next(&mut self) -> Option<(usize, Result<(), Conflict>)> {
        let Some(id) = self.queue.take() else {
            self.notified.clear();
            return None;
        };
        let propagator = &self.network.propagators[id];
        let start = self.mark();
        let view = &mut self.candidates.view();
        let result = if let Rule::Custom { memory: Some(index), .. } = propagator.rule
            && let Some(constraint) = propagator.constraint()
        {
            let memory = &mut self.memories[index as usize];
            self.updates.push(Update { start, memory: index as usize, mark: memory.mark() });
            self.meter.work += 16 + 16 * memory.pending_changes() as u64;
            self.meter.look_soon();
            let result = constraint.update(view, memory);
            memory.drop_changes();
            result
        } else {
            propagator.charge(&mut self.meter);
            propagator.narrow_beyond_peers(view)
        };
        if propagator.idempotent {
            // It still counts as waiting, so this passes it by.
            self.wake();
        }
        self.queue.release(id);
        Some((id, result))
    }

    #[inline]
    fn exclude_from_peers(&mut self, cell: Cell) -> Result<(), Failure> {
        let value = self.candidates[cell];
        let candidates = &mut self.candidates;
        if value.is_open() {
            return Ok(());
        }
        for &id in &self.watchers.distinct[cell.index()] {
            // Which peers hold the value is unpredictable, so they are gathered into a mask with no branch.
            for peers in self.network.scopes[id as usize].chunks(u64::BITS as usize) {
                let holds = |&peer: &Cell| u64::from(candidates[peer].meets(value) & (peer != cell));
                let holders = peers.iter().rev().fold(0, |mask, peer| mask << 1 | holds(peer));
                for peer in crate::lanes::bits(holders).map(|index| peers[index]) {
                    candidates.view().keep(peer, Values::ALL - value).map_err(|_| Failure::Peers(cell, peer))?;
                }
            }
        }
        Ok(())
    }
}

impl Model {
    /// The candidates once no rule has more to say, or `None` at a conflict.
    #[doc(hidden)]
    pub fn propagated(&self, limits: &Limits) -> Option<Vec<Values>> {
        let mut store = Store::new(&self.network(limits).ok()?, self.start().ok()?, limits);
        store.start().ok()?;
        Some(store.candidates.domains)
    }
}

impl Propagation for Store {
    type Failure = Failure;

    /// A fixed value leaves its cell's peers, and the watchers of each change are woken.
    #[inline]
    fn settle(&mut self) -> Result<(), Failure> {
        while let Some(&Change { cell, .. }) = self.candidates.trail.get(self.settled) {
            self.settled += 1;
            self.exclude_from_peers(cell)?;
        }
        self.wake();
        Ok(())
    }

    #[inline]
    fn step(&mut self) -> Result<bool, Failure> {
        match self.run_next() {
            None => Ok(false),
            Some((_, Ok(()))) => Ok(true),
            Some((id, Err(_))) => Err(Failure::Propagator(id)),
        }
    }

    fn abandon(&mut self) {
        self.queue.clear();
        for memory in self.notified.drain(..) {
            self.memories[memory as usize].drop_changes();
        }
    }

    #[inline]
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}
