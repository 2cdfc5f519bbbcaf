//! The propagators that are waiting to run: by priority, and otherwise in the order in which they woke.

use std::collections::VecDeque;

use super::propagator::Propagator;

pub(super) struct Queue {
    queues: [VecDeque<u32>; 3],
    /// For each propagator, its priority, or that plus [`Self::WAITING`].
    states: Vec<u8>,
}

impl Queue {
    const WAITING: u8 = 4;

    pub(super) fn new(propagators: &[Propagator]) -> Self {
        Self {
            queues: Default::default(),
            states: propagators.iter().map(|propagator| propagator.priority as u8).collect(),
        }
    }

    /// How many propagators it knows of.
    pub(super) fn capacity(&self) -> usize {
        self.states.len()
    }

    /// Makes room for the next propagator.
    pub(super) fn admit(&mut self, propagator: &Propagator) {
        self.states.push(propagator.priority as u8);
    }

    #[inline]
    pub(super) fn add(&mut self, id: u32) {
        let state = &mut self.states[id as usize];
        // The state of one that is waiting already is past the last queue.
        if let Some(queue) = self.queues.get_mut(usize::from(*state)) {
            *state += Self::WAITING;
            queue.push_back(id);
        }
    }

    pub(super) fn has_cheap(&self) -> bool {
        !self.queues[0].is_empty()
    }

    /// The next to run. It cannot be added again until it is released.
    #[inline]
    pub(super) fn take(&mut self) -> Option<usize> {
        self.queues.iter_mut().find_map(VecDeque::pop_front).map(|id| id as usize)
    }

    /// Keeps one that is not waiting from being added, until it is released.
    pub(super) fn hold(&mut self, id: usize) {
        self.states[id] += Self::WAITING;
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
