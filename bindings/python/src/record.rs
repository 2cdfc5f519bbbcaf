//! One puzzle's result, in the forms that the command writes.

use gridwright::definition::{Context, Definition, Detail, Outcome, Status, Task};
use serde::Serialize;
use serde_json::json;

use crate::fault::{Fault, guarded};
use crate::input::{Entry, Place};

/// A piece of the form for people: its text, and its SVG if it is a picture.
pub type Part = (String, Option<String>);

pub struct Record {
    pub status: &'static str,
    pub line: String,
    pub json: String,
    pub drawing: Drawing,
}

pub enum Drawing {
    Ready(Box<Outcome>),
    Words(String),
    /// A batch leaves pictures out, so the puzzle is solved again if one is wanted.
    Deferred(Box<Definition>),
}

#[derive(Serialize)]
struct Fields<'a, T> {
    source: &'a str,
    line: Option<usize>,
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats<'a>>,
}

#[derive(Serialize)]
struct Stats<'a> {
    seconds: f64,
    guesses: u64,
    engine: &'a str,
}

impl<'a, T: Serialize> Fields<'a, T> {
    fn new(place: &'a Place, definition: Option<&'a Definition>, result: T) -> Self {
        let kind = definition.map(Definition::kind);
        let id = definition.and_then(Definition::id);
        Self { source: place.source(), line: place.line, kind, id, result, stats: None }
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// The JSON of a result that has no definition behind it.
pub fn bare_json(place: &Place, kind: &str, outcome: &Outcome) -> String {
    Fields { kind: Some(kind), ..Fields::new(place, None, outcome) }.to_json()
}

impl Record {
    pub fn new(place: &Place, definition: &Definition, outcome: Outcome, has_stats: bool) -> Self {
        let stats =
            Stats { seconds: outcome.elapsed().as_secs_f64(), guesses: outcome.guesses(), engine: outcome.engine() };
        let json = Fields { stats: has_stats.then_some(stats), ..Fields::new(place, Some(definition), &outcome) };
        let status = outcome.status().as_str();
        let line = outcome.to_line();
        let json = json.to_json();
        Self { status, line, json, drawing: Drawing::Ready(Box::new(outcome)) }
    }

    pub fn failure(place: &Place, definition: Option<&Definition>, fault: &Fault) -> Self {
        let json = Fields::new(place, definition, json!({ "status": "error", "message": fault.to_string() })).to_json();
        Self { status: "error", line: "error".to_owned(), json, drawing: Drawing::Words(format!("error: {fault}\n")) }
    }

    /// Does the task as part of a batch, where a fault is a result like any other.
    pub fn of(Entry { place, definition }: Entry, task: Task, context: &Context, has_stats: bool) -> Self {
        let definition = match definition {
            Ok(definition) => definition,
            Err(fault) => return Self::failure(&place, None, &fault),
        };
        match guarded(|| definition.run(task, context).map_err(|error| place.locate(error))) {
            Ok(outcome) if context.detail() == Detail::Full || outcome.status() == Status::Timeout => {
                Self::new(&place, &definition, outcome, has_stats)
            }
            Ok(outcome) => {
                let record = Self::new(&place, &definition, outcome, has_stats);
                Self { drawing: Drawing::Deferred(Box::new(definition)), ..record }
            }
            Err(fault) => Self::failure(&place, Some(&definition), &fault),
        }
    }
}

/// An outcome's text, cut at its pictures.
pub fn parts(outcome: &Outcome) -> Vec<Part> {
    let whole = outcome.to_text(false);
    let mut parts = Vec::new();
    let mut rest = &*whole;
    for picture in outcome.pictures() {
        let text = picture.to_text(false);
        let Some((before, after)) = rest.split_once(&text) else { continue };
        parts.extend([(before.to_owned(), None), (text, Some(picture.to_svg()))]);
        rest = after;
    }
    parts.push((rest.to_owned(), None));
    parts.retain(|(text, _)| !text.is_empty());
    parts
}
