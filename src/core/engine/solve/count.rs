//! Counting solutions, on several threads or as one share of several: embarrassingly parallel search.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::branch::MostConstrained;
use super::portfolio::Portfolio;
use crate::Error;
use crate::engine::cells::{Cell, Literal};
use crate::engine::limits::{Cancel, End, Limits};
use crate::engine::model::Model;
use crate::engine::propagate::Store;
use crate::engine::shard::Shard;

/// How many solutions a model has, or how many were found before the count was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    #[doc(hidden)]
    pub solutions: u128,
    #[doc(hidden)]
    pub end: End,
    #[doc(hidden)]
    pub guesses: u64,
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

/// Counts the solutions of one piece of a model.
type Counter<'a> = &'a (dyn Fn(&Model, &Limits) -> Result<Tally, Error> + Sync);

impl Model {
    /// Pieces differ widely in size, so each thread or share gets many.
    const PIECES_EACH: usize = 64;
    const MOST_PIECES: usize = 1 << 14;

    /// Counts the solutions, on one thread.
    ///
    /// # Errors
    /// If the model is not [valid](Self::validate), or the number does not fit.
    pub fn count(&self, limits: &Limits) -> Result<Tally, Error> {
        self.count_share(Shard::WHOLE, 1, limits)
    }

    /// Counts one share of the solutions, on up to `threads` threads.
    ///
    /// # Errors
    /// If the model is not [valid](Self::validate), or the number does not fit.
    #[doc(hidden)]
    pub fn count_share(&self, shard: Shard, threads: usize, limits: &Limits) -> Result<Tally, Error> {
        self.admit_facts()?;
        let limits = limits.started();
        // Where a limit on guesses falls must not depend on how threads interleave.
        let threads = if limits.guesses.is_some() { 1 } else { threads.max(1) };
        let mut whole = Portfolio::new(self, &limits)?;
        if shard == Shard::WHOLE
            && let Some(solutions) = whole.count(threads > 1)
        {
            let end = whole.end().unwrap_or(End::Exhausted);
            let guesses = whole.stats().guesses();
            return (solutions < u128::MAX).then_some(Tally { solutions, end, guesses }).ok_or_else(too_many);
        }
        self.count_in_pieces(shard, threads, whole.weighs_conflicts(), &limits, &Self::count)
    }

    /// Splits a count into pieces, and has threads take those of one share as they become free. A search that
    /// `weighs_conflicts` must learn where to branch afresh in each piece, so it gets fewer.
    #[doc(hidden)]
    pub fn count_in_pieces(
        &self,
        shard: Shard,
        threads: usize,
        weighs_conflicts: bool,
        limits: &Limits,
        counter: Counter<'_>,
    ) -> Result<Tally, Error> {
        // The pieces of a share depend only on the number of shares, never on a machine's threads.
        let takers = if shard == Shard::WHOLE { threads } else { shard.shares().try_into().unwrap_or(usize::MAX) };
        let each = if weighs_conflicts { Self::PIECES_EACH / 4 } else { Self::PIECES_EACH };
        let pieces = self.split(takers.saturating_mul(each).min(Self::MOST_PIECES), weighs_conflicts, limits);
        if let Some(end) = limits.interruption() {
            return Ok(Tally { end, ..Tally::NOTHING });
        }
        let own = pieces.into_iter().zip(0..).filter(|&(_, index)| shard.owns(index)).map(|(piece, _)| piece);
        self.count_pieces(&own.collect::<Vec<_>>(), threads, limits, counter)
    }

    /// Divides the search into about `wanted` sets of assumptions that share no solution, the largest first.
    ///
    /// A guess and its opposite are far from equal halves, so it is always the piece with most candidates that is
    /// split.
    fn split(&self, wanted: usize, is_weighted: bool, limits: &Limits) -> Vec<Vec<Literal>> {
        let (Ok(start), Ok(network)) = (self.start(), self.network(limits)) else { return Vec::new() };
        let mut store = Store::new(&network, start, limits);
        let projection = self.projection.as_ref();
        let shown: Vec<Cell> = self.cells().filter(|&cell| self.shows(cell)).collect();
        let size = |store: &Store| shown.iter().map(|&cell| store.candidates[cell].len() - 1).sum::<usize>();
        let mut pieces = BinaryHeap::new();
        if store.start().is_ok() {
            pieces.push((size(&store), Vec::new()));
        }
        // Pieces cost least in all when they are the subtrees that their own search would have made.
        let mut heuristic =
            if is_weighted { MostConstrained::new(&network, None) } else { MostConstrained::unweighted(&network) };
        let mut assumed = Vec::new();
        // Most halves of a tight puzzle fail at once, so the number of splits is bounded as well.
        for _ in 0..wanted * 4 {
            if pieces.len() >= wanted
                || pieces.peek().is_none_or(|&(size, _)| size == 0)
                || limits.interruption().is_some()
            {
                break;
            }
            let Some((_, piece)) = pieces.pop() else { break };
            let holds = assume_instead(&mut store, &mut assumed, &piece);
            let first_open = if holds { shown.iter().find(|&&cell| store.candidates[cell].is_open()) } else { None };
            // The piece has propagated before. Only an interruption, or a constraint that prunes unevenly, stops it
            // now.
            let Some(guess) = first_open.and_then(|cell| heuristic.choose(&mut store, cell.index(), projection)) else {
                pieces.push((0, piece));
                break;
            };
            let mark = store.mark();
            for side in [guess, !guess] {
                if store.assume(side).is_ok() {
                    pieces.push((size(&store), [&piece[..], &[side]].concat()));
                }
                store.undo(mark);
            }
        }
        pieces.into_sorted_vec().into_iter().rev().map(|(_, piece)| piece).collect()
    }

    fn count_pieces(
        &self,
        pieces: &[Vec<Literal>],
        threads: usize,
        limits: &Limits,
        counter: Counter<'_>,
    ) -> Result<Tally, Error> {
        let next = AtomicUsize::new(0);
        let total = Mutex::new(Ok(Tally::NOTHING));
        let enough = Cancel::new();
        let limits = Limits { enough: Some(enough.clone()), ..limits.clone() };
        let work = || {
            while let Some(piece) = pieces.get(next.fetch_add(1, Ordering::Relaxed)) {
                let mut model = self.clone();
                for literal in piece {
                    model.restrict(literal.cell, literal.values());
                }
                let part = counter(&model, &limits);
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

/// Makes the store assume just `piece`, keeping the start that it shares with what is `assumed` already, and says
/// whether it holds. Each assumption is listed with the store's mark from before it.
fn assume_instead(store: &mut Store, assumed: &mut Vec<(Literal, usize)>, piece: &[Literal]) -> bool {
    let shared = assumed.iter().zip(piece).take_while(|((held, _), wanted)| held == *wanted).count();
    if let Some(&(_, mark)) = assumed.get(shared) {
        store.undo(mark);
    }
    assumed.truncate(shared);
    for &literal in &piece[shared..] {
        assumed.push((literal, store.mark()));
        if store.assume(literal).is_err() {
            return false;
        }
    }
    true
}

fn add(total: Tally, part: Tally, limits: &Limits) -> Result<Tally, Error> {
    let solutions = total.solutions.checked_add(part.solutions).ok_or_else(too_many)?;
    let guesses = total.guesses.saturating_add(part.guesses);
    Ok(match limits.solutions.map(u128::from) {
        Some(most) if solutions >= most => Tally { solutions: most, end: End::Limit, guesses },
        _ => Tally { solutions, end: part.end, guesses },
    })
}
