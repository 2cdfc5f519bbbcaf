//! Makes classic 9x9 puzzles with the kernel, whose lanes are filled by working on many drafts in step.

use super::Draft;
use crate::analysis::Random;
use gridwright_core::kernels::classic::{self as kernel, ALL_DIGITS, Batch, CELLS, End, Verdict};

const LINE: usize = CELLS + 1;

/// One bit for each cell.
type CellSet = u128;

/// For each cell, the others that share a house with it.
static PEERS: [CellSet; CELLS] = {
    let mut peers = [0; CELLS];
    let mut pair = 0;
    while pair < CELLS * CELLS {
        let cell = pair / CELLS;
        let other = pair % CELLS;
        let ours = houses(cell);
        let theirs = houses(other);
        if cell != other && (ours[0] == theirs[0] || ours[1] == theirs[1] || ours[2] == theirs[2]) {
            peers[cell] |= 1 << other;
        }
        pair += 1;
    }
    peers
};

/// A cell's row, column and box, numbered from 0 to 26.
const fn houses(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// A random full grid, by backtracking over the cells in order.
pub(super) fn full_grid(random: &mut Random) -> Vec<u8> {
    let mut used = [0u16; 27];
    let mut placed = [0u16; CELLS];
    let mut tried = [0u16; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let mut free = houses(cell).iter().fold(ALL_DIGITS & !tried[cell], |free, &house| free & !used[house]);
        if free == 0 {
            // Some grid exists, so the first cell never runs out.
            tried[cell] = 0;
            cell -= 1;
            for &house in houses(cell).iter() {
                used[house] ^= placed[cell];
            }
        } else {
            for _ in 0..random.below(free.count_ones() as usize) {
                free &= free - 1;
            }
            placed[cell] = free & free.wrapping_neg();
            tried[cell] |= placed[cell];
            for &house in houses(cell).iter() {
                used[house] ^= placed[cell];
            }
            cell += 1;
        }
    }
    placed.iter().map(|digit| digit.trailing_zeros() as u8 + 1).collect()
}

/// Takes each draft's groups out in their order, wherever that leaves one solution.
pub(super) fn dig(drafts: &mut [Draft<'_>], batch: &mut Batch) {
    let mut digs: Vec<Dig<'_, '_>> = drafts.iter_mut().map(Dig::new).collect();
    let mut trials = Vec::with_capacity(digs.len() * LINE);
    while !digs.is_empty() {
        trials.clear();
        digs.retain_mut(|dig| dig.write_next_trial(&mut trials));
        batch.solve(&trials, 2);
        for (trial, dig) in digs.iter_mut().enumerate() {
            dig.settle(match batch.verdict(trial) {
                Verdict::Undecided => is_unique_alone(&trials[trial * LINE..]),
                verdict => verdict == Verdict::Unique,
            });
        }
    }
}

/// One draft's progress. Most of its groups can be judged at a glance, and only the rest go to the kernel.
struct Dig<'d, 'a> {
    draft: &'d mut Draft<'a>,
    /// The place in the draft's order of the group that is being judged.
    step: usize,
    given: CellSet,
    /// Where the solution has each digit.
    places: [CellSet; 9],
}

impl<'d, 'a> Dig<'d, 'a> {
    fn new(draft: &'d mut Draft<'a>) -> Self {
        let mut given = 0;
        let mut places = [0; 9];
        for cell in 0..CELLS {
            given |= CellSet::from(draft.givens[cell] != 0) << cell;
            places[usize::from(draft.solution[cell]) - 1] |= 1 << cell;
        }
        Self { draft, step: 0, given, places }
    }

    /// Goes on to the next group that needs a search, and writes the puzzle without it. False if there is none.
    fn write_next_trial(&mut self, trials: &mut Vec<u8>) -> bool {
        while let Some(&group) = self.draft.order.get(self.step) {
            let left = group.iter().fold(self.given, |left, &cell| left & !(1 << cell));
            if group.iter().all(|&cell| self.sees_every_other_digit(cell, left)) {
                self.settle(true);
            } else if group.iter().any(|&cell| self.can_swap(cell, left)) {
                self.settle(false);
            } else {
                let start = trials.len();
                trials.extend(self.draft.givens.iter().map(|digit| b'0' + digit));
                for &cell in group.iter() {
                    trials[start + cell] = b'0';
                }
                trials.push(b'\n');
                return true;
            }
        }
        false
    }

    fn settle(&mut self, is_spare: bool) {
        if is_spare {
            for &cell in self.draft.order[self.step] {
                self.draft.givens[cell] = 0;
                self.given &= !(1 << cell);
            }
        }
        self.step += 1;
    }

    fn sees_every_other_digit(&self, cell: usize, given: CellSet) -> bool {
        self.places.iter().filter(|&&places| places & given & PEERS[cell] != 0).count() == 8
    }

    /// Whether the cell's digit and another could change places, here and wherever that forces, with no given moved.
    fn can_swap(&self, cell: usize, given: CellSet) -> bool {
        let own = self.places[usize::from(self.draft.solution[cell]) - 1];
        self.places.iter().filter(|&&other| other != own).any(|other| {
            let mut moved: CellSet = 1 << cell;
            let mut followed: CellSet = 0;
            while moved != followed && moved & given == 0 {
                let next = (moved & !followed).trailing_zeros() as usize;
                followed |= 1 << next;
                moved |= PEERS[next] & (own | other);
            }
            moved & given == 0
        })
    }
}

/// A second opinion where a batch ran out of guesses, which may have depended on the other drafts.
fn is_unique_alone(line: &[u8]) -> bool {
    let candidates = |cell: usize| if line[cell] == b'0' { ALL_DIGITS } else { 1 << (line[cell] - b'1') };
    kernel::solve(&std::array::from_fn(candidates), 2, &mut || false).end == End::Exhausted
}
