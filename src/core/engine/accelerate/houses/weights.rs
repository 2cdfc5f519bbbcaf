//! How much each cell, and each value in each house, has had to do with recent conflicts.

use super::set::VALUES;
use crate::engine::activity::Activity;
use crate::engine::propagate::Network;
use crate::lanes::{LANES, bits};

#[derive(Clone)]
pub(super) struct Weights {
    /// The cells, padded to whole vectors, and then for each house its values, unless only cells are branched on.
    activity: Activity,
    first_item: usize,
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
    /// cell, so the search then leans this far towards placing values. Longer ones, such as sums, need their cells
    /// fixed.
    const SHORT: usize = 3;
    pub(super) const ITEM_BIAS: f32 = 5.0;
    /// Taken off the number of options, which favours branches with few.
    pub(super) const DISCOUNT: f32 = 0.5;
    const GROWTH: f32 = 1.0002;

    /// Cells start heavier the more constraints they are in, and most of all for short ones beyond the houses.
    pub(super) fn new(network: &Network, houses: usize) -> Self {
        let mut weights = vec![Self::INITIAL; network.domains.len().next_multiple_of(LANES)];
        let mut rules = 0;
        let mut cells = 0;
        for (id, propagator) in network.propagators.iter().enumerate() {
            let scope = &network.scopes[id];
            let share = if propagator.is_structure() {
                1.0 / scope.len() as f32
            } else {
                rules += 1;
                cells += scope.len();
                2.0 / (scope.len() as f32).sqrt()
            };
            for cell in scope {
                weights[cell.index()] += Self::INITIAL * share;
            }
        }
        let by_values = rules > 0 && cells <= Self::SHORT * rules;
        let first_item = weights.len();
        weights.resize(first_item + if by_values { houses * VALUES } else { 0 }, Self::INITIAL);
        Self { activity: Activity::new(weights, Self::GROWTH), first_item }
    }

    #[inline(always)]
    pub(super) fn cell(&self, cell: usize) -> f32 {
        self.activity[cell]
    }

    /// The cells' weights, padded to whole vectors.
    #[inline(always)]
    pub(super) fn cells(&self) -> &[f32] {
        &self.activity[..self.first_item]
    }

    #[inline(always)]
    pub(super) fn weighs_items(&self) -> bool {
        self.activity.len() > self.first_item
    }

    /// The weight of each value in a house.
    #[inline(always)]
    pub(super) fn house(&self, house: usize) -> &[f32] {
        &self.activity[self.first_item + house * VALUES..][..VALUES]
    }

    /// How good a branch with this weight and this many options is.
    #[inline(always)]
    pub(super) fn score(weight: f32, options: f32) -> f32 {
        weight / (options - Self::DISCOUNT)
    }

    #[inline(always)]
    pub(super) fn blame_empty_cell(&mut self, cell: usize) {
        self.activity.bump(cell, Self::EMPTIED);
    }

    #[inline(always)]
    pub(super) fn blame_homeless_value(&mut self, value: usize, house: usize) {
        self.blame_items(value, 1 << house, 1.0);
    }

    #[inline(always)]
    pub(super) fn blame_rule(&mut self, cells: impl ExactSizeIterator<Item = usize>) {
        let each = Self::FAILED / cells.len() as f32;
        cells.for_each(|cell| self.activity.bump(cell, each));
    }

    /// Blames a guess and the `count` placings that it led to, which ends the account of one conflict.
    #[inline(always)]
    pub(super) fn blame_guess(&mut self, guess: Placing, count: usize, placings: impl Iterator<Item = Placing>) {
        self.blame_placing(guess, Self::GUESSED, 1.0);
        let each = 1.0 / count as f32;
        placings.for_each(|placing| self.blame_placing(placing, Self::FIXED, each));
        self.activity.decay();
    }

    #[inline(always)]
    fn blame_placing(&mut self, placing: Placing, for_the_cell: f32, blame: f32) {
        self.activity.bump(placing.cell, for_the_cell * blame);
        self.blame_items(placing.value, placing.houses, blame);
    }

    #[inline(always)]
    fn blame_items(&mut self, value: usize, houses: u64, blame: f32) {
        if self.weighs_items() {
            bits(houses).for_each(|house| self.activity.bump(self.first_item + house * VALUES + value, blame));
        }
    }
}
