//! Propagation: sweeps over the nine boxes, in every lane at once and with no branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column. A digit can stay in a triad only if the
//! band's other two boxes can hold it in the other two rows, one way round or the other:
//!
//! ```text
//!     d . .        d . .
//!     . d .   or   . . d        (each sign is a triad)
//!     . . d        . d .
//! ```
//!
//! Columns likewise. With naked and hidden singles inside each box, that rule also gives the row and column
//! eliminations, hidden singles in rows and columns, and locked candidates.

use fearless_simd::prelude::*;

use super::block::{Block, LaneSet};
use super::{ALL_DIGITS, cell_of_box};
use crate::lanes::{Row, Vector};

/// The candidates of a box's cells, row by row.
type BoxCells<S> = [Vector<S>; 9];

/// What a round of sweeps found in the live lanes. A lane in none of these sets is still making progress.
pub(super) struct Round {
    pub(super) failed: LaneSet,
    pub(super) solved: LaneSet,
    pub(super) stalled: LaneSet,
}

/// The digits that each triad may hold, by box.
#[derive(Debug, Default)]
pub(super) struct Triads {
    across: [[Row; 3]; 9],
    down: [[Row; 3]; 9],
}

/// For each box, the other two of its band and the other two of its stack.
const NEIGHBOURS: [[usize; 4]; 9] = {
    let mut table = [[0; 4]; 9];
    let mut index = 0;
    while index < 9 {
        let band = index / 3 * 3;
        table[index] = [band + (index + 1) % 3, band + (index + 2) % 3, (index + 3) % 9, (index + 6) % 9];
        index += 1;
    }
    table
};

/// Consecutive boxes share no band or stack, so the processor can overlap their work.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// A node whose last sweep changed no more boxes than this has stalled. Waiting for none saves too few guesses.
const STALLED_BOXES: u16 = 2;

/// Runs one round, of two sweeps. With one, moving nodes would cost more than the idle lanes do.
pub(super) fn propagate<S: Simd>(simd: S, block: &mut Block, triads: &mut Triads) -> Round {
    first_sweep(simd, block, triads);
    simd.vectorize(
        #[inline(always)]
        || last_sweep(simd, block, triads),
    )
}

/// A sweep that needs nothing of an earlier one. A new puzzle gets one to spare, so that an easy one takes one round.
#[inline(never)]
pub(super) fn first_sweep<S: Simd>(simd: S, block: &mut Block, triads: &mut Triads) {
    simd.vectorize(
        #[inline(always)]
        || {
            for index in 0..9 {
                triads.record(index, &load_box(simd, block, index));
            }
            for index in BOX_ORDER {
                let (cells, _) = narrowed(simd, load_box(simd, block, index), triads, index);
                store_box(block, triads, index, &cells);
            }
        },
    );
}

/// A sweep that also judges each lane.
#[inline(always)]
fn last_sweep<S: Simd>(simd: S, block: &mut Block, triads: &mut Triads) -> Round {
    let zero = Vector::splat(simd, 0);
    let mut faults = zero;
    let mut least = !zero;
    let mut total = zero;
    let mut changed_boxes = zero;
    for index in BOX_ORDER {
        let before = load_box(simd, block, index);
        let (cells, clashes) = narrowed(simd, before, triads, index);
        faults |= clashes | (store_box(block, triads, index, &cells) ^ ALL_DIGITS);
        let mut sum = zero;
        let mut sum_before = zero;
        for (cell, before) in cells.into_iter().zip(before) {
            least = least.min(cell);
            sum += cell;
            sum_before += before;
        }
        total += sum;
        changed_boxes += (sum_before - sum).min(1);
    }
    let failed = (faults.simd_ne(0) | least.simd_eq(0)).to_bitmask() as LaneSet & block.live;
    // A box's masks add up to their union only if no two overlap, and so only if each is one digit. Rows and columns
    // are then right too, because the last box of each band and stack was narrowed against the final state of the rest.
    let solved = total.simd_eq(9 * ALL_DIGITS).to_bitmask() as LaneSet & block.live & !failed;
    let stalled = changed_boxes.simd_le(STALLED_BOXES).to_bitmask() as LaneSet & block.live & !failed & !solved;
    Round { failed, solved, stalled }
}

