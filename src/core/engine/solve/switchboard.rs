//! Asking a model for solutions with some of its clues taken out.
//!
//! The tree searches the model without them. The learner keeps one model throughout, in which a given is an assumption,
//! and a clue that is made of rules has a selector: an added cell that turns those on.

use std::collections::HashSet;
use std::sync::Arc;

use super::inquiry::Inquiry;
use crate::Error;
use crate::engine::cells::{Cell, Literal, View};
use crate::engine::conflict::Conflict;
use crate::engine::constraint::Constraint;
use crate::engine::guarded::Guarded;
use crate::engine::limits::Limits;
use crate::engine::model::{Clue, Model, Solution};
use crate::engine::setup::Setup;

/// What has become of a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Switch {
    Off,
    On,
    /// Off, with the rules in force that its absence brings.
    Erased,
}

/// The answer to a question.
#[derive(Debug)]
#[doc(hidden)]
pub enum Verdict {
    Solution(Solution),
    /// There is none, even if all the clues but these are off.
    Core(Vec<usize>),
}

/// An [`Inquiry`] whose questions say which of some clues are in force. Each goes by its place in their list.
#[doc(hidden)]
pub struct Switchboard {
    model: Model,
    clues: Vec<Clue>,
    selectors: Vec<Selector>,
    pub(super) inquiry: Inquiry,
}

/// How the learner switches one clue.
#[derive(Default)]
struct Selector {
    /// Its givens, or the statement that its rules hold.
    on: Vec<Literal>,
    /// That the rules hold which its absence brings, if there are any.
    erased: Option<Literal>,
}

impl Switchboard {
    pub fn new(model: &Model, clues: Vec<Clue>, limits: &Limits) -> Result<Self, Error> {
        let places: foldhash::HashMap<Clue, usize> = clues.iter().copied().zip(0..).collect();
        let mut switched = model.retaining(|clue| !places.contains_key(&clue));
        let mut selectors = Vec::from_iter(clues.iter().map(|_| Selector::default()));
        for (selector, _) in selectors.iter_mut().zip(&clues).filter(|(_, clue)| matches!(clue, Clue::Rule(_))) {
            selector.on.push(switched.add_cell(0..=1)?.is(1));
        }
        for post in model.rules.posts.iter().filter(|post| !post.implied) {
            let Some(&place) = post.clue.and_then(|clue| places.get(&Clue::Rule(clue))) else { continue };
            let selector = &mut selectors[place];
            if post.dormant && selector.erased.is_none() {
                selector.erased = Some(switched.add_cell(0..=1)?.is(1));
            }
            let guard = selector.in_force(if post.dormant { Switch::Erased } else { Switch::On })[0];
            switched.post(Guarded::shared(guard, &post.constraint));
        }
        for fact in &model.facts {
            let clue = if fact.given.is_some() { Some(Clue::Given(fact.cell)) } else { fact.clue.map(Clue::Rule) };
            let Some(&place) = clue.and_then(|clue| places.get(&clue)) else { continue };
            if let Some(value) = fact.given {
                selectors[place].on.push(fact.cell.is(value));
            } else {
                let gone = model.rules.require(fact.cell, fact.caller)? - fact.values;
                let statements = gone.iter().map(|value| fact.cell.is_not(value)).collect();
                switched.post(Guarded::new(selectors[place].on[0], AllTrue(statements)));
            }
        }
        Ok(Self { model: model.clone(), clues, selectors, inquiry: Inquiry::new(&switched, limits)? })
    }

    /// Leaves a solution out of every later answer.
    pub fn exclude(&mut self, solution: &Solution) {
        self.inquiry.exclude(solution);
    }

    /// Looks for a solution with each clue switched as `switches` says.
    pub fn ask(&mut self, switches: &[Switch]) -> Result<Verdict, Error> {
        let assumptions = self.assumptions(switches);
        let found = self.inquiry.ask(assumptions, || switched(&self.model, &self.clues, switches))?;
        if let Some(mut solution) = found {
            solution.0.truncate(self.model.cells().len());
            return Ok(Verdict::Solution(solution));
        }
        let core: Option<HashSet<Literal>> = self.inquiry.latest_core().map(HashSet::from_iter);
        let is_needed = |&place: &usize| {
            let mut assumed = self.selectors[place].in_force(switches[place]).iter();
            assumed.any(|literal| core.as_ref().is_none_or(|core| core.contains(literal)))
        };
        Ok(Verdict::Core((0..self.clues.len()).filter(is_needed).collect()))
    }

    /// Whether a solution obeys the rules that the absence of a clue brings.
    pub fn survives_erasing(&self, solution: &Solution, place: usize, limits: &Limits) -> bool {
        if self.selectors[place].erased.is_none() {
            return true;
        }
        let mut switches = vec![Switch::On; self.clues.len()];
        switches[place] = Switch::Erased;
        let mut solved = switched(&self.model, &self.clues, &switches);
        for cell in self.model.cells() {
            solved.give(cell, solution[cell]);
        }
        solved.propagated(limits).is_some()
    }

    pub(super) fn assumptions(&self, switches: &[Switch]) -> Vec<Literal> {
        let is_selector = |cell: Cell| cell.index() >= self.model.cells().len();
        let mut assumptions = Vec::new();
        for (selector, &switch) in self.selectors.iter().zip(switches) {
            let in_force = selector.in_force(switch);
            assumptions.extend(in_force);
            // A selector that was left open would be guessed, and its rules might be obeyed for nothing.
            let idle = selector.on.iter().chain(&selector.erased).filter(|literal| !in_force.contains(literal));
            assumptions.extend(idle.filter(|literal| is_selector(literal.cell)).map(|&literal| !literal));
        }
        assumptions
    }
}

impl Selector {
    fn in_force(&self, switch: Switch) -> &[Literal] {
        match switch {
            Switch::Off => &[],
            Switch::On => &self.on,
            Switch::Erased => self.erased.as_slice(),
        }
    }
}

/// The model with each of some clues switched as `switches` says.
pub(super) fn switched(model: &Model, clues: &[Clue], switches: &[Switch]) -> Model {
    let states: foldhash::HashMap<Clue, Switch> = clues.iter().copied().zip(switches.iter().copied()).collect();
    let state = |clue: Clue| states.get(&clue).copied().unwrap_or(Switch::On);
    let mut switched = model.retaining(|clue| state(clue) == Switch::On);
    for post in model.rules.posts.iter().filter(|post| post.dormant) {
        if post.clue.is_some_and(|clue| state(Clue::Rule(clue)) == Switch::Erased) {
            switched.post_shared(Arc::clone(&post.constraint));
        }
    }
    switched
}

/// Each of the statements is true.
struct AllTrue(Vec<Literal>);

impl Constraint for AllTrue {
    fn setup(&self, setup: &mut Setup) {
        setup.declared = true;
        for &statement in &self.0 {
            setup.at_least_one([statement]);
        }
    }

    /// What `setup` declares is the whole rule.
    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        Ok(())
    }
}
