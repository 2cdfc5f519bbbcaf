//! A passage in words.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};

use super::forms::of_form;
use super::passages::Passage;
use crate::analysis::hints::desk::Desk;
use crate::analysis::hints::link::{Link, Voice};
use crate::analysis::hints::{Change, Name, Role};
use crate::engine::{Cell, Manner, Subtlety};
use crate::picture::capitalised;
use crate::read::listed;

/// More facts than this, or more names of rules, are left to the picture.
const MOST_PREMISES: usize = 4;
const MOST_NAMES: usize = 5;

/// The units that a passage goes by.
#[derive(Default)]
pub(super) struct Cited {
    /// The main one is first.
    pub named: IndexSet<usize>,
    pub tacit: IndexSet<usize>,
}

impl Cited {
    pub fn of<'a>(desk: &Desk<'_>, main: &Link, links: impl Iterator<Item = &'a Link>) -> Self {
        let book = desk.stepper.book();
        let mut cited = Self { named: main.unit.into_iter().collect(), tacit: IndexSet::new() };
        let mut seen = IndexSet::new();
        for link in links {
            let Some(rule) = link.rule() else { continue };
            // A clue's group may be part of a larger rule, which then goes without saying.
            let is_its_whole = |unit: usize| {
                let name = &desk.units.list[unit].name.text;
                !link.is_spoken()
                    && main.rule().is_some_and(|rule| book.gloss(rule).is_some() && book.label(rule) == *name)
            };
            let is_tacit = link.voice == Voice::Tacit || link.unit != main.unit && link.unit.is_some_and(is_its_whole);
            if is_tacit {
                cited.tacit.extend(link.unit);
            } else {
                cited.named.extend(link.unit);
            }
            if let Manner::Inclusion(wider) = link.manner() {
                cited.named.extend(desk.units.of(wider));
            }
            if seen.insert(rule) {
                cited.named.extend(desk.listings.get(&rule).into_iter().flat_map(|listing| &listing.helpers));
                let parts = book.derivation(rule).into_iter().flatten().flatten().map(|part| part.0);
                cited.tacit.extend(parts.chain(book.helpers(rule)).filter_map(|rule| desk.units.of(rule)));
            }
        }
        cited
    }

    /// Its own main unit stays the first.
    pub fn with(mut self, more: &Self) -> Self {
        self.add(more);
        self
    }

    pub fn add(&mut self, more: &Self) {
        self.named.extend(&more.named);
        self.tacit.extend(&more.tacit);
    }
}

/// Puts one passage into words. The desk must stand as it did before the passage, but for what goes unsaid.
pub(super) struct Sentence<'a, 'd> {
    pub desk: &'a mut Desk<'d>,
    pub passage: &'a Passage,
    pub cited: Cited,
    pub changes: Vec<Change>,
}

impl<'a, 'd> Sentence<'a, 'd> {
    pub fn new(desk: &'a mut Desk<'d>, passage: &'a Passage) -> Self {
        let mut changes: IndexMap<Cell, Change> = IndexMap::new();
        for (link, (cell, kept)) in passage.said.iter().filter_map(|link| Some((link, link.found?))) {
            // What is found in passing has often been written in before its turn.
            let before = if link.is_spoken() { desk.stepper.candidates(cell) } else { desk.told(cell) };
            changes.entry(cell).or_insert(Change { cell, before, after: before }).after &= kept;
        }
        let changes = changes.into_values().filter(|it| it.before != it.after && !it.after.is_empty()).collect();
        Self { cited: Cited::of(desk, &passage.main, passage.links().map(|link| &**link)), desk, passage, changes }
    }

    pub fn name(&self, unit: usize) -> &Name {
        &self.desk.units.list[unit].name
    }

    /// The clues, rows and rooms, and the general rules as statements. Any of shapes is left to its own words.
    fn names(&self, skipped: usize) -> (Vec<&str>, Vec<&str>) {
        let names = || self.cited.named.iter().skip(skipped).map(|&unit| self.name(unit));
        let places = names().filter(|name| name.statement().is_none()).map(Name::short);
        (places.collect(), names().filter_map(Name::statement).collect())
    }

    /// "by row 1 and the 3 at r1c1, as no two stars touch, ", or nothing. It leaves out the first `skipped` units.
    pub fn means(&self, skipped: usize) -> String {
        let (places, rules) = self.names(skipped);
        let by = (!places.is_empty()).then(|| format!("by {}, ", some_of(places)));
        let since = (!rules.is_empty()).then(|| format!("as {}, ", rules.join(" and ")));
        by.into_iter().chain(since).collect()
    }

    /// The same for all but the main unit, or "then ".
    fn means_or_then(&self) -> String {
        let means = self.means(1);
        if means.is_empty() { "then ".to_owned() } else { means }
    }

