//! The f-puzzles format, in which setters share variant sudoku.
//!
//! A [`link`] holds a payload, which [`lz`] expands to JSON. Its cells are read and written by [`cells`], and its rules
//! by [`read`] and [`write`], both of which go by the table in [`forms`].

mod cells;
mod drawings;
mod forms;
mod link;
mod lz;
mod read;
pub(super) mod reader;
pub(super) mod write;

use serde_json::{Map, Value};

use crate::Error;
pub(super) use link::expand;

type Object = Map<String, Value>;

/// A whole number, written as one or as a string. `None` if it is absent or empty.
fn number(value: Option<&Value>) -> Result<Option<u32>, Error> {
    let parsed = match value {
        None | Some(Value::Null) => return Ok(None),
        Some(Value::String(text)) if text.trim().is_empty() => return Ok(None),
        Some(Value::String(text)) => text.trim().parse().ok(),
        Some(other) => other.as_f64().and_then(|number| number.to_string().parse().ok()),
    };
    parsed.map(Some).ok_or_else(|| expected("a whole number", value))
}

/// A list, which is empty if it is absent.
fn list(value: Option<&Value>) -> Result<&[Value], Error> {
    match value {
        None | Some(Value::Null) => Ok(&[]),
        Some(Value::Array(items)) => Ok(items),
        _ => Err(expected("a list", value)),
    }
}

fn numbers(value: Option<&Value>) -> Result<Vec<u32>, Error> {
    list(value)?.iter().filter_map(|item| number(Some(item)).transpose()).collect()
}

/// A switch, which is off if it is absent.
fn flag(value: Option<&Value>) -> Result<bool, Error> {
    match value {
        None | Some(Value::Null) => Ok(false),
        Some(Value::Bool(is_on)) => Ok(*is_on),
        _ => Err(expected("true or false", value)),
    }
}

fn object(value: &Value) -> Result<&Object, Error> {
    value.as_object().ok_or_else(|| expected("an object", Some(value)))
}

/// Reads one field of an object, and names it in any error.
fn field<'a, T>(
    object: &'a Object,
    key: &str,
    read: impl FnOnce(Option<&'a Value>) -> Result<T, Error>,
) -> Result<T, Error> {
    read(object.get(key)).map_err(|error| error.at_key(key))
}

fn expected(what: &str, found: Option<&Value>) -> Error {
    let found = found.map_or_else(|| "nothing".to_owned(), |value| crate::read::excerpt(&value.to_string()));
    Error::input(format!("expected {what}, found {found}"))
}
