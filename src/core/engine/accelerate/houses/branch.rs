//! Choosing a guess by dom/wdeg: the cell with the fewest candidates, or the value with the fewest places in a house,
//! for its part in recent conflicts.

use super::set::Set;
use super::state::{Failure, Guess, HouseState};
use super::weights::{Placing, Weights};
use crate::lanes::bits;

/// Notes a failed guess. `was_open` is the cells that were open before it.
#[inline(always)]
pub(super) fn blame<const W: usize>(
    weights: &mut Weights,
    guess: Guess,
    failure: Failure,
    was_open: Set<W>,
    state: &HouseState<W>,
) {
    match failure {
        Failure::Cell(cell) => weights.blame_empty_cell(cell),
        Failure::Propagator(id) => weights.blame_rule(state.masks.network.scopes[id].iter().map(|cell| cell.index())),
        Failure::House { value, house } => weights.blame_homeless_value(value, house),
    }
    let placing = |cell: usize, value: usize| Placing { cell, value, houses: state.masks.cells[cell].houses };
    let fixed = was_open - state.now.open;
    let placings = fixed.iter().map(|cell| placing(cell, state.now.mask(cell).trailing_zeros() as usize));
    weights.blame_guess(placing(guess.cell, guess.value), fixed.len(), placings);
}

/// `None` when every cell is fixed.
#[inline(always)]
pub(super) fn choose<const W: usize>(weights: &Weights, state: &HouseState<W>) -> Option<Guess> {
    // Positive floats are in the order of their bits, so one comparison with no branch finds the earliest best.
    let mut best = None;
    for cell in state.now.open.iter() {
        let score = Weights::score(weights.cell(cell), state.now.mask(cell).count_ones() as f32);
        best = Some(best.unwrap_or(0).max(u64::from(score.to_bits()) << 8 | u64::from(!(cell as u8))));
    }
    let best = best?;
    let cell = usize::from(!(best as u8));
    let least = Guess { cell, value: state.now.mask(cell).trailing_zeros() as usize, holds: true };
    let top = f32::from_bits((best >> 8) as u32) / Weights::ITEM_BIAS;
    Some(if !weights.weighs_items() { least } else { place_a_value(weights, top, state).unwrap_or(least) })
}

/// The heaviest place of the best value in a house, if that beats `top`.
#[inline(always)]
fn place_a_value<const W: usize>(weights: &Weights, mut top: f32, state: &HouseState<W>) -> Option<Guess> {
    let mut best = None;
    for (value, masks) in state.now.by_value.iter().enumerate() {
        for house in bits(masks.wanted) {
            let places = masks.places & state.masks.houses[house];
            let score = |options: usize| Weights::score(weights.house(house)[value], options as f32);
            // There are two places at least, so most need not be counted.
            if score(2) > top && score(places.len()) > top {
                top = score(places.len());
                best = Some((value, places));
            }
        }
    }
    let (value, places) = best?;
    Some(Guess { cell: places.iter().max_by_key(|&cell| weights.cell(cell).to_bits())?, value, holds: true })
}
