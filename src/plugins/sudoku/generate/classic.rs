//! Makes classic 9x9 puzzles with the kernel, whose lanes are filled by working on many drafts in step.

use super::Draft;
use crate::plugins::random::Random;
use crate::plugins::sudoku::kernel::{self, ALL_DIGITS, Batch, CELLS, End, Verdict};

const LINE: usize = CELLS + 1;

/// A random full grid, by backtracking over the cells in order.
pub(super) fn full_grid(random: &mut Random) -> Vec<u8> {
    let houses = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let (mut used, mut placed, mut tried) = ([0u16; 27], [0u16; CELLS], [0u16; CELLS]);
    let mut cell = 0;
    while cell < CELLS {
        let mut free = houses(cell).iter().fold(ALL_DIGITS & !tried[cell], |free, &house| free & !used[house]);
        if free == 0 {
            // Some grid exists, so the first cell never runs out.
            tried[cell] = 0;
            cell -= 1;
            houses(cell).iter().for_each(|&house| used[house] ^= placed[cell]);
        } else {
            (0..random.below(free.count_ones() as usize)).for_each(|_| free &= free - 1);
            placed[cell] = free & free.wrapping_neg();
            tried[cell] |= placed[cell];
            houses(cell).iter().for_each(|&house| used[house] ^= placed[cell]);
            cell += 1;
        }
    }
    placed.iter().map(|digit| digit.trailing_zeros() as u8 + 1).collect()
}

/// Takes each draft's groups out in their order, wherever that leaves one solution.
pub(super) fn dig(drafts: &mut [Draft<'_>], batch: &mut Batch) {
    let (mut trials, mut tried) = (Vec::with_capacity(drafts.len() * LINE), Vec::with_capacity(drafts.len()));
    for step in 0..drafts.iter().map(|draft| draft.order.len()).max().unwrap_or(0) {
        trials.clear();
        tried.clear();
        for (index, draft) in drafts.iter().enumerate() {
            let Some(&group) = draft.order.get(step) else { continue };
            let start = trials.len();
            trials.extend(draft.givens.iter().map(|digit| b'0' + digit));
            group.iter().for_each(|&cell| trials[start + cell] = b'0');
            trials.push(b'\n');
            tried.push((index, group));
        }
        batch.solve(&trials, 2);
        for (trial, &(index, group)) in tried.iter().enumerate() {
            let is_unique = match batch.verdict(trial) {
                Verdict::Undecided => is_unique_alone(&trials[trial * LINE..]),
                verdict => verdict == Verdict::Unique,
            };
            if is_unique {
                group.iter().for_each(|&cell| drafts[index].givens[cell] = 0);
            }
        }
    }
}

/// A second opinion where a batch ran out of guesses, which may have depended on the other drafts.
fn is_unique_alone(line: &[u8]) -> bool {
    let candidates = |cell: usize| if line[cell] == b'0' { ALL_DIGITS } else { 1 << (line[cell] - b'1') };
    kernel::solve(&std::array::from_fn(candidates), 2, &mut || false).end == End::Exhausted
}
