//! One branch at a time while the search is short, and sixteen once it is not.

use std::sync::Arc;

use super::sweep::{Program, Sweep};
use super::{Chart, LatinSearch};
use crate::engine::cells::walk::Walk;
use crate::engine::cells::{Model, Solution, Values};
use crate::engine::{Driver, End, Limits, Stats};

pub(in crate::engine::cells) struct Relay<const W: usize> {
    single: Driver<LatinSearch<W>>,
    /// What it takes to hand over, until that has been tried.
    baton: Option<(Model, Limits)>,
    next_look: u64,
    sweep: Option<Box<Sweep>>,
}

impl<const W: usize> Relay<W> {
    /// A sweep visits every cell, so it pays only where a guess alone costs this much work for each.
    const WORK_FOR_A_CELL: u64 = 5;
    /// Looks at the search fall at multiples of this many guesses, so that the walk does not depend on its turns.
    const STRIDE: u64 = 8;

    pub(in crate::engine::cells) fn new(chart: &Arc<Chart<W>>, model: &Model, limits: &Limits) -> Self {
        let single = Driver::within(LatinSearch::new(chart, model, limits), limits);
        Self { single, baton: Some((model.clone(), limits.clone())), next_look: Self::STRIDE, sweep: None }
    }

    /// With this many conflicts the search has cost more than compiling a sweep does, and is no straight dive, which
    /// more lanes would not shorten.
    fn is_worth_sweeping(&self) -> bool {
        let (stats, cells) = (self.single.stats(), self.single.search().weights.cells.len() as u64);
        stats.conflicts() >= cells / 2 && self.single.work() >= stats.guesses() * cells * Self::WORK_FOR_A_CELL
    }

    /// A sweep of every branch that the single search has left, if the model suits one.
    fn hand_over(&self, model: &Model, limits: &Limits) -> Option<Box<Sweep>> {
        let (search, last) = (self.single.search(), self.single.paused()?);
        let chart = &search.state.as_ref()?.chart;
        let compile = || Program::new(model.network(), chart, &model.rules.domains).map(Arc::new);
        let program = chart.program.get_or_init(compile).as_ref()?;
        let mut sweep = Box::new(Sweep::new(model.network(), program, search.weights.clone(), &self.single, limits));
        for (node, choices) in self.single.path() {
            // The first choice of each is under way, so only an opposite can be left.
            for opposite in choices.clone() {
                let mut domains = search.saved[node.depth].domains.clone();
                domains[opposite.cell] -= Values::only(opposite.value as u32);
                sweep.add(&domains, node.depth + 1, opposite.cell);
            }
        }
        sweep.add(&search.saved[last.depth].domains, last.depth, last.guess?.cell);
        Some(sweep)
    }

    #[cfg(test)]
    pub(super) fn has_handed_over(&self) -> bool {
        self.sweep.is_some()
    }

    fn current(&self) -> &dyn Walk {
        self.sweep.as_deref().map_or(&self.single, |sweep| sweep)
    }

    fn current_mut(&mut self) -> &mut dyn Walk {
        self.sweep.as_deref_mut().map_or(&mut self.single, |sweep| sweep)
    }
}

impl<const W: usize> Walk for Relay<W> {
    fn next_within(&mut self, mut guesses: u64) -> Option<Solution> {
        while self.baton.is_some() {
            let left = self.next_look - self.single.stats().guesses();
            let found = self.single.next_within(guesses.min(left));
            if found.is_some() || guesses < left || self.single.end().is_some() {
                return found;
            }
            (guesses, self.next_look) = (guesses - left, self.next_look + Self::STRIDE);
            if self.is_worth_sweeping() {
                self.sweep = self.baton.take().and_then(|(model, limits)| self.hand_over(&model, &limits));
            }
        }
        self.current_mut().next_within(guesses)
    }

    fn count_up_to(&mut self, wanted: u128) -> u128 {
        // A search that finds this many without wanting a sweep counts the rest faster if it need not build them.
        const LISTED: u128 = 256;
        let mut count = 0;
        while count < wanted.min(LISTED) && self.baton.is_some() && self.next_within(u64::MAX).is_some() {
            count += 1;
        }
        count + self.current_mut().count_up_to(wanted - count)
    }

    fn end(&self) -> Option<End> {
        self.current().end()
    }

    fn stats(&self) -> Stats {
        self.current().stats()
    }

    fn work(&self) -> u64 {
        self.current().work()
    }

    fn progress(&self) -> f64 {
        self.current().progress()
    }
}
