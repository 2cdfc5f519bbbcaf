//! The coach for any model: which rule narrows which cells, and failing that, a trial.

use std::collections::{BTreeMap, BTreeSet};

use bitvec::prelude::*;

use super::trials::Trials;
use super::{Coach, Move, Standing, Wording};
use crate::Error;
use crate::engine::{Cell, Deduction, Limits, Stepper, Values};
use crate::read::listed;

/// What a deduction does, from the most welcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Places,
    /// It narrows only cells that a player knows nothing of, so it is made without a word.
    Unseen,
    Removes,
}

/// Deductions are offered in this order: by effect, then by the number of open cells to look at, then by rule.
type Rank = (Effect, usize, usize);

pub(crate) struct RuleCoach<'a> {
    stepper: Stepper,
    wording: &'a dyn Wording,
    limits: &'a Limits,
    /// The cells that have a name.
    told: BitVec,
    /// The cells that are down to one candidate and have yet to be filled in.
    singles: BTreeSet<Cell>,
    /// The plain rules and the subtle ones whose cells have changed since they were last looked at.
    stale: [BTreeSet<usize>; 2],
    offers: BTreeMap<Rank, Deduction>,
    /// Each rule's key in `offers`.
    ranks: Vec<Option<Rank>>,
    /// What the suggested step does to the cells without a name.
    unseen: Vec<(Cell, Values)>,
    trials: Trials<'a>,
}

impl<'a> RuleCoach<'a> {
    pub fn new(standing: &'a Standing, wording: &'a dyn Wording, limits: &'a Limits) -> Result<Self, Error> {
        let stepper = Stepper::new(&standing.model, limits)?;
        let mut stale: [BTreeSet<usize>; 2] = Default::default();
        stale[0].extend(stepper.rules().filter(|&rule| !stepper.is_subtle(rule)));
        stale[1].extend(stepper.rules().filter(|&rule| stepper.is_subtle(rule)));
        let filled: Vec<Cell> = standing.model.cells().filter(|&cell| !stepper.candidates(cell).is_open()).collect();
        let mut coach = RuleCoach {
            told: standing.model.cells().map(|cell| wording.cell(cell).is_some()).collect(),
            ranks: vec![None; stepper.rules().len()],
            trials: Trials::new(&standing.solution, limits),
            singles: BTreeSet::new(),
            offers: BTreeMap::new(),
            unseen: Vec::new(),
            stepper,
            wording,
            limits,
            stale,
        };
        filled.into_iter().for_each(|cell| coach.fill_in(cell));
        Ok(coach)
    }

    /// Takes a filled cell's value from its peers' pencil marks, which a player does without being told.
    fn fill_in(&mut self, cell: Cell) {
        self.singles.remove(&cell);
        for peer in self.stepper.peers(cell) {
            self.keep(peer, Values::ALL - self.stepper.candidates(cell));
        }
    }

    fn keep(&mut self, cell: Cell, values: Values) {
        if (self.stepper.candidates(cell) - values).is_empty() {
            return;
        }
        self.stepper.keep(cell, values);
        if !self.stepper.candidates(cell).is_open() {
            self.singles.insert(cell);
        }
        for rule in self.stepper.watchers(cell) {
            self.stale[usize::from(self.stepper.is_subtle(rule))].insert(rule);
            self.ranks[rule].take().and_then(|rank| self.offers.remove(&rank));
        }
    }

    /// The best deduction of any one rule. The subtle rules are asked only when the plain ones have nothing.
    fn best_offer(&mut self) -> Result<Option<Deduction>, Error> {
        for tier in 0..2 {
            for rule in std::mem::take(&mut self.stale[tier]) {
                self.limits.checkpoint()?;
                if let Some(deduction) = self.stepper.preview(rule).ok().filter(|found| !found.left.is_empty()) {
                    let rank = self.rank(&deduction);
                    self.ranks[rule] = Some(rank);
                    self.offers.insert(rank, deduction);
                }
            }
            if let Some(deduction) = self.offers.values().next() {
                return Ok(Some(deduction.clone()));
            }
        }
        Ok(None)
    }

