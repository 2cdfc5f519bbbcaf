//! Choosing the search for a model.

use std::sync::Arc;

use super::Values;
use super::cover::{Cover, Lanes, Rows};
use super::latin::Chart;
use super::network::Network;
use super::propagator::Propagator;

/// The search that suits a network, with what it has worked out in advance.
pub(super) enum Plan {
    General,
    Lanes(Arc<Lanes>),
    Bitset(Arc<Rows>),
    SmallLatin(Arc<Chart<2>>),
    LargeLatin(Arc<Chart<4>>),
}

impl Plan {
    pub(super) fn new(network: &Network, domains: &[Values]) -> Self {
        // Where cells see more than their houses, pointing saves far more than a cover's quicker steps do.
        let sees_more = network.propagators.iter().any(|propagator| matches!(propagator, Propagator::Distinct(_)));
        let wants_pointing = sees_more && Chart::<4>::suits(network, domains);
        match (!wants_pointing).then(|| Cover::new(network, domains)).flatten() {
            Some(cover) if Rows::suit(&cover) => Self::Bitset(Arc::new(Rows::new(cover))),
            Some(cover) if Lanes::suit(&cover) => Self::Lanes(Arc::new(Lanes::new(cover))),
            _ if Chart::<2>::suits(network, domains) => Self::SmallLatin(Arc::new(Chart::new(network, domains))),
            _ if Chart::<4>::suits(network, domains) => Self::LargeLatin(Arc::new(Chart::new(network, domains))),
            _ => Self::General,
        }
    }
}
