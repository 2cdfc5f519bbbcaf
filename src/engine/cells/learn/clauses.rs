//! The clause store: one arena, two watched literals a clause, and the forgetting of poor clauses.

use super::encoding::Lit;

/// Where a clause's literals start in the arena.
#[derive(Clone, Copy)]
pub(super) struct ClauseId(u32);

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    /// Another literal of the clause. While that is true the clause need not be visited.
    pub(super) blocker: Lit,
}

/// In the arena a clause is its length, its glue, when it was last used, and then its literals, the watched two first.
pub(super) struct Clauses {
    arena: Vec<Lit>,
    /// For each literal, the clauses to visit when it becomes false.
    pub(super) watches: Vec<Vec<Watch>>,
    reductions: u32,
    next_reduction: u64,
}

impl Clauses {
    const HEADER: usize = 3;
    /// A clause that spans no more decision levels than this is kept for good.
    const PERMANENT_GLUE: u32 = 2;
    const FIRST_REDUCTION: u64 = 2000;
    const REDUCTION_GROWTH: u64 = 100;

    pub(super) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); variables * 2];
        Self { arena: Vec::new(), watches, reductions: 0, next_reduction: Self::FIRST_REDUCTION }
    }

    /// Adds a clause of two literals or more. One with no glue is part of the problem, and is never forgotten.
    pub(super) fn add(&mut self, literals: &[Lit], glue: Option<u32>) -> ClauseId {
        self.arena.extend([Lit(literals.len() as u32), Lit(glue.unwrap_or(0)), Lit(self.reductions)]);
        let clause = ClauseId(self.arena.len() as u32);
        self.arena.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    #[inline]
    pub(super) fn literals(&self, ClauseId(start): ClauseId) -> &[Lit] {
        let start = start as usize;
        &self.arena[start..start + self.arena[start - Self::HEADER].index()]
    }

    #[inline]
    pub(super) fn literals_mut(&mut self, ClauseId(start): ClauseId) -> &mut [Lit] {
        let (start, length) = (start as usize, self.arena[start as usize - Self::HEADER].index());
        &mut self.arena[start..start + length]
    }

    pub(super) fn note_use(&mut self, ClauseId(start): ClauseId) {
        self.arena[start as usize - 1] = Lit(self.reductions);
    }

    /// Now and then forgets the worse half of the learned clauses: those long unused, and then those of most glue.
    /// Every [`ClauseId`] is void afterwards.
    pub(super) fn reduce_if_due(&mut self, conflicts: u64) {
        if conflicts < self.next_reduction {
            return;
        }
        let old = std::mem::take(&mut self.arena);
        let mut rest = &old[..];
        let mut clauses = Vec::new();
        while let [length, glue, used, tail @ ..] = rest {
            let literals;
            (literals, rest) = tail.split_at(length.index());
            clauses.push((glue.0, used.0, literals));
        }
        let permanent = clauses.iter().filter(|&&(glue, ..)| glue <= Self::PERMANENT_GLUE).count();
        clauses.sort_by_key(|&(glue, used, _)| (glue > Self::PERMANENT_GLUE, used < self.reductions, glue));
        clauses.truncate(permanent + (clauses.len() - permanent) / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        for (glue, _, literals) in clauses {
            self.add(literals, Some(glue));
        }
        self.reductions += 1;
        self.next_reduction = conflicts + Self::FIRST_REDUCTION + Self::REDUCTION_GROWTH * u64::from(self.reductions);
    }
}
