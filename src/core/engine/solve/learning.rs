//! The learner's part in a portfolio: when it is started, and what share of the work it gets.
//!
//! Its share follows the tree's outlook. The tree knows what fraction of itself it has searched, so its recent pace
//! says how much work it has left: the more that is, the more goes to the learner. A learner that is slow
//! to reach its conflicts learns little, and gets less.

use super::learn::{Finding, Learner};
use crate::engine::cells::Literal;
use crate::engine::forms::Form;
use crate::engine::limits::{Limits, Stats};
use crate::engine::model::{Model, Solution};
use crate::engine::propagate::{Network, Priority};
use crate::engine::walk::Walk;

/// About a millisecond: a puzzle that takes less never pays for learning.
const LEAST_PATIENCE: u64 = 300_000;
/// Starting the learner costs about this much for each cell.
const PATIENCE_FOR_A_CELL: u64 = 400;

/// A learner's conflict may cost this many times as much as the tree's before its share is cut.
const USUAL_SLOWNESS: f64 = 12.0;

/// How the work is shared, as the learner's for each unit of the tree's.
#[derive(Clone, Copy)]
struct Policy {
    least_share: f64,
    most_share: f64,
    /// The two get equal turns when the tree seems to have this many times its work so far still to do.
    even_at: f64,
    /// The learner's first turn, which comes before the tree's.
    head_start: u64,
}

impl Policy {
    const TREE_LEADS: Self = Self { least_share: 1.0 / 32.0, most_share: 8.0, even_at: 128.0, head_start: 0 };
    const LEARNER_LEADS: Self =
        Self { least_share: 1.0, most_share: 32.0, even_at: 0.25, head_start: 16 * LEAST_PATIENCE };

    /// The learner leads on a model of clauses, yes-or-no cells or costly constraints, whose failures a tree repeats
    /// without end.
    fn of(model: &Model, network: &Network, is_accelerated: bool) -> Self {
        let clauses = network.forms().filter(|form| matches!(form, Form::Clause(_))).count() + network.clauses.len();
        let has_costly = network.propagators.iter().any(|propagator| propagator.priority == Priority::Costly);
        let is_logic = (clauses > 0 || network.forms().any(|form| matches!(form, Form::Item(_))))
            && network.domains.iter().filter(|domain| domain.len() <= 2).count() * 2 > network.domains.len();
        let suits =
            !is_accelerated && model.seed.is_none() && (has_costly || is_logic || clauses > 2 * network.domains.len());
        if suits { Self::LEARNER_LEADS } else { Self::TREE_LEADS }
    }
}

/// A learner, which may outlive one search to serve the next under other assumptions.
pub(super) struct Learning {
    model: Model,
    stage: Stage,
    /// The solutions that the learner has yet to rule out.
    to_rule_out: Vec<Solution>,
    assumptions: Vec<Literal>,
    policy: Policy,
    /// The tree's work before the learner is started.
    patience: u64,
    /// The work that the learner may reach.
    allowance: u64,
    /// The tree's work that has been matched with an allowance.
    matched: u64,
    /// The learner's work when it began on this question.
    begun_at: u64,
    /// How the tree stood at two earlier times. Its pace is measured from the first.
    milestones: [Milestone; 2],
    /// The learner's work for each unit of the tree's.
    share: f64,
}

/// How far the tree had got at some time.
#[derive(Clone, Copy, Default)]
struct Milestone {
    work: u64,
    /// The fraction of the tree that had been searched.
    progress: f64,
}

enum Stage {
    Unstarted,
    Started(Box<Learner>),
    TooLarge,
    /// The givens contradict each other, or the search has been interrupted.
    Hopeless,
}

impl Learning {
    /// `None` for a model that has its own order of search.
    pub(super) fn for_model(model: &Model) -> Option<Self> {
        model.heuristic.is_none().then(|| Self::new(model.clone()))
    }

    pub(super) fn new(model: Model) -> Self {
        Self {
            patience: LEAST_PATIENCE.max(PATIENCE_FOR_A_CELL * model.cells().len() as u64),
            model,
            stage: Stage::Unstarted,
            to_rule_out: Vec::new(),
            assumptions: Vec::new(),
            policy: Policy::TREE_LEADS,
            allowance: 0,
            matched: 0,
            begun_at: 0,
            milestones: Default::default(),
            share: 0.0,
        }
    }

    /// Starts to share the work with a new tree, which searches `network`.
    pub(super) fn begin(&mut self, network: &Network, is_accelerated: bool) {
        self.policy = Policy::of(&self.model, network, is_accelerated);
        self.matched = 0;
        self.milestones = Default::default();
        self.share = self.policy.least_share;
        self.begun_at = self.work();
        self.allowance = self.work() + self.policy.head_start;
        if let Stage::Started(learner) = &mut self.stage {
            learner.stats = Stats::default();
        }
    }

