//! One branch at a time while the search is short, and sixteen once it is not.

use std::sync::{Arc, OnceLock};

use super::masks::HouseMasks;
use super::search::HouseSearch;
use super::sweep::{Program, Sweep, tabulation_work};
use crate::engine::accelerate::Accelerator;
use crate::engine::cells::Values;
use crate::engine::driver::Driver;
use crate::engine::limits::Limits;
use crate::engine::model::Solution;
use crate::engine::propagate::{Meter, Network};
use crate::engine::walk::{Report, Walk};

/// The accelerator for a network with houses, on sets of `W` words.
pub(crate) struct Houses<const W: usize> {
    masks: Arc<HouseMasks<W>>,
    /// Compiled for the first search that runs long enough to want it.
    program: OnceLock<Option<Arc<Program>>>,
    /// About how much work it takes to tabulate the constraints that declare nothing.
    tabulation_work: u64,
}

impl<const W: usize> Houses<W> {
    pub(crate) fn new(network: &Arc<Network>) -> Self {
        Self {
            masks: Arc::new(HouseMasks::new(network)),
            program: OnceLock::new(),
            tabulation_work: tabulation_work(network),
        }
    }

    /// The work is not counted, since whether a search has to do it depends on the searches before.
    fn program(&self, limits: &Limits) -> Option<Arc<Program>> {
        if let Some(program) = self.program.get() {
            return program.clone();
        }
        let program = Program::new(&self.masks, &mut Meter::new(limits)).map(Arc::new);
        // An interrupted compilation says nothing about the model, so it is not kept.
        if limits.interruption().is_some() {
            return None;
        }
        self.program.get_or_init(|| program).clone()
    }
}

impl<const W: usize> Accelerator for Houses<W> {
    fn walk(self: Arc<Self>, start: Vec<Values>, _: Option<u64>, limits: &Limits) -> Box<dyn Walk> {
        Box::new(Relay::new(self, start, limits))
    }
}

/// A search that starts on one branch, and may hand over to a sweep.
pub(super) struct Relay<const W: usize> {
    houses: Arc<Houses<W>>,
    single: Driver<HouseSearch<W>>,
    /// The number of guesses at which to think of handing over, until that has been tried.
    next_look: Option<u64>,
    pub(super) sweep: Option<Box<Sweep>>,
}

impl<const W: usize> Relay<W> {
    /// A sweep visits every cell, so it pays only where a guess alone costs this much work for each.
    const WORK_FOR_A_CELL: u64 = 5;
    /// It is not thought of until there has been a conflict for each so many cells.
    const CELLS_FOR_A_CONFLICT: u64 = 10;
    /// Looks at the search fall at multiples of this many guesses.
    const STRIDE: u64 = 8;

    pub(super) fn new(houses: Arc<Houses<W>>, start: Vec<Values>, limits: &Limits) -> Self {
        let single = Driver::within(HouseSearch::new(&houses.masks, start, limits), limits);
        Self { houses, single, next_look: Some(Self::STRIDE), sweep: None }
    }

    /// Whether the search has cost more than its tables would, and is no straight dive, which more lanes would not
    /// shorten.
    fn is_worth_sweeping(&self) -> bool {
        let Report { stats, work, .. } = self.single.report();
        let cells = self.houses.masks.cells.len() as u64;
        let least_work = self.houses.tabulation_work.max(stats.guesses() * cells * Self::WORK_FOR_A_CELL);
        stats.conflicts() >= cells / Self::CELLS_FOR_A_CONFLICT && work >= least_work
    }

    /// A sweep of every branch that the single search has left, if the model suits one.
    fn hand_over(&self) -> Option<Box<Sweep>> {
        let search = self.single.search();
        let last = self.single.paused()?;
        let meter = search.state.meter.clone();
        let program = self.houses.program(meter.limits())?;
        let mut sweep = Box::new(Sweep::new(program, search.weights.clone(), self.single.stats(), meter));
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

    fn current(&mut self) -> &mut dyn Walk {
        self.sweep.as_deref_mut().map_or(&mut self.single, |sweep| sweep)
    }
}

impl<const W: usize> Walk for Relay<W> {
    fn next_within(&mut self, mut guesses: u64) -> Option<Solution> {
        while let Some(look) = self.next_look {
            let left = look - self.single.stats().guesses();
            let found = self.single.next_within(guesses.min(left));
            if found.is_some() || guesses < left || self.single.end().is_some() {
                return found;
            }
            guesses -= left;
            self.next_look = Some(look + Self::STRIDE);
            if self.is_worth_sweeping() {
                self.sweep = self.hand_over();
                self.next_look = None;
            }
        }
        self.current().next_within(guesses)
    }

    fn count_within(&mut self, guesses: u64, wanted: u128) -> u128 {
        // A search that finds this many without wanting a sweep counts the rest faster if it need not build them.
        const LISTED: u128 = 256;
        let mut count = 0;
        let last = self.report().stats.guesses().saturating_add(guesses);
        let left = |relay: &Self| last - relay.report().stats.guesses();
        while count < wanted.min(LISTED) && self.next_look.is_some() && self.next_within(left(self)).is_some() {
            count += 1;
        }
        let left = left(self);
        count + self.current().count_within(left, wanted - count)
    }

    fn report(&self) -> Report {
        self.sweep.as_ref().map_or_else(|| self.single.report(), |sweep| sweep.report())
    }

    fn progress(&mut self) -> f64 {
        self.current().progress()
    }
}