    /// As a link in a chain: "By row 1, r1c1 is shaded."
    pub fn in_chain(&mut self) -> Option<String> {
        if self.passage.is_a_contradiction() {
            return Some(sentence(&self.contradiction()));
        } else if self.changes.is_empty() {
            return None;
        }
        let facts = self.findings();
        let rule = self.passage.main.rule()?;
        Some(sentence(&match self.about_shapes().or_else(|| self.derivation(rule)) {
            Some(words) => format!("{}{words}, so {facts}", self.means(usize::from(self.speaks_for_itself(rule)))),
            None if self.desk.is_a_naked_single(&self.passage.said[0]) => {
                format!("that leaves only one value: {facts}")
            }
            None if self.cited.named.is_empty() => format!("then {facts}"),
            None if self.passage.main.inclusion().is_some() && self.name(self.cited.named[0]).statement().is_none() => {
                format!("however {} is met, {}{facts}", self.name(self.cited.named[0]).short(), self.means(1))
            }
            None if let Some(words) = self.far_reaching_words(rule) => match words.strip_prefix("any other way, ") {
                Some(otherwise) => format!("{}{facts}, or else {otherwise}", self.means_or_then()),
                None => format!("{}{words}, so {facts}", self.means(1)),
            },
            None => format!("{}{facts}", self.means(0)),
        }))
    }

    /// What a general rule about much of the board finds is not plain from its name.
    fn far_reaching_words(&mut self, rule: usize) -> Option<String> {
        let is_general = !self.desk.units.list[*self.cited.named.first()?].is_local;
        let is_far_reaching = self.desk.stepper.book().subtlety(rule) == Subtlety::Costly;
        if is_general && is_far_reaching { self.words() } else { None }
    }

    /// Whether a rule's words need no name beside them.
    fn speaks_for_itself(&self, rule: usize) -> bool {
        let book = self.desk.stepper.book();
        self.desk.places_shapes(book.item_behind(rule)) || book.post_number(rule).is_none()
    }

    /// "that breaks row 1: it would have too many".
    pub fn contradiction(&mut self) -> String {
        let Some(&main) = self.cited.named.first() else { return "that cannot be".to_owned() };
        let rule = self.passage.main.rule().unwrap_or_default();
        let words = self.about_shapes().or_else(|| self.words()).or_else(|| self.want_of_shapes());
        let means = self.means(1);
        let name = self.name(main);
        match (self.derivation(rule), words) {
            (Some(derivation), words) => format!("{derivation}. Then {}", words.as_deref().unwrap_or("that fails")),
            (None, Some(words)) if name.statement().is_some() && !words.contains(" such ") => {
                self.means_or_then() + &words
            }
            (None, Some(words)) => format!("{means}that breaks {}: {words}", name.short()),
            (None, None) => format!("{means}that breaks {}", name.short()),
        }
    }

    /// As a step of its own, short of its conclusion, and the main rule's own words in it.
    pub fn as_step(&mut self) -> (String, String) {
        let words =
            self.last_place().or_else(|| self.about_shapes()).or_else(|| self.inclusion()).or_else(|| self.words());
        (self.with_words(words.as_deref()), words.unwrap_or_default())
    }

    /// Words that can stand alone say more than a general rule does, and take its place.
    pub fn with_words(&self, words: Option<&str>) -> String {
        let is_general = self.cited.named.first().is_some_and(|&unit| self.name(unit).statement().is_some());
        let can_stand = |words: &str| !words.starts_with("any other way") && !words.contains(" such ");
        match words {
            Some(words) if can_stand(words) && is_general && self.last_place().is_none() => {
                sentence(&(self.means(1) + words))
            }
            _ => self.opening(words),
        }
    }

    /// "Look at row 1: it needs them all." "No two stars touch, and r1c1 is a star."
    pub fn opening(&self, words: Option<&str>) -> String {
        let Some(&main) = self.cited.named.first() else { return "Look at what is marked already.".to_owned() };
        let (places, mut rules) = self.names(1);
        let derivation = self.passage.main.rule().and_then(|rule| self.derivation(rule));
        let with_words = |clause: String| words.map_or(clause.clone(), |words| format!("{clause}: {words}"));
        let clauses = match (derivation, self.name(main).statement()) {
            (Some(derivation), _) => vec![with_words(derivation)],
            (None, None) => {
                let with = if places.is_empty() { String::new() } else { format!(", with {}", some_of(places)) };
                vec![rules.join(", and "), with_words(format!("look at {}{with}", self.name(main).text))]
            }
            (None, Some(statement)) => {
                rules.push(statement);
                let look = if places.is_empty() { String::new() } else { format!("look at {}", some_of(places)) };
                match (self.premises(), words) {
                    (Some(marks), None) if rules.len() == 1 => vec![look, format!("{statement}, and {marks}")],
                    (Some(marks), None) => vec![look, rules.join(", and "), format!("here {marks}")],
                    (Some(marks), Some(words)) if self.last_place().is_some() => {
                        vec![look, rules.join(", and "), format!("as {marks}, {words}")]
                    }
                    _ => vec![look, with_words(rules.join(", and "))],
                }
            }
        };
        Vec::from_iter(clauses.iter().filter(|clause| !clause.is_empty()).map(|clause| sentence(clause))).join(" ")
    }

