//! The candidates during a search: an undo trail, and propagation to a fixed point.

use std::collections::VecDeque;
use std::sync::Arc;

use super::network::Network;
use super::propagator::Propagator;
use super::view::{self, Change};
use super::{Cell, Literal, Values, View};
use crate::engine::Limits;

/// Why propagation failed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Failure {
    /// Two cells that must differ were left with the same value.
    Peers(Cell, Cell),
    Propagator(usize),
    /// The statement was already false, or the search has been interrupted.
    Other,
}

pub(super) struct Store {
    pub(super) network: Arc<Network>,
    pub(super) domains: Vec<Values>,
    pub(super) trail: Vec<Change>,
    /// The changes before this one have had their effect on peers and on the agenda.
    settled: usize,
    agenda: Agenda,
    limits: Limits,
    /// Effort, as [`Measured::work`](super::solutions::Measured::work) counts it.
    pub(super) work: u64,
    next_clock_look: u64,
}

impl Store {
    pub(super) const WORK_BETWEEN_CLOCK_LOOKS: u64 = 1 << 15;

    pub(super) fn new(network: &Arc<Network>, domains: Vec<Values>, limits: &Limits) -> Self {
        Self {
            network: Arc::clone(network),
            trail: Vec::with_capacity(domains.len() * 4),
            domains,
            settled: 0,
            agenda: Agenda::new(&network.propagators),
            limits: limits.clone(),
            work: 0,
            next_clock_look: Self::WORK_BETWEEN_CLOCK_LOOKS,
        }
    }

    /// Runs every propagator on the starting candidates. What that finds is never undone.
    pub(super) fn propagate_all(&mut self) -> Result<(), Failure> {
        let fixed = self.domains.iter().enumerate().filter(|(_, values)| !values.is_open());
        self.trail.extend(fixed.map(|(index, &before)| Change { cell: Cell::new(index), before }));
        (0..self.network.propagators.len() as u32).for_each(|id| self.agenda.add(id));
        self.propagate()?;
        self.trail.clear();
        self.settled = 0;
        Ok(())
    }

    /// Makes the statement true and propagates. After a failure, only [`undo`](Self::undo) makes sense.
    pub(super) fn assume(&mut self, literal: Literal) -> Result<(), Failure> {
        self.view().require(literal).map_err(|_| Failure::Other)?;
        self.propagate()
    }

    /// Goes back to when the trail had this length.
    pub(super) fn undo(&mut self, mark: usize) {
        view::undo(&mut self.domains, &mut self.trail, mark);
        self.settled = mark;
    }

    pub(super) fn view(&mut self) -> View<'_> {
        View::new(&mut self.domains, &mut self.trail)
    }

    fn propagate(&mut self) -> Result<(), Failure> {
        let result = self.run_agenda();
        if result.is_err() {
            self.agenda.clear();
        }
        result
    }

    fn run_agenda(&mut self) -> Result<(), Failure> {
        loop {
            self.settle()?;
            let Some(id) = self.agenda.take() else { return Ok(()) };
            let propagator = &self.network.propagators[id];
            let result = propagator.narrow_beyond_peers(&mut View::new(&mut self.domains, &mut self.trail));
            if result.is_ok() && !propagator.wakes_itself() {
                // It still counts as waiting, so waking its cells' watchers passes it by.
                for change in &self.trail[self.settled..] {
                    self.network.watchers[change.cell.index()].iter().for_each(|&id| self.agenda.add(id));
                }
                self.agenda.release(id);
                self.exclude_from_peers_only()?;
            } else {
                self.agenda.release(id);
            }
            result.map_err(|_| Failure::Propagator(id))?;
            self.work += self.network.cost(id);
            if self.work >= self.next_clock_look {
                if self.limits.interruption().is_some() {
                    return Err(Failure::Other);
                }
                self.next_clock_look = self.work + Self::WORK_BETWEEN_CLOCK_LOOKS;
            }
        }
    }

    /// Passes on each new change: a fixed value leaves the cell's peers, and the cell's watchers are woken.
    #[inline]
    fn settle(&mut self) -> Result<(), Failure> {
        while let Some(&Change { cell, .. }) = self.trail.get(self.settled) {
            self.settled += 1;
            self.network.watchers[cell.index()].iter().for_each(|&id| self.agenda.add(id));
            self.exclude_from_peers(cell)?;
        }
        Ok(())
    }

    /// Settles changes whose watchers have been woken already.
    #[inline]
    fn exclude_from_peers_only(&mut self) -> Result<(), Failure> {
        let changes = self.settled..self.trail.len();
        self.settled = changes.end;
        changes.into_iter().try_for_each(|index| self.exclude_from_peers(self.trail[index].cell))
    }

    #[inline]
    fn exclude_from_peers(&mut self, cell: Cell) -> Result<(), Failure> {
        let value = self.domains[cell.index()];
        if value.is_open() {
            return Ok(());
        }
        // Which peers hold the value is unpredictable, so they are gathered into a mask with no branch.
        for peers in self.network.peers[cell.index()].chunks(u64::BITS as usize) {
            let holds = |peer: &Cell| u64::from(self.domains[peer.index()].meets(value));
            let mut holders = peers.iter().rev().fold(0, |mask, peer| mask << 1 | holds(peer));
            while holders != 0 {
                let peer = peers[holders.trailing_zeros() as usize];
                holders &= holders - 1;
                let before = self.domains[peer.index()];
                if before == value {
                    return Err(Failure::Peers(cell, peer));
                }
                self.domains[peer.index()] = before - value;
                self.trail.push(Change { cell: peer, before });
            }
        }
        Ok(())
    }
}

/// The propagators that are waiting to run: the cheap ones first, and otherwise in the order in which they woke.
#[derive(Clone)]
pub(super) struct Agenda {
    queues: [VecDeque<u32>; 3],
    /// For each propagator, its queue, or that plus [`Self::WAITING`].
    states: Vec<u8>,
}

impl Agenda {
    const WAITING: u8 = 4;

    pub(super) fn new(propagators: &[Propagator]) -> Self {
        let queue = |propagator: &Propagator| match propagator {
            Propagator::House(..) | Propagator::Item(_) | Propagator::Clause(_) => 0,
            Propagator::Distinct(_) | Propagator::Custom { costly: false, .. } => 1,
            Propagator::Custom { costly: true, .. } => 2,
        };
        Self { queues: Default::default(), states: propagators.iter().map(queue).collect() }
    }

    #[inline]
    pub(super) fn add(&mut self, id: u32) {
        let state = &mut self.states[id as usize];
        if let Some(queue) = self.queues.get_mut(usize::from(*state)) {
            *state += Self::WAITING;
            queue.push_back(id);
        }
    }

    /// The next to run. It cannot be added again until it is released.
    #[inline]
    pub(super) fn take(&mut self) -> Option<usize> {
        self.queues.iter_mut().find_map(VecDeque::pop_front).map(|id| id as usize)
    }

    #[inline]
    pub(super) fn release(&mut self, id: usize) {
        self.states[id] -= Self::WAITING;
    }

    pub(super) fn clear(&mut self) {
        while let Some(id) = self.take() {
            self.release(id);
        }
    }
}
