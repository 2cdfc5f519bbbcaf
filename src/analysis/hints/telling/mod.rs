//! Arguments as steps: their words, and what their pictures show.

mod forms;
mod passages;
mod sentences;
mod shapes;
mod trials;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::desk::Desk;
use super::ladder::REMOVING;
use super::link::{Chain, Insight, Link, Voice, hardest};
use super::units::FEW_CELLS;
use super::{Argument, Case, Change, Move, Role};
use crate::analysis::Difficulty;
use crate::engine::{Cell, Fact, Values, by_cell};
use passages::{Passage, passages};
use sentences::{Cited, Sentence};

/// A room or a row with no more cells than this is marked whole.
const MOST_MARKED: usize = 32;
/// Where a step rests on more filled-in numbers than this, only its anchors are marked.
const MOST_NUMBERS: usize = 16;

/// Writes steps. It leaves the desk as it found it.
pub(super) struct Teller<'a, 'd> {
    desk: &'a mut Desk<'d>,
    /// Of the step that is being written.
    sentences: Vec<String>,
    cited: Cited,
    evidence: BTreeSet<Cell>,
    /// The part of the evidence that is written on the board, and does not merely stand in the way.
    anchors: BTreeSet<Cell>,
    squares: Vec<Cell>,
    case: Case,
    /// The earlier parts of the argument.
    parts: Vec<Move>,
}

impl<'a, 'd> Teller<'a, 'd> {
    pub fn new(desk: &'a mut Desk<'d>) -> Self {
        Self {
            desk,
            sentences: Vec::new(),
            cited: Cited::default(),
            evidence: BTreeSet::new(),
            anchors: BTreeSet::new(),
            squares: Vec::new(),
            case: Case::default(),
            parts: Vec::new(),
        }
    }

    /// A cell has one candidate left.
    pub fn single(mut self, (cell, value): Fact, chain: &Chain) -> Move {
        let speech = self.desk.speech;
        let links = chain.links.iter().map(|link| &**link);
        self.cited = chain.links.last().map(|last| Cited::of(self.desk, last, links)).unwrap_or_default();
        let tacit = chain.links.iter().filter(|link| link.voice == Voice::Tacit).filter_map(|link| link.unit);
        for unit in tacit.chain(chain.links.last().filter(|it| self.desk.is_a_naked_single(it)).and_then(|it| it.unit))
        {
            self.cited.named.shift_remove(&unit);
            self.cited.tacit.insert(unit);
        }
        self.evidence.extend(chain.premises.iter().map(|premise| premise.0));
        let value = value.min().unwrap_or_default();
        let names = self.cited.named.iter().map(|&unit| self.desk.units.list[unit].name.short());
        let by = if self.cited.named.is_empty() {
            String::new()
        } else {
            format!(", some by {}", crate::read::listed(names, "and"))
        };
        let name = speech.cell(cell).unwrap_or_default();
        self.sentences.push(format!("Every value but {} is ruled out of {name}{by}.", speech.value(cell, value)));
        let mut step = self.step("naked single", hardest(&chain.links).max(REMOVING));
        step.placed.push((cell, value));
        step
    }

