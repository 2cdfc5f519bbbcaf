//! Turns sixteen lines of text into a block, and a block of solved grids back into lines.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::block::Block;
use super::{ALL_DIGITS, CELLS};
use crate::lanes::{LANES, Row, bits};

/// A grid as text: its digits and a line feed.
pub(super) type GridText = [u8; CELLS + 1];

/// The last cell, which is left over when the others are cut into runs of sixteen.
const LAST: usize = CELLS - 1;

/// The candidates of a character, by its low four bits: `0` and `.` (0x2e) allow every digit.
const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, ALL_DIGITS, 0];

/// Whether every character is a digit or a dot.
#[inline(always)]
pub(super) fn is_plain<S: Simd>(simd: S, text: &[u8; CELLS]) -> bool {
    let mut plain = fearless_simd::mask8x32::splat(simd, true);
    for start in [0, 32, CELLS - 32] {
        let characters = u8x32::from_slice(simd, &text[start..start + 32]);
        plain &= (characters - b'0').simd_le(9) | characters.simd_eq(b'.');
    }
    plain.all_true()
}

/// Fills a block with up to sixteen plain puzzles, numbered from `first`.
#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, puzzles: &[&[u8; CELLS]], first: usize, block: &mut Block) {
    let mut texts = [puzzles[0]; LANES];
    texts[..puzzles.len()].copy_from_slice(puzzles);
    let first_bytes = u8x16::simd_from(simd, CANDIDATES.map(|mask| mask.to_ne_bytes()[0]));
    let second_bytes = u8x16::simd_from(simd, CANDIDATES.map(|mask| mask.to_ne_bytes()[1]));
    for start in (0..LAST).step_by(LANES) {
        let mut square = [u8x16::splat(simd, 0); LANES];
        for (row, text) in square.iter_mut().zip(texts) {
            *row = u8x16::from_slice(simd, &text[start..start + LANES]) & 15;
        }
        for (cell, digits) in block.cells[start..start + LANES].iter_mut().zip(transposed(square)) {
            let (low, high) = first_bytes.swizzle_dyn(digits).interleave(second_bytes.swizzle_dyn(digits));
            cell.store(low.combine(high).bitcast());
        }
    }
    block.cells[LAST] = Row(texts.map(|text| CANDIDATES[usize::from(text[LAST] & 15)]));
    block.puzzles = Row(std::array::from_fn(|lane| (first + lane) as u16));
    block.live = u16::MAX >> (LANES - puzzles.len());
}

/// Empties a block of solved grids, each into its puzzle's line.
pub(super) fn write<S: Simd>(simd: S, block: &mut Block, lines: &mut [GridText]) {
    if block.live != 0 {
        simd.vectorize(
            #[inline(always)]
            || write_digits(simd, block, lines),
        );
        block.live = 0;
    }
}

#[inline(always)]
fn write_digits<S: Simd>(simd: S, block: &Block, lines: &mut [GridText]) {
    for start in (0..LAST).step_by(LANES) {
        let mut square = [u8x16::splat(simd, 0); LANES];
        for (row, cell) in square.iter_mut().zip(&block.cells[start..start + LANES]) {
            let (low, high) = (cell.load(simd) - 1).count_ones().split();
            *row = low.relaxed_narrow(high) + b'1';
        }
        let square = transposed(square);
        for lane in bits(block.live) {
            square[lane].store_slice(&mut lines[block.puzzle(lane)][start..start + LANES]);
        }
    }
    for lane in bits(block.live) {
        lines[block.puzzle(lane)][LAST] = b'1' + block.cells[LAST].0[lane].trailing_zeros() as u8;
    }
}

/// Each perfect shuffle rotates the eight bits of a byte's (row, column) address by one, so four swap the halves.
#[inline(always)]
fn transposed<S: Simd>(square: [u8x16<S>; LANES]) -> [u8x16<S>; LANES] {
    shuffled(shuffled(shuffled(shuffled(square))))
}

#[inline(always)]
fn shuffled<S: Simd>(square: [u8x16<S>; LANES]) -> [u8x16<S>; LANES] {
    let mut result = square;
    for row in 0..LANES / 2 {
        (result[2 * row], result[2 * row + 1]) = square[row].interleave(square[row + LANES / 2]);
    }
    result
}
