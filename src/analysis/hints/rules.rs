//! The coach for any model: which rule narrows which cells, and failing that, a trial.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::ladder::{COSTLY, IMPLIED, PLACING, REMOVING, Rung};
use super::telling::Teller;
use super::trials::{Rated, Trials};
use super::{Coach, Move, Standing};
use crate::Error;
use crate::engine::{Cell, Deduction, Form, Limits, Stepper, Subtlety, Values, Wording};
use crate::read::listed;

/// A step takes in further routine deductions until it changes this many cells.
const MOST_MERGED: usize = 12;
/// How many of the best offers are looked through for those.
const NEARBY_OFFERS: usize = 256;

/// What a deduction does, from the most welcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// It keeps the hidden cells up to date, and so is made at once.
    Routine,
    Places,
    /// It narrows only hidden cells, so it too is made without a word.
    Unseen,
    Removes,
}

/// Deductions are offered in this order: by subtlety, by effect, by whether they rest on hidden cells, by the number
/// of open cells to look at, and by rule.
type Rank = (Subtlety, Effect, (bool, usize), usize);

pub(crate) struct RuleCoach<'a> {
    stepper: Stepper,
    wording: &'a dyn Wording,
    /// Whether steps are put into words.
    is_worded: bool,
    /// The cells that are down to one candidate and have yet to be filled in.
    singles: BTreeSet<Cell>,
    /// For each subtlety, the rules whose cells have changed since they were last looked at.
    stale: [BTreeSet<usize>; 3],
    offers: BTreeSet<Rank>,
    /// Each rule's entry in `offers`.
    ranks: Vec<Option<Rank>>,
    /// What the suggested step does to the hidden cells.
    unseen: Vec<(Cell, Values)>,
    trials: Trials<'a>,
}

impl<'a> RuleCoach<'a> {
    pub fn new(
        standing: &'a Standing,
        wording: &'a dyn Wording,
        is_worded: bool,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let told = standing.model.cells().map(|cell| wording.cell(cell).is_some()).collect();
        let stepper = Stepper::new(&standing.model, told, limits)?;
        let mut stale: [BTreeSet<usize>; 3] = Default::default();
        for rule in stepper.rules() {
            stale[stepper.subtlety(rule) as usize].insert(rule);
        }
        let filled: Vec<Cell> = standing.model.cells().filter(|&cell| !stepper.candidates(cell).is_open()).collect();
        let mut coach = RuleCoach {
            ranks: vec![None; stepper.rules().len()],
            trials: Trials::new(&standing.solution),
            singles: BTreeSet::new(),
            offers: BTreeSet::new(),
            unseen: Vec::new(),
            stepper,
            wording,
            is_worded,
            stale,
        };
        for cell in filled {
            coach.fill_in(cell);
        }
        for (cell, values) in standing.pencil_marks() {
            coach.keep(cell, values);
        }
        Ok(coach)
    }

    /// Takes a filled cell's value from its peers' pencil marks, which a player does without being told.
    fn fill_in(&mut self, cell: Cell) {
        self.singles.remove(&cell);
        if !self.stepper.candidates(cell).contains(0) {
            for other in self.wording.banks(cell).into_iter().filter(|&other| other != cell) {
                self.keep(other, Values::only(0));
            }
        }
        for peer in self.stepper.peers(cell) {
            self.keep(peer, Values::ALL - self.stepper.candidates(cell));
        }
    }

    fn keep(&mut self, cell: Cell, values: Values) {
        if (self.stepper.candidates(cell) - values).is_empty() || self.stepper.keep(cell, values).is_err() {
            return;
        }
        debug_assert!(values.contains(self.trials.solution[cell]), "a step ruled out a true value");
        if !self.stepper.candidates(cell).is_open() {
            self.singles.insert(cell);
        }
        for rule in self.stepper.watchers(cell) {
            self.stale[self.stepper.subtlety(rule) as usize].insert(rule);
            self.ranks[rule].take().inspect(|rank| _ = self.offers.remove(rank));
        }
    }

