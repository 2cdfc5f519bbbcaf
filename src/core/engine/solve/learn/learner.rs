//! The learner's state: the literals that are true, in the order in which they became so, and why.

use std::sync::Arc;

use super::beliefs::Beliefs;
use super::clauses::{ClauseId, Clauses};
use super::encoding::Encoding;
use super::literal::Lit;
use super::nearby::Nearby;
use super::order::Order;
use super::probing::Probing;
use super::restarts::Restarts;
use super::short::{Rest, ShortClauses};
use super::turns::Turn;
use crate::engine::cells::{Candidates, Literal, Values};
use crate::engine::limits::{Limits, Stats};
use crate::engine::model::{Model, Projection};
use crate::engine::propagate::{Network, Store};
use crate::engine::solve::StatedReason;

/// How many clauses a new learner takes in between looks at the clock.
const CLAUSES_BETWEEN_LOOKS: usize = 1 << 14;

/// Why a variable has its value.
#[derive(Clone, Copy)]
pub(super) enum Antecedent {
    /// It was decided or assumed, or holds whatever is.
    Decision,
    /// This true literal implies it, by a binary clause or a group.
    Literal(Lit),
    /// These two false literals are the rest of a short clause.
    Short(Rest),
    Clause(ClauseId),
    Run(Run),
}

/// One run of a propagator.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(super) propagator: u32,
    /// The store's mark when it started.
    pub(super) mark: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub(super) level: u32,
    /// Its place on the trail.
    pub(super) time: u32,
    pub(super) antecedent: Antecedent,
}

/// How things stood before a decision.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub(super) time: usize,
    mark: usize,
    preferred: usize,
}

/// What the analysis of a conflict knows of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VariableMark {
    Unseen,
    /// In the clause being learned, or implied by what is.
    Seen,
    /// Known not to be implied by the clause.
    Needed,
}

pub(crate) struct Learner {
    /// The trail as candidates, for propagators to run on.
    pub(super) store: Store,
    /// The candidates before any decision.
    pub(super) root: Candidates,
    pub(super) projection: Option<Projection>,
    pub(super) encoding: Encoding,
    pub(super) short: ShortClauses,
    /// The other clauses, and those that are learned.
    pub(super) clauses: Clauses,
    pub(super) order: Order,
    /// The literals that are decided before any other, for as long as they are open.
    pub(super) preferred: Vec<Lit>,
    /// So many of the first of those have values.
    pub(super) preferred_done: usize,
    /// For each variable, its literal in the latest solution that was ruled out. It is empty until there is one.
    pub(super) avoided: Vec<Lit>,
    /// For each variable, whether a propagator needs to see it in the store.
    pub(super) is_watched: Vec<bool>,
    /// For each cell, the level at which the store last narrowed it.
    pub(super) depths: Vec<u32>,
    pub(super) restarts: Restarts,
    pub(super) probing: Probing,
    pub(super) nearby: Nearby,
    pub(super) beliefs: Beliefs,
    pub(super) turn: Turn,
    /// For each literal: 1 if true, -1 if false, 0 if open.
    pub(super) truth: Vec<i8>,
    pub(super) assignments: Vec<Assignment>,
    pub(super) trail: Vec<Lit>,
    pub(super) levels: Vec<Level>,
    /// The literals before this place on the trail have been through the short clauses and the groups.
    pub(super) implied: usize,
    /// Those before this one have been through the other clauses.
    pub(super) propagated: usize,
    /// Those before this one have been written into the store.
    pub(super) mirrored: usize,
    /// The statements that the search is under. They are all made at the first level.
    pub(super) assumptions: Vec<Literal>,
    /// Whether there is no solution left at all.
    pub(super) is_exhausted: bool,
    /// Whether there is none under the assumptions.
    pub(super) is_refuted: bool,
    /// Literals that are all false, and of which one must be true.
    pub(super) conflict: Vec<Lit>,
    /// The latest clause that was learned. It is kept for its allocation.
    pub(super) learned: Vec<Lit>,
    /// A bit for each level in the clause that is being learned, modulo 64.
    pub(super) clause_levels: u64,
    pub(super) marks: Vec<VariableMark>,
    pub(super) marked: Vec<usize>,
    /// For tests: the reasons that propagators have stated, if they are to be kept.
    pub(crate) stated: Option<Vec<StatedReason>>,
    pub(crate) stats: Stats,
}

