//! How the learner shares its work between the search, [probing](super::probing) and [looks nearby](super::nearby).
//!
//! The search has most of it, in turns that grow, so a short search pays nothing for the other two. After each turn
//! they get a short one, and probing gets more for as long as it settles variables more cheaply than the search did.

use super::learner::Learner;
use super::search::Finding;
use crate::engine::model::Solution;

pub(super) struct Turn {
    pub(super) is_probing: bool,
    /// The work at which it began and at which it is over, and how many variables were settled when it began.
    start: u64,
    end: u64,
    settled: usize,
    /// The length of the search's latest turn, and how many variables it settled for each unit of that.
    search_length: u64,
    search_rate: f64,
}

impl Turn {
    /// The search's first turn, in work for each variable. Each later one is longer by half.
    const FIRST: u64 = 100;
    /// The search's turn is this many times as long as another.
    const RATIO: u64 = 8;

    pub(super) fn first(variables: usize, start: u64) -> Self {
        let search_length = Self::FIRST * variables as u64 + 64;
        Self { is_probing: false, start, end: start + search_length, settled: 0, search_length, search_rate: 0.0 }
    }
}

impl Learner {
    /// Searches until its work reaches `until`, it has made so many more guesses, or the limits interrupt it.
    pub(crate) fn search(&mut self, until: u64, guesses: u64) -> Finding {
        let last_guess = self.stats.guesses.saturating_add(guesses);
        loop {
            let finding = self.search_until(until.min(self.turn.end).min(self.beliefs.due()), last_guess);
            if !matches!(finding, Finding::Undecided) || !self.may_go_on(until, last_guess) {
                return finding;
            }
            if self.work() >= self.beliefs.due() {
                self.follow_beliefs();
            } else if let Some(solution) = self.next_turn(last_guess) {
                return Finding::Solution(solution);
            }
        }
    }

    pub(super) fn may_go_on(&mut self, until: u64, last_guess: u64) -> bool {
        self.work() < until
            && self.stats.guesses < last_guess
            && !self.is_exhausted
            && !self.store.meter.is_interrupted()
    }

    fn next_turn(&mut self, last_guess: u64) -> Option<Solution> {
        self.backtrack(self.assumed_levels());
        let settled = self.trail.len();
        let rate = settled.saturating_sub(self.turn.settled) as f64 / (self.work() - self.turn.start + 1) as f64;
        let short_turn = self.turn.search_length / Turn::RATIO;
        let mut found = None;
        if !self.turn.is_probing {
            found = self.look_nearby(short_turn, last_guess);
            self.turn.search_rate = rate;
            self.turn.is_probing = true;
            self.probing.start_again();
        } else if rate <= self.turn.search_rate || self.probing.is_stuck() {
            self.turn.is_probing = false;
            self.turn.search_length += self.turn.search_length / 2;
        }
        self.turn.settled = settled;
        self.turn.start = self.work();
        self.turn.end = self.work() + if self.turn.is_probing { short_turn } else { self.turn.search_length };
        found
    }
}
