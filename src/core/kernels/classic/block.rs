//! Sixteen search nodes stored side by side, and the one way in which nodes move between blocks.

use fearless_simd::{prelude::*, u8x32};

use super::CELLS;
use crate::lanes::{LANES, Row, bits};

/// A set of lanes, one bit each.
pub(super) type LaneSet = u16;

/// Up to sixteen nodes, of one puzzle or of several. Lanes that aren't live hold anything at all.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// Each cell's candidates, row by row. Bit `d - 1` stands for digit `d`.
    pub(super) cells: [Row; CELLS],
    /// The number of the puzzle that each node belongs to.
    pub(super) puzzles: Row,
    pub(super) live: LaneSet,
}

impl Block {
    pub(super) const EMPTY: Self = Self { cells: [Row([0; LANES]); CELLS], puzzles: Row([0; LANES]), live: 0 };

    pub(super) fn is_full(&self) -> bool {
        self.live == LaneSet::MAX
    }

    pub(super) fn room(&self) -> u32 {
        self.live.count_zeros()
    }

    pub(super) fn puzzle(&self, lane: usize) -> usize {
        usize::from(self.puzzles.0[lane])
    }

    /// Moves as many of the `wanted` nodes out of `from` as there are free lanes here, with one shuffle a cell.
    #[inline(always)]
    pub(super) fn take<S: Simd>(&mut self, simd: S, from: &mut Self, wanted: LaneSet) {
        let mut sources = Row::default();
        let mut filled = 0;
        for (source, target) in bits(wanted).zip(bits(!self.live)) {
            sources.0[target] = source as u16;
            filled |= 1 << target;
            from.live &= !(1 << source);
        }
        self.live |= filled;

        // Lane `n` is bytes `2n` and `2n + 1`.
        let bytes: u8x32<S> = (sources.load(simd) * 0x0202 + u16::from_ne_bytes([0, 1])).bitcast();
        let filled = fearless_simd::mask16x16::from_bitmask(simd, u64::from(filled));
        // The inner loop is unrolled.
        for (targets, sources) in self.cells.as_chunks_mut::<9>().0.iter_mut().zip(from.cells.as_chunks::<9>().0) {
            for (target, source) in targets.iter_mut().zip(sources) {
                target.store(filled.select(source.load(simd).swizzle_dyn(bytes), target.load(simd)));
            }
        }
        self.puzzles.store(filled.select(from.puzzles.load(simd).swizzle_dyn(bytes), self.puzzles.load(simd)));
    }
}
