//! One puzzle's result, in the forms that the command writes.

use gridwright::definition::{Context, Definition, Detail, Outcome, Record, Status, Task};
use gridwright::picture::Picture;

use crate::fault::{Fault, guarded};
use crate::input::{Entry, Location};

/// A piece of the form for people: its text, and its SVG if it is a picture.
pub type Part = (String, Option<String>);

pub struct Report {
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

fn to_json(record: &Record<'_>) -> String {
    serde_json::to_string(record).expect("every key is a string")
}

/// The JSON of a result that has no definition behind it.
pub fn bare_json(place: &Location, kind: &str, outcome: &Outcome) -> String {
    to_json(&Record::new(place.source(), place.line, outcome).with_puzzle(Some(kind), None))
}

impl Report {
    pub fn new(place: &Location, definition: &Definition, outcome: Outcome, has_stats: bool) -> Self {
        let record = Record::new(place.source(), place.line, &outcome)
            .with_puzzle(Some(definition.kind()), definition.id())
            .with_stats(has_stats);
        Self {
            status: outcome.status().as_str(),
            line: outcome.to_line(),
            json: to_json(&record),
            drawing: Drawing::Ready(Box::new(outcome)),
        }
    }

    pub fn failure(place: &Location, definition: Option<&Definition>, fault: &Fault) -> Self {
        let message = fault.to_string();
        let record = Record::error(place.source(), place.line, &message)
            .with_puzzle(definition.map(Definition::kind), definition.and_then(Definition::id));
        let drawing = Drawing::Words(format!("error: {message}\n"));
        Self { status: "error", line: "error".to_owned(), json: to_json(&record), drawing }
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
                let report = Self::new(&place, &definition, outcome, has_stats);
                Self { drawing: Drawing::Deferred(Box::new(definition)), ..report }
            }
            Err(fault) => Self::failure(&place, Some(&definition), &fault),
        }
    }
}

/// An outcome's text, cut at its pictures.
pub fn parts(outcome: &Outcome) -> Vec<Part> {
    let mut parts = Vec::new();
    for section in outcome.sections(false) {
        parts.push((section.text().to_owned(), section.picture().map(Picture::to_svg)));
    }
    parts
}