impl Learner {
    /// `None` if it would be too large, or is interrupted.
    pub(crate) fn new(model: &Model, network: &Arc<Network>, start: Vec<Values>, limits: &Limits) -> Option<Self> {
        let mut store = Store::new(network, start, limits);
        // With clauses missing, the propagators would do much that the clauses do more cheaply.
        let is_lean = network.clauses.len() > 0;
        let is_exhausted = if is_lean { store.start_structure() } else { store.start() }.is_err();
        let domains = &store.candidates.domains;
        if limits.interruption().is_some() || !Encoding::fits(network, domains) {
            return None;
        }
        let (encoding, required) = Encoding::new(network, domains);
        limits.checkpoint().ok()?;
        let variables = encoding.variables();
        store.meter.work += 64 * variables as u64 + 16 * required.len() as u64;
        store.wakes_structure = false;
        let is_watched = |variable| encoding.mirror_of(variable).is_some_and(|cell| !is_lean || store.is_watched(cell));
        // One more variable is false from the start.
        let never = Lit::new(variables, true);
        let mut truth = vec![0; variables * 2];
        truth.extend([-1, 1]);
        let others: Vec<&[Lit]> = required.iter().filter(|clause| !ShortClauses::takes(clause)).collect();
        let mut learner = Self {
            short: ShortClauses::new(variables, &required, never),
            is_watched: (0..variables).map(is_watched).collect(),
            order: Order::new((0..variables).map(|variable| encoding.first_phase(variable)).collect(), model.seed),
            preferred: model.preferred.iter().flat_map(|&literal| encoding.encode(literal)).collect(),
            preferred_done: 0,
            avoided: Vec::new(),
            clauses: Clauses::new(variables, &others),
            root: Candidates::new(store.candidates.domains.clone()),
            probing: Probing::new(variables),
            nearby: Nearby::new(model.visible_cells()),
            beliefs: Beliefs::new(network, store.meter.work),
            turn: Turn::first(variables, store.meter.work),
            store,
            projection: model.projection.clone(),
            encoding,
            depths: vec![0; network.domains.len()],
            restarts: Restarts::new(),
            truth,
            assignments: vec![Assignment { level: 0, time: 0, antecedent: Antecedent::Decision }; variables + 1],
            trail: Vec::with_capacity(variables),
            levels: Vec::new(),
            implied: 0,
            propagated: 0,
            mirrored: 0,
            assumptions: Vec::new(),
            is_exhausted,
            is_refuted: false,
            conflict: Vec::new(),
            learned: Vec::new(),
            clause_levels: 0,
            marks: vec![VariableMark::Unseen; variables + 1],
            marked: Vec::new(),
            stated: None,
            stats: Stats::default(),
        };
        for literal in model.near.iter().flat_map(|near| learner.encoding.literals_of(near)) {
            learner.order.release(literal);
        }
        let mut clause = Vec::new();
        for (index, literals) in others.into_iter().enumerate() {
            if index % CLAUSES_BETWEEN_LOOKS == 0 {
                limits.checkpoint().ok()?;
            }
            literals.clone_into(&mut clause);
            learner.require(&mut clause);
        }
        Some(learner)
    }

    pub(crate) fn work(&self) -> u64 {
        self.store.meter.work
    }

    /// Takes back every decision, and adds a clause for good.
    pub(super) fn require(&mut self, clause: &mut Vec<Lit>) {
        self.backtrack(0);
        if clause.iter().any(|&literal| self.is_true(literal)) {
            return;
        }
        clause.retain(|&literal| !self.is_true(!literal));
        if clause.len() > 8 || (1..clause.len()).any(|index| clause[..index].contains(&clause[index])) {
            clause.sort_unstable();
            clause.dedup();
        }
        match clause[..] {
            [] => self.is_exhausted = true,
            [only] => self.assign(only, Antecedent::Decision),
            _ => _ = self.clauses.add(clause, 0),
        }
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.truth[literal.index()] > 0
    }

    #[inline]
    pub(super) fn level(&self, literal: Lit) -> u32 {
        self.assignments[literal.variable()].level
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Lit, antecedent: Antecedent) {
        self.truth[literal.index()] = 1;
        self.truth[(!literal).index()] = -1;
        let level = self.levels.len() as u32;
        let time = self.trail.len() as u32;
        self.assignments[literal.variable()] = Assignment { level, time, antecedent };
        self.trail.push(literal);
    }

    /// Starts a level. Propagation must be at a fixed point.
    pub(super) fn open_level(&mut self) {
        if self.levels.is_empty() {
            let Candidates { domains, trail } = &self.store.candidates;
            for change in trail {
                self.root[change.cell] = domains[change.cell.index()];
            }
            self.store.commit();
        }
        self.levels.push(Level { time: self.trail.len(), mark: self.store.mark(), preferred: self.preferred_done });
    }

    /// Takes back every level after the first `level`.
    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&Level { time, mark, preferred }) = self.levels.get(level) else { return };
        self.store.undo(mark);
        self.store.meter.work += 4 * (self.trail.len() - time) as u64;
        // A trial says nothing of the values that the search should go back to.
        let is_trial = self.turn.is_probing && level >= self.assumed_levels();
        for literal in self.trail.drain(time..) {
            self.truth[literal.index()] = 0;
            self.truth[(!literal).index()] = 0;
            if !is_trial {
                self.order.release(literal);
            }
        }
        self.levels.truncate(level);
        self.implied = time;
        self.propagated = time;
        self.mirrored = time;
        self.preferred_done = preferred;
    }

    /// The opposites of the decisions and assumptions on the trail before `time`. Those force all the rest.
    pub(super) fn against_decisions(&self, time: usize) -> impl Iterator<Item = Lit> {
        let first = self.levels.first().map_or(time, |level| level.time.min(time));
        let is_decided =
            |literal: &&Lit| matches!(self.assignments[literal.variable()].antecedent, Antecedent::Decision);
        self.trail[first..time].iter().filter(is_decided).map(|&literal| !literal)
    }
}
