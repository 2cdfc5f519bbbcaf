//! The search for a model whose cells mostly spell words of long lists.
//!
//! Each run of cells keeps the words that it has left, so a step sifts those and not the whole list ([`state`]). The
//! search guesses a letter where two short lists cross ([`branch`]), and starts again now and then until it has found a
//! solution ([`search`]). It looks for that one among the better words ([`standards`]).

mod branch;
mod search;
mod standards;
mod state;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::Accelerator;
use crate::engine::cells::Values;
use crate::engine::forms::{BLOCK, Form, Spelling};
use crate::engine::limits::Limits;
use crate::engine::lists::Lists;
use crate::engine::propagate::{Network, Propagator};
use crate::engine::walk::Walk;
use search::Restarting;

/// A network's words, and how they cross.
pub(super) struct Words {
    network: Arc<Network>,
    slots: Vec<Arc<Spelling>>,
    /// For each cell, the slots that it is in.
    crossings: Lists<Place>,
    /// For each cell, the propagators that watch it and are no slots.
    others: Lists<u32>,
}

/// A letter of a slot.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    slot: u32,
    column: u32,
}

/// A slot notes its changed columns, and that of its ranks, in one mask.
fn as_slot(propagator: &Propagator) -> Option<&Arc<Spelling>> {
    match propagator.form() {
        Some(Form::Word(spelling)) if (1..u64::BITS as usize).contains(&spelling.cells.len()) => Some(spelling),
        _ => None,
    }
}

impl Words {
    /// A list that fits a few vectors is as quickly sifted whole, and the plain tree then knows which words are taken.
    const SHORT_LIST: usize = 4 * BLOCK;

    /// The plain tree knows nothing of ranks, so a list that has them is taken however short it is.
    pub(super) fn suit(network: &Network) -> bool {
        let slots = || network.propagators.iter().filter_map(as_slot);
        let open_cells = || network.domains.iter().filter(|domain| domain.is_open()).count();
        slots().any(|slot| slot.shelf.columns().count > Self::SHORT_LIST || slot.shelf.ranks().is_open())
            && 2 * slots().map(|slot| slot.cells.len()).sum::<usize>() >= open_cells()
    }

    pub(super) fn new(network: &Arc<Network>) -> Self {
        let slots: Vec<Arc<Spelling>> = network.propagators.iter().filter_map(as_slot).cloned().collect();
        let places = slots.iter().zip(0..).flat_map(|(spelling, slot)| {
            spelling.cells.iter().zip(0..).map(move |(cell, column)| (cell.index(), Place { slot, column }))
        });
        let others =
            network.scopes.iter().zip(0..).filter(|&(_, id)| as_slot(&network.propagators[id as usize]).is_none());
        let watches = others.flat_map(|(scope, id)| scope.iter().map(move |cell| (cell.index(), id)));
        let cells = network.domains.len();
        Self {
            network: Arc::clone(network),
            crossings: Lists::grouped(cells, places),
            others: Lists::grouped(cells, watches),
            slots,
        }
    }
}

impl Accelerator for Words {
    fn walk(self: Arc<Self>, start: Vec<Values>, seed: Option<u64>, limits: &Limits) -> Box<dyn Walk> {
        Box::new(Restarting::new(self, start, seed, limits))
    }

    /// A clause about letters seldom applies twice, and the learner would sift whole lists to find it.
    fn wants_a_learner(&self) -> bool {
        self.slots.len() < self.network.propagators.len()
    }
}
