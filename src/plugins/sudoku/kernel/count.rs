//! Shares one long count among threads.
//!
//! The threads take pieces of the tree from a list. As soon as one finds the list empty, the others stop, and the nodes
//! that they have left become the next list. So the pieces fit the tree's shape, however lopsided it is.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;

use fearless_simd::Level;

use super::search::{Search, Tally};
use super::{Answer, Candidates, End, ROUNDS_PER_POLL, forced_end, solve};

/// A count that ends within this many polls, a millisecond or two, starts no thread.
const POLLS_ALONE: u64 = 8;

/// Like [`solve`], on up to `threads` threads, and with no solution kept.
pub(crate) fn count(candidates: &Candidates, limit: u64, threads: usize, stop: &(dyn Fn() -> bool + Sync)) -> Answer {
    let mut polls = 0;
    let short = solve(candidates, limit, &mut || {
        polls += 1;
        stop() || (threads > 1 && polls == POLLS_ALONE)
    });
    if short.end != End::Stopped || threads == 1 || polls < POLLS_ALONE {
        return Answer { solution: None, ..short };
    }
    let shared = Shared { limit, stop, count: AtomicU64::new(0), guesses: AtomicU64::new(0), end: OnceLock::new() };
    let mut pieces = vec![*candidates];
    while !pieces.is_empty() && shared.end.get().is_none() {
        pieces = shared.deal(&pieces, threads);
    }
    let end = shared.end.into_inner().unwrap_or(End::Exhausted);
    Answer { count: shared.count.into_inner().min(limit), solution: None, guesses: shared.guesses.into_inner(), end }
}

struct Shared<'a> {
    limit: u64,
    stop: &'a (dyn Fn() -> bool + Sync),
    count: AtomicU64,
    guesses: AtomicU64,
    /// Set when the count must end early.
    end: OnceLock<End>,
}

impl Shared<'_> {
    /// Works on the pieces until a thread runs out, and returns what is left of them.
    fn deal(&self, pieces: &[Candidates], threads: usize) -> Vec<Candidates> {
        let taken = AtomicUsize::new(0);
        let work = || {
            let (mut search, mut left) = (Search::new(), Vec::new());
            while let Some(piece) = pieces.get(taken.fetch_add(1, Relaxed)).filter(|_| self.end.get().is_none()) {
                self.count_piece(&mut search, piece, || taken.load(Relaxed) > pieces.len());
                left.extend(search.unfinished());
            }
            left
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let helpers: Vec<_> =
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let mut left = work();
            for helper in helpers {
                left.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            left
        })
    }

    fn count_piece(&self, search: &mut Search, piece: &Candidates, is_another_idle: impl Fn() -> bool) {
        let (mut reported, mut rounds) = (Tally::default(), 0u64);
        let (tally, _) = search.run_alone(Level::new(), piece, u64::MAX, &mut |tally| {
            rounds += 1;
            !rounds.is_multiple_of(ROUNDS_PER_POLL) || (self.report(tally, &mut reported) && !is_another_idle())
        });
        self.report(&tally, &mut reported);
    }

    /// Adds a piece's progress since its last report to the totals, and says whether the count goes on.
    fn report(&self, tally: &Tally, reported: &mut Tally) -> bool {
        let add = |total: &AtomicU64, more: u64| total.fetch_add(more, Relaxed) + more;
        let count = add(&self.count, tally.count - reported.count);
        let guesses = add(&self.guesses, tally.guesses - reported.guesses);
        *reported = *tally;
        if let Some(end) = forced_end(count, guesses, self.limit).or_else(|| (self.stop)().then_some(End::Stopped)) {
            self.end.get_or_init(|| end);
        }
        self.end.get().is_none()
    }
}
