//! Faster searches for special shapes of model. The rest of the engine sees only [`Accelerator`].
//!
//! Each finds just the solutions that the plain tree does, and is chosen by the forms in the network, whoever posted
//! them.

mod cover;
mod houses;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::cells::Values;
use super::forms::Form;
use super::limits::Limits;
use super::propagate::Network;
use super::walk::Walk;
use cover::{Cover, ItemLanes, ItemRows};
use houses::HouseMasks;

/// What a faster search has worked out from a network, for all the puzzles that share it.
pub(super) trait Accelerator: Send + Sync {
    /// A search that starts from these candidates.
    fn walk(self: Arc<Self>, start: Vec<Values>, limits: &Limits) -> Box<dyn Walk>;

    /// Whether it learns from its conflicts where to branch.
    fn weighs_conflicts(&self) -> bool {
        true
    }
}

/// The accelerator that suits a network best, if any does.
pub(super) fn choose(network: &Arc<Network>) -> Option<Arc<dyn Accelerator>> {
    // Where cells see more than their houses, pointing saves far more than a cover's quicker steps do.
    let sees_more = network.forms().any(|form| matches!(form, Form::Distinct(_)));
    let wants_pointing = sees_more && HouseMasks::<4>::suit(network);
    Some(match (!wants_pointing).then(|| Cover::new(network)).flatten() {
        Some(cover) if ItemRows::suit(&cover) => Arc::new(ItemRows::new(cover)),
        Some(cover) if ItemLanes::suit(&cover) => Arc::new(ItemLanes::new(cover)),
        _ if HouseMasks::<2>::suit(network) => Arc::new(HouseMasks::<2>::new(network)),
        _ if HouseMasks::<4>::suit(network) => Arc::new(HouseMasks::<4>::new(network)),
        _ => return None,
    })
}