    fn rank(&self, deduction: &Deduction) -> Rank {
        let told = deduction.left.iter().filter(|(cell, _)| self.told[cell.index()]);
        let effect = told.map(|(_, left)| if left.is_open() { Effect::Removes } else { Effect::Places }).min();
        let open = self.stepper.scope(deduction.rule).iter().filter(|&&cell| self.stepper.candidates(cell).is_open());
        (effect.unwrap_or(Effect::Unseen), open.count(), deduction.rule)
    }

    fn last_candidate(&self, cell: Cell, value: u32) -> Move {
        let (value_name, name) = (self.wording.value(cell, value), self.wording.cell(cell).unwrap_or_default());
        let reason = format!("Every value but {value_name} is ruled out of {name}.");
        Move { technique: "naked single", rating: 23, reason, placed: vec![(cell, value)], ..Move::default() }
    }

    fn by_rule(&mut self, Deduction { rule, left }: Deduction) -> Move {
        let label = self.stepper.label(rule);
        let mut step = Move { evidence: self.stepper.scope(rule).to_vec(), ..self.narrowing(left) };
        if self.stepper.is_house(rule) && !step.placed.is_empty() {
            let places = step.placed.iter().map(|&(cell, value)| {
                format!("for {} is {}", self.wording.value(cell, value), self.wording.cell(cell).unwrap_or_default())
            });
            step.reason = format!("In {label}, the only place left {}.", listed(places, "and"));
            (step.technique, step.rating) = ("hidden single", 15);
        } else {
            step.reason = format!("Look at {label}.");
            let rating = if step.placed.is_empty() { 26 } else { 20 };
            (step.technique, step.rating) = ("rule", if self.stepper.is_subtle(rule) { 40 } else { rating });
        }
        step
    }

    /// A step that leaves some cells with these candidates.
    fn narrowing(&mut self, left: Vec<(Cell, Values)>) -> Move {
        let mut step = Move::default();
        for (cell, values) in left {
            match values.single() {
                _ if !self.told[cell.index()] => self.unseen.push((cell, values)),
                Some(value) => step.placed.push((cell, value)),
                None => step.removed.push((cell, self.stepper.candidates(cell) - values)),
            }
        }
        step
    }

    /// The next step, which may be one that there is nothing to say about.
    fn any_step(&mut self) -> Result<Option<Move>, Error> {
        self.unseen.clear();
        while let Some(&cell) = self.singles.first() {
            match self.stepper.candidates(cell).single() {
                Some(value) if self.told[cell.index()] => return Ok(Some(self.last_candidate(cell, value))),
                _ => self.fill_in(cell),
            }
        }
        if let Some(deduction) = self.best_offer()? {
            return Ok(Some(self.by_rule(deduction)));
        }
        let Some(refutation) = self.trials.shortest(&mut self.stepper, &self.told)? else { return Ok(None) };
        let (assumption, alike) = (refutation.assumption, self.trials.alike(&mut self.stepper, &refutation));
        let cells = [assumption.cell()].into_iter().chain(alike.iter().copied());
        let outcome =
            self.narrowing(cells.map(|cell| (cell, self.stepper.candidates(cell) - assumption.values())).collect());
        Ok(Some(super::trials::tell(&refutation, &alike, &self.stepper, self.wording, outcome)))
    }
}

impl Coach for RuleCoach<'_> {
    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        loop {
            match self.any_step()? {
                Some(step) if step.placed.is_empty() && step.removed.is_empty() => self.take(&step),
                step => return Ok(step),
            }
        }
    }

    fn take(&mut self, step: &Move) {
        let removals = step.removed.iter().map(|&(cell, values)| (cell, Values::ALL - values));
        let placements = step.placed.iter().map(|&(cell, value)| (cell, Values::only(value)));
        for (cell, values) in std::mem::take(&mut self.unseen).into_iter().chain(removals).chain(placements) {
            self.keep(cell, values);
        }
        step.placed.iter().for_each(|&(cell, _)| self.fill_in(cell));
    }

    fn candidates(&self, cell: Cell) -> Values {
        self.stepper.candidates(cell)
    }
}
