//! A record of a data set: a JSON object or a row of a table. One field holds its puzzle, and is read as any input is.

use serde_json::{Map, Value};

use super::beside;
use super::field::{Chosen, Field, Puzzles, ReadField, text};
use super::headings::Headings;
use crate::Error;
use crate::definition::{Context, Definition};
use crate::read::{Role, excerpt, listed, unknown};

/// Records within records are followed so far.
const DEEPEST: usize = 6;

/// The fields that are tried for the puzzle, the surest first. The first group that holds anything decides.
const GROUPS: [&[Role]; 3] = [&[Role::Puzzle], &[Role::Board], &[Role::Remark, Role::Other]];

pub(super) struct InputRecord {
    pub(super) fields: Vec<Field>,
    /// How many records it lies within.
    pub(super) depth: usize,
    pub(super) read_field: ReadField,
}

/// The value under a key of any depth, or under a path such as `metadata.puzzle`.
fn find<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let by_path = || value.pointer(&format!("/{}", name.replace('.', "/")));
    let within = || value.as_object()?.values().find_map(|inner| find(inner, name));
    value.get(name).or_else(by_path).or_else(within)
}

impl InputRecord {
    pub(super) fn of_object(object: Map<String, Value>, depth: usize, read_field: ReadField) -> Self {
        Self { fields: object.into_iter().map(|(name, value)| Field::new(name, value)).collect(), depth, read_field }
    }

    /// Its puzzle, with all that the other fields and the headings above say of it. Empty if no field holds one.
    pub(super) fn read(&self, headings: &Headings, context: &Context) -> Puzzles {
        let chosen = match context.option("field") {
            Some(name) if self.depth == 0 => self.named(name, context),
            _ => self.likeliest(context),
        };
        match chosen {
            Ok(Some(chosen)) => beside::account(&self.fields, chosen, headings, context),
            Ok(None) => Vec::new(),
            Err(error) => vec![Err(error)],
        }
    }

    /// The same for a record with no list in it, which cannot hold more than one.
    pub(super) fn read_one(&self, headings: &Headings, context: &Context) -> Result<Definition, Error> {
        self.read(headings, context).pop().unwrap_or_else(|| Err(self.no_puzzle()))
    }

    /// The error for a record that holds no puzzle.
    pub(super) fn no_puzzle(&self) -> Error {
        match self.fields.iter().find(|field| matches!(field.role, Role::Puzzle | Role::Board)) {
            Some(field) => no_puzzle_in(&field.name, &field.value),
            None => Error::input("no field of this record holds a puzzle; name one with --field"),
        }
    }

