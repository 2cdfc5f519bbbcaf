//! Choosing the cell to guess at, by dom/wdeg on the slots' words, and the letter to try there.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::state::WordState;
use crate::engine::activity::Activity;
use crate::engine::cells::{Cell, Literal, Values};

/// A cell that is in fewer than two slots counts as crossed by one with this many words for each candidate, so that it
/// comes late.
const UNCROSSED: f32 = 1e7;
/// A slot's weight before any conflict, and how fast conflicts fade. Weights that move faster find a first solution
/// sooner, and make a count longer.
const FIRST_WEIGHT: f32 = 4.0;
const GROWTH: f32 = 1.00001;
/// What a word counts for beside one of the rank above.
const WORTH_OF_NEXT_RANK: f32 = 0.85;

pub(super) struct Chooser {
    /// For each slot.
    weights: Activity,
    /// For each rank, what a word of that rank counts for.
    worth: Vec<f32>,
    random: Option<Pcg32>,
}

impl Chooser {
    pub(super) fn new(slots: usize, seed: Option<u64>) -> Self {
        let worth = std::iter::successors(Some(1.0), |worth| Some(worth * WORTH_OF_NEXT_RANK));
        Self {
            weights: Activity::new(vec![FIRST_WEIGHT; slots], GROWTH),
            worth: worth.take(Values::LIMIT as usize).collect(),
            random: seed.map(Pcg32::seed_from_u64),
        }
    }

    pub(super) fn blame(&mut self, slot: usize) {
        self.weights.bump(slot, 1.0);
        self.weights.decay();
    }

    /// `None` once every cell is fixed.
    pub(super) fn choose(&mut self, state: &mut WordState) -> Option<Literal> {
        let cell = self.best_cell(state)?;
        state.meter.work += state.candidates.domains.len() as u64;
        Some(cell.is(self.best_letter(state, cell)))
    }

    /// The cell where the fewest pairs of words cross, for the conflicts in its slots.
    fn best_cell(&self, state: &WordState) -> Option<Cell> {
        let mut best = None;
        let mut best_cost = f32::INFINITY;
        for (index, candidates) in state.candidates.domains.iter().enumerate().filter(|(_, it)| it.is_open()) {
            let places = &state.words.crossings[index];
            let mut pairs = if places.len() < 2 { UNCROSSED * candidates.len() as f32 } else { 1.0 };
            let mut weight = f32::MIN_POSITIVE;
            for place in places {
                pairs *= state.count(place.slot as usize) as f32;
                weight += self.weights[place.slot as usize];
            }
            let cost = pairs / weight;
            if best.is_none() || cost < best_cost {
                best = Some(Cell::new(index));
                best_cost = cost;
            }
        }
        best
    }

    /// The letter that leaves the most pairs of good words, or with a seed, one that is drawn by that measure.
    fn best_letter(&mut self, state: &WordState, cell: Cell) -> u32 {
        let candidates = state.candidates[cell];
        let mut pairs = [1.0_f32; Values::LIMIT as usize];
        for place in &state.words.crossings[cell.index()] {
            let columns = state.columns(place.slot as usize);
            let ranks = columns.column(state.words.slots[place.slot as usize].cells.len());
            let mut worth = [0.0; Values::LIMIT as usize];
            for (&letter, &rank) in columns.column(place.column as usize).iter().zip(ranks) {
                worth[usize::from(letter) % worth.len()] += self.worth[usize::from(rank)];
            }
            for letter in candidates {
                pairs[letter as usize] *= worth[letter as usize];
            }
        }
        if let Some(random) = &mut self.random {
            for letter in candidates {
                let chance = (random.next_u32() >> 16) as f32 + 1.0;
                pairs[letter as usize] *= chance * chance;
            }
        }
        candidates.iter().max_by(|&a, &b| pairs[a as usize].total_cmp(&pairs[b as usize])).unwrap_or_default()
    }
}
