//! Choosing a guess for one node, with the cells or the values side by side in a vector.

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::program::Program;
use super::vector::if_zero;
use crate::engine::accelerate::houses::masks::MOST_HOUSES;
use crate::engine::accelerate::houses::weights::Weights;
use crate::lanes::{LANES, Vector};

/// A cell, and the bit of one of its candidates.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess {
    pub(super) cell: u8,
    pub(super) bit: u16,
}

/// Keeps the best of many branches. Positive floats are in the order of their bits, so a score can carry the branch's
/// number in place of its last few.
struct Best<S: Simd>(u32x16<S>);

impl<S: Simd> Best<S> {
    const NUMBER: u32 = (1 << 10) - 1;

    /// Offers the branches numbered from `first`. Those with fewer than two options do not count.
    #[inline(always)]
    fn offer(&mut self, first: usize, weights: &[f32], options: Vector<S>) {
        let simd = options.simd;
        let (low, high) = options.widen();
        let options: u32x16<S> = low.combine(high);
        let scores =
            f32x16::from_slice(simd, weights) / (options.cast_signed().to_float::<f32x16<S>>() - Weights::DISCOUNT);
        let numbers = u32x16::from_fn(simd, |lane| lane as u32) + first as u32;
        let ranks = (scores.to_bits() | Self::NUMBER) ^ numbers;
        self.0 = options.simd_gt(1).select(self.0.max(ranks), self.0);
    }

    /// The score and number of the best.
    #[inline(always)]
    fn take(self) -> (f32, usize) {
        let rank = self.0.reduce_max();
        (f32::from_bits(rank), (!rank & Self::NUMBER) as usize)
    }
}

/// The node has an open cell. It and the cells' weights are padded to whole vectors.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, node: &[u16], weights: &Weights, program: &Program) -> Guess {
    let mut best = Best(u32x16::splat(simd, 0));
    for (index, (masks, weights)) in node.chunks_exact(LANES).zip(weights.cells().chunks_exact(LANES)).enumerate() {
        best.offer(index * LANES, weights, Vector::from_slice(simd, masks).count_ones());
    }
    let (score, cell) = best.take();
    let least = Guess { cell: cell as u8, bit: node[cell] & node[cell].wrapping_neg() };
    if !weights.weighs_items() {
        return least;
    }
    let mut best = Best(u32x16::splat(simd, 0));
    let bits = Vector::from_fn(simd, |lane| 1 << lane);
    for (index, house) in program.houses.iter().take(MOST_HOUSES).enumerate() {
        let mut places = Vector::splat(simd, house.cells.len() as u16);
        for &cell in &house.cells {
            places += if_zero(bits & node[usize::from(cell)]);
        }
        best.offer(index * LANES, &weights.house(index)[program.scale.value(0) as usize..][..LANES], places);
    }
    let (item_score, item) = best.take();
    if item_score * Weights::ITEM_BIAS <= score {
        return least;
    }
    let bit = 1 << (item % LANES);
    let is_place = |cell: &&u8| node[usize::from(**cell)] & bit != 0 && node[usize::from(**cell)] != bit;
    let places = program.houses[item / LANES].cells.iter().filter(is_place);
    places.max_by_key(|&&cell| weights.cell(cell.into()).to_bits()).map_or(least, |&cell| Guess { cell, bit })
}