    /// One clue or rule gives some news.
    pub fn deduction(mut self, news: &[Fact], chain: &Chain) -> Move {
        let mark = self.desk.mark();
        let changes = Vec::from_iter(news.iter().map(|&fact| self.desk.change(fact)));
        let shape = changes.iter().copied().find(|it| self.desk.role(it.cell) == Role::Shape && it.after.contains(1));
        // A shape's squares and walls are no more than the shape.
        let news = shape.as_ref().map_or(&changes[..], std::slice::from_ref);
        let goals = Vec::from_iter(news.iter().map(|change| (change.cell, change.after)));
        let mut passages = passages(self.desk, &chain.links, &goals);
        let is_news = |passage: &Passage| {
            passage.said.iter().any(|it| {
                it.found.is_some_and(|found| news.iter().any(|change| change.cell == found.0) && it.is_spoken())
            })
        };
        let first = passages.iter().position(is_news).unwrap_or(passages.len().saturating_sub(1));
        for mut later in passages.split_off((first + 1).min(passages.len())) {
            passages[first].said.append(&mut later.said);
            passages[first].unsaid.append(&mut later.unsaid);
        }
        let Some(last) = passages.pop() else { return self.concluding("rule", REMOVING, &changes) };
        passages.iter().for_each(|passage| self.link_in_chain(passage));
        let main = &last.main;
        if let [Change { cell, after, .. }] = changes[..]
            && self.desk.is_a_naked_single(main)
            && self.sentences.is_empty()
        {
            self.desk.undo(mark);
            return self.single((cell, after), chain);
        }
        // What goes unsaid among the visible cells is part of what the rule finds.
        for link in last.unsaid.iter().filter(|link| !link.is_spoken()) {
            self.desk.apply(link);
        }
        let mut sentence = Sentence::new(self.desk, &last);
        sentence.changes = news.to_vec();
        let conclusion = format!("So {}.", sentence.findings());
        let technique = if sentence.last_place().is_some() { "hidden single" } else { "rule" };
        let (reason, words) = sentence.as_step();
        self.anchors.extend(sentence.marks().iter().map(|mark| mark.cell));
        let mut cited = sentence.cited.with(&self.cited);
        cited.tacit.extend(chain.links.iter().filter_map(|link| link.unit));
        self.cited = cited;
        self.sentences.push(reason);
        self.desk.undo(mark);
        self.evidence = chain.premises.iter().map(|premise| premise.0).collect();
        chain.links.iter().for_each(|link| self.note_listing(link));
        self.evidence.extend(self.cells_to_mark(main));
        self.note_squares(main);
        self.case = Case::default();
        let is_listed = main.rule().is_some_and(|rule| self.desk.listings.contains_key(&rule));
        let mut step = self.concluding(if is_listed { "every way" } else { technique }, rating_of(chain), &changes);
        step.argument.words = words;
        step.argument.conclusion = Some(conclusion);
        step
    }

    /// A technique that has its own words.
    pub fn insight(mut self, link: &Link, insight: &Insight) -> Move {
        let behind = self.desk.chain(&link.premises, 0);
        self.cited.named.extend(&insight.named);
        self.cited.tacit.extend(insight.tacit.iter().copied().chain(behind.links.iter().filter_map(|link| link.unit)));
        self.evidence.extend(behind.premises.iter().map(|premise| premise.0));
        self.evidence.extend(&insight.marked);
        let changes = self.changes(insight.found.iter().copied());
        self.account_for(&changes);
        self.sentences.push(insight.reason.clone());
        let mut step = self.concluding(insight.technique, link.rating, &changes);
        step.argument.pattern.clone_from(&insight.pattern);
        step
    }

    /// What those of some facts do that are news, cell by cell.
    fn changes(&self, facts: impl Iterator<Item = Fact>) -> Vec<Change> {
        let mut news = Vec::from_iter(facts.filter(|&fact| self.desk.is_open(fact)));
        by_cell(&mut news).map(|fact| self.desk.change(fact)).collect()
    }

    /// A change may fill a cell only because of what was found in passing, and never said. That is said now.
    fn account_for(&mut self, changes: &[Change]) {
        let has_pencil_marks = |change: &&Change| self.desk.stepper.book().has_pencil_marks(change.cell);
        let filled =
            changes.iter().filter(has_pencil_marks).filter(|it| self.desk.role(it.cell).is_mark(it.before, it.after));
        let goals = Vec::from_iter(filled.map(|change| (change.cell, change.before)));
        let chain = self.desk.chain(&goals, 0);
        self.evidence.extend(chain.premises.iter().map(|premise| premise.0));
        self.cited.tacit.extend(chain.links.iter().filter_map(|link| link.unit));
        for passage in passages(self.desk, &chain.links, &goals).iter().filter(|it| it.main.voice > Voice::Tacit) {
            self.link_in_chain(passage);
        }
    }

    /// Says a passage as one link of a chain, and makes its changes.
    fn link_in_chain(&mut self, passage: &Passage) {
        let sentence = self.go_through(passage, |sentence| sentence.in_chain());
        self.sentences.extend(sentence);
    }

    /// Notes what a passage cites and makes its changes, with a look at it in between.
    fn go_through<T>(&mut self, passage: &Passage, look: impl FnOnce(&mut Sentence<'_, '_>) -> T) -> T {
        for link in passage.links() {
            self.note_premises(link);
        }
        passage.unsaid.iter().for_each(|link| self.follow(link, link.is_spoken()));
        self.note_squares(&passage.main);
        let mut sentence = Sentence::new(self.desk, passage);
        let result = look(&mut sentence);
        self.anchors.extend(sentence.marks().iter().map(|mark| mark.cell));
        self.cited.add(&sentence.cited);
        passage.said.iter().for_each(|link| self.follow(link, true));
        result
    }

    fn follow(&mut self, link: &Rc<Link>, is_shown: bool) {
        let change = link.found.map(|found| self.desk.change(found));
        if self.desk.apply(link) && is_shown {
            self.case.follows.extend(change);
        }
    }

