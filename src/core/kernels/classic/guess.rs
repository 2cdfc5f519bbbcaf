//! Chooses the cell to guess at, and makes the guess, in every lane at once.
//!
//! Among the cells with the fewest candidates, it prefers one whose row, column and box have many open cells, and whose
//! own two triads have few. Deciding such a cell settles its triads, and triads are what a sweep reasons with.
//!
//! Each cell gets a key, and the greatest wins:
//!
//! ```text
//!   bits 15-12: 1 - candidates    bits 11-7: score    bits 6-0: cell
//! ```

use fearless_simd::prelude::*;

use super::block::Block;
use super::cell_of_box;
use crate::lanes::{Row, Vector, bits};

const CELL_BITS: u32 = 7;
const RANK_SHIFT: u32 = 12;

/// A score is `row + column + 2 box - 4 (both triads)`, counting open cells. It lies between -8 and 20.
const SCORE_OFFSET: u16 = 8;

/// Makes two children of each node, which must have an open cell. The second has that cell's least digit, and the
/// first its others.
///
/// A digit that is placed leaves the rest of its box here. Otherwise the boxes that a sweep reaches first would not yet
/// feel the guess, and half of that sweep would be wasted.
pub(super) fn split<S: Simd>(simd: S, parents: &Block, children: &mut [Block; 2]) {
    simd.vectorize(
        #[inline(always)]
        || {
            let chosen = (best_keys(simd, parents) & ((1 << CELL_BITS) - 1)).to_array().map(usize::from);
            let mut boxes = Row::default();
            let mut candidates = Row::default();
            for lane in bits(parents.live) {
                boxes.0[lane] = (chosen[lane] / 27 * 3 + chosen[lane] % 9 / 3) as u16;
                candidates.0[lane] = parents.cells[chosen[lane]].0[lane];
            }
            let zero = Vector::splat(simd, 0);
            let boxes = boxes.load(simd);
            let candidates = candidates.load(simd);
            let others = candidates & (candidates - 1);
            for (child, digits) in children.iter_mut().zip([others, candidates ^ others]) {
                let placed = (digits & (digits - 1)).simd_eq(0).select(digits, zero);
                for index in 0..9 {
                    let kept = !boxes.simd_eq(index as u16).select(placed, zero);
                    for place in 0..9 {
                        let cell = cell_of_box(index, place);
                        child.cells[cell].store(parents.cells[cell].load(simd) & kept);
                    }
                }
                let digits = digits.to_array();
                for lane in bits(parents.live) {
                    child.cells[chosen[lane]].0[lane] = digits[lane];
                }
                child.puzzles = parents.puzzles;
                child.live = parents.live;
            }
        },
    );
}

#[inline(always)]
fn best_keys<S: Simd>(simd: S, block: &Block) -> Vector<S> {
    let zero = Vector::splat(simd, 0);
    let mut across = [[zero; 3]; 9];
    let mut down = [[zero; 3]; 9];
    let mut rows = [[zero; 3]; 3];
    let mut columns = [[zero; 3]; 3];
    let mut ranks = [[zero; 9]; 9];
    for index in 0..9 {
        for place in 0..9 {
            let spare = block.cells[cell_of_box(index, place)].load(simd).count_ones() - 1;
            ranks[index][place] = (zero - spare) << RANK_SHIFT;
            across[index][place / 3] += spare.min(1);
            down[index][place % 3] += spare.min(1);
        }
        for line in 0..3 {
            rows[index / 3][line] += across[index][line];
            columns[index % 3][line] += down[index][line];
        }
    }

    let mut best = zero;
    for index in 0..9 {
        let across = across[index];
        let down = down[index];
        let shared = ((across[0] + across[1] + across[2]) << 1) + SCORE_OFFSET;
        for (place, &rank) in ranks[index].iter().enumerate() {
            let row = place / 3;
            let column = place % 3;
            let by_row = (shared + rows[index / 3][row] - (across[row] << 2)) << CELL_BITS;
            let by_column = (columns[index % 3][column] - (down[column] << 2)) << CELL_BITS;
            best = best.max(rank + by_row + by_column + cell_of_box(index, place) as u16);
        }
    }
    best
}
