//! Counting solutions, on several threads or as one share of several.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::branch::MostConstrained;
use super::plan::Plan;
use super::store::Store;
use super::{Literal, Model};
use crate::Error;
use crate::engine::{Cancel, End, Limits, Shard};

/// How many solutions a model has, or how many were found before the count was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(super) solutions: u128,
    pub(super) end: End,
    pub(super) guesses: u64,
}

impl Tally {
    const NOTHING: Self = Self { solutions: 0, end: End::Exhausted, guesses: 0 };

    /// The number of solutions. It is exact if the search was [exhausted](End::Exhausted).
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// Why counting ended.
    pub fn end(&self) -> End {
        self.end
    }

    /// How many guesses it took.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }
}

fn too_many() -> Error {
    Error::limit("there are more solutions than a count can hold, which is about 3.4e38")
}

impl Model {
    /// A count that takes fewer guesses than this is not worth splitting among threads.
    const SMALL_COUNT: u64 = 4096;
    /// Pieces differ widely in size, so each thread or share gets many.
    const PIECES_EACH: usize = 64;
    const MOST_PIECES: usize = 1 << 14;

    /// Counts the solutions, on one thread.
    ///
    /// # Errors
    /// If the number does not fit.
    pub fn count(&self, limits: &Limits) -> Result<Tally, Error> {
        let mut solutions = self.solutions_within(limits);
        let found = Some(solutions.tally()).filter(|&found| found < u128::MAX).ok_or_else(too_many)?;
        Ok(Tally {
            solutions: found,
            end: solutions.end().unwrap_or(End::Exhausted),
            guesses: solutions.stats().guesses(),
        })
    }

    /// Counts one share of the solutions, on up to `threads` threads. [`Shard`] has an example.
    ///
    /// # Errors
    /// If the number does not fit.
    pub fn count_share(&self, shard: Shard, threads: usize, limits: &Limits) -> Result<Tally, Error> {
        let limits = limits.started();
        // Where a limit on guesses falls must not depend on how threads interleave.
        let threads = if limits.guesses.is_some() { 1 } else { threads.max(1) };
        if shard == Shard::WHOLE {
            if threads == 1 {
                return self.count(&limits);
            }
            let small = self.count(&limits.clone().guesses(Self::SMALL_COUNT))?;
            if small.end != End::Limit || limits.solutions.is_some_and(|most| small.solutions >= most.into()) {
                return Ok(small);
            }
        }
        // The pieces of a share depend only on the number of shares, never on a machine's threads.
        let takers = if shard == Shard::WHOLE { threads } else { shard.shares().try_into().unwrap_or(usize::MAX) };
        // A search on houses learns where to branch, and each piece must learn it afresh.
        let learns = matches!(self.plan(), Plan::SmallLatin(_) | Plan::LargeLatin(_));
        let each = if learns { Self::PIECES_EACH / 4 } else { Self::PIECES_EACH };
        let pieces = self.split(takers.saturating_mul(each).min(Self::MOST_PIECES), &limits);
        if let Some(end) = limits.interruption() {
            return Ok(Tally { end, ..Tally::NOTHING });
        }
        let own = pieces.into_iter().zip(0..).filter(|&(_, index)| shard.owns(index)).map(|(piece, _)| piece);
        self.count_pieces(&own.collect::<Vec<_>>(), threads, &limits)
    }

    /// Divides the search into about `wanted` sets of assumptions that share no solution, the largest first.
    ///
    /// A guess and its opposite are far from equal halves, so it is always the piece with most candidates that is split.
    fn split(&self, wanted: usize, limits: &Limits) -> Vec<Vec<Literal>> {
        let Ok(start) = self.start() else { return Vec::new() };
        let mut store = Store::new(self.network(), start, limits);
        let size = |store: &Store| store.domains.iter().map(|domain| domain.len() - 1).sum::<usize>();
        let mut pieces = BinaryHeap::from_iter(store.propagate_all().ok().map(|()| (size(&store), Vec::new())));
        // Pieces cost least in all when they are the subtrees that their own search would have made.
        let mut heuristic = match self.plan() {
            Plan::Bitset(_) => MostConstrained::unweighted(store.domains.len()),
            _ => MostConstrained::new(None),
        };
        // What the store has assumed, each with the length of its trail before.
        let mut assumed: Vec<(Literal, usize)> = Vec::new();
        // Most halves of a tight puzzle fail at once, so the number of splits is bounded as well.
        for _ in 0..wanted * 4 {
            if pieces.len() >= wanted
                || pieces.peek().is_none_or(|&(size, _)| size == 0)
                || limits.interruption().is_some()
            {
                break;
            }
            let Some((_, piece)) = pieces.pop() else { break };
            let shared = assumed.iter().zip(&piece).take_while(|(held, wanted)| held.0 == **wanted).count();
            assumed.drain(shared..).take(1).for_each(|(_, mark)| store.undo(mark));
            let holds = piece[shared..].iter().all(|&literal| {
                assumed.push((literal, store.trail.len()));
                store.assume(literal).is_ok()
            });
            let first_open = store.domains.iter().take_while(|domain| !domain.is_open()).count();
            // The piece has propagated before. Only an interruption, or a constraint that prunes unevenly, stops it now.
            let Some(guess) = holds.then(|| heuristic.choose(&mut store, first_open)).flatten() else {
                pieces.push((0, piece));
                break;
            };
            let mark = store.trail.len();
            for side in [guess, !guess] {
                if store.assume(side).is_ok() {
                    pieces.push((size(&store), [&piece[..], &[side]].concat()));
                }
                store.undo(mark);
            }
        }
        pieces.into_sorted_vec().into_iter().rev().map(|(_, piece)| piece).collect()
    }

    fn count_pieces(&self, pieces: &[Vec<Literal>], threads: usize, limits: &Limits) -> Result<Tally, Error> {
        let (next, total) = (AtomicUsize::new(0), Mutex::new(Ok(Tally::NOTHING)));
        let enough = Cancel::new();
        let limits = Limits { enough: Some(enough.clone()), ..limits.clone() };
        let work = || {
            while let Some(piece) = pieces.get(next.fetch_add(1, Ordering::Relaxed)) {
                let mut model = self.clone();
                piece.iter().for_each(|literal| model.restrict(literal.cell, literal.values()));
                let part = model.count(&limits);
                let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
                if !enough.is_cancelled() {
                    *total = total.clone().and_then(|total| add(total, part?, &limits));
                }
                if !total.as_ref().is_ok_and(|total| total.end == End::Exhausted) {
                    return enough.cancel();
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads.min(pieces.len()) {
                // A thread that cannot be had leaves its pieces to the others.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        total.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

fn add(total: Tally, part: Tally, limits: &Limits) -> Result<Tally, Error> {
    let solutions = total.solutions.checked_add(part.solutions).ok_or_else(too_many)?;
    let guesses = total.guesses.saturating_add(part.guesses);
    Ok(match limits.solutions.map(u128::from) {
        Some(most) if solutions >= most => Tally { solutions: most, end: End::Limit, guesses },
        _ => Tally { solutions, end: part.end, guesses },
    })
}
