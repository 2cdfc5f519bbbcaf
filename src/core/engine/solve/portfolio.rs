//! A portfolio of two searches: a tree, plain or accelerated, and a learner at its side.
//!
//! Neither wins everywhere, so they take turns, and the first to prove that there is no further solution ends the
//! search. Turns are measured in work, never by the clock, so the solutions come in the same order on every machine.
//! Each solution is reported once: the learner rules out all that are found, and the tree passes over those that the
//! learner found. Where solutions come easily the learner retires, since it would have to remember them all.
//!
//! A model with dominance rules is searched under those first. That finds a solution if there is one, and proves it the
//! only one if it stands for no other. Otherwise the search starts again without them.

use std::collections::HashSet;
use std::sync::Arc;

use super::learn::Finding;
use super::learning::Learning;
use super::tree::Tree;
use crate::engine::accelerate::{self, Accelerator};
use crate::engine::cells::Literal;
use crate::engine::driver::Driver;
use crate::engine::limits::{End, Limits, Stats};
use crate::engine::model::{Model, Projection, Solution};
use crate::engine::walk::Walk;
use crate::{Error, ErrorKind};

/// The tree's least turn, in guesses.
const SHORTEST_TURN: u64 = 64;
/// The learner retires once the tree has found this many solutions with less than this much work for each.
const EASY_SOLUTIONS: u64 = 64;
const EASY_WORK: u64 = 1 << 20;
/// It also retires once the solutions hold this many values in all.
const MOST_VALUES: u64 = 1 << 22;
/// A count that takes fewer guesses than this is not worth splitting among threads.
const SMALL_COUNT: u64 = 4096;

/// The accelerator that was chosen for a model's rules.
struct ChosenAccelerator(Option<Arc<dyn Accelerator>>);

/// What is needed to go on from a search under dominance rules.
struct Undominated {
    model: Model,
    is_alone: Literal,
    found: Vec<Solution>,
}

impl Undominated {
    /// Whether the rules may hide the next solution. After two, they have done what they are for.
    fn is_due(&self) -> bool {
        let stands_for_others = |solution: &Solution| !self.is_alone.values().contains(solution[self.is_alone.cell]);
        self.found.len() > 1 || self.found.iter().any(stands_for_others)
    }
}

pub(super) struct Portfolio {
    /// While dominance rules are in force.
    undominated: Option<Box<Undominated>>,
    /// `None` until its first turn, or if the search ended before it began.
    tree: Option<Box<dyn Walk>>,
    /// The model, until the tree is made. A learner that leads often finishes alone.
    deferred: Option<Model>,
    accelerator: Option<Arc<dyn Accelerator>>,
    /// `None` once the learner has retired.
    pub(super) learning: Option<Learning>,
    /// What the searches that have retired cost.
    retired: Stats,
    retired_work: u64,
    limits: Limits,
    projection: Option<Projection>,
    cells: usize,
    /// The solutions that the tree must pass over when it comes to them, as projected.
    ahead: HashSet<Solution>,
    /// The last solution. It is ruled out only when another is asked for.
    last: Option<Solution>,
    reported: u64,
    found_by_tree: u64,
    end: Option<End>,
}

