//! The kernel for classic 9x9 sudoku: sixteen search nodes in one vector.
//!
//! A `Block` holds 81 vectors, one for each cell. Each 16-bit lane holds that cell's candidates in one node:
//!
//! ```text
//!             lane 0     lane 1          lane 15
//!   r1c1  [ 000010000  110000011  ...  000000001 ]
//!   r1c2  [ 001000110  000000100  ...  011100000 ]
//!    ...
//! ```
//!
//! So propagation and the choice of a guess are plain bitwise code with no shuffles. The nodes may come from many
//! puzzles ([`Batch`]) or from the subtrees of one ([`solve`]). The instruction set is picked at run time, and
//! changes nothing but the speed.

mod batch;
mod block;
mod guess;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod transpose;

use std::cell::RefCell;

use fearless_simd::Level;

pub use batch::{Batch, Verdict};
use search::{PuzzleTally, Searcher};

pub const CELLS: usize = 81;

/// Each cell's candidates, row by row. Bit `d - 1` stands for digit `d`.
pub type Candidates = [u16; CELLS];

/// The candidates of a blank cell.
pub const ALL_DIGITS: u16 = 0x1ff;

/// Many times the guesses that the hardest proper puzzles take. A sparse impossible grid can take millions here,
/// and few in the general engine, which learns from its failures.
const GUESS_BUDGET: u64 = 1 << 13;

/// The rounds of propagation between two looks at the clock.
const ROUNDS_PER_POLL: u64 = 128;

/// Why the search of one puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exhausted,
    Limit,
    Stopped,
    /// Too many guesses led to too few solutions: the general engine should take over.
    GaveUp,
}

/// What the search of one puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub count: u64,
    /// The first solution found, as digits from 1 to 9.
    pub solution: Option<[u8; CELLS]>,
    pub guesses: u64,
    pub end: End,
}

/// Counts one puzzle's solutions up to `limit`, and keeps the first.
///
/// `stop` is asked every so often whether to abandon the search.
pub fn solve(candidates: &Candidates, limit: u64, stop: &mut dyn FnMut() -> bool) -> Answer {
    solve_at_level(Level::new(), candidates, limit, stop)
}

fn solve_at_level(level: Level, candidates: &Candidates, limit: u64, stop: &mut dyn FnMut() -> bool) -> Answer {
    thread_local! {
        // Setting up the memory would take as long as solving an easy puzzle.
        static SPARE: RefCell<Option<Box<Searcher>>> = const { RefCell::new(None) };
    }
    let mut end = End::Exhausted;
    let mut rounds = 0u64;
    let mut proceed = |tally: &PuzzleTally| {
        rounds += 1;
        if let Some(forced) = forced_end(tally.count, tally.guesses, limit) {
            end = forced;
        } else if rounds.is_multiple_of(ROUNDS_PER_POLL) && stop() {
            end = End::Stopped;
        }
        end == End::Exhausted
    };
    let mut search = SPARE.take().unwrap_or_else(Searcher::new);
    let (PuzzleTally { count, guesses, .. }, first) = search.run_alone(level, candidates, limit, &mut proceed);
    SPARE.set(Some(search));
    let solution = (count > 0).then(|| std::array::from_fn(|cell| first[cell] - b'0'));
    Answer { count, solution, guesses, end }
}

/// How a search that has got this far must end, if it may not go on.
fn forced_end(count: u64, guesses: u64, limit: u64) -> Option<End> {
    if count >= limit { Some(End::Limit) } else { (guesses / GUESS_BUDGET > count).then_some(End::GaveUp) }
}

/// The cell at a place in a box, both counted row by row.
#[inline(always)]
const fn cell_of_box(index: usize, place: usize) -> usize {
    index / 3 * 27 + index % 3 * 3 + place / 3 * 9 + place % 3
}
