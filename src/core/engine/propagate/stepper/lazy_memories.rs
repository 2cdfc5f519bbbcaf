//! The constraints' memories for a stepper, which passes the changes to each only when it is about to be used.

use crate::engine::cells::{Candidates, Memory};
use crate::engine::conflict::Conflict;
use crate::engine::constraint::Constraint;
use crate::engine::propagate::network::Network;

pub(super) struct LazyMemories {
    /// Each with how much of the trail it has been given, or `None` until its first update.
    memories: Vec<(Memory, Option<usize>)>,
    updates: Vec<Update>,
}

/// What it takes to undo one update.
struct Update {
    /// The length of the trail with what it found.
    end: usize,
    memory: usize,
    mark: usize,
    read_up_to: Option<usize>,
}

impl LazyMemories {
    pub(super) fn new(network: &Network) -> Self {
        Self {
            memories: network.memories.iter().map(|(memory, _)| (memory.clone(), None)).collect(),
            updates: Vec::new(),
        }
    }

    pub(super) fn update(
        &mut self,
        index: usize,
        constraint: &dyn Constraint,
        candidates: &mut Candidates,
        network: &Network,
    ) -> Result<(), Conflict> {
        let (memory, read_up_to) = &mut self.memories[index];
        let start = candidates.trail.len();
        match *read_up_to {
            Some(read_up_to) => {
                for change in &candidates.trail[read_up_to..] {
                    for &(listener, place) in &network.watchers().listeners[change.cell.index()] {
                        if listener as usize == index {
                            memory.note_change(place);
                        }
                    }
                }
            }
            None => memory.clone_from(&network.memories[index].0),
        }
        let mark = memory.mark();
        let result = constraint.update(&mut candidates.view(), memory);
        memory.drop_changes();
        let end = candidates.trail.len() + usize::from(result.is_err());
        self.updates.push(Update { end, memory: index, mark, read_up_to: read_up_to.replace(start) });
        result
    }

    pub(super) fn undo(&mut self, mark: usize) {
        while let Some(update) = self.updates.pop_if(|update| update.end > mark) {
            let (memory, read_up_to) = &mut self.memories[update.memory];
            memory.undo(update.mark);
            *read_up_to = update.read_up_to;
        }
    }
}
