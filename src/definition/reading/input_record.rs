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
        let chosen = match context.option("field").filter(|_| self.depth == 0) {
            Some(name) => self.named(name, context),
            None => self.likeliest(context),
        };
        match chosen {
            Ok(Some(chosen)) => beside::account(&self.fields, chosen, headings, context),
            Ok(None) => Vec::new(),
            Err(error) => vec![Err(error)],
        }
    }

    /// The same for a record with no list in it, which cannot hold more than one.
    pub(super) fn read_one(&self, headings: &Headings, context: &Context) -> Result<Definition, Error> {
        self.read(headings, context).pop().unwrap_or_else(|| Err(self.lack()))
    }

    /// The error for a record that holds no puzzle.
    pub(super) fn lack(&self) -> Error {
        match self.fields.iter().find(|field| matches!(field.role, Role::Puzzle | Role::Board)) {
            Some(field) => no_puzzle_in(&field.name, &field.value),
            None => Error::input("no field of this record holds a puzzle; name one with --field"),
        }
    }

    fn named(&self, name: &str, context: &Context) -> Result<Option<Chosen>, Error> {
        let own = self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name));
        let inner = || {
            self.fields.iter().enumerate().find_map(|(index, field)| {
                let below = name.strip_prefix(&field.name).and_then(|rest| rest.strip_prefix('.'));
                Some((index, find(&field.value, below.unwrap_or(name))?))
            })
        };
        let Some((index, value)) = own.map(|index| (index, &self.fields[index].value)).or_else(inner) else {
            return Err(unknown("field", name, self.fields.iter().map(|field| field.name.as_str())));
        };
        let puzzles = self.puzzles_in(name, value, context);
        if puzzles.is_empty() { Err(no_puzzle_in(name, value)) } else { Ok(Some(Chosen::new((index, puzzles)))) }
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
        let tried = self.fields.iter().enumerate().filter(|(_, field)| roles.contains(&field.role));
        let mut found: Vec<(usize, Puzzles)> =
            tried.map(|(index, field)| (index, self.puzzles_in(&field.name, &field.value, context))).collect();
        found.retain(|(_, puzzles)| !puzzles.is_empty());
        if found.len() < 2 {
            return Ok(found.pop().map(Chosen::new));
        }
        let (sound, damaged): (Vec<_>, Vec<_>) = found.into_iter().partition(|(_, it)| it.iter().any(Result::is_ok));
        let (full, mut open): (Vec<_>, Vec<_>) = sound.into_iter().partition(|(_, it)| is_full(it, context));
        let mut solution = full.first().map(|&(index, _)| index);
        if open.is_empty() && !damaged.is_empty() {
            return Ok(damaged.into_iter().next().map(Chosen::new));
        } else if open.is_empty() {
            open = full;
            solution = None;
        }
        let fields: Vec<usize> = open.iter().map(|&(index, _)| index).collect();
        if open.iter().all(|(_, puzzles)| keys(puzzles) == keys(&open[0].1)) {
            return Ok(Some(Chosen { puzzles: open.swap_remove(0).1, fields, solution }));
        } else if open.iter().any(|(_, puzzles)| puzzles.len() > 1) {
            // Lists of puzzles under several names make a collection, and no record.
            return Ok(Some(Chosen { puzzles: open.into_iter().flat_map(|(_, it)| it).collect(), fields, solution }));
        }
        let names = open.iter().take(8).map(|&(index, _)| format!("`{}`", excerpt(&self.fields[index].name)));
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
