//! A network redrawn as bit masks.

use std::sync::Arc;

use super::set::{Set, VALUES};
use super::weights::Weights;
use crate::engine::cells::{Cell, Values};
use crate::engine::forms::Form;
use crate::engine::propagate::{Network, Priority};
use crate::lanes::bits;

/// The houses that are enforced on bit masks. Any more are narrowed like other constraints.
pub(super) const MOST_HOUSES: usize = u64::BITS as usize;

pub(crate) struct HouseMasks<const W: usize> {
    pub(super) network: Arc<Network>,
    pub(super) cells: Vec<CellMasks<W>>,
    pub(super) houses: Vec<Set<W>>,
    /// For each value, the houses that must hold it.
    pub(super) needing: Vec<u64>,
    /// The propagators that masks do not stand for, the cheapest first.
    pub(super) others: Vec<usize>,
    /// What each search starts with.
    pub(super) weights: Weights,
    /// For each cell, a bit for each of `others` that watches it.
    watchers: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct CellMasks<const W: usize> {
    /// The cells that must differ from this one.
    pub(super) peers: Set<W>,
    pub(super) houses: u64,
}

/// The cells and the value of a clause which says that one of those holds it. For that value they are like a house.
pub(super) fn as_partial_house(form: &Form) -> Option<(impl Iterator<Item = Cell>, u32)> {
    let Form::Clause(literals) = form else { return None };
    let value = literals.get(1)?.values().single()?;
    let is_one_value = literals.iter().all(|literal| *literal == literal.cell().is(value));
    is_one_value.then(|| (literals.iter().map(|literal| literal.cell()), value))
}

impl<const W: usize> HouseMasks<W> {
    const MOST_PROPAGATORS: usize = 1 << 12;

    /// Whether the network is small and has houses. One with items is better searched by branching on those.
    pub(crate) fn suit(network: &Network) -> bool {
        network.domains.len() <= 64 * W
            && network.propagators.len() <= Self::MOST_PROPAGATORS
            && !network.domains.iter().any(|domain| domain.meets(Values::above(VALUES as u32 - 1)))
            && network.forms().any(|form| matches!(form, Form::House(..)))
            && !network.forms().any(|form| matches!(form, Form::Item(_)))
    }

    pub(crate) fn new(network: &Arc<Network>) -> Self {
        let domains = &network.domains;
        let values = domains.iter().filter_map(|domain| domain.max()).max().unwrap_or(0) as usize + 1;
        let is_house = |form: &&Form| matches!(form, Form::House(..)) || as_partial_house(form).is_some();
        let houses = network.forms().filter(is_house).count().min(MOST_HOUSES);
        let mut masks = Self {
            network: Arc::clone(network),
            cells: vec![CellMasks { peers: Set::EMPTY, houses: 0 }; domains.len()],
            houses: Vec::new(),
            needing: vec![0; values],
            others: Vec::new(),
            weights: Weights::new(network, houses),
            watchers: Vec::new(),
        };
        for (id, propagator) in network.propagators.iter().enumerate() {
            let group: Set<W> = propagator.distinct_cells().into_iter().flatten().copied().map(Cell::index).collect();
            for cell in group.iter() {
                masks.cells[cell].peers = masks.cells[cell].peers | group;
                masks.cells[cell].peers.remove(cell);
            }
            match propagator.form() {
                Some(Form::House(_, values)) if masks.houses.len() < MOST_HOUSES => masks.add_house(group, *values),
                // Counting their values finds little that the peers, or a house that holds them, do not find.
                Some(Form::Distinct(cells))
                    if cells.len() <= 4 || masks.houses.iter().any(|&house| (group - house).is_empty()) => {}
                _ => masks.others.push(id),
            }
        }
        // These come last, since a sweep numbers only the whole houses.
        for (cells, value) in
            network.forms().filter_map(as_partial_house).filter(|&(_, value)| (value as usize) < values)
        {
            if masks.houses.len() < MOST_HOUSES {
                masks.add_house(cells.map(Cell::index).collect(), Values::only(value));
            }
        }
        let is_costly = |id: usize| network.propagators[id].priority == Priority::Costly;
        masks.others.sort_unstable_by_key(|&id| (is_costly(id), network.scopes[id].len(), id));
        let words = masks.words();
        masks.watchers = vec![0; domains.len() * words];
        for (index, &id) in masks.others.iter().enumerate() {
            for cell in &network.scopes[id] {
                masks.watchers[cell.index() * words + index / 64] |= 1 << (index % 64);
            }
        }
        masks
    }

    fn add_house(&mut self, cells: Set<W>, values: Values) {
        let bit = 1 << self.houses.len();
        for cell in cells.iter() {
            self.cells[cell].houses |= bit;
        }
        for value in bits(values.0 as u64) {
            self.needing[value] |= bit;
        }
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
