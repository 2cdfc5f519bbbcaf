//! One field of a record in a data set, and the puzzles that it may hold.

use serde_json::Value;

use crate::Error;
use crate::definition::{Context, Definition};
use crate::read::Role;

/// What one field holds: a puzzle, several if it is a list of them, or the reasons why they cannot be read.
pub(super) type Puzzles = Vec<Result<Definition, Error>>;

/// Reads no more than `most` puzzles from the text of a field that lies within `depth` records.
///
/// A field is read as any input is, so the stream supplies this to the records that it finds.
pub(super) type ReadField = fn(text: &str, depth: usize, most: usize, context: &Context) -> Puzzles;

pub(super) struct Field {
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) value: Value,
}

impl Field {
    pub(super) fn new(name: String, value: Value) -> Self {
        Self { role: Role::of(&name), name, value }
    }
}

/// The field that holds a record's puzzle.
pub(super) struct Chosen {
    pub(super) puzzles: Puzzles,
    /// It and the fields that hold the same puzzle again.
    pub(super) fields: Vec<usize>,
    /// A field that holds a full grid, though its name did not say so.
    pub(super) solution: Option<usize>,
}

impl Chosen {
    pub(super) fn new(field: usize, puzzles: Puzzles) -> Self {
        Self { puzzles, fields: vec![field], solution: None }
    }
}

/// A value as the text of an input.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        // In a conversation, the model's turn is an answer.
        Value::Array(turns) if turns.iter().any(|turn| turn["role"] == "assistant") => {
            Value::from_iter(turns.iter().filter(|turn| turn["role"] != "assistant").cloned()).to_string()
        }
        _ => value.to_string(),
    }
}
