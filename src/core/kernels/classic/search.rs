//! The search loop, which keeps the lanes busy with nodes from any puzzle and any depth.
//!
//! ```text
//!   text ──▶ pending ──▶ working ──▶ solved ──▶ text
//!               ▲           │ (failed nodes are dropped)
//!               └─ guess ── stalled
//! ```
//!
//! What becomes of a node depends on that node alone. So a puzzle's tree is the same in any company, and only the
//! order in which it is walked varies.

use fearless_simd::{Level, Simd, dispatch};

use super::block::{Block, LaneSet};
use super::sweep::{Triads, first_sweep, propagate};
use super::transpose::{self, GridText};
use super::{CELLS, Candidates, guess};
use crate::lanes::{LANES, bits};

/// Moving nodes costs the same however few they are, so this many lanes are better left empty.
const IDLE_LANES: u32 = 2;

/// How far one puzzle's search has got.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PuzzleTally {
    pub(super) count: u64,
    pub(super) guesses: u64,
    /// Part of the tree was dropped for want of guesses.
    pub(super) cut_short: bool,
}

/// The puzzles of one run, and where their results go. All are indexed by the puzzle's number, a `u16`.
pub(super) struct Job<'a> {
    /// Puzzles that have yet to enter the search, the first being number 0.
    pub(super) texts: &'a [&'a [u8; CELLS]],
    pub(super) tallies: &'a mut [PuzzleTally],
    /// The first solution found.
    pub(super) solutions: &'a mut [GridText],
    /// The solutions after which a puzzle is dropped.
    pub(super) limit: u64,
    /// The guesses after which a puzzle is dropped.
    pub(super) budget: u64,
}

/// The memory of a search, which can be used again.
#[derive(Debug)]
pub(super) struct Searcher {
    /// A stack of nodes that await propagation. Blocks above `height` are spare.
    pending: Vec<Block>,
    height: usize,
    working: Block,
    stalled: Block,
    solved: Block,
    triads: Triads,
    /// Some puzzle has reached the limit, so there may be nodes that no longer matter.
    has_surplus: bool,
}

