//! Clause learning with restarts, for models on which plain search runs long.
//!
//! Each candidate becomes a yes-or-no variable. Declared structure becomes clauses and exclusive groups. Any other
//! constraint is narrowed as usual, and asked for its reasons only when a conflict needs them: see [`explain`].

mod analyse;
mod clauses;
mod encoding;
mod explain;
mod order;
mod propagate;

use std::sync::Arc;

use analyse::Analysis;
use clauses::{ClauseId, Clauses};
use encoding::{Encoding, Lit};
use order::Order;

use super::network::Network;
use super::store::{Agenda, Store};
use super::view::Change;
use super::{Model, Solution, Values};
use crate::engine::Limits;

/// What a spell of learning came to.
pub(super) enum Finding {
    Solution(Solution),
    /// There is no solution but those that were ruled out.
    NoMore,
    Undecided,
}

/// Why a variable has its value.
#[derive(Clone, Copy)]
enum Reason {
    Decision,
    /// This true literal shares an exclusive group with it.
    Rival(Lit),
    Clause(ClauseId),
    /// A constraint narrowed it when the trail had this length.
    Narrowed {
        propagator: u32,
        time: u32,
    },
    /// The same, once the explanation has been worked out and filed at this index.
    Explained(u32),
}

#[derive(Clone, Copy)]
struct Assignment {
    level: u32,
    /// Its place on the trail.
    time: u32,
    reason: Reason,
}

pub(super) struct Learner {
    network: Arc<Network>,
    encoding: Encoding,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
    /// For each literal: 1 if true, -1 if false, 0 if open.
    truth: Vec<i8>,
    assignments: Vec<Assignment>,
    trail: Vec<Lit>,
    /// Where each decision is on the trail.
    decisions: Vec<usize>,
    /// The literals before this one on the trail have been propagated.
    propagated: usize,
    /// For each variable with an [`Reason::Explained`], the false literals that force it.
    explanations: Vec<Vec<Lit>>,
    /// The trail as candidates, for constraints to read.
    domains: Vec<Values>,
    /// The same for the part of the trail before any decision.
    root_domains: Vec<Values>,
    changes: Vec<Change>,
    agenda: Agenda,
    exhausted: bool,
    conflicts: u64,
    restarts: Restarts,
    /// Effort, in the units of [`Store::work`].
    pub(super) work: u64,
}

impl Learner {
    pub(super) fn new(model: &Model, limits: &Limits) -> Self {
        let network = Arc::clone(model.network());
        let settled = model.start().ok().and_then(|start| {
            let mut store = Store::new(&network, start, limits);
            store.propagate_all().ok().map(|()| store.domains)
        });
        let exhausted = settled.is_none();
        let domains =
            settled.unwrap_or_else(|| model.rules.domains.iter().map(|all| all.iter().take(1).collect()).collect());
        let (encoding, required) = Encoding::new(&network, &domains);
        let variables = encoding.variables();
        let mut learner = Self {
            agenda: Agenda::new(&network.propagators),
            network,
            clauses: Clauses::new(variables),
            order: Order::new(variables, model.seed),
            analysis: Analysis::new(variables),
            encoding,
            truth: vec![0; variables * 2],
            assignments: vec![Assignment { level: 0, time: 0, reason: Reason::Decision }; variables],
            trail: Vec::new(),
            decisions: Vec::new(),
            propagated: 0,
            explanations: Vec::new(),
            root_domains: domains.clone(),
            domains,
            changes: Vec::new(),
            exhausted,
            conflicts: 0,
            restarts: Restarts::new(),
            work: variables as u64 * 64,
        };
        (0..required.len()).for_each(|clause| learner.require(required[clause].to_vec()));
        learner
    }

    /// Rules out a solution that has been reported.
    pub(super) fn rule_out(&mut self, solution: &Solution) {
        self.backtrack(0);
        self.require(self.encoding.literals_of(solution).map(|literal| !literal).collect());
    }