    /// The rule of some subtlety that has the best deduction. The plainer rules must have none.
    fn best_offer(&mut self, subtlety: Subtlety) -> Result<Option<usize>, Error> {
        let mark = self.stepper.mark();
        for rule in std::mem::take(&mut self.stale[subtlety as usize]) {
            self.stepper.checkpoint()?;
            if let Some(deduction) = self.stepper.run(rule).ok().filter(|found| !found.left.is_empty()) {
                let effect = self.effect(&deduction);
                self.stepper.undo(mark);
                let open = self.stepper.scope(rule).iter().filter(|&&cell| self.stepper.candidates(cell).is_open());
                let is_veiled = self.stepper.scope(rule).iter().any(|&cell| !self.stepper.is_told(cell));
                let rank = (subtlety, effect, (is_veiled, open.count()), rule);
                self.ranks[rule] = Some(rank);
                self.offers.insert(rank);
            }
        }
        Ok(self.offers.first().filter(|rank| rank.0 == subtlety).map(|rank| rank.3))
    }

    /// The effect of a deduction that has just been made.
    fn effect(&self, Deduction { rule, left }: &Deduction) -> Effect {
        let told = left.iter().filter(|(cell, _)| self.stepper.is_told(*cell));
        let effect = told.map(|(_, left)| if left.is_open() { Effect::Removes } else { Effect::Places }).min();
        effect.unwrap_or(if self.stepper.is_routine(*rule, left[0].0) { Effect::Routine } else { Effect::Unseen })
    }

    /// A rule's deduction, with those of the rules akin to it that are on offer or that follow. Nothing is changed.
    fn merged(&mut self, first: usize) -> (Vec<usize>, BTreeMap<Cell, Values>) {
        let mark = self.stepper.mark();
        let mut rules = Vec::new();
        let mut left = BTreeMap::new();
        let mut told = 0;
        let is_shown = self.ranks[first].is_some_and(|rank| matches!(rank.1, Effect::Places | Effect::Removes));
        let nearby = self.offers.iter().take(if is_shown { NEARBY_OFFERS } else { 0 }).map(|rank| rank.3);
        let mut waiting: VecDeque<usize> = nearby.filter(|&rule| self.stepper.are_akin(first, rule)).collect();
        waiting.push_front(first);
        while let Some(rule) = waiting.pop_front().filter(|_| told < MOST_MERGED) {
            let before = self.stepper.mark();
            let Some(found) = self.stepper.run(rule).ok().filter(|found| !found.left.is_empty()) else { continue };
            if rule != first && self.effect(&found) == Effect::Unseen {
                self.stepper.undo(before);
                continue;
            }
            for &(cell, _) in found.left.iter().filter(|_| is_shown) {
                told += usize::from(self.stepper.is_told(cell));
                let akin = self.stepper.watchers(cell).filter(|&next| self.stepper.are_akin(first, next));
                for next in akin {
                    waiting.push_front(next);
                }
            }
            rules.push(rule);
            left.extend(found.left);
        }
        self.stepper.undo(mark);
        (rules, left)
    }

    fn last_candidate(&self, cell: Cell, value: u32) -> Move {
        let value_name = self.wording.value(cell, value);
        let name = self.wording.cell(cell).unwrap_or_default();
        let reason = format!("Every value but {value_name} is ruled out of {name}.");
        Move { placed: vec![(cell, value)], ..Move::new("naked single", REMOVING, reason) }
    }

    fn by_rule(&mut self, rule: usize) -> Move {
        let (rules, left) = self.merged(rule);
        let changes: Vec<_> =
            left.iter().map(|(&cell, &left)| (cell, left)).filter(|it| self.stepper.is_told(it.0)).collect();
        let mut step = self.narrowing(left);
        let is_single = matches!(self.stepper.form(rule), Some(Form::House(..))) && !step.placed.is_empty();
        step.technique = if is_single { "hidden single" } else { "rule" };
        step.rating = match self.stepper.subtlety(rule) {
            Subtlety::Plain if step.removed.is_empty() || !step.placed.is_empty() => PLACING,
            Subtlety::Plain => REMOVING,
            Subtlety::Costly => COSTLY,
            Subtlety::Implied => IMPLIED,
        };
        if self.is_worded && !changes.is_empty() {
            let mut teller = Teller { stepper: &mut self.stepper, wording: self.wording, evidence: Vec::new() };
            step.reason = teller.deduction(&rules, &changes);
            step.evidence = teller.evidence;
            let label = step.focus.insert(self.stepper.label(rule));
            let places = step.placed.iter().map(|&(cell, value)| {
                format!("for {} is {}", self.wording.value(cell, value), self.wording.cell(cell).unwrap_or_default())
            });
            if is_single {
                step.reason = format!("In {label}, the only place left {}.", listed(places, "and"));
            }
        }
        step
    }