impl Portfolio {
    /// The limits' clock must be running.
    pub(super) fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        let Some((dominant, is_alone)) = model.dominant() else {
            return Self::with(model, Learning::for_model(model), limits);
        };
        let undominated = Some(Box::new(Undominated { model: model.clone(), is_alone, found: Vec::new() }));
        Ok(Self { undominated, ..Self::with(&dominant, Learning::for_model(&dominant), limits)? })
    }

    /// Starts again without the dominance rules, and passes over the solutions so far.
    fn drop_dominance(&mut self, Undominated { model, found, .. }: Undominated) {
        *self = Self {
            retired: self.stats(),
            retired_work: self.work(),
            reported: self.reported,
            ..Self::unbegun(&model, Learning::for_model(&model), &self.limits)
        };
        // The model has been compiled with more rules, so only an interruption can stop this. There is then no tree.
        _ = self.begin(&model);
        for solution in found {
            self.pass_over(&solution);
            if let Some(learning) = &mut self.learning {
                learning.rule_out(solution);
            }
        }
    }

    /// With a learner whose solutions, under its assumptions, start with those of `model`.
    pub(super) fn with(model: &Model, learning: Option<Learning>, limits: &Limits) -> Result<Self, Error> {
        let mut portfolio = Self::unbegun(model, learning, limits);
        match portfolio.begin(model) {
            Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
            _ => Ok(portfolio),
        }
    }

    fn unbegun(model: &Model, learning: Option<Learning>, limits: &Limits) -> Self {
        Self {
            undominated: None,
            tree: None,
            deferred: None,
            accelerator: None,
            learning,
            retired: Stats::default(),
            retired_work: 0,
            limits: limits.clone(),
            projection: model.projection.clone(),
            cells: model.cells().len(),
            ahead: HashSet::new(),
            last: None,
            reported: 0,
            found_by_tree: 0,
            end: None,
        }
    }

    fn begin(&mut self, model: &Model) -> Result<(), Error> {
        model.require_cells()?;
        let lean = model.lean_network(&self.limits)?;
        let is_plain = model.heuristic.is_none() && model.projection.is_none();
        if is_plain && accelerate::may_suit(&lean, model.seed.is_some()) {
            let network = model.network(&self.limits)?;
            self.accelerator = model.rules.prepared(|| Ok(ChosenAccelerator(accelerate::choose(&network))))?.0.clone();
        }
        if self.accelerator.as_ref().is_some_and(|accelerator| !accelerator.wants_a_learner()) {
            self.learning = None;
        }
        if let Some(learning) = &mut self.learning {
            learning.begin(&lean, self.accelerator.is_some());
        }
        match &self.learning {
            Some(learning) if learning.leads() && model.start().is_ok() => self.deferred = Some(model.clone()),
            _ => self.build_tree(model)?,
        }
        Ok(())
    }

    fn build_tree(&mut self, model: &Model) -> Result<(), Error> {
        let network = model.network(&self.limits)?;
        let clock = &Limits { solutions: None, guesses: None, ..self.limits.clone() };
        self.tree = model.start().ok().map(|start| match self.accelerator.clone() {
            Some(accelerator) => accelerator.walk(start, model.seed, clock),
            None => Box::new(Driver::within(Tree::new(model, &network, start, clock), clock)),
        });
        Ok(())
    }

    /// Makes the tree if that has been put off. Only an interruption can stop it, and there is then no tree.
    fn build_deferred_tree(&mut self) {
        if let Some(model) = self.deferred.take() {
            _ = self.build_tree(&model);
        }
    }

    /// Has the tree pass over a solution that the learner rules out.
    pub(super) fn pass_over(&mut self, solution: &Solution) {
        self.ahead.insert(self.projected(solution));
    }

    pub(super) fn next(&mut self) -> Option<Solution> {
        while self.end.is_none() {
            if let Some(solution) = self.take_turns() {
                return Some(solution);
            }
        }
        None
    }

    /// Counts the solutions. The greatest value stands for any that is too large.
    ///
    /// If it `may_split`, it gives up with `None` once the count looks like one that is better shared among threads.
    /// One that needs the learner is not, since each piece would have to learn everything again.
    pub(super) fn count(&mut self, may_split: bool) -> Option<u128> {
        while self.learning.is_some() && self.end.is_none() {
            self.take_turns();
            let tree_leads = self.learning.as_ref().is_none_or(|learning| !learning.leads());
            let is_steady = self.found_by_tree > 1 || !self.weighs_conflicts();
            if may_split && self.end.is_none() && tree_leads && is_steady && self.stats().guesses > SMALL_COUNT {
                return None;
            }
        }
        if self.end.is_none() {
            self.build_deferred_tree();
        }
        // The tree will count again the solutions that the learner has already reported.
        let repeats = self.ahead.len() as u128;
        let guesses = self.guesses_left();
        let wanted = self.limits.solutions.map_or(u128::MAX, |_| u128::from(self.solutions_left()) + repeats);
        let tree = match &mut self.tree {
            Some(tree) if self.end.is_none() && wanted > 0 => tree,
            _ => {
                self.take_turns();
                return Some(self.reported.into());
            }
        };
        let counted = tree.count_within(if may_split { guesses.min(SMALL_COUNT) } else { guesses }, wanted);
        self.end = Some(match tree.report().end {
            _ if counted == wanted => End::Limit,
            Some(end) => end,
            None if may_split => return None,
            None => End::Limit,
        });
        if counted == u128::MAX {
            return Some(counted);
        }
        Some(counted.saturating_sub(repeats).saturating_add(self.reported.into()))
    }

    pub(super) fn end(&self) -> Option<End> {
        self.end
    }

    pub(super) fn stats(&self) -> Stats {
        let mut stats = self.retired;
        stats += self.learning.as_ref().map(Learning::stats).unwrap_or_default();
        stats += self.tree.as_ref().map(|tree| tree.report().stats).unwrap_or_default();
        Stats { solutions: self.reported, ..stats }
    }

    /// The work of both searches so far, as a meter counts it.
    pub(super) fn work(&self) -> u64 {
        let learners = self.retired_work + self.learning.as_ref().map_or(0, Learning::work);
        learners + self.tree.as_ref().map_or(0, |tree| tree.report().work)
    }

    /// Whether the tree learns from its conflicts where to branch.
    pub(super) fn weighs_conflicts(&self) -> bool {
        self.accelerator.as_ref().is_none_or(|accelerator| accelerator.weighs_conflicts())
    }

    /// Gives each search one turn, or less if one finds a solution.
    fn take_turns(&mut self) -> Option<Solution> {
        if let Some(undominated) = self.undominated.take_if(|it| self.end.is_none() && it.is_due()) {
            self.drop_dominance(*undominated);
        }
        let solution = match self.find() {
            Ok(Some(solution)) => solution,
            Ok(None) => return None,
            Err(end) => {
                self.last = None;
                self.end = Some(end);
                return None;
            }
        };
        self.last = None;
        self.reported += 1;
        if let Some(undominated) = &mut self.undominated {
            undominated.found.push(solution.clone());
        }
        if self.solutions_left() == 0 {
            self.end = Some(End::Limit);
        } else if self.learning.is_some() {
            self.last = Some(solution.clone());
        }
        Some(solution)
    }

    /// A solution from the learner's turn, or else from the tree's. It fails with the reason if the search is over.
    fn find(&mut self) -> Result<Option<Solution>, End> {
        if let Some(end) = self.end {
            return Err(end);
        }
        if self.solutions_left() == 0 {
            return Err(End::Limit);
        }
        match self.learners_turn()? {
            None => self.trees_turn(),
            found => Ok(found),
        }
    }

    fn learners_turn(&mut self) -> Result<Option<Solution>, End> {
        let work = match &self.tree {
            Some(tree) => tree.report().work,
            None if self.deferred.is_some() => 0,
            None => return Err(self.exhaustion()),
        };
        let are_easy = self.found_by_tree >= EASY_SOLUTIONS && work / self.found_by_tree < EASY_WORK;
        let are_many = self.reported > 2 && self.reported * self.cells as u64 > MOST_VALUES;
        if (are_easy || are_many)
            && let Some(learning) = self.learning.take()
        {
            self.retired += learning.stats();
            self.retired_work += learning.work();
        }
        let guesses = self.guesses_left();
        let Some(learning) = &mut self.learning else { return Ok(None) };
        if let Some(solution) = self.last.take() {
            learning.rule_out(solution);
        }
        match learning.take_turn(guesses, &self.limits) {
            Finding::NoMore => Err(self.exhaustion()),
            Finding::Undecided => Ok(None),
            Finding::Solution(mut solution) => {
                solution.0.truncate(self.cells);
                self.pass_over(&solution);
                Ok(Some(solution))
            }
        }
    }

    fn trees_turn(&mut self) -> Result<Option<Solution>, End> {
        self.build_deferred_tree();
        let left = self.guesses_left();
        let Some(tree) = &mut self.tree else { return Err(self.exhaustion()) };
        let turn = SHORTEST_TURN.max(tree.report().stats.guesses / 16);
        let found = tree.next_within(turn.min(left));
        let end = tree.report().end;
        if let Some(learning) = &mut self.learning {
            learning.match_work(&mut **tree);
        }
        let Some(solution) = found else {
            return match end {
                Some(end) => Err(end),
                None if left <= turn => Err(End::Limit),
                None => Ok(None),
            };
        };
        self.found_by_tree += 1;
        let is_repeat = !self.ahead.is_empty() && self.ahead.remove(&self.projected(&solution));
        Ok((!is_repeat).then_some(solution))
    }

    /// Why a search that has nothing left ended. An interruption looks like a dead end from inside.
    fn exhaustion(&self) -> End {
        self.limits.interruption().unwrap_or(End::Exhausted)
    }

    fn projected(&self, solution: &Solution) -> Solution {
        self.projection.as_ref().map_or_else(|| solution.clone(), |projection| projection.of(solution))
    }

    /// How many more solutions the limits allow.
    fn solutions_left(&self) -> u64 {
        self.limits.solutions.unwrap_or(u64::MAX) - self.reported
    }

    fn guesses_left(&self) -> u64 {
        self.limits.guesses.map_or(u64::MAX, |most| most.saturating_sub(self.stats().guesses))
    }
}
