//! The bulk path: a buffer of plain 81-character lines in, verdicts and solution lines out.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::search::{Job, PuzzleTally, Searcher};
use super::transpose::{GridText, is_plain};
use super::{CELLS, GUESS_BUDGET};

/// The puzzles searched together. Their numbers must fit a lane.
const PUZZLES_PER_RUN: usize = 1 << 15;

/// What a batch found out about one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Unique,
    None,
    Multiple,
    /// The guess budget ran out, or the limit was too low to tell. Solve this puzzle on its own.
    Undecided,
}

/// Solves many puzzles together, and holds their results until the next call.
///
/// A puzzle gets about a millisecond at most, so a batch needs no time-out. Where a search stops early, the order of
/// the walk decides which solution came first and how many guesses were made, and that order depends on the
/// neighbouring puzzles. So only a unique puzzle's solution is given.
#[derive(Debug)]
pub struct Batch {
    level: Level,
    search: Box<Searcher>,
    limit: u64,
    pub(super) tallies: Vec<PuzzleTally>,
    /// At least as long as `tallies`.
    solutions: Vec<GridText>,
}

impl Batch {
    pub fn new() -> Self {
        Self::at_level(Level::new())
    }

    pub(super) fn at_level(level: Level) -> Self {
        Self { level, search: Searcher::new(), limit: 0, tallies: Vec::new(), solutions: Vec::new() }
    }

    /// Counts the solutions, up to `limit`, of each plain line at the start of `input`, and returns the bytes used.
    ///
    /// A plain line is 81 digits or dots, `0` being a blank too, and then `\n` or `\r\n`.
    pub fn solve(&mut self, input: &[u8], limit: u64) -> usize {
        let (texts, used) = dispatch!(self.level, simd => plain_lines(simd, input));
        self.limit = limit;
        self.tallies.clear();
        self.tallies.resize(texts.len(), PuzzleTally::default());
        if self.solutions.len() < texts.len() {
            self.solutions.resize(texts.len(), [b'\n'; CELLS + 1]);
        }
        let results = self.tallies.chunks_mut(PUZZLES_PER_RUN).zip(self.solutions.chunks_mut(PUZZLES_PER_RUN));
        for (texts, (tallies, solutions)) in texts.chunks(PUZZLES_PER_RUN).zip(results) {
            let job = Job { texts, tallies, solutions, limit, budget: GUESS_BUDGET };
            self.search.run(self.level, job, &mut |_| true);
        }
        used
    }

    /// The number of lines that the last call took.
    pub fn len(&self) -> usize {
        self.tallies.len()
    }

    pub fn verdict(&self, puzzle: usize) -> Verdict {
        match self.count(puzzle) {
            Some(2..) => Verdict::Multiple,
            Some(1) if self.limit > 1 => Verdict::Unique,
            Some(0) if self.limit > 0 => Verdict::None,
            _ => Verdict::Undecided,
        }
    }

    /// The number of solutions up to the limit, unless the guess budget ran out first.
    pub fn count(&self, puzzle: usize) -> Option<u64> {
        let tally = self.tallies[puzzle];
        (!tally.cut_short || tally.count == self.limit).then_some(tally.count)
    }

    /// The solutions, a line each, of the unbroken run of unique puzzles that these start with.
    pub fn unique_lines(&self, puzzles: Range<usize>) -> &[u8] {
        let first = puzzles.start;
        let run = puzzles.take_while(|&puzzle| self.verdict(puzzle) == Verdict::Unique).count();
        self.solutions[first..first + run].as_flattened()
    }
}

/// The plain lines at the start of `input`, and the bytes that they take up.
#[inline(always)]
fn plain_lines<S: Simd>(simd: S, input: &[u8]) -> (Vec<&[u8; CELLS]>, usize) {
    let mut texts = Vec::new();
    let mut rest = input;
    while let Some((text, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) = rest.split_first_chunk()
        && is_plain(simd, text)
    {
        texts.push(text);
        rest = after;
    }
    (texts, input.len() - rest.len())
}
