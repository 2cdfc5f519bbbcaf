//! Finding the few filled cells that break a rule: conflict analysis, from a failure back through the added cells.

use std::collections::{HashMap, HashSet};

use super::{Clash, FEW_CELLS, fails};
use crate::engine::cells::{Candidates, Cell, Values};
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::propagate::network::Network;

/// Each narrowing of a cell, in order. Its place in that order is its time.
#[derive(Default)]
pub(super) struct Timeline(Vec<Event>);

#[derive(Clone, Copy)]
struct Event {
    cell: Cell,
    before: Values,
    after: Values,
    /// The propagator that inferred it, and the time at which that ran. A given or a mark has none.
    cause: Option<(usize, usize)>,
}

impl Timeline {
    pub(super) fn now(&self) -> usize {
        self.0.len()
    }

    pub(super) fn note(&mut self, cell: Cell, before: Values, after: Values, cause: Option<(usize, usize)>) {
        if after != before {
            self.0.push(Event { cell, before, after, cause });
        }
    }
}

pub(super) struct Blame<'a> {
    network: &'a Network,
    events: &'a [Event],
    limits: &'a Limits,
    /// For each cell, the times of its events.
    times: HashMap<Cell, Vec<usize>>,
    /// The candidates before any event.
    blank: Candidates,
    /// For each inference that has been looked into, the events that it needs.
    antecedents: HashMap<usize, Vec<usize>>,
    work: usize,
}

impl<'a> Blame<'a> {
    /// About a fifth of a second, in cells looked at. Past it the cells are named as they come, without sifting.
    const MOST_WORK: usize = 1 << 24;

    pub(super) fn new(network: &'a Network, timeline: &'a Timeline, now: &Candidates, limits: &'a Limits) -> Self {
        let mut blank = Candidates::new(now.domains.clone());
        for event in timeline.0.iter().rev() {
            blank[event.cell] = event.before;
        }
        let mut times: HashMap<Cell, Vec<usize>> = HashMap::new();
        for (time, event) in timeline.0.iter().enumerate() {
            times.entry(event.cell).or_default().push(time);
        }
        Self { network, events: &timeline.0, limits, times, blank, antecedents: HashMap::new(), work: 0 }
    }

    /// Whether so much has been traced that further clashes are not worth their cost.
    pub(super) fn is_spent(&self) -> bool {
        self.work > 2 * Self::MOST_WORK
    }

    /// The filled cells that make a propagator fail, in order, and whether they do so by way of added cells.
    pub(super) fn culprits(&mut self, rule: usize) -> (Vec<Cell>, bool) {
        let mut pending = self.needs(rule, self.events.len(), None);
        let mut seen = HashSet::new();
        let mut cells = Vec::new();
        let mut is_inferred = false;
        while let Some(time) = pending.pop() {
            self.work += 1;
            if !seen.insert(time) {
                continue;
            }
            let event = self.events[time];
            let Some((rule, ran)) = event.cause else {
                cells.push(event.cell);
                continue;
            };
            is_inferred = true;
            if !self.antecedents.contains_key(&time) {
                let needs = self.needs(rule, ran, Some(event));
                self.antecedents.insert(time, needs);
            }
            pending.extend(&self.antecedents[&time]);
        }
        cells.sort_unstable();
        cells.dedup();
        (cells, is_inferred)
    }

    /// Few of the events before a time from which a propagator infers `goal`, or with none, fails.
    fn needs(&mut self, rule: usize, now: usize, goal: Option<Event>) -> Vec<usize> {
        let scope = &self.network.scopes[rule];
        let times = scope.iter().filter_map(|cell| self.times.get(cell)).flatten();
        let all: Vec<usize> = times.copied().filter(|&time| time < now).collect();
        self.work += scope.len();
        let shortlist = match self.network.propagators[rule].form() {
            Some(Form::Clause(_)) => return all,
            Some(Form::Item(item)) => {
                let taken = self.with(&all, |candidates| {
                    let view = candidates.view();
                    let taken = item.options.iter().filter(|&&option| view.truth(option) == Some(true));
                    taken.map(|option| option.cell()).collect::<HashSet<_>>()
                });
                // With no option taken, it takes every one that is ruled out to fail or to force the last.
                if taken.is_empty() {
                    return all;
                }
                Some(taken)
            }
            _ => self.stated_reason(rule, &all, goal),
        };
        let is_listed = |&time: &usize| shortlist.as_ref().is_none_or(|cells| cells.contains(&self.events[time].cell));
        let listed: Vec<usize> = all.iter().copied().filter(is_listed).collect();
        let suspects = if listed.len() < all.len() && self.suffice(rule, &listed, goal) { listed } else { all.clone() };
        let mut fewest = self.sift(rule, suspects, goal);
        // A rule may fail in several places. Sifting finds the one nearest an end of the list, so both ends are tried.
        for order in [all.clone(), all.into_iter().rev().collect()] {
            if goal.is_none() && fewest.len() > FEW_CELLS {
                fewest = std::cmp::min_by_key(fewest, self.sift(rule, order, goal), Vec::len);
            }
        }
        fewest
    }

    fn sift(&mut self, rule: usize, times: Vec<usize>, goal: Option<Event>) -> Vec<usize> {
        Clash::sift(times, |rest| (self.work < Self::MOST_WORK).then(|| self.suffice(rule, rest, goal)))
    }

    /// The cells of the constraint's own reason, if it gives one.
    fn stated_reason(&mut self, rule: usize, times: &[usize], goal: Option<Event>) -> Option<HashSet<Cell>> {
        let constraint = self.network.propagators[rule].constraint()?;
        let removed = match goal {
            Some(event) => Some((event.cell, (event.before - event.after).min()?)),
            None => None,
        };
        let reason = self.with(times, |candidates| {
            // A reason is for one run, and a failure may have taken several.
            let is_one_run = goal.is_some() || constraint.narrow(&mut candidates.view()).is_err();
            candidates.undo(0);
            if is_one_run { constraint.reason(&candidates.view(), removed) } else { None }
        })?;
        Some(reason.0.into_iter().map(|(cell, _)| cell).collect())
    }

    fn suffice(&mut self, rule: usize, times: &[usize], goal: Option<Event>) -> bool {
        self.work += 8 + self.network.scopes[rule].len();
        let propagator = &self.network.propagators[rule];
        let limits = self.limits;
        let is_met = |now: &Candidates| goal.is_some_and(|event| !now[event.cell].meets(event.before - event.after));
        self.with(times, |candidates| fails(propagator, candidates, limits, is_met))
    }

    /// Looks at the candidates as they would be after only some of the events.
    fn with<T>(&mut self, times: &[usize], look: impl FnOnce(&mut Candidates) -> T) -> T {
        let events = times.iter().map(|&time| self.events[time]);
        let saved: Vec<(Cell, Values)> = events.clone().map(|event| (event.cell, self.blank[event.cell])).collect();
        for event in events {
            self.blank[event.cell] -= event.before - event.after;
        }
        let seen = look(&mut self.blank);
        for (cell, values) in saved {
            self.blank[cell] = values;
        }
        seen
    }
}