    /// The evidence is what the player has. What the argument itself finds is not.
    fn note_premises(&mut self, link: &Link) {
        for &(cell, kept) in &link.premises {
            let is_told = !(self.desk.stepper.book().domain(cell) - self.desk.told(cell) - kept).is_empty();
            let is_drawn = self.desk.role(cell) == Role::Shape
                && !self.desk.stepper.candidates_at(cell, self.desk.base).contains(0);
            if is_told || is_drawn {
                self.evidence.insert(cell);
            }
        }
        self.note_listing(link);
    }

    fn note_squares(&mut self, link: &Link) {
        for rule in link.rule().into_iter().chain(link.inclusion().map(|inclusion| inclusion.1)) {
            self.squares.extend(self.desk.squares_of(rule));
        }
    }

    fn note_listing(&mut self, link: &Link) {
        let listing = link.rule().and_then(|rule| self.desk.listings.get(&rule));
        self.evidence.extend(listing.into_iter().flat_map(|it| &it.premises).map(|premise| premise.0));
    }

    /// The cells of a link's unit, or else of its own rule, if they are few or lie in a line.
    fn cells_to_mark(&self, link: &Link) -> Vec<Cell> {
        let desk = &*self.desk;
        let unit = link.unit.map(|unit| &desk.units.list[unit]).filter(|unit| unit.is_local);
        let scope = || link.rule().map_or(&[][..], |rule| desk.stepper.book().scope(rule));
        let mut cells = unit.map_or_else(scope, |unit| &unit.cells).to_vec();
        cells.retain(|&cell| desk.role(cell).is_visible());
        let positions = || cells.iter().map(|&cell| desk.position(cell));
        let is_a_line = || {
            positions().all(|it| it.0 == desk.position(cells[0]).0)
                || positions().all(|it| it.1 == desk.position(cells[0]).1)
        };
        let most = if unit.is_some_and(|unit| !unit.name.is_clue || is_a_line()) { MOST_MARKED } else { FEW_CELLS };
        if cells.len() <= most { cells } else { Vec::new() }
    }

    /// What has been written so far, as a step that changes nothing.
    fn step(&mut self, technique: &'static str, rating: u32) -> Move {
        let Cited { named, tacit } = std::mem::take(&mut self.cited);
        let name = |&unit: &usize| self.desk.units.list[unit].name.clone();
        let mut argument = Argument {
            tacit: tacit.difference(&named).map(name).collect(),
            named: named.iter().map(name).collect(),
            squares: std::mem::take(&mut self.squares),
            case: self.case.clone(),
            ..Argument::default()
        };
        self.case.broken = None;
        let reason = std::mem::take(&mut self.sentences).join(" ");
        let anchors = std::mem::take(&mut self.anchors);
        let mut evidence = Vec::from_iter(std::mem::take(&mut self.evidence));
        // To mark every number on the board would show nothing. That they are there goes without saying.
        let is_a_number =
            |cell: Cell| self.desk.is_filled[cell.index()] && self.desk.stepper.book().has_pencil_marks(cell);
        let is_background = |cell: &mut Cell| is_a_number(*cell) && !anchors.contains(cell);
        if evidence.iter().filter(|&&cell| is_a_number(cell)).count() > MOST_NUMBERS {
            argument.background = evidence.extract_if(.., is_background).collect();
        }
        Move { evidence, argument, ..Move::new(technique, rating, reason) }
    }

    /// The same, as one that makes some changes.
    fn concluding(&mut self, technique: &'static str, rating: u32, changes: &[Change]) -> Move {
        let mut step = self.step(technique, rating);
        step.argument.conclusion = Some(format!("So {}.", self.desk.speech.state(changes)));
        for &Change { cell, before, after } in changes {
            match (self.desk.role(cell), after.single()) {
                (Role::Bank, None | Some(0)) => {
                    let numbers = before - after - Values::only(0);
                    if !numbers.is_empty() {
                        step.removed.push((cell, numbers));
                    }
                    step.argument.noted.push((cell, after));
                }
                (role, _) if !role.is_visible() => step.argument.noted.push((cell, after)),
                (_, Some(value)) => step.placed.push((cell, value)),
                (_, None) => step.removed.push((cell, before - after)),
            }
        }
        step
    }
}

/// A long step is a little harder than its hardest link, within the same grade.
fn rating_of(chain: &Chain) -> u32 {
    hardest(&chain.links).max((9 + chain.cost() / 32).min(*Difficulty::Easy.ratings().end()))
}
