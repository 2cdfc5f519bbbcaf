//! The few facts from which a rule made a change, or broke.
//!
//! They are read off a clause, an item or a house. Any other rule is believed if it states a reason. If not, it is run
//! again with one fact after another taken away.

use smallvec::SmallVec;

use super::{Break, Cause, Fact, Stepper};
use crate::engine::cells::{Cell, History, Literal, Values, View};
use crate::engine::forms::{Form, Item};

/// The way in which a rule came to a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Manner {
    /// Something that may come only once has come.
    Exclusion,
    /// Something that must come has one place left, or none.
    LastPlace,
    /// All that is left of its item lies in this other one.
    Inclusion(usize),
    Other,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Grounds {
    pub premises: SmallVec<[Fact; 2]>,
    pub manner: Manner,
}

impl Grounds {
    fn new(manner: Manner, premises: impl IntoIterator<Item = Fact>) -> Self {
        Self { premises: premises.into_iter().collect(), manner }
    }
}

/// That a fact is false.
#[doc(hidden)]
pub fn opposite((cell, values): Fact) -> Fact {
    (cell, Values::ALL - values)
}

/// Sorts some facts, and gives one for each cell that says all that they do of it.
#[doc(hidden)]
pub fn by_cell(facts: &mut [Fact]) -> impl Iterator<Item = Fact> {
    facts.sort_unstable_by_key(|fact| fact.0);
    facts.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().fold(Values::ALL, |kept, it| kept & it.1)))
}

impl Stepper {
    /// Why a rule's change at some place on the trail left its cell within some values. Where there is a choice, the
    /// changes from `recent` on are avoided.
    pub fn grounds(&mut self, index: usize, kept: Values, recent: usize) -> Option<Grounds> {
        let entry = self.entry(index);
        let cell = entry.cell;
        let unwanted = self.book.domain(cell) - kept;
        let mut lost = unwanted & (entry.before - entry.after);
        let mut grounds = match entry.cause {
            Cause::Stated(_) => return None,
            Cause::Peer { holder, .. } => Grounds::new(Manner::Exclusion, [(holder, self.candidates(holder))]),
            Cause::Rule { rule, seen } => {
                let rule = rule as usize;
                let seen = seen as usize;
                self.recall(rule, Some(cell), seen);
                // A rule that fills a cell often has no need of what the cell had lost already.
                if lost != unwanted && !entry.after.is_open() && self.finds_unaided(rule, cell, unwanted) {
                    lost = unwanted;
                }
                self.grounds_in_past(rule, Some((cell, Values::ALL - lost)), seen, recent)
            }
        };
        if lost != unwanted {
            grounds.premises.push((cell, Values::ALL - (unwanted - lost)));
        }
        Some(grounds)
    }

    /// Whether a rule would take all the `unwanted` values from a cell that still had them. If so, they stay in the
    /// cell's past.
    fn finds_unaided(&mut self, rule: usize, cell: Cell, unwanted: Values) -> bool {
        let then = self.journal.past[cell.index()];
        self.journal.past[cell.index()] |= unwanted;
        let finds_all = self.rerun(rule, Some(cell)).is_some_and(|left| !left.meets(unwanted));
        if finds_all {
            self.journal.recalled = None;
        } else {
            self.journal.past[cell.index()] = then;
        }
        finds_all
    }

    pub fn grounds_of_break(&mut self, Break { rule, seen, clash }: Break, recent: usize) -> Grounds {
        self.file_changes();
        self.recall(rule, clash.map(|clash| clash.0), seen);
        let goal = clash.map(|(cell, _)| (cell, Values::ALL - self.candidates(cell)));
        let mut grounds = self.grounds_in_past(rule, goal, seen, recent);
        grounds.premises.extend(clash.map(|(cell, _)| (cell, self.candidates(cell))));
        grounds
    }

    /// Sets the journal's past, for a rule's cells and the one that it `changed`, to what they were at `seen`.
    fn recall(&mut self, rule: usize, changed: Option<Cell>, seen: usize) {
        let is_recalled = self.journal.recalled.replace((rule, seen)) == Some((rule, seen));
        let scope = if is_recalled { &[] } else { self.book.scope(rule) };
        self.meter.work += 8 + 4 * scope.len() as u64;
        for &cell in scope.iter().chain(&changed) {
            self.journal.past[cell.index()] = self.candidates_then(cell, seen);
        }
    }

    /// What a rule leaves of a cell in the journal's past, which stays as it is. `None` if the rule breaks.
    fn rerun(&mut self, rule: usize, cell: Option<Cell>) -> Option<Values> {
        let propagator = self.book.propagator(rule);
        self.meter.work += u64::from(propagator.cost);
        let mut trail = Vec::new();
        let holds = propagator.narrow(&mut View::new(&mut self.journal.past, &mut trail)).is_ok();
        let left = cell.map_or(Values::ALL, |cell| self.journal.past[cell.index()]);
        for change in trail.iter().rev() {
            self.journal.past[change.cell.index()] = change.before;
        }
        holds.then_some(left)
    }

    fn grounds_in_past(&mut self, rule: usize, goal: Option<Fact>, seen: usize, recent: usize) -> Grounds {
        let claimed = self.read_off(rule, goal).or_else(|| self.stated_grounds(rule, goal, seen, recent));
        let was_true = |&(cell, values): &Fact| (self.journal.past[cell.index()] - values).is_empty();
        let mut grounds = match claimed {
            Some(claimed) if claimed.premises.iter().all(was_true) => claimed,
            _ => self.sifted(rule, goal, seen, recent),
        };
        grounds.premises.retain(|&mut (cell, values)| !(self.book.domain(cell) - values).is_empty());
        if grounds.premises.len() > 2 {
            grounds.premises = by_cell(&mut grounds.premises).collect();
        }
        grounds
    }

