//! The clues and rules as a player counts them. Each is all the stepper's rules that go by one name.

use foldhash::HashMap;
use indexmap::IndexMap;

use super::Role;
use crate::engine::{Cell, Rulebook};

/// A rule about no more cells than this is taken in at a glance, however small the board.
pub(super) const FEW_CELLS: usize = 12;

/// What a clue or a rule is called.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    /// "the 3 at r1c1", "row 2", "the rule that the sea is connected".
    pub text: String,
    pub is_clue: bool,
}

impl Name {
    /// A general rule as a statement: "the sea is connected".
    pub(crate) fn statement(&self) -> Option<&str> {
        self.text.strip_prefix("the rule that ").or_else(|| self.text.strip_prefix("the fact that "))
    }

    /// A clue's name without the rule that a genre file adds to it in brackets.
    pub(crate) fn short(&self) -> &str {
        match self.text.split_once(" (") {
            Some((short, _)) if self.is_clue => short,
            _ => &self.text,
        }
    }
}

pub(super) struct Unit {
    pub name: Name,
    pub rules: Vec<usize>,
    /// The rules that were made for it only to say what a hidden cell means.
    pub definitions: Vec<usize>,
    /// The visible cells of both.
    pub cells: Vec<Cell>,
    /// Whether it is about one place, as a clue, a row or a room is, and not about the whole board.
    pub is_local: bool,
}

pub(super) struct Units {
    pub list: Vec<Unit>,
    /// For each of the model's rules, its unit, unless it is a definition.
    of_rule: Vec<Option<u32>>,
    /// The clues' units, by their short names.
    clues: HashMap<String, usize>,
}

impl Units {
    pub fn new(book: &Rulebook, roles: &[Role]) -> Self {
        let mut units: IndexMap<String, Unit> = IndexMap::new();
        let mut of_rule = Vec::with_capacity(book.stated());
        let mut index = 0;
        for rule in 0..book.stated() {
            if rule == 0 || book.post_number(rule).is_none_or(|post| Some(post) != book.post_number(rule - 1)) {
                let own_name = book.gloss(rule).and_then(|gloss| gloss.name.clone());
                let is_clue = book.is_clue(rule) || book.gloss(rule).is_some_and(|gloss| gloss.is_clue);
                let entry = units.entry(own_name.unwrap_or_else(|| book.label(rule)));
                index = entry.index();
                entry.or_insert_with_key(|text| Unit::named(text)).name.is_clue |= is_clue;
            }
            let unit = &mut units[index];
            unit.cells.extend(book.scope(rule).iter().filter(|cell| roles[cell.index()].is_visible()));
            if book.is_definition(rule) {
                unit.definitions.push(rule);
                of_rule.push(None);
            } else {
                unit.rules.push(rule);
                of_rule.push(Some(index as u32));
            }
        }
        let most_cells = FEW_CELLS.max(roles.iter().filter(|role| role.is_visible()).count() / 2);
        for unit in units.values_mut() {
            unit.cells.sort_unstable();
            unit.cells.dedup();
            let is_stated = unit.rules.iter().all(|&rule| book.post_number(rule).is_some());
            let is_of_options = unit.cells.first().is_some_and(|cell| roles[cell.index()] == Role::Option);
            unit.is_local = !is_of_options
                && is_stated
                && unit.name.statement().is_none()
                && (unit.name.is_clue || unit.cells.len() <= most_cells);
        }
        let clues = units.values().zip(0..).filter(|(unit, _)| unit.name.is_clue);
        let clues = clues.map(|(unit, index)| (unit.name.short().to_owned(), index)).collect();
        Self { list: units.into_values().collect(), of_rule, clues }
    }

    pub fn find_clue(&self, name: &str) -> Option<usize> {
        self.clues.get(name).copied()
    }

    /// The unit of one of the model's rules.
    pub fn of(&self, rule: usize) -> Option<usize> {
        Some((*self.of_rule.get(rule)?)? as usize)
    }
}

impl Unit {
    fn named(text: &str) -> Self {
        let name = Name { text: text.to_owned(), is_clue: false };
        Self { name, rules: Vec::new(), definitions: Vec::new(), cells: Vec::new(), is_local: false }
    }
}
