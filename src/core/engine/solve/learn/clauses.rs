//! The clause store: one arena, two watched literals a clause, and the forgetting of poor clauses.
//!
//! A clause is judged by its LBD (literal block distance): the number of decision levels that it spans.

use std::ops::Range;

use super::literal::Lit;

/// Where a clause's literals start in the arena.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClauseId(u32);

impl ClauseId {
    /// A clause of two literals is not in the arena. Each of its watches holds the other literal.
    pub(super) const BINARY: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    /// Another literal of the clause. While that is true the clause need not be visited.
    pub(super) blocker: Lit,
}

/// For each literal, the clauses to visit when it becomes false. The lists share one allocation, and one that is full
/// moves to its end.
pub(super) struct Watches {
    pub(super) pool: Vec<Watch>,
    lists: Vec<WatchList>,
}

/// Where one literal's watches lie in the pool.
#[derive(Clone, Copy)]
struct WatchList {
    start: u32,
    end: u32,
    /// It can grow up to here without moving.
    limit: u32,
}

impl Watches {
    const UNUSED: Watch = Watch { clause: ClauseId::BINARY, blocker: Lit(0) };

    /// Empty lists, each with room for every clause that its literal is in, or nearly.
    fn new<'a>(variables: usize, literals: impl Iterator<Item = &'a Lit>) -> Self {
        let mut lists = vec![WatchList { start: 0, end: 0, limit: 1 }; variables * 2];
        // Each limit is first counted from its own list's start.
        for literal in literals {
            lists[literal.index()].limit += 1;
        }
        let mut end = 0;
        for list in &mut lists {
            *list = WatchList { start: end, end, limit: end + list.limit };
            end = list.limit;
        }
        Self { pool: vec![Self::UNUSED; end as usize], lists }
    }

    #[inline]
    pub(super) fn span(&self, literal: Lit) -> Range<usize> {
        let WatchList { start, end, .. } = self.lists[literal.index()];
        start as usize..end as usize
    }

    #[inline]
    pub(super) fn end_at(&mut self, literal: Lit, end: usize) {
        self.lists[literal.index()].end = end as u32;
    }

    #[inline]
    pub(super) fn push(&mut self, literal: Lit, watch: Watch) {
        if self.lists[literal.index()].end == self.lists[literal.index()].limit {
            self.make_room(literal);
        }
        let end = &mut self.lists[literal.index()].end;
        self.pool[*end as usize] = watch;
        *end += 1;
    }

    #[cold]
    fn make_room(&mut self, literal: Lit) {
        let span = self.span(literal);
        let start = self.pool.len();
        self.pool.extend_from_within(span.clone());
        self.pool.resize(start + 2 * span.len() + 4, Self::UNUSED);
        self.lists[literal.index()] =
            WatchList { start: start as u32, end: (start + span.len()) as u32, limit: self.pool.len() as u32 };
    }

    /// Drops the watches of every clause in the arena.
    fn keep_binary(&mut self) {
        for WatchList { start, end, .. } in &mut self.lists {
            for place in *start..std::mem::replace(end, *start) {
                let watch = self.pool[place as usize];
                self.pool[*end as usize] = watch;
                *end += u32::from(watch.clause == ClauseId::BINARY);
            }
        }
    }
}

/// In the arena a clause is its length, its LBD, when it was last used, and then its literals, the watched two first.
pub(super) struct Clauses {
    arena: Vec<Lit>,
    pub(super) watches: Watches,
    reductions: u32,
    next_reduction: u64,
}

impl Clauses {
    const HEADER: usize = 3;
    /// A clause with no greater LBD than this is kept for good.
    pub(super) const PERMANENT_LBD: u32 = 2;
    const FIRST_REDUCTION: u64 = 2000;
    const REDUCTION_GROWTH: u64 = 100;

    /// An empty store, with room for the clauses that are `expected`.
    pub(super) fn new(variables: usize, expected: &[&[Lit]]) -> Self {
        let arena = Vec::with_capacity(expected.iter().map(|clause| Self::HEADER + clause.len()).sum());
        Self {
            arena,
            watches: Watches::new(variables, expected.iter().copied().flatten()),
            reductions: 0,
            next_reduction: Self::FIRST_REDUCTION,
        }
    }

    /// Adds a clause of two literals or more. One that is part of the problem has an LBD of 0.
    pub(super) fn add(&mut self, literals: &[Lit], lbd: u32) -> ClauseId {
        let mut clause = ClauseId::BINARY;
        if literals.len() > 2 {
            self.arena.extend([Lit(literals.len() as u32), Lit(lbd), Lit(self.reductions)]);
            clause = ClauseId(self.arena.len() as u32);
            self.arena.extend_from_slice(literals);
        }
        self.watches.push(literals[0], Watch { clause, blocker: literals[1] });
        self.watches.push(literals[1], Watch { clause, blocker: literals[0] });
        clause
    }

    #[inline]
    pub(super) fn literals(&self, ClauseId(start): ClauseId) -> &[Lit] {
        let start = start as usize;
        &self.arena[start..start + self.arena[start - Self::HEADER].index()]
    }

    #[inline]
    pub(super) fn literals_mut(&mut self, ClauseId(start): ClauseId) -> &mut [Lit] {
        let start = start as usize;
        let length = self.arena[start - Self::HEADER].index();
        &mut self.arena[start..start + length]
    }

    pub(super) fn lbd(&self, ClauseId(start): ClauseId) -> u32 {
        self.arena[start as usize - 2].0
    }

    /// Notes that a clause took part in a conflict, in which it had this LBD.
    pub(super) fn note_use(&mut self, clause: ClauseId, lbd: u32) {
        self.arena[clause.0 as usize - 2] = Lit(lbd.min(self.lbd(clause)));
        self.arena[clause.0 as usize - 1] = Lit(self.reductions);
    }

    pub(super) fn is_reduction_due(&self, conflicts: u64) -> bool {
        conflicts >= self.next_reduction
    }

    /// Forgets the clauses that are true for good, and the worse half of the learned ones: those long unused, and then
    /// those of the greatest LBD. No decision may be in force, since every [`ClauseId`] is void afterwards.
    pub(super) fn reduce(&mut self, conflicts: u64, truth: &[i8]) {
        let old = std::mem::take(&mut self.arena);
        let mut rest = &old[..];
        let mut learned = Vec::new();
        self.watches.keep_binary();
        while let [length, Lit(lbd), Lit(used), tail @ ..] = rest {
            let literals;
            (literals, rest) = tail.split_at(length.index());
            if literals.iter().any(|literal| truth[literal.index()] > 0) {
                continue;
            }
            if *lbd <= Self::PERMANENT_LBD {
                self.add(literals, *lbd);
            } else {
                learned.push((*used < self.reductions, *lbd, literals));
            }
        }
        learned.sort_by_key(|&(is_stale, lbd, _)| (is_stale, lbd));
        for &(_, lbd, literals) in &learned[..learned.len() / 2] {
            self.add(literals, lbd);
        }
        self.reductions += 1;
        self.next_reduction = conflicts + Self::FIRST_REDUCTION + Self::REDUCTION_GROWTH * u64::from(self.reductions);
    }
}
