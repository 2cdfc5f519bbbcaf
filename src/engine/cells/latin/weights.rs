//! How much each cell, and each value in each house, has had to do with recent conflicts.

use super::chart::VALUES;
use crate::engine::cells::network::Network;
use crate::engine::cells::propagator::Propagator;
use crate::lanes::bits;

#[derive(Clone)]
pub(super) struct Weights {
    pub(super) cells: Vec<f32>,
    /// For each house, the weight of each value in it. Empty if only cells are branched on.
    pub(super) items: Vec<[f32; VALUES]>,
    /// The unit of blame. It grows, which is the same as old conflicts fading.
    unit: f32,
}

/// A cell that holds a value, and the houses that it is in.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub(super) cell: usize,
    pub(super) value: usize,
    pub(super) houses: u64,
}

impl Weights {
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
    pub(super) const ITEM_BIAS: f32 = 5.0;
    /// Taken off the number of options, which favours branches with few.
    pub(super) const DISCOUNT: f32 = 0.5;
    const GROWTH: f32 = 1.0002;
    const RESCALE_AT: f32 = 1e20;

    /// Cells start heavier the more constraints they are in, and most of all for short ones beyond the houses.
    pub(super) fn new(network: &Network, houses: usize) -> Self {
        let mut weights = vec![Self::INITIAL; network.watchers.len()];
        let (mut rules, mut cells) = (0, 0);
        for (id, propagator) in network.propagators.iter().enumerate() {
            let (scope, is_custom) = (&network.scopes[id], matches!(propagator, Propagator::Custom { .. }));
            (rules, cells) = if is_custom { (rules + 1, cells + scope.len()) } else { (rules, cells) };
            let share = if is_custom { 2.0 / (scope.len() as f32).sqrt() } else { 1.0 / scope.len() as f32 };
            scope.iter().for_each(|cell| weights[cell.index()] += Self::INITIAL * share);
        }
        let by_values = rules > 0 && cells <= Self::SHORT * rules;
        let items = vec![[Self::INITIAL; VALUES]; if by_values { houses } else { 0 }];
        Self { cells: weights, items, unit: 1.0 }
    }

    /// How good a branch with this weight and this many options is.
    #[inline]
    pub(super) fn score(weight: f32, options: f32) -> f32 {
        weight / (options - Self::DISCOUNT)
    }

    #[inline]
    pub(super) fn blame_empty_cell(&mut self, cell: usize) {
        self.cells[cell] += Self::EMPTIED * self.unit;
    }

    #[inline]
    pub(super) fn blame_homeless_value(&mut self, value: usize, house: usize) {
        self.blame_items(value, 1 << house, self.unit);
    }

    #[inline]
    pub(super) fn blame_rule(&mut self, cells: impl ExactSizeIterator<Item = usize>) {
        let each = Self::FAILED * self.unit / cells.len() as f32;
        cells.for_each(|cell| self.cells[cell] += each);
    }

    /// Blames a guess and the `count` placings that it led to, which ends the account of one conflict.
    #[inline]
    pub(super) fn blame_guess(&mut self, guess: Placing, count: usize, placings: impl Iterator<Item = Placing>) {
        self.blame_placing(guess, Self::GUESSED, self.unit);
        let each = self.unit / count as f32;
        placings.for_each(|placing| self.blame_placing(placing, Self::FIXED, each));
        self.unit *= Self::GROWTH;
        if self.unit > Self::RESCALE_AT {
            let weights = self.cells.iter_mut().chain(self.items.iter_mut().flatten());
            weights.for_each(|weight| *weight = (*weight / Self::RESCALE_AT).max(1e-10));
            self.unit /= Self::RESCALE_AT;
        }
    }

    #[inline]
    fn blame_placing(&mut self, placing: Placing, for_the_cell: f32, blame: f32) {
        self.cells[placing.cell] += for_the_cell * blame;
        self.blame_items(placing.value, placing.houses, blame);
    }

    #[inline]
    fn blame_items(&mut self, value: usize, houses: u64, blame: f32) {
        if !self.items.is_empty() {
            bits(houses).for_each(|house| self.items[house][value % VALUES] += blame);
        }
    }
}
