//! Varying a draft in one place at a time until it will do: simulated annealing over its random choices.

use super::job::{EFFORT_OF_JUDGING, Job};
use super::judge::{Brief, Judge, Progress};
use crate::Error;
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::draft::Draft;
use crate::rules::draft::dice::Dice;
use crate::rules::draft::pages::Pages;

/// A draft is dropped once it has been varied and judged so many times, and once more for each cell, without getting better.
const PATIENCE: usize = 150;
/// The most by which a draft may be worse than the one that it replaces.
const MOST_SLACK: usize = 12;
/// Where a draft is varied at several spots, there is one for so many unsolved squares.
const SQUARES_FOR_A_SPOT: usize = 24;
/// A draft that fails before its first random choice will hardly ever do better, so it uses up much of the effort.
const EFFORT_OF_FAILING_AT_ONCE: usize = 1024;
/// What a draft with a flaw costs, and each flaw. It is not worth judging until they are gone.
const FLAWED: i64 = 1 << 32;
const FLAW: i64 = 10;

/// A draft that has been written and judged.
pub(super) struct Candidate {
    dice: Dice,
    pub pages: Pages,
    /// A draft with flaws has none.
    pub judge: Option<Judge>,
    pub progress: Progress,
    /// Less is better.
    cost: i64,
}

impl Candidate {
    pub fn is_solved(&self) -> bool {
        self.judge.is_some() && self.progress.left == 0
    }
}

/// How often one way to vary a draft has helped, and how often it was tried.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    gains: usize,
    tries: usize,
}

impl Job<'_> {
    pub(super) fn first_draft(&mut self) -> Result<Option<Candidate>, Error> {
        let dice = Dice::new(self.workshop.grid.area(), &mut self.random);
        self.candidate(dice, None)
    }

    pub(super) fn anneal(
        &mut self,
        mut current: Candidate,
        is_done: impl Fn(&Candidate) -> bool,
    ) -> Result<Option<Candidate>, Error> {
        let mut best = current.cost;
        let mut idle = 0;
        while !is_done(&current) {
            if idle > EFFORT_OF_JUDGING * (PATIENCE + self.workshop.grid.area()) || self.effort_left == 0 {
                return Ok(None);
            }
            // Each way to vary a draft can be tried at one spot, or at several.
            let way = self.way(2 * current.dice.ways());
            let unsolved = &current.progress.unsolved;
            let count = if way.is_multiple_of(2) { 1 } else { 2 + unsolved.len() / SQUARES_FOR_A_SPOT };
            let spots = Vec::from_iter((0..count).map(|_| self.spot_near(unsolved)));
            let slack = self.random.below(2 * MOST_SLACK).saturating_sub(MOST_SLACK - 1) as i64;
            let dice = current.dice.varied(spots, way / 2, &mut self.random);
            let effort_left = self.effort_left;
            self.tallies[way].tries += 1;
            if let Some(next) = self.candidate(dice, Some(&current))?
                && (is_done(&next) || next.cost <= current.cost + slack)
            {
                self.tallies[way].gains += usize::from(next.cost < current.cost);
                current = next;
            }
            idle = if current.cost < best { 0 } else { idle + effort_left - self.effort_left };
            best = best.min(current.cost);
        }
        Ok(Some(current))
    }

    /// One of some cells or a cell that touches it, or else any.
    fn spot_near(&mut self, cells: &[Cell]) -> Cell {
        let grid = &self.workshop.grid;
        let spot = cells.get(self.random.below(cells.len())).copied();
        let spot = spot.unwrap_or_else(|| Cell::new(self.random.below(grid.area())));
        Step::KING.get(self.random.below(16)).and_then(|&step| grid.step(spot, step)).unwrap_or(spot)
    }

    /// One of the ways to vary a draft, with a chance that follows how often it has helped.
    fn way(&mut self, ways: usize) -> usize {
        self.tallies.resize(ways.max(self.tallies.len()).max(1), Tally { gains: 1, tries: 4 });
        let weights = Vec::from_iter(self.tallies[..ways].iter().map(|it| 1 + 1024 * it.gains / it.tries));
        let mut lot = self.random.below(weights.iter().sum());
        for (way, weight) in weights.into_iter().enumerate() {
            if lot < weight {
                return way;
            }
            lot -= weight;
        }
        0
    }

    /// `None` if it makes no sense, has no solution, or is the same as the one that it varies.
    fn candidate(&mut self, dice: Dice, earlier: Option<&Candidate>) -> Result<Option<Candidate>, Error> {
        let workshop = self.workshop;
        let pages = workshop.start.clone().into();
        let draft = Draft { workshop, context: &self.drafting, dice: dice.into(), pages, flaws: <_>::default() };
        let written = (workshop.write)(&draft);
        let strays = draft.keep_to_symmetry(workshop.symmetry_of("grid"));
        let Draft { dice, pages, flaws, .. } = draft;
        let dice = dice.into_inner();
        let pages = pages.into_inner();
        let effort = match written {
            Err(_) if dice.ways() == 0 => EFFORT_OF_FAILING_AT_ONCE,
            Ok(()) if dice.answers.is_empty() => 1,
            _ => EFFORT_OF_JUDGING / 2,
        };
        let flaws = [flaws.into_inner(), strays].concat();
        if self.tolerate(written, effort)?.is_none() {
            return Ok(None);
        }
        if !flaws.is_empty() {
            let cost = FLAWED + FLAW * flaws.len() as i64;
            let progress = Progress { unsolved: flaws, ..Progress::default() };
            return Ok(Some(Candidate { dice, pages, judge: None, progress, cost }));
        }
        if earlier.is_some_and(|earlier| earlier.judge.is_some() && earlier.pages == pages) {
            return Ok(None);
        }
        let brief = Brief { wants_only_solved: earlier.is_some_and(Candidate::is_solved), ..self.brief() };
        self.answers.clone_from(&dice.answers);
        let Some((judge, progress)) = self.judge(&pages, pages.has_offers(), &brief)? else { return Ok(None) };
        let cost = progress.cost() - progress.openings.min(self.openings) as i64;
        Ok(Some(Candidate { dice, pages, judge: Some(judge), progress, cost }))
    }
}