    fn by_trial(&mut self, technique: &'static str, (refutation, rating): Rated) -> Move {
        let tried = refutation.assumption;
        let alike = self.trials.alike(&mut self.stepper, &refutation);
        let cells = [tried.cell()].into_iter().chain(alike.iter().copied());
        let left = cells.map(|cell| (cell, self.stepper.candidates(cell) - tried.values())).collect();
        let mut step = Move { technique, rating, ..self.narrowing(left) };
        if self.is_worded {
            let mut teller = Teller { stepper: &mut self.stepper, wording: self.wording, evidence: Vec::new() };
            step.reason = teller.refutation(&refutation, "Suppose");
            step.evidence = teller.evidence;
            if !alike.is_empty() {
                let names = alike.iter().filter_map(|&cell| self.wording.cell(cell));
                step.reason += &format!(" The same goes for {}.", listed(names, "and"));
            }
        }
        step
    }

    /// A step that leaves some cells with these candidates.
    fn narrowing(&mut self, left: BTreeMap<Cell, Values>) -> Move {
        let mut step = Move::default();
        for (cell, values) in left {
            match values.single() {
                _ if !self.stepper.is_told(cell) => self.unseen.push((cell, values)),
                None | Some(0) if !self.wording.banks(cell).is_empty() => {
                    let numbers = self.stepper.candidates(cell) - values - Values::only(0);
                    step.removed.extend((!numbers.is_empty()).then_some((cell, numbers)));
                    self.unseen.push((cell, values));
                }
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
                Some(0) if !self.wording.banks(cell).is_empty() => self.fill_in(cell),
                Some(value) if self.stepper.is_told(cell) => return Ok(Some(self.last_candidate(cell, value))),
                _ => self.fill_in(cell),
            }
        }
        for rung in Rung::LADDER {
            let subtleties: &[Subtlety] = match (rung.effort, rung.uses_implied) {
                (None, false) => &[Subtlety::Plain, Subtlety::Costly],
                (None, true) => &[Subtlety::Implied],
                _ if let Some(trial) = self.trials.on(rung, &mut self.stepper)? => {
                    return Ok(Some(self.by_trial("trial", trial)));
                }
                _ => &[],
            };
            for &subtlety in subtleties {
                if let Some(rule) = self.best_offer(subtlety)? {
                    return Ok(Some(self.by_rule(rule)));
                }
            }
        }
        let shapes = Vec::from_iter(self.wording.shapes().iter().map(|shape| shape.0));
        Ok(self.trials.nested(&mut self.stepper, &shapes)?.map(|trial| self.by_trial("nested trial", trial)))
    }
}

impl Coach for RuleCoach<'_> {
    /// A step is rated as the hardest of the silent ones that it rests on, if that is harder.
    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        let mut silent = 0;
        loop {
            match self.any_step()? {
                Some(step) if step.placed.is_empty() && step.removed.is_empty() => {
                    silent = silent.max(step.rating);
                    self.take(&step);
                }
                step => return Ok(step.map(|step| Move { rating: step.rating.max(silent), ..step })),
            }
        }
    }

    fn take(&mut self, step: &Move) {
        let removals = step.removed.iter().map(|&(cell, values)| (cell, Values::ALL - values));
        let placements = step.placed.iter().map(|&(cell, value)| (cell, Values::only(value)));
        for (cell, values) in std::mem::take(&mut self.unseen).into_iter().chain(removals).chain(placements) {
            self.keep(cell, values);
        }
        for &(cell, _) in step.placed.iter() {
            self.fill_in(cell);
        }
    }

    fn candidates(&self, cell: Cell) -> Values {
        self.stepper.candidates(cell)
    }
}
