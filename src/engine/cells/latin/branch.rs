//! Choosing a guess: the cell with the fewest candidates, or the value with the fewest places in a house, for its part
//! in recent conflicts.

use super::chart::MOST_HOUSES;
use super::set::{Set, bits};
use super::state::{Failure, Guess, State};
use crate::engine::cells::network::Network;
use crate::engine::cells::propagator::Propagator;

pub(super) struct Brancher {
    weights: Vec<f32>,
    /// For each value, its weight in each house. Empty if only cells are branched on.
    items: Vec<[f32; MOST_HOUSES]>,
    /// The unit of blame. It grows, which is the same as old conflicts fading.
    unit: f32,
}

impl Brancher {
    // A conflict's blame: for the guess, for the cell left empty, shared by the constraint that failed, and shared by
    // the cells that were fixed on the way.
    const GUESSED: f32 = 1.0;
    const EMPTIED: f32 = 2.0;
    const FAILED: f32 = 4.0;
    const FIXED: f32 = 8.0;
    /// What a cell weighs before any conflict.
    const INITIAL: f32 = 3.0;
    /// Rules this short on average, such as dots and inequalities, say more about where a value can go than about a
    /// cell, so the search then leans this far towards placing values. Longer ones, such as sums, need their cells fixed.
    const SHORT: usize = 3;
    const ITEM_BIAS: f32 = 5.0;
    const GROWTH: f32 = 1.0002;
    const RESCALE_AT: f32 = 1e20;

    /// Cells start heavier the more constraints they are in, and most of all for short ones beyond the houses.
    pub(super) fn new(network: &Network, values: usize) -> Self {
        let mut weights = vec![Self::INITIAL; network.watchers.len()];
        let (mut rules, mut cells) = (0, 0);
        for (id, propagator) in network.propagators.iter().enumerate() {
            let (scope, is_custom) = (&network.scopes[id], matches!(propagator, Propagator::Custom { .. }));
            (rules, cells) = if is_custom { (rules + 1, cells + scope.len()) } else { (rules, cells) };
            let share = if is_custom { 2.0 / (scope.len() as f32).sqrt() } else { 1.0 / scope.len() as f32 };
            scope.iter().for_each(|cell| weights[cell.index()] += Self::INITIAL * share);
        }
        let by_values = rules > 0 && cells <= Self::SHORT * rules;
        let items = vec![[Self::INITIAL; MOST_HOUSES]; if by_values { values } else { 0 }];
        Self { weights, items, unit: 1.0 }
    }

    /// Notes a failed guess. `was_open` is the cells that were open before it.
    pub(super) fn blame<const W: usize>(&mut self, guess: Guess, failure: Failure, was_open: Set<W>, state: &State<W>) {
        let fixed = was_open - state.now.open;
        self.share(Self::FIXED, fixed.len(), fixed.iter());
        self.share(Self::GUESSED, 1, [guess.cell]);
        match failure {
            Failure::Cell(cell) => self.share(Self::EMPTIED, 1, [cell]),
            Failure::Propagator(id) => {
                let scope = &state.network.scopes[id];
                self.share(Self::FAILED, scope.len(), scope.iter().map(|cell| cell.index()));
            }
            Failure::House { value, house } => self.blame_items(value, 1 << house, self.unit),
            Failure::Interrupted => {}
        }
        if !self.items.is_empty() {
            let houses = |cell: usize| state.chart.cells[cell].houses;
            self.blame_items(guess.value, houses(guess.cell), self.unit);
            let each = self.unit / fixed.len() as f32;
            fixed
                .iter()
                .for_each(|cell| self.blame_items(state.now.mask(cell).trailing_zeros() as usize, houses(cell), each));
        }
        self.unit *= Self::GROWTH;
        if self.unit > Self::RESCALE_AT {
            self.weights
                .iter_mut()
                .chain(self.items.iter_mut().flatten())
                .for_each(|weight| *weight = (*weight / Self::RESCALE_AT).max(1e-10));
            self.unit /= Self::RESCALE_AT;
        }
    }

    #[inline]
    fn share(&mut self, blame: f32, count: usize, cells: impl IntoIterator<Item = usize>) {
        let each = blame * self.unit / count as f32;
        cells.into_iter().for_each(|cell| self.weights[cell] += each);
    }

    #[inline]
    fn blame_items(&mut self, value: usize, houses: u64, blame: f32) {
        if let Some(weights) = self.items.get_mut(value) {
            bits(houses).for_each(|house| weights[house] += blame);
        }
    }

    /// `None` when every cell is fixed.
    pub(super) fn choose<const W: usize>(&self, state: &State<W>) -> Option<Guess> {
        // Positive floats are in the order of their bits, so one comparison with no branch finds the earliest best.
        let rank = |cell: usize| {
            let score = score(self.weights[cell], state.now.mask(cell).count_ones() as usize);
            u64::from(score.to_bits()) << 8 | u64::from(!(cell as u8))
        };
        let best = state.now.open.iter().map(rank).max()?;
        let cell = usize::from(!(best as u8));
        let least = Guess { cell, value: state.now.mask(cell).trailing_zeros() as usize, holds: true };
        Some(self.place_a_value(f32::from_bits((best >> 8) as u32) / Self::ITEM_BIAS, state).unwrap_or(least))
    }

    /// The heaviest place of the best value in a house, if that beats `top`.
    fn place_a_value<const W: usize>(&self, mut top: f32, state: &State<W>) -> Option<Guess> {
        let mut best = None;
        for (value, (weights, layer)) in self.items.iter().zip(&state.now.layers).enumerate() {
            for house in bits(layer.wanted) {
                let places = layer.places & state.chart.houses[house];
                // There are two places at least, so most need not be counted.
                if score(weights[house], 2) > top && score(weights[house], places.len()) > top {
                    (top, best) = (score(weights[house], places.len()), Some((value, places)));
                }
            }
        }
        let (value, places) = best?;
        Some(Guess { cell: places.iter().max_by_key(|&cell| self.weights[cell].to_bits())?, value, holds: true })
    }
}

#[inline]
fn score(weight: f32, options: usize) -> f32 {
    weight / (options as f32 - 0.5)
}