impl Searcher {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            pending: Vec::new(),
            height: 0,
            working: Block::EMPTY,
            stalled: Block::EMPTY,
            solved: Block::EMPTY,
            triads: Triads::default(),
            has_surplus: false,
        })
    }

    /// Drops any earlier nodes, and searches one puzzle for as long as `proceed` says after each round.
    pub(super) fn run_alone(
        &mut self,
        level: Level,
        candidates: &Candidates,
        limit: u64,
        proceed: &mut dyn FnMut(&PuzzleTally) -> bool,
    ) -> (PuzzleTally, GridText) {
        for (cell, mask) in self.working.cells.iter_mut().zip(candidates) {
            cell.0[0] = mask & super::ALL_DIGITS;
        }
        self.working.puzzles.0[0] = 0;
        self.height = 0;
        self.working.live = 1;
        self.stalled.live = 0;
        dispatch!(level, simd => first_sweep(simd, &mut self.working, &mut self.triads));
        let mut tallies = [PuzzleTally::default()];
        let mut solutions = [[0; CELLS + 1]];
        let job = Job { texts: &[], tallies: &mut tallies, solutions: &mut solutions, limit, budget: u64::MAX };
        self.run(level, job, proceed);
        (tallies[0], solutions[0])
    }

    /// Searches until no node is left or `proceed`, shown puzzle 0's tally after each round, says to stop.
    pub(super) fn run(&mut self, level: Level, mut job: Job<'_>, proceed: &mut dyn FnMut(&PuzzleTally) -> bool) {
        dispatch!(level, simd => self.run_with(simd, &mut job, proceed));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, job: &mut Job<'_>, proceed: &mut dyn FnMut(&PuzzleTally) -> bool) {
        let mut entered = 0;
        self.has_surplus = false;
        loop {
            self.refill(simd, job, &mut entered);
            if self.working.live == 0 {
                break;
            }
            let round = propagate(simd, &mut self.working, &mut self.triads);
            self.working.live &= !round.failed;
            self.collect(simd, round.solved, job);
            if self.has_surplus {
                drop_surplus(&mut self.working, job);
            }
            self.set_aside(simd, round.stalled & self.working.live, job);
            if !proceed(&job.tallies[0]) {
                break;
            }
        }
        transpose::write(simd, &mut self.solved, job.solutions);
    }

    /// Fills the free working lanes: with the newest nodes, else new puzzles, else guesses made early.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S, job: &mut Job<'_>, entered: &mut usize) {
        while self.working.room() > IDLE_LANES {
            if let Some(top) = self.pending[..self.height].last_mut() {
                if self.has_surplus {
                    drop_surplus(top, job);
                }
                if top.live != 0 {
                    self.working.take(simd, top, top.live);
                }
                self.height -= usize::from(top.live == 0);
            } else if let Some(texts) = job.texts[*entered..].chunks(LANES).next() {
                let [block] = push(&mut self.pending, &mut self.height);
                transpose::read(simd, texts, *entered, block);
                first_sweep(simd, block, &mut self.triads);
                *entered += texts.len();
            } else if self.stalled.live != 0 {
                self.branch(simd, job);
            } else {
                break;
            }
        }
    }

    /// Counts the solved lanes, and keeps those that are their puzzle's first solution.
    #[inline(always)]
    fn collect<S: Simd>(&mut self, simd: S, solved: LaneSet, job: &mut Job<'_>) {
        let mut firsts = 0;
        for lane in bits(solved) {
            let tally = &mut job.tallies[self.working.puzzle(lane)];
            firsts |= LaneSet::from(tally.count == 0) << lane;
            tally.count += u64::from(tally.count < job.limit);
            self.has_surplus |= tally.count == job.limit;
        }
        self.working.live &= !solved | firsts;
        while firsts != 0 {
            self.solved.take(simd, &mut self.working, firsts);
            firsts &= self.working.live;
            if self.solved.is_full() {
                transpose::write(simd, &mut self.solved, job.solutions);
            }
        }
    }

    /// Gathers stalled nodes, so that guesses are chosen for a full block at a time.
    #[inline(always)]
    fn set_aside<S: Simd>(&mut self, simd: S, mut stalled: LaneSet, job: &mut Job<'_>) {
        if self.stalled.room() < stalled.count_ones().min(IDLE_LANES + 1) {
            self.branch(simd, job);
        }
        while stalled != 0 {
            self.stalled.take(simd, &mut self.working, stalled);
            stalled &= self.working.live;
            if self.stalled.is_full() {
                self.branch(simd, job);
            }
        }
    }

    /// Replaces each stalled node by two pending ones: a cell takes a digit in one, and loses it in the other.
    fn branch<S: Simd>(&mut self, simd: S, job: &mut Job<'_>) {
        let parents = &mut self.stalled;
        for lane in bits(parents.live) {
            let tally = &mut job.tallies[parents.puzzle(lane)];
            if tally.count < job.limit && tally.guesses < job.budget {
                tally.guesses += 1;
            } else {
                tally.cut_short |= tally.count < job.limit;
                parents.live &= !(1 << lane);
            }
        }
        if parents.live == 0 {
            return;
        }
        guess::split(simd, parents, push(&mut self.pending, &mut self.height));
        parents.live = 0;
    }
}

/// Drops the nodes of puzzles that have reached the limit.
#[inline(always)]
fn drop_surplus(block: &mut Block, job: &Job<'_>) {
    for lane in bits(block.live) {
        block.live &= !(LaneSet::from(job.tallies[block.puzzle(lane)].count == job.limit) << lane);
    }
}

/// Raises the stack by `N` blocks, which the caller overwrites.
#[inline(always)]
fn push<'a, const N: usize>(pending: &'a mut Vec<Block>, height: &mut usize) -> &'a mut [Block; N] {
    *height += N;
    if pending.len() < *height {
        pending.resize(*height, Block::EMPTY);
    }
    pending[..*height].last_chunk_mut().expect("the stack has just grown by N")
}
