//! A model compiled for propagation: its propagators, and which of them each cell wakes.

use std::sync::{Arc, OnceLock};

use super::propagator::Propagator;
use crate::engine::cells::{Cell, Literal, Memory, Values};
use crate::engine::forms::Form;
use crate::engine::lists::Lists;

pub(crate) struct Network {
    /// The values that the cells were made with.
    pub(crate) domains: Vec<Values>,
    pub(crate) propagators: Vec<Propagator>,
    /// For each propagator, its cells, each once.
    pub(crate) scopes: Lists<Cell>,
    /// The clauses that have no propagator, in a network that is only for the learner.
    pub(crate) clauses: Lists<Literal>,
    /// For each constraint that keeps a memory, that as it starts, and the cells that it watches in its own order.
    pub(super) memories: Vec<(Memory, Vec<Cell>)>,
    /// Worked out on demand, since an accelerator has its own.
    pub(super) watchers: OnceLock<Arc<Watchers>>,
}

/// For each cell, what a change to it concerns.
pub(crate) struct Watchers {
    /// The propagators that are structure.
    pub(crate) structure: Lists<u32>,
    /// Those among them that keep it distinct from other cells.
    pub(super) distinct: Lists<u32>,
    /// The other propagators.
    pub(super) others: Lists<u32>,
    /// The memories to tell, each with its own number for the cell.
    pub(super) listeners: Lists<(u32, u32)>,
    /// The houses and required items, on which a search can branch.
    pub(crate) items: Vec<u32>,
}

impl Network {
    /// Roughly what a tree takes for each cell: its candidates, lists of watchers, trail and stack.
    pub(super) const BYTES_FOR_A_CELL: usize = 192;

    /// Roughly the memory that a tree takes, once it has a propagator for each clause.
    pub(super) fn bytes_to_search(&self) -> usize {
        const BYTES_FOR_A_MENTION: usize = 12;
        let mentions = self.scopes.entries().len() + self.clauses.entries().len();
        let cells = self.domains.len().saturating_mul(Self::BYTES_FOR_A_CELL);
        let clauses = self.clauses.len().saturating_mul(2 * size_of::<Propagator>());
        cells.saturating_add(clauses).saturating_add(mentions.saturating_mul(BYTES_FOR_A_MENTION))
    }

    pub(crate) fn forms(&self) -> impl Iterator<Item = &Form> {
        self.propagators.iter().filter_map(Propagator::form)
    }

    pub(crate) fn watchers(&self) -> &Arc<Watchers> {
        self.watchers.get_or_init(|| {
            let memories = self.memories.iter().zip(0..);
            let listeners = memories.flat_map(|((_, cells), id)| {
                cells.iter().zip(0..).map(move |(cell, place)| (cell.index(), (id, place)))
            });
            let is_item = |&id: &u32| self.propagators[id as usize].form().is_some_and(Form::is_item);
            Arc::new(Watchers {
                structure: self.by_cell(Propagator::is_structure),
                distinct: self.by_cell(|propagator| propagator.distinct_cells().is_some()),
                others: self.by_cell(|propagator| !propagator.is_structure()),
                listeners: Lists::grouped(self.domains.len(), listeners),
                items: (0..self.propagators.len() as u32).filter(is_item).collect(),
            })
        })
    }

    /// For each cell, the propagators of one sort whose scope holds it.
    fn by_cell(&self, test: fn(&Propagator) -> bool) -> Lists<u32> {
        let chosen = self.scopes.iter().zip(0..).filter(|&(_, id)| test(&self.propagators[id as usize]));
        let pairs = chosen.flat_map(|(scope, id)| scope.iter().map(move |cell| (cell.index(), id)));
        Lists::grouped(self.domains.len(), pairs)
    }

    /// The propagators whose scope holds a cell.
    pub(super) fn watching(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let watchers = self.watchers();
        watchers.structure[cell.index()].iter().chain(&watchers.others[cell.index()]).map(|&id| id as usize)
    }
}