    /// The value that `--field` names, and the index of the field that is that value or holds it.
    fn value_named(&self, name: &str) -> Option<(usize, &Value)> {
        if let Some(index) = self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name)) {
            return Some((index, &self.fields[index].value));
        }
        for (index, field) in self.fields.iter().enumerate() {
            let below = name.strip_prefix(&field.name).and_then(|rest| rest.strip_prefix('.'));
            if let Some(value) = find(&field.value, below.unwrap_or(name)) {
                return Some((index, value));
            }
        }
        None
    }

    fn named(&self, name: &str, context: &Context) -> Result<Option<Chosen>, Error> {
        let Some((index, value)) = self.value_named(name) else {
            return Err(unknown("field", name, self.fields.iter().map(|field| field.name.as_str())));
        };
        let puzzles = self.puzzles_in(name, value, context);
        if puzzles.is_empty() { Err(no_puzzle_in(name, value)) } else { Ok(Some(Chosen::new(index, puzzles))) }
    }

    fn likeliest(&self, context: &Context) -> Result<Option<Chosen>, Error> {
        for roles in GROUPS {
            if let Some(chosen) = self.only_among(roles, context)? {
                return Ok(Some(chosen));
            }
        }
        // A list of solutions is worth checking, unless they stand beside puzzles that cannot be read.
        if self.fields.iter().any(|field| matches!(field.role, Role::Puzzle | Role::Board | Role::Beside)) {
            return Ok(None);
        }
        self.only_among(&[Role::Solution, Role::Answer], context)
    }

    /// The one field with such a role that holds a puzzle. Several may hold the same one, or its solution.
    fn only_among(&self, roles: &[Role], context: &Context) -> Result<Option<Chosen>, Error> {
        let mut found = Vec::new();
        for (index, field) in self.fields.iter().enumerate() {
            if roles.contains(&field.role) {
                let puzzles = self.puzzles_in(&field.name, &field.value, context);
                if !puzzles.is_empty() {
                    found.push(Chosen::new(index, puzzles));
                }
            }
        }
        if found.len() < 2 {
            return Ok(found.pop());
        }
        let mut unreadable = Vec::new();
        let mut full = Vec::new();
        let mut unsolved = Vec::new();
        for field in found {
            if field.puzzles.iter().all(Result::is_err) {
                unreadable.push(field);
            } else if is_full(&field.puzzles, context) {
                full.push(field);
            } else {
                unsolved.push(field);
            }
        }
        if !unsolved.is_empty() {
            let solution = full.first().map(|field| field.fields[0]);
            Ok(Some(Chosen { solution, ..self.merged(unsolved)? }))
        } else if !unreadable.is_empty() {
            Ok(Some(unreadable.swap_remove(0)))
        } else {
            self.merged(full).map(Some)
        }
    }

    /// Takes several fields as one, if they all hold the same puzzle, or some hold lists.
    fn merged(&self, mut candidates: Vec<Chosen>) -> Result<Chosen, Error> {
        let fields: Vec<usize> = candidates.iter().map(|candidate| candidate.fields[0]).collect();
        let first = keys(&candidates[0].puzzles);
        if candidates.iter().all(|candidate| keys(&candidate.puzzles) == first) {
            return Ok(Chosen { fields, ..candidates.swap_remove(0) });
        }
        // Lists of puzzles under several names make a collection, and no record.
        if candidates.iter().any(|candidate| candidate.puzzles.len() > 1) {
            let mut puzzles = Vec::new();
            for candidate in candidates {
                puzzles.extend(candidate.puzzles);
            }
            return Ok(Chosen { puzzles, fields, solution: None });
        }
        let names = fields.iter().take(8).map(|&index| format!("`{}`", excerpt(&self.fields[index].name)));
        Err(Error::input(format!("{} could each be this record's puzzle; name one with --field", listed(names, "and"))))
    }

    fn puzzles_in(&self, name: &str, value: &Value, context: &Context) -> Puzzles {
        if self.depth >= DEEPEST || value.is_boolean() {
            return Vec::new();
        }
        let text = text(value);
        let placed = |error: Error| {
            let advice =
                if has_lost_zeros(&text) { "; if it was saved as a number, it has lost its leading zeros" } else { "" };
            let place = error.key().map(|key| format!("{key}: ")).unwrap_or_default();
            Error::new(error.kind(), format!("in the field `{}`: {place}{}{advice}", excerpt(name), error.message()))
        };
        // A string holds one puzzle, so a second is read only to be refused.
        let most = if value.is_string() { 2 } else { usize::MAX };
        let mut puzzles = (self.read_field)(&text, self.depth + 1, most, context);
        if value.is_string() && puzzles.len() > 1 {
            let fault = puzzles.into_iter().find_map(Result::err);
            puzzles = vec![Err(fault.unwrap_or_else(|| Error::input("there is more than one puzzle")))];
        }
        puzzles.into_iter().map(|puzzle| puzzle.map_err(placed)).collect()
    }
}

fn has_lost_zeros(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0') && text.contains('0')
}

fn no_puzzle_in(name: &str, value: &Value) -> Error {
    Error::input(match text(value).trim() {
        "" => format!("the field `{}` is empty", excerpt(name)),
        text if has_lost_zeros(text) => {
            format!(
                "the field `{}` has too few cells; if it was saved as a number, it has lost its leading zeros",
                excerpt(name)
            )
        }
        text => format!("the field `{}` holds no puzzle: `{}` is in no known format", excerpt(name), excerpt(text)),
    })
}

fn is_full(puzzles: &Puzzles, context: &Context) -> bool {
    matches!(&puzzles[..], [Ok(only)] if only.board(context).is_ok_and(|board| board.model().is_filled()))
}

fn keys(puzzles: &Puzzles) -> Vec<Option<Map<String, Value>>> {
    puzzles.iter().map(|puzzle| puzzle.as_ref().ok()?.keys().ok()).collect()
}
