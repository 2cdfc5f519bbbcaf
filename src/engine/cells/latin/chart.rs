//! A network redrawn as bit masks.

use std::sync::{Arc, OnceLock};

use super::set::Set;
use super::sweep::Program;
use crate::engine::cells::Values;
use crate::engine::cells::network::Network;
use crate::engine::cells::propagator::Propagator;
use crate::lanes::bits;

/// Every value is below this.
pub(super) const VALUES: usize = 32;
/// The houses that are enforced on bit masks. Any more are narrowed like other constraints.
pub(super) const MOST_HOUSES: usize = u64::BITS as usize;

pub(in crate::engine::cells) struct Chart<const W: usize> {
    pub(super) cells: Vec<Place<W>>,
    pub(super) houses: Vec<Set<W>>,
    /// For each value, the houses that must hold it.
    pub(super) needing: Vec<u64>,
    /// The propagators that masks do not stand for, the cheapest first.
    pub(super) others: Vec<usize>,
    /// For each cell, a bit for each of `others` that watches it.
    watchers: Vec<u64>,
    /// Compiled for the first search that runs long enough to want it.
    pub(super) program: OnceLock<Option<Arc<Program>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Place<const W: usize> {
    /// The cells that must differ from this one.
    pub(super) peers: Set<W>,
    pub(super) houses: u64,
}

impl<const W: usize> Chart<W> {
    const MOST_PROPAGATORS: usize = 1 << 12;

    /// Whether the network is small and has houses. One with items is better searched by branching on those.
    pub(in crate::engine::cells) fn suits(network: &Network, domains: &[Values]) -> bool {
        let has = |test: fn(&Propagator) -> bool| network.propagators.iter().any(test);
        domains.len() <= 64 * W
            && network.propagators.len() <= Self::MOST_PROPAGATORS
            && !domains.iter().any(|domain| domain.meets(Values::above(VALUES as u32 - 1)))
            && has(|propagator| matches!(propagator, Propagator::House(..)))
            && !has(|propagator| matches!(propagator, Propagator::Item(_)))
    }

    pub(in crate::engine::cells) fn new(network: &Network, domains: &[Values]) -> Self {
        let place =
            |cell: usize| Place { peers: network.peers[cell].iter().map(|peer| peer.index()).collect(), houses: 0 };
        let values = domains.iter().filter_map(|domain| domain.max()).max().unwrap_or(0) as usize + 1;
        let mut chart = Self {
            cells: (0..domains.len()).map(place).collect(),
            houses: Vec::new(),
            needing: vec![0; values],
            others: Vec::new(),
            watchers: Vec::new(),
            program: OnceLock::new(),
        };
        for (id, propagator) in network.propagators.iter().enumerate() {
            match propagator {
                Propagator::House(cells, values) if chart.houses.len() < MOST_HOUSES => {
                    chart.add_house(cells.iter().map(|cell| cell.index()).collect(), *values)
                }
                // Counting their values finds little that the peers do not find a step later.
                Propagator::Distinct(cells) if cells.len() <= 4 => {}
                _ => chart.others.push(id),
            }
        }
        let is_costly = |id: usize| matches!(network.propagators[id], Propagator::Custom { costly: true, .. });
        chart.others.sort_by_key(|&id| (is_costly(id), network.scopes[id].len()));
        let words = chart.words();
        chart.watchers = vec![0; domains.len() * words];
        for (index, &id) in chart.others.iter().enumerate() {
            network.scopes[id]
                .iter()
                .for_each(|cell| chart.watchers[cell.index() * words + index / 64] |= 1 << (index % 64));
        }
        chart
    }

    fn add_house(&mut self, cells: Set<W>, values: Values) {
        let bit = 1 << self.houses.len();
        cells.iter().for_each(|cell| self.cells[cell].houses |= bit);
        bits(values.0 as u64).for_each(|value| self.needing[value] |= bit);
        self.houses.push(cells);
    }

    /// The length of a set of `others`.
    #[inline]
    pub(super) fn words(&self) -> usize {
        self.others.len().div_ceil(64)
    }

    /// Adds the watchers of `cell` to a set of `others`.
    #[inline]
    pub(super) fn wake(&self, cell: usize, waiting: &mut [u64]) {
        let watchers = &self.watchers[cell * waiting.len()..];
        waiting.iter_mut().zip(watchers).for_each(|(waiting, watchers)| *waiting |= watchers);
    }
}