    fn read_off(&self, rule: usize, goal: Option<Fact>) -> Option<Grounds> {
        let past = &self.journal.past;
        match self.book.form(rule)? {
            Form::Clause(literals) => {
                let false_ones = literals.iter().filter(|it| it.truth_among(past[it.cell.index()]) == Some(false));
                Some(Grounds::new(Manner::Other, false_ones.map(|&literal| (!literal).fact())))
            }
            Form::Item(item) => item_grounds(item, past, goal),
            Form::Distinct(cells) => distinct_grounds(cells, Values::NONE, past, goal),
            Form::House(cells, values) => distinct_grounds(cells, *values, past, goal),
            _ => None,
        }
    }

    fn stated_grounds(&mut self, rule: usize, goal: Option<Fact>, seen: usize, recent: usize) -> Option<Grounds> {
        for &cell in self.book.scope(rule) {
            let latest = self.journal.changes(cell, seen).0.last();
            self.journal.depths[cell.index()] = latest.map_or(0, |index| (index + 1).saturating_sub(recent as u32));
        }
        let propagator = self.book.propagator(rule);
        self.meter.work += u64::from(propagator.cost);
        let history = History { roots: &self.book.network.domains, depths: &self.journal.depths };
        let mut trail = Vec::new();
        let view = View::new(&mut self.journal.past, &mut trail).with_history(&history);
        let reason = propagator.reason(&view, goal)?;
        let wider = self.book.included_item(rule).and_then(|(items, item)| {
            let (cell, kept) = goal?;
            items.wider(item, &view, (cell, (view.candidates(cell) - kept).min()?))
        });
        Some(Grounds::new(wider.map_or(Manner::Other, Manner::Inclusion), reason.0))
    }

    /// Each recent change is one fact to take away, the latest first. All that a cell had lost earlier is another.
    fn sifted(&mut self, rule: usize, goal: Option<Fact>, seen: usize, recent: usize) -> Grounds {
        self.journal.recalled = None;
        let mut losses = Vec::new();
        for &cell in self.book.scope(rule) {
            let mut lost = self.book.domain(cell) - self.journal.past[cell.index()];
            let earlier = self.journal.changes(cell, seen).0.iter().rev().map(|&index| index as usize);
            for index in earlier.take_while(|&index| index >= recent) {
                losses.push((index + 1, cell, lost & self.candidates.trail[index].before));
                lost -= self.candidates.trail[index].before;
            }
            losses.push((0, cell, lost));
        }
        losses.retain(|loss| !loss.2.is_empty());
        losses.sort_by_key(|loss| std::cmp::Reverse(loss.0));
        let mut needed = Vec::new();
        let mut rest = &losses[..];
        let mut stride = 1;
        while !rest.is_empty() {
            let (batch, after) = rest.split_at(stride.min(rest.len()));
            batch.iter().for_each(|&(_, cell, lost)| self.journal.past[cell.index()] |= lost);
            let left = self.rerun(rule, goal.map(|goal| goal.0));
            if left.is_none_or(|left| goal.is_some_and(|(_, kept)| (left - kept).is_empty())) {
                rest = after;
                stride *= 2;
                continue;
            }
            batch.iter().for_each(|&(_, cell, lost)| self.journal.past[cell.index()] -= lost);
            if let [(_, cell, lost)] = *batch {
                needed.push((cell, Values::ALL - lost));
                rest = after;
            }
            stride = batch.len().div_ceil(2);
        }
        Grounds::new(Manner::Other, needed)
    }
}

fn item_grounds(item: &Item, past: &[Values], goal: Option<Fact>) -> Option<Grounds> {
    let truth = |option: Literal| option.truth_among(past[option.cell.index()]);
    let mut taken = (0..item.options.len()).filter(|&option| truth(item.options[option]) == Some(true));
    let Some(first) = taken.next() else {
        let out = item.options.iter().filter(|&&option| truth(option) == Some(false));
        return Some(Grounds::new(Manner::LastPlace, out.map(|&option| (!option).fact())));
    };
    let rival = match goal {
        Some(_) => None,
        None => Some(taken.find(|&other| item.colour(other) != item.colour(first))?),
    };
    Some(Grounds::new(Manner::Exclusion, [first].into_iter().chain(rival).map(|option| item.options[option].fact())))
}

/// Each of the `needed` values must be in some cell.
fn distinct_grounds(cells: &[Cell], needed: Values, past: &[Values], goal: Option<Fact>) -> Option<Grounds> {
    let own = goal.map(|goal| goal.0);
    let others = || cells.iter().copied().filter(move |&cell| Some(cell) != own);
    let holders = |value: u32| others().filter(move |cell| past[cell.index()] == Values::only(value));
    let elsewhere = || others().fold(Values::NONE, |all, cell| all | past[cell.index()]);
    let nowhere = |value: u32| Grounds::new(Manner::LastPlace, others().map(|cell| cell.is_not(value).fact()));
    let Some((cell, kept)) = goal else {
        let Some(twice) = elsewhere().iter().find(|&value| holders(value).nth(1).is_some()) else {
            return (needed - elsewhere()).min().map(nowhere);
        };
        return Some(Grounds::new(Manner::Exclusion, holders(twice).take(2).map(|holder| holder.is(twice).fact())));
    };
    let lost = past[cell.index()] - kept;
    let taken = lost.iter().map(|value| Some(holders(value).next()?.is(value).fact()));
    match taken.collect() {
        Some(premises) => Some(Grounds { premises, manner: Manner::Exclusion }),
        None => ((needed - elsewhere()) & kept).min().map(nowhere),
    }
}
