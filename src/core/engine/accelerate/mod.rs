//! Faster searches for special shapes of model. The rest of the engine sees only [`Accelerator`].
//!
//! Each finds just the solutions that the plain tree does, and is chosen by the forms in the network, whoever posted
//! them.

mod cover;
mod houses;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use super::cells::Values;
use super::limits::Limits;
use super::propagate::Network;
use super::walk::Walk;
use cover::{Cover, ItemRows};
use houses::{HouseMasks, Houses};
use words::Words;

/// What a faster search has worked out from a network, for all the puzzles that share it.
pub(super) trait Accelerator: Send + Sync {
    /// A search that starts from these candidates. There is a seed only if it [may suit](may_suit) a shuffled model.
    fn walk(self: Arc<Self>, start: Vec<Values>, seed: Option<u64>, limits: &Limits) -> Box<dyn Walk>;

    /// Whether a learner at its side is any help.
    fn wants_a_learner(&self) -> bool {
        true
    }

    /// Whether it learns from its conflicts where to branch.
    fn weighs_conflicts(&self) -> bool {
        true
    }
}

/// Whether it is worth [choosing](choose) for the whole of a lean network.
pub(super) fn may_suit(lean: &Network, is_shuffled: bool) -> bool {
    Words::suit(lean) || !is_shuffled && (lean.clauses.len() == 0 || HouseMasks::<4>::suit(lean))
}

/// The accelerator that suits a network best, if any does.
pub(super) fn choose(network: &Arc<Network>) -> Option<Arc<dyn Accelerator>> {
    if Words::suit(network) {
        return Some(Arc::new(Words::new(network)));
    }
    match Cover::new(network).filter(ItemRows::suit) {
        Some(cover) => Some(Arc::new(ItemRows::new(cover))),
        None if HouseMasks::<2>::suit(network) => Some(Arc::new(Houses::<2>::new(network))),
        None if HouseMasks::<4>::suit(network) => Some(Arc::new(Houses::<4>::new(network))),
        None => None,
    }
}
