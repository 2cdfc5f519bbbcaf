//! Looking for another solution near the last one: large neighbourhood search.
//!
//! A second solution, if there is one, often differs from the first in one small part of the board. A search that is
//! busy with the hardest part may take very long to get there. So a long search now and then frees the variables round
//! some spot, assumes that the answer is as before everywhere else, and has a short look.

use indexmap::IndexSet;

use super::learner::Learner;
use super::literal::Lit;
use super::search::Finding;
use crate::engine::cells::Literal;
use crate::engine::model::Solution;

pub(super) struct Nearby {
    /// The model's first cells, which a player sees. Only those are assumed.
    visible: usize,
    looks: usize,
    /// The share of the variables that are freed. It settles where half of the looks run out of time.
    share: f64,
}

impl Nearby {
    /// The work of one look, for each variable.
    const LOOK: u64 = 500;
    const GROWTH: f64 = 1.1;

    pub(super) fn new(visible: usize) -> Self {
        Self { visible, looks: 0, share: 0.1 }
    }
}

impl Learner {
    /// Takes as many looks as fit in some work.
    pub(super) fn look_nearby(&mut self, work: u64, last_guess: u64) -> Option<Solution> {
        let look = Nearby::LOOK * self.encoding.variables() as u64;
        let end = self.work() + work;
        let assumptions = self.assumptions.clone();
        let mut found = None;
        while found.is_none()
            && !self.avoided.is_empty()
            && self.work() + look <= end
            && self.may_go_on(end, last_guess)
        {
            let kept = self.kept_for_a_look();
            self.assume(&[&assumptions[..], &kept].concat());
            match self.search_until(self.work() + look, last_guess) {
                Finding::Solution(solution) => found = Some(solution),
                Finding::NoMore => self.nearby.share = (self.nearby.share * Nearby::GROWTH).min(1.0),
                Finding::Undecided => self.nearby.share /= Nearby::GROWTH,
            }
            self.assume(&assumptions);
        }
        found
    }

    /// What the last solution says of the visible cells that are not round the next spot.
    fn kept_for_a_look(&mut self) -> Vec<Literal> {
        let is_visible = |literal: &Lit| self.encoding.statement(*literal).0.index() < self.nearby.visible;
        let visible = &self.avoided[..self.avoided.partition_point(is_visible)];
        // Multiples of the golden ratio are spread evenly.
        let spot = (self.nearby.looks as f64 * std::f64::consts::GOLDEN_RATIO).fract() * visible.len() as f64;
        let free = self.variables_round(spot as usize, (self.nearby.share * self.avoided.len() as f64) as usize);
        let kept = visible.iter().filter(|literal| !free.contains(&literal.variable()));
        let kept = kept.filter_map(|&literal| self.encoding.decode(literal)).collect();
        self.nearby.looks += 1;
        self.store.meter.work += 16 * self.avoided.len() as u64;
        kept
    }

    /// About so many variables, the nearest to one by way of the short clauses.
    fn variables_round(&self, spot: usize, count: usize) -> IndexSet<usize, foldhash::fast::FixedState> {
        let mut variables = IndexSet::from_iter([spot]);
        let mut next = 0;
        while variables.len() < count
            && let Some(&variable) = variables.get_index(next)
        {
            next += 1;
            let rests = [true, false].into_iter().flat_map(|truth| self.short.with(Lit::new(variable, truth)));
            let open = rests.flatten().filter(|literal| self.truth[literal.index()] == 0);
            variables.extend(open.map(|literal| literal.variable()));
        }
        variables
    }
}