    fn premises(&self) -> Option<String> {
        let marks = self.marks();
        if !(1..=MOST_PREMISES).contains(&marks.len()) {
            return None;
        }
        Some(listed(self.desk.speech.state(&marks).split("; "), "and"))
    }

    /// What it rests on that is written on the board, and not merely ruled out.
    pub fn marks(&self) -> Vec<Change> {
        let book = self.desk.stepper.book();
        let found = self.passage.links().filter(|link| link.is_spoken()).filter_map(|link| link.found);
        let own: BTreeSet<Cell> = found.map(|found| found.0).collect();
        let mut marks = BTreeMap::new();
        for &(cell, kept) in self.passage.links().flat_map(|link| &link.premises) {
            let change = Change { cell, before: book.domain(cell), after: book.domain(cell) & kept };
            let role = self.desk.role(cell);
            let is_written = !change.after.is_open() && role != Role::Bank || role.is_mark(change.before, change.after);
            if role.is_visible() && is_written && !own.contains(&cell) {
                marks.insert(cell, change);
            }
        }
        marks.into_values().collect()
    }

    /// "the only place left for 5 is r1c2", where cells hold several values.
    pub fn last_place(&self) -> Option<String> {
        let speech = self.desk.speech;
        let is_last = |link: &&std::rc::Rc<Link>| link.manner() == Manner::LastPlace;
        let mut places = Vec::new();
        for (cell, kept) in self.passage.said.iter().filter(is_last).filter_map(|link| link.found) {
            if let Some(value) = (self.desk.stepper.candidates(cell) & kept).single()
                && self.desk.stepper.book().has_pencil_marks(cell)
                && matches!(self.desk.role(cell), Role::Written(_))
            {
                places.push(format!("for {} is {}", speech.value(cell, value), speech.cell(cell)?));
            }
        }
        (!places.is_empty()).then(|| format!("the only place left {}", listed(places, "and")))
    }

    /// The main rule's own words for what it finds.
    pub fn words(&mut self) -> Option<String> {
        let rule = self.passage.main.rule()?;
        let is_visible = |change: &&Change| self.desk.role(change.cell).is_visible();
        let changes = Vec::from_iter(self.changes.iter().filter(is_visible).map(|change| (change.cell, change.after)));
        let is_broken = self.passage.is_a_contradiction();
        if self.desk.listings.contains_key(&rule) {
            return Some(match self.desk.stepper.ways_left(rule)? {
                _ if is_broken => "no way to meet it would be left".to_owned(),
                1 => "just one way to meet it is left".to_owned(),
                2 => "two ways to meet it are left, and they agree".to_owned(),
                ways => format!("{ways} ways to meet it are left, and they all agree"),
            });
        } else if changes.is_empty() != is_broken {
            return None;
        }
        let speech = self.desk.speech;
        let words = self.desk.stepper.explain(rule, &changes, speech, |form, it| of_form(form, it, &changes))?;
        // A general rule is about many things, so "it" would be none of them.
        let is_general = self.cited.named.first().is_none_or(|&unit| self.name(unit).statement().is_some());
        (!is_general || !words.trim_start_matches("any other way, ").starts_with("it ")).then_some(words)
    }

    /// "the total of row 1 is 45. Take away the cage at r1c1 and the cage at r1c5, or 20 + 16 = 36".
    fn derivation(&self, rule: usize) -> Option<String> {
        let book = self.desk.stepper.book();
        let [houses, sums] = book.derivation(rule)?;
        let names = |parts: &[(usize, i64)], noun: &str| match parts {
            [first, .., last] if parts.len() > MOST_NAMES => {
                format!("the {} {noun} from {} to {}", parts.len(), book.label(first.0), book.label(last.0))
            }
            _ => listed(parts.iter().map(|part| book.label(part.0)), "and"),
        };
        let [whole, taken] = [&houses, &sums].map(|parts| parts.iter().map(|part| part.1).sum::<i64>());
        let totals = Vec::from_iter(sums.iter().map(|sum| sum.1.to_string())).join(" + ");
        let arithmetic = if (2..=MOST_NAMES).contains(&sums.len()) { format!("{totals} = ") } else { String::new() };
        let houses = names(&houses, "houses");
        let sums = names(&sums, "sums");
        Some(format!("the total of {houses} is {whole}. Take away {sums}, or {arithmetic}{taken}"))
    }
}

/// A clause with a capital and a full stop. The name of a square keeps its small letter.
pub(super) fn sentence(clause: &str) -> String {
    let is_a_square = clause.strip_prefix('r').is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
    (if is_a_square { clause.to_owned() } else { capitalised(clause) }) + "."
}

fn some_of(names: Vec<&str>) -> String {
    match names.len() {
        ..=MOST_NAMES => listed(names, "and"),
        count => format!("{} and {} more", names[..MOST_NAMES - 1].join(", "), count + 1 - MOST_NAMES),
    }
}