#[inline(always)]
fn load_box<S: Simd>(simd: S, block: &Block, index: usize) -> BoxCells<S> {
    let mut cells = [Vector::splat(simd, 0); 9];
    for (place, cell) in cells.iter_mut().enumerate() {
        *cell = block.cells[cell_of_box(index, place)].load(simd);
    }
    cells
}

/// Returns the digits that have a place in the box.
#[inline(always)]
fn store_box<S: Simd>(block: &mut Block, triads: &mut Triads, index: usize, cells: &BoxCells<S>) -> Vector<S> {
    for (place, &cell) in cells.iter().enumerate() {
        block.cells[cell_of_box(index, place)].store(cell);
    }
    triads.record(index, cells)
}

/// A box after each rule has been applied once, and a vector that isn't zero where its singles clash.
#[inline(always)]
fn narrowed<S: Simd>(simd: S, mut cells: BoxCells<S>, triads: &Triads, index: usize) -> (BoxCells<S>, Vector<S>) {
    let [left, right, above, below] = NEIGHBOURS[index];
    let across = allowed(simd, &triads.across[left], &triads.across[right]);
    let down = allowed(simd, &triads.down[above], &triads.down[below]);
    for (place, cell) in cells.iter_mut().enumerate() {
        *cell &= across[place / 3] & down[place % 3];
    }
    let clashes = hidden_singles(simd, &mut cells) | naked_singles(simd, &mut cells);
    (cells, clashes)
}

/// The digits that each of a box's triads may keep, given the parallel triads of its two neighbours.
#[inline(always)]
fn allowed<S: Simd>(simd: S, first: &[Row; 3], second: &[Row; 3]) -> [Vector<S>; 3] {
    let [a0, a1, a2] = [first[0].load(simd), first[1].load(simd), first[2].load(simd)];
    let [b0, b1, b2] = [second[0].load(simd), second[1].load(simd), second[2].load(simd)];
    [(a1 & b2) | (a2 & b1), (a0 & b2) | (a2 & b0), (a0 & b1) | (a1 & b0)]
}

/// Removes the digit of each decided cell from the box's open cells. Two cells with one digit clash.
#[inline(always)]
fn naked_singles<S: Simd>(simd: S, cells: &mut BoxCells<S>) -> Vector<S> {
    let zero = Vector::splat(simd, 0);
    let mut singles = [zero; 9];
    let mut placed = zero;
    let mut sum = zero;
    for (single, &cell) in singles.iter_mut().zip(&*cells) {
        *single = (cell & (cell - 1)).simd_eq(0).select(cell, zero);
        placed |= *single;
        sum += *single;
    }
    for (cell, single) in cells.iter_mut().zip(singles) {
        *cell = (*cell & !placed) | single;
    }
    sum - placed
}

/// Gives a cell the digit that has no other place in the box. Two such digits in one cell clash.
#[inline(always)]
fn hidden_singles<S: Simd>(simd: S, cells: &mut BoxCells<S>) -> Vector<S> {
    let mut once = cells[0];
    let mut twice = Vector::splat(simd, 0);
    for &cell in &cells[1..] {
        twice |= once & cell;
        once |= cell;
    }
    let mut clashes = Vector::splat(simd, 0);
    for cell in cells {
        let only_here = *cell & !twice;
        *cell = only_here.simd_eq(0).select(*cell, only_here);
        clashes |= only_here & (only_here - 1);
    }
    clashes
}

impl Triads {
    /// Notes a box's triads, and returns the digits that have a place in it.
    #[inline(always)]
    fn record<S: Simd>(&mut self, index: usize, cells: &BoxCells<S>) -> Vector<S> {
        let mut digits = Vector::splat(cells[0].simd, 0);
        for line in 0..3 {
            let across = cells[3 * line] | cells[3 * line + 1] | cells[3 * line + 2];
            self.across[index][line].store(across);
            self.down[index][line].store(cells[line] | cells[line + 3] | cells[line + 6]);
            digits |= across;
        }
        digits
    }
}
