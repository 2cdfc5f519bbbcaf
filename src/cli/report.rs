//! Writes outcomes, errors and the list of kinds in the three formats.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;
use serde_json::json;

use super::Exit;
use super::options::Format;
use super::output::Piece;
use crate::Error;
use crate::definition::{Outcome, Status};
use crate::read::{escape_controls, printable};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) format: Format,
    pub(super) colour: bool,
    pub(super) stats: bool,
}

/// Which puzzle a result is for. Line 0 stands for an input as a whole.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Place<'a> {
    pub(super) source: &'a str,
    #[serde(serialize_with = "line_or_null")]
    pub(super) line: usize,
    pub(super) kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<&'a str>,
    /// Its text has a heading, being one of several.
    #[serde(skip)]
    pub(super) is_headed: bool,
}

fn line_or_null<S: serde::Serializer>(line: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    (*line > 0).then_some(line).serialize(serializer)
}

#[derive(Serialize)]
struct Record<'a, T> {
    #[serde(flatten)]
    place: &'a Place<'a>,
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

impl Piece {
    /// Where the result for a puzzle of this status goes.
    pub(super) fn answer(&mut self, status: Status) -> &mut Vec<u8> {
        if status == Status::Cancelled {
            return &mut self.stand_ins;
        }
        self.exit = self.exit.max(status.into());
        self.has_answer = true;
        self.next_result()
    }

    fn next_result(&mut self) -> &mut Vec<u8> {
        self.results.append(&mut self.stand_ins);
        &mut self.results
    }

    pub(super) fn warn(&mut self, place: &Place, warnings: &[String]) {
        for warning in warnings {
            _ = writeln!(self.messages, "warning: {}: {}", place.describe(), printable(warning));
        }
    }

    pub(super) fn fail(&mut self, place: &Place, error: &Error) {
        let is_late = error.kind() == crate::ErrorKind::Stopped && place.line > 0;
        self.exit = self.exit.max(if is_late { Exit::Timeout } else { Exit::Error });
        self.messages += &failure(Some(place.source), &place.locate(error));
    }
}

impl Place<'_> {
    fn describe(&self) -> String {
        format!("{}: line {}", printable(self.source), self.line)
    }

    fn locate(&self, error: &Error) -> Error {
        if error.line().is_some() || self.line == 0 { error.clone() } else { error.clone().at_line(self.line) }
    }
}

impl Style {
    /// Whether a result is one line with no figures.
    pub(super) fn is_bare(self) -> bool {
        self.format == Format::Line && !self.stats
    }

    pub(super) fn separator(self) -> &'static str {
        if self.format == Format::Text { "\n" } else { "" }
    }

    pub(super) fn outcome(self, place: &Place, outcome: &Outcome, piece: &mut Piece) {
        let stats =
            Stats { seconds: outcome.elapsed().as_secs_f64(), guesses: outcome.guesses(), engine: outcome.engine() };
        let stats = self.stats.then_some(stats);
        let text = match self.format {
            Format::Json => json_line(&Record { place, result: outcome, stats }),
            Format::Line => {
                stats.inspect(|stats| _ = writeln!(piece.messages, "{}: {stats}", place.describe()));
                outcome.to_line() + "\n"
            }
            Format::Text => {
                let heading = if place.is_headed { format!("== {}\n", place.describe()) } else { String::new() };
                let stats = stats.map(|stats| format!("{stats}\n")).unwrap_or_default();
                [self.separator(), &heading, &outcome.to_text(self.colour), &stats].concat()
            }
        };
        piece.answer(outcome.status()).extend_from_slice(text.as_bytes());
        if self.format != Format::Json {
            piece.warn(place, outcome.warnings());
        }
    }

    pub(super) fn error(self, place: &Place, error: &Error, piece: &mut Piece) {
        piece.fail(place, error);
        let result = json!({ "status": "error", "message": place.locate(error).to_string() });
        match self.format {
            Format::Json => piece.next_result().extend(json_line(&Record { place, result, stats: None }).bytes()),
            Format::Line => piece.next_result().extend(b"error\n"),
            Format::Text => {}
        }
    }

    /// TOML and JSON share the `\u` escape, and controls occur only in their strings, so the text stays valid.
    pub(super) fn exported(place: &Place, separator: &str, text: &str, warnings: &[String], piece: &mut Piece) {
        let text = [separator, &escape_controls(text.trim_end_matches('\n')), "\n"].concat();
        piece.answer(Status::Solved).extend_from_slice(text.as_bytes());
        piece.warn(place, warnings);
    }
}

impl std::fmt::Display for Stats<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.6} s, guesses: {}, engine: {}", self.seconds, self.guesses, self.engine)
    }
}

pub(super) fn json_line(value: &impl Serialize) -> String {
    // Growing a small buffer step by step makes threads queue for the allocator's lock.
    let mut bytes = Vec::with_capacity(2048);
    let mut json = match serde_json::to_writer(&mut bytes, value) {
        Ok(()) => String::from_utf8(bytes).unwrap_or_default(),
        Err(error) => json!({ "status": "error", "message": error.to_string() }).to_string(),
    };
    json.push('\n');
    match escape_controls(&json) {
        Cow::Borrowed(_) => json,
        Cow::Owned(escaped) => escaped,
    }
}

/// An error as standard error shows it.
pub(super) fn failure(source: Option<&str>, error: &Error) -> String {
    let source = source.map(|source| format!("{source}: ")).unwrap_or_default();
    let mut text = format!("error: {}\n", printable(&format!("{source}{error}")));
    for line in error.excerpt().unwrap_or_default().lines() {
        _ = writeln!(text, "{}", printable(line));
    }
    text
}