    /// Searches until its work reaches `until`, or the limits interrupt it. A solution that it returns is ruled out.
    pub(super) fn search(&mut self, until: u64, limits: &Limits) -> Finding {
        let mut next_clock_look = self.work;
        while !self.exhausted {
            if self.work >= next_clock_look {
                if self.work >= until || limits.interruption().is_some() {
                    return Finding::Undecided;
                }
                next_clock_look = until.min(self.work + Store::WORK_BETWEEN_CLOCK_LOOKS);
            }
            if let Err(conflict) = self.propagate() {
                self.conflicts += 1;
                self.learn_from(conflict);
            } else if self.restarts.is_due(self.conflicts) {
                self.backtrack(0);
                self.forget_clauses();
            } else if let Some(literal) = self.order.choose(&self.truth) {
                self.decisions.push(self.trail.len());
                self.assign(literal, Reason::Decision);
            } else {
                return Finding::Solution(self.take_solution());
            }
        }
        Finding::NoMore
    }

    /// The decisions force the rest of the solution, so it is enough to forbid them.
    fn take_solution(&mut self) -> Solution {
        let solution = Solution::from_domains(&self.domains);
        let nogood = self.decisions.iter().map(|&time| !self.trail[time]).collect();
        self.backtrack(0);
        self.require(nogood);
        solution
    }

    /// Adds a clause for good. No decision may be in force.
    fn require(&mut self, mut clause: Vec<Lit>) {
        if clause.iter().any(|&literal| self.is_true(literal)) {
            return;
        }
        clause.retain(|&literal| !self.is_true(!literal));
        clause.sort_unstable();
        clause.dedup();
        match clause[..] {
            [] => self.exhausted = true,
            [only] => self.assign(only, Reason::Decision),
            _ => _ = self.clauses.add(&clause, None),
        }
    }

    #[inline]
    fn is_true(&self, literal: Lit) -> bool {
        self.truth[literal.index()] > 0
    }

    #[inline]
    fn assign(&mut self, literal: Lit, reason: Reason) {
        (self.truth[literal.index()], self.truth[(!literal).index()]) = (1, -1);
        let (level, time) = (self.decisions.len() as u32, self.trail.len() as u32);
        self.assignments[literal.variable()] = Assignment { level, time, reason };
        self.trail.push(literal);
    }

    /// Takes back every decision after the first `level`.
    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.decisions.get(level) else { return };
        for &literal in &self.trail[start..self.propagated.max(start)] {
            if let Some((cell, value)) = self.encoding.removal(literal) {
                self.domains[cell.index()] |= value;
            }
        }
        self.work += 4 * (self.trail.len() - start) as u64;
        for literal in self.trail.drain(start..) {
            (self.truth[literal.index()], self.truth[(!literal).index()]) = (0, 0);
            self.order.release(literal);
        }
        self.decisions.truncate(level);
        self.propagated = start;
        self.agenda.clear();
    }

    /// No decision may be in force, so that no clause is a reason that will be asked for.
    fn forget_clauses(&mut self) {
        self.explanations.clear();
        self.clauses.reduce_if_due(self.conflicts);
    }
}

/// Restarts after numbers of conflicts that follow Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ...
struct Restarts {
    run: u64,
    length: u64,
    due: u64,
}

impl Restarts {
    const UNIT: u64 = 32;

    fn new() -> Self {
        Self { run: 1, length: 1, due: Self::UNIT }
    }

    fn is_due(&mut self, conflicts: u64) -> bool {
        let due = conflicts >= self.due;
        if due {
            let peaked = self.length == 1 << self.run.trailing_zeros();
            (self.run, self.length) = if peaked { (self.run + 1, 1) } else { (self.run, self.length * 2) };
            self.due = conflicts + self.length * Self::UNIT;
        }
        due
    }
}
