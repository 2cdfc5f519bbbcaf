//! An answer that is handed back as `solve` wrote it, to be checked.

mod comparing;
mod key;
mod reading;
mod tokens;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub(super) use comparing::compare_with_solved;
pub(super) use key::HeldAnswers;
pub(crate) use tokens::{tokens_of_rows, tokens_of_text};

use super::{Outcome, Status};
use crate::Error;

/// The lists of a pencil puzzle's `answer`.
const LAYERS: [&str; 4] = ["shaded", "lines", "walls", "values"];
/// The fields of a record that each hold a whole solution.
const SOLUTIONS: [&str; 6] = ["answer", "grid", "solution", "found", "options", "pieces"];
/// The fields of a record that are no part of its solution.
const REMARKS: [&str; 13] = [
    "source",
    "line",
    "kind",
    "id",
    "status",
    "message",
    "warnings",
    "stats",
    "differing",
    "missing",
    "other_moves",
    "leftover",
    "words",
];

/// The value of a definition's `answer`, for a kind that [checks it itself](super::Kind::check_answer).
#[derive(Clone, Debug)]
pub struct WrittenAnswer(pub(super) Value);

/// One way in which an answer says what the solution is. A whole record of `solve` has several.
#[derive(Debug)]
pub(crate) enum AnswerPart<'a> {
    /// The one-line form or a drawing. A list of strings or numbers is read as a line for each.
    Text(String),
    /// A `grid`.
    Rows(Vec<Vec<String>>),
    /// A list of tables, such as `found` or `pieces`.
    Tables(&'a Value),
    Layers(LayerLists),
    /// Any other field of a record.
    Field(&'a str, &'a Value),
}

/// A list that is left out is empty.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct LayerLists {
    pub shaded: Vec<String>,
    pub lines: Vec<String>,
    pub walls: Vec<String>,
    pub values: Vec<Value>,
}

impl WrittenAnswer {
    /// The answer as a type of the kind's own.
    ///
    /// # Errors
    /// If it is not of that form.
    pub fn get<T: DeserializeOwned>(&self) -> Result<T, Error> {
        crate::read::decode(&self.0)
    }

    pub(crate) fn parts(&self) -> Result<Vec<AnswerPart<'_>>, Error> {
        let parts = parts_of(&self.0)?;
        if parts.is_empty() { Err(Error::input("it holds no solution")) } else { Ok(parts) }
    }
}

fn parts_of(answer: &Value) -> Result<Vec<AnswerPart<'_>>, Error> {
    match answer {
        Value::Object(keys) => parts_of_record(keys),
        Value::Array(items) if items.first().is_some_and(Value::is_object) => Ok(vec![AnswerPart::Tables(answer)]),
        Value::Array(items) => Ok(vec![AnswerPart::of_list(items)?]),
        _ => Ok(vec![AnswerPart::Text(word(answer)?)]),
    }
}

fn parts_of_record(keys: &Map<String, Value>) -> Result<Vec<AnswerPart<'_>>, Error> {
    let mut parts = Vec::new();
    let mut lists = Map::new();
    for (key, value) in keys.iter().filter(|(key, value)| !value.is_null() && !REMARKS.contains(&key.as_str())) {
        if LAYERS.contains(&key.as_str()) {
            lists.insert(key.clone(), value.clone());
        } else if SOLUTIONS.contains(&key.as_str()) {
            parts.extend(parts_of(value).map_err(|error| error.at_key(key))?);
        } else {
            parts.push(AnswerPart::Field(key, value));
        }
    }
    if !lists.is_empty() {
        parts.push(AnswerPart::Layers(crate::read::decode(&Value::Object(lists))?));
    }
    Ok(parts)
}

impl AnswerPart<'_> {
    pub(crate) fn of_list(items: &[Value]) -> Result<Self, Error> {
        if !items.first().is_some_and(Value::is_array) {
            let lines: Vec<String> = items.iter().map(word).collect::<Result<_, _>>()?;
            return Ok(Self::Text(lines.join("\n")));
        }
        let row = |row: &Value| {
            row.as_array().ok_or_else(|| Error::input("each row must be a list"))?.iter().map(word).collect()
        };
        items.iter().map(row).collect::<Result<_, _>>().map(Self::Rows)
    }

    /// The error for a part that a kind has no use for.
    pub(crate) fn misfit(&self) -> Error {
        match self {
            Self::Field(key, _) => crate::read::unknown("key", key, LAYERS.into_iter().chain(SOLUTIONS)),
            _ => Error::input("this is not how `solve` writes a solution of this kind"),
        }
    }
}

fn word(value: &Value) -> Result<String, Error> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(Error::input("expected a string or a number")),
    }
}

impl Outcome {
    /// An answer that cannot be read is a wrong one, so that a data set's score counts it.
    pub(crate) fn of_unreadable_answer(error: &Error) -> Self {
        let mut outcome = Self::new(Status::Invalid);
        outcome.set_message(error.clone().without_line().at_key("answer").to_string());
        outcome
    }
}
