//! Gathering an argument's links into passages, each of which is one sentence: what one clue or rule gives.

use std::rc::Rc;

use foldhash::HashMap;
use indexmap::IndexSet;

use crate::analysis::hints::Role;
use crate::analysis::hints::desk::Desk;
use crate::analysis::hints::link::{Link, Voice};
use crate::engine::{Cell, Fact, Values};

/// What a general rule finds in passing is said only if it is about no more cells than this, and values of each.
const MOST_IN_PASSING: usize = 3;
const MOST_VALUES: usize = 6;

pub(super) struct Passage {
    /// The link whose rule it goes by.
    pub main: Rc<Link>,
    /// The links whose findings are said, and those that they rest on and that go unsaid.
    pub said: Vec<Rc<Link>>,
    pub unsaid: Vec<Rc<Link>>,
}

impl Passage {
    pub fn links(&self) -> impl Iterator<Item = &Rc<Link>> {
        self.unsaid.iter().chain(&self.said)
    }

    pub fn is_a_contradiction(&self) -> bool {
        self.said.iter().any(|link| link.found.is_none())
    }
}

/// The units that make use of a link.
#[derive(Clone, Copy, PartialEq)]
enum Users {
    None,
    /// Only definitions, which say the same in other words.
    Definitions,
    Only(usize),
    Several,
}

impl Users {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, users) | (users, Self::None) | (Self::Definitions, users) | (users, Self::Definitions) => {
                users
            }
            _ if self == other => self,
            _ => Self::Several,
        }
    }
}

/// Some links as passages, in the order in which they are told. The links that find the `goals` are always said.
pub(super) fn passages(desk: &Desk<'_>, links: &[Rc<Link>], goals: &[Fact]) -> Vec<Passage> {
    let sources = sources(links);
    let is_said = said(desk, links, &sources, goals);
    let mut passages: Vec<Passage> = Vec::new();
    let mut places = vec![0; links.len()];
    for (index, link) in links.iter().enumerate().filter(|&(index, _)| is_said[index]) {
        let mut behind = IndexSet::<usize>::from_iter(sources[index].iter().copied());
        let mut next = 0;
        while let Some(&source) = behind.get_index(next) {
            if !is_said[source] {
                behind.extend(&sources[source]);
            }
            next += 1;
        }
        let (earlier, mut unsaid): (Vec<usize>, Vec<usize>) = behind.into_iter().partition(|&source| is_said[source]);
        unsaid.sort_unstable();
        let unsaid = Vec::from_iter(unsaid.into_iter().map(|source| Rc::clone(&links[source])));
        let is_named = |link: &&Rc<Link>| link.unit.is_some() && link.voice > Voice::Tacit;
        let main = if link.unit.is_some() { link } else { unsaid.iter().rfind(is_named).unwrap_or(link) };
        let mut passage = Passage { main: Rc::clone(main), said: vec![Rc::clone(link)], unsaid };
        let soonest = earlier.into_iter().map(|source| places[source]).max().unwrap_or(0);
        match (soonest..passages.len()).find(|&place| may_join(desk, &passages[place], &passage)) {
            Some(place) => {
                passages[place].said.append(&mut passage.said);
                passages[place].unsaid.append(&mut passage.unsaid);
                places[index] = place;
            }
            None => {
                places[index] = passages.len();
                passages.push(passage);
            }
        }
    }
    passages
}

/// A trial, a contradiction, an inclusion and a shape each have a sentence to themselves.
fn may_join(desk: &Desk<'_>, passage: &Passage, next: &Passage) -> bool {
    if passage.main.inclusion().is_some() || next.main.inclusion().is_some() {
        return passage.main.rule() == next.main.rule() && !next.is_a_contradiction();
    }
    let is_plain = |passage: &Passage| {
        let link = &passage.said[0];
        link.rule().is_some() && link.found.is_some_and(|found| !desk.role(found.0).is_a_whole())
    };
    let is_single = |passage: &Passage| desk.is_a_naked_single(&passage.said[0]);
    passage.main.unit == next.main.unit && is_plain(passage) && is_plain(next) && is_single(passage) == is_single(next)
}

/// For each link, the earlier ones that find its premises.
fn sources(links: &[Rc<Link>]) -> Vec<Vec<usize>> {
    let mut finders: HashMap<Cell, Vec<(usize, Values)>> = HashMap::default();
    let mut sources = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let mut own = Vec::new();
        for &(cell, kept) in &link.premises {
            let mut unexplained = Values::ALL - kept;
            for &(finder, found) in finders.get(&cell).into_iter().flatten() {
                if !(unexplained - found).is_empty() {
                    own.push(finder);
                }
                unexplained &= found;
            }
        }
        sources.push(own);
        if let Some((cell, found)) = link.found {
            finders.entry(cell).or_default().push((index, found));
        }
    }
    sources
}

/// For each link, whether its finding is said.
///
/// What only the same unit makes use of goes unsaid, so that no clue is cited against itself. But the marks that a
/// general rule makes one after another are all said, and what a shape leaves is not.
fn said(desk: &Desk<'_>, links: &[Rc<Link>], sources: &[Vec<usize>], goals: &[Fact]) -> Vec<bool> {
    let mut users = vec![Users::None; links.len()];
    let mut is_said = vec![false; links.len()];
    let mut in_passing: HashMap<Option<usize>, IndexSet<Cell>> = HashMap::default();
    for (index, link) in links.iter().enumerate().rev() {
        let is_used_by_others = link.unit.is_none_or(|unit| users[index] != Users::Only(unit))
            && (users[index] != Users::Definitions || link.is_spoken());
        is_said[index] = match link.found {
            None => true,
            Some(_) if link.rule().is_none() => true,
            Some((cell, kept)) => {
                let is_goal =
                    (link.is_spoken() || users[index] == Users::None) && goals.iter().any(|goal| goal.0 == cell);
                let is_general = link.unit.is_none_or(|unit| !desk.units.list[unit].is_local);
                let is_mark =
                    desk.role(cell).is_mark(desk.stepper.book().domain(cell), desk.stepper.book().domain(cell) & kept);
                let is_placed = link.rule().is_some_and(|rule| desk.is_a_hidden_single(rule, link.manner()));
                let stands_out = is_used_by_others || is_general && is_mark || is_placed || link.inclusion().is_some();
                is_goal || link.voice >= Voice::Passing && users[index] != Users::None && stands_out
            }
        };
        if let Some((cell, kept)) = link.found
            && is_said[index]
            && link.voice == Voice::Passing
        {
            let domain = desk.stepper.book().domain(cell);
            let is_brief = (domain & kept).len().min((domain - kept).len()) <= MOST_VALUES;
            is_said[index] = is_brief && desk.role(cell) != Role::Bank || users[index] == Users::None;
            in_passing.entry(link.unit).or_default().insert(cell);
        }
        let user = match link.unit {
            Some(unit) if link.voice > Voice::Tacit => Users::Only(unit),
            None if is_said[index] && link.rule().is_some() => Users::Definitions,
            _ if is_said[index] => Users::Several,
            _ => users[index],
        };
        for &source in &sources[index] {
            users[source] = users[source].and(user);
        }
    }
    in_passing.retain(|_, cells| cells.len() <= MOST_IN_PASSING);
    if in_passing.values().map(IndexSet::len).sum::<usize>() > MOST_IN_PASSING {
        in_passing.clear();
    }
    for (index, link) in links.iter().enumerate().filter(|(_, link)| link.voice == Voice::Passing) {
        is_said[index] &= in_passing.contains_key(&link.unit) || users[index] == Users::None;
    }
    is_said
}
