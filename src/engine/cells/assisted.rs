//! Plain search with a learner at its side, once it has run long.
//!
//! Neither method wins everywhere, so they take turns, and the first to prove that there is no further solution ends the
//! search. Turns are measured in work, never by the clock, so the solutions come in the same order on every machine.
//! Each solution is reported once: the learner is told of those that the tree finds, and the tree passes over those that
//! the learner found. Where solutions come easily the learner retires, since it would have to remember them all.

use std::collections::HashSet;

use super::learn::{Finding, Learner};
use super::propagator::Propagator;
use super::solutions::Run;
use super::walk::Walk;
use super::{Model, Solution};
use crate::engine::{End, Limits, Stats};

pub(super) struct Assisted<T: Walk> {
    tree: T,
    limits: Limits,
    /// `None` once the learner has retired.
    assistant: Option<Assistant>,
    /// The learner's solutions that the tree has yet to come to.
    ahead: HashSet<Solution>,
    reported: u64,
    end: Option<End>,
}

struct Assistant {
    model: Model,
    learner: Option<Box<Learner>>,
    /// The tree's solutions that the learner has not been told of.
    untold: Vec<Solution>,
    found_by_tree: usize,
    /// The tree's work before the learner is started.
    patience: u64,
    /// The tree's work that has been matched with an allowance for the learner.
    matched: u64,
    allowance: u64,
}

/// The tree's least turn, in guesses.
const SHORTEST_TURN: u64 = 64;
/// About a millisecond: a puzzle that takes less never pays for learning.
const LEAST_PATIENCE: u64 = 300_000;
/// Starting the learner costs about this much for each cell.
const PATIENCE_FOR_A_CELL: u64 = 400;
/// The learner's first turn on a model that suits it, in multiples of the patience.
const HEAD_START: u64 = 64;
/// The learner retires once the tree has found this many solutions, or its own hold this many values in all.
const MOST_FOUND_BY_TREE: usize = 64;
const MOST_VALUES_AHEAD: usize = 1 << 22;

impl<T: Walk> Assisted<T> {
    pub(super) fn new(tree: T, model: &Model, limits: &Limits) -> Self {
        let patience = LEAST_PATIENCE.max(PATIENCE_FOR_A_CELL * model.cells().len() as u64);
        let assistant = model.heuristic.is_none().then(|| Assistant {
            model: model.clone(),
            learner: None,
            untold: Vec::new(),
            found_by_tree: 0,
            patience,
            matched: 0,
            allowance: if suits_learning(model, limits) { patience * HEAD_START } else { 0 },
        });
        Self { tree, limits: limits.clone(), assistant, ahead: HashSet::new(), reported: 0, end: None }
    }

    #[cfg(test)]
    pub(super) fn with_head_start(mut self, allowance: u64) -> Self {
        self.assistant.iter_mut().for_each(|assistant| (assistant.patience, assistant.allowance) = (0, allowance));
        self
    }

    fn find(&mut self) -> Result<Solution, End> {
        loop {
            if let Some(assistant) = &mut self.assistant {
                match assistant.take_turn(&self.limits) {
                    Finding::NoMore => return Err(self.limits.interruption().unwrap_or(End::Exhausted)),
                    Finding::Solution(solution) => {
                        self.ahead.insert(solution.clone());
                        self.assistant.take_if(|_| self.ahead.len() * solution.values().len() > MOST_VALUES_AHEAD);
                        return Ok(solution);
                    }
                    Finding::Undecided => {}
                }
            }
            let turn = SHORTEST_TURN.max(self.tree.stats().guesses() / 16);
            match self.tree.next_within(turn) {
                Some(solution) if self.ahead.remove(&solution) => {}
                Some(solution) => {
                    self.assistant.take_if(|assistant| !assistant.note(&solution));
                    return Ok(solution);
                }
                None => self.tree.end().map_or(Ok(()), Err)?,
            }
            if let Some(assistant) = &mut self.assistant {
                assistant.match_work(self.tree.work(), || self.tree.progress());
            }
        }
    }

    fn room(&self) -> u64 {
        self.limits.solutions.unwrap_or(u64::MAX) - self.reported
    }
}

/// Whether the learner should go first: the model is mostly clauses, which it propagates faster than the tree does, and
/// only a solution or two is wanted.
fn suits_learning(model: &Model, limits: &Limits) -> bool {
    let clauses = || model.network().propagators.iter().filter(|rule| matches!(rule, Propagator::Clause(_))).count();
    let is_plain_solve = limits.solutions.is_some_and(|most| most <= 2) && limits.guesses.is_none();
    is_plain_solve && model.seed.is_none() && clauses() > 2 * model.cells().len()
}

impl Assistant {
    /// Allows the learner the more, the further the tree seems to be from its end.
    fn match_work(&mut self, work: u64, progress: impl FnOnce() -> f64) {
        const LEAST_SHARE: f64 = 1.0 / 32.0;
        const MOST_SHARE: f64 = 8.0;
        /// The two get equal turns when the tree is this far along.
        const EVEN_AT: f64 = 1.0 / 128.0;
        if work >= self.patience {
            let share = (EVEN_AT / progress()).clamp(LEAST_SHARE, MOST_SHARE);
            self.allowance += ((work - self.matched) as f64 * share) as u64;
            self.matched = work;
        }
    }

    fn take_turn(&mut self, limits: &Limits) -> Finding {
        if self.allowance < self.patience / 4 {
            return Finding::Undecided;
        }
        let learner = self.learner.get_or_insert_with(|| Box::new(Learner::new(&self.model, limits)));
        self.untold.drain(..).for_each(|solution| learner.rule_out(&solution));
        learner.search(self.allowance, limits)
    }

    /// Notes a solution that the tree found, and says whether the learner is still worth having.
    fn note(&mut self, solution: &Solution) -> bool {
        self.untold.push(solution.clone());
        self.found_by_tree += 1;
        self.found_by_tree < MOST_FOUND_BY_TREE
    }
}

impl<T: Walk> Run for Assisted<T> {
    fn next(&mut self) -> Option<Solution> {
        let found =
            if self.end.is_none() && self.room() > 0 { self.find() } else { Err(self.end.unwrap_or(End::Limit)) };
        self.reported += u64::from(found.is_ok());
        self.end = found.as_ref().err().copied().or((self.room() == 0).then_some(End::Limit));
        found.ok()
    }

    fn tally(&mut self) -> u128 {
        let before = self.reported;
        while self.assistant.is_some() && self.next().is_some() {}
        let listed = u128::from(self.reported - before);
        if self.end.is_some() {
            return listed;
        }
        // The tree will count again the solutions that the learner has already reported.
        let repeats = self.ahead.len() as u128;
        let wanted = self.limits.solutions.map_or(u128::MAX, |_| u128::from(self.room()) + repeats);
        let counted = self.tree.count_up_to(wanted);
        self.end = if counted == wanted { Some(End::Limit) } else { self.tree.end() };
        if counted == u128::MAX { counted } else { counted.saturating_sub(repeats).saturating_add(listed) }
    }

    fn end(&self) -> Option<End> {
        self.end
    }

    fn stats(&self) -> Stats {
        Stats { solutions: self.reported, ..self.tree.stats() }
    }
}