    #[cfg(test)]
    pub(super) fn start_at_once(&mut self, allowance: u64) {
        self.patience = 0;
        self.allowance = self.work() + allowance;
    }

    pub(super) fn assume(&mut self, assumptions: Vec<Literal>) {
        if let Stage::Started(learner) = &mut self.stage {
            learner.assume(&assumptions);
        }
        self.assumptions = assumptions;
    }

    pub(super) fn rule_out(&mut self, solution: Solution) {
        self.to_rule_out.push(solution);
    }

    /// The assumptions that the learner needed, if it has found that there is no solution under them.
    pub(super) fn core(&mut self) -> Option<Vec<Literal>> {
        match &mut self.stage {
            Stage::Started(learner) => learner.core(),
            Stage::Hopeless => Some(Vec::new()),
            Stage::Unstarted | Stage::TooLarge => None,
        }
    }

    /// Gives the learner its head start before any tree is thought of, if it led on the last question.
    pub(super) fn answer_at_once(&mut self, limits: &Limits) -> Finding {
        if self.policy.head_start == 0 {
            return Finding::Undecided;
        }
        self.search_alone(self.policy.head_start, limits)
    }

    /// Lets the learner do so much more work with no tree beside it.
    pub(super) fn search_alone(&mut self, work: u64, limits: &Limits) -> Finding {
        self.start(limits);
        self.allowance = self.work().saturating_add(work);
        self.take_turn(limits.guesses.unwrap_or(u64::MAX), limits)
    }

    /// Whether the learner is getting most of the work.
    pub(super) fn leads(&self) -> bool {
        self.share >= 1.0 && !matches!(self.stage, Stage::TooLarge)
    }

    pub(super) fn stats(&self) -> Stats {
        if let Stage::Started(learner) = &self.stage { learner.stats } else { Stats::default() }
    }

    pub(super) fn work(&self) -> u64 {
        if let Stage::Started(learner) = &self.stage { learner.work() } else { 0 }
    }

    /// Allows the learner its share for the turn that the tree has just had.
    pub(super) fn match_work(&mut self, tree: &mut dyn Walk) {
        let report = tree.report();
        // A tree that has met no conflict has nothing to be helped with.
        if report.work < self.patience || report.stats.conflicts == 0 {
            return;
        }
        let now = Milestone { work: report.work, progress: tree.progress() };
        if now.work >= 2 * self.milestones[1].work {
            self.milestones = [self.milestones[1], now];
        }
        let earlier = self.milestones[0];
        let pace = (now.progress - earlier.progress).max(f64::MIN_POSITIVE) / (now.work - earlier.work).max(1) as f64;
        // The work that the tree seems to have left, as a multiple of its work so far.
        let outlook = (1.0 - now.progress).max(f64::EPSILON) / pace / now.work.max(1) as f64;
        let share = (outlook / self.policy.even_at).clamp(self.policy.least_share, self.policy.most_share);
        let for_a_conflict = |work: u64, stats: Stats| work as f64 / (stats.conflicts + 1) as f64;
        let slowness =
            for_a_conflict(self.work() - self.begun_at, self.stats()) / for_a_conflict(report.work, report.stats);
        self.share = (share / (slowness / USUAL_SLOWNESS).max(1.0).powi(2)).max(Policy::TREE_LEADS.least_share);
        // It at most doubles its work before it is judged again.
        let allowed = self.allowance + ((now.work - self.matched) as f64 * self.share) as u64;
        self.allowance = allowed.min(2 * self.work() + self.patience);
        self.matched = now.work;
    }

    /// Lets the learner use up its allowance, in no more than this many guesses.
    pub(super) fn take_turn(&mut self, guesses: u64, limits: &Limits) -> Finding {
        let is_due = self.policy.head_start > 0 || self.allowance >= self.patience / 4;
        if is_due {
            self.start(limits);
        }
        match &mut self.stage {
            Stage::Started(learner) if learner.work() < self.allowance => {
                for solution in self.to_rule_out.drain(..) {
                    learner.rule_out(&solution);
                }
                learner.search(self.allowance, guesses)
            }
            Stage::Hopeless => Finding::NoMore,
            _ => Finding::Undecided,
        }
    }

    /// Makes the learner, unless that has been tried.
    fn start(&mut self, limits: &Limits) {
        if !matches!(self.stage, Stage::Unstarted) {
            return;
        }
        self.stage = match (self.model.start(), self.model.lean_network(limits)) {
            (Ok(start), Ok(network)) => {
                Learner::new(&self.model, &network, start, limits).map(Box::new).map_or(Stage::TooLarge, Stage::Started)
            }
            _ => Stage::Hopeless,
        };
        self.begun_at = self.work();
        self.allowance += self.begun_at;
        self.assume(self.assumptions.clone());
    }
}
