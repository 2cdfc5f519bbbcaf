//! Writes outcomes and errors in the three formats.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;
use serde_json::json;

use super::Exit;
use super::options::Format;
use super::output::Piece;
use crate::Error;
use crate::definition::{Outcome, Record, Status};
use crate::read::{escape_controls, printable};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) format: Format,
    pub(super) colour: bool,
    pub(super) stats: bool,
}

/// Which puzzle a result is for. Line 0 stands for an input as a whole.
#[derive(Clone, Copy)]
pub(super) struct Location<'a> {
    pub(super) source: &'a str,
    pub(super) line: usize,
    pub(super) kind: Option<&'a str>,
    pub(super) id: Option<&'a str>,
    /// Its text has a heading, being one of several.
    pub(super) is_headed: bool,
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

    pub(super) fn warn(&mut self, place: &Location, warnings: &[String]) {
        for warning in warnings {
            _ = writeln!(self.messages, "warning: {}: {}", place.describe(), printable(warning));
        }
    }

    pub(super) fn fail(&mut self, place: &Location, error: &Error) {
        let is_late = error.kind() == crate::ErrorKind::Stopped && place.line > 0;
        self.exit = self.exit.max(if is_late { Exit::Timeout } else { Exit::Error });
        self.messages += &failure(Some(place.source), &place.locate(error));
    }
}

impl Location<'_> {
    fn line_if_any(&self) -> Option<usize> {
        if self.line == 0 { None } else { Some(self.line) }
    }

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

    pub(super) fn outcome(self, place: &Location, outcome: &Outcome, piece: &mut Piece) {
        let text = match self.format {
            Format::Json => {
                let record = Record::new(place.source, place.line_if_any(), outcome);
                json_line(&record.with_puzzle(place.kind, place.id).with_stats(self.stats))
            }
            Format::Line => {
                if self.stats {
                    _ = write!(piece.messages, "{}: {}", place.describe(), stats_line(outcome));
                }
                outcome.to_line() + "\n"
            }
            Format::Text => {
                let heading = if place.is_headed { format!("== {}\n", place.describe()) } else { String::new() };
                let stats = if self.stats { stats_line(outcome) } else { String::new() };
                [self.separator(), &heading, &outcome.to_text(self.colour), &stats].concat()
            }
        };
        piece.answer(outcome.status()).extend_from_slice(text.as_bytes());
        if self.format != Format::Json {
            piece.warn(place, outcome.warnings());
        }
    }

    pub(super) fn error(self, place: &Location, error: &Error, piece: &mut Piece) {
        piece.fail(place, error);
        match self.format {
            Format::Json => {
                let message = place.locate(error).to_string();
                let record = Record::error(place.source, place.line_if_any(), &message);
                piece.next_result().extend(json_line(&record.with_puzzle(place.kind, place.id)).bytes());
            }
            Format::Line => piece.next_result().extend(b"error\n"),
            Format::Text => {}
        }
    }

    /// TOML and JSON share the `\u` escape, and controls occur only in their strings, so the text stays valid.
    pub(super) fn exported(place: &Location, separator: &str, text: &str, warnings: &[String], piece: &mut Piece) {
        let text = [separator, &escape_controls(text.trim_end_matches('\n')), "\n"].concat();
        piece.answer(Status::Solved).extend_from_slice(text.as_bytes());
        piece.warn(place, warnings);
    }
}

fn stats_line(outcome: &Outcome) -> String {
    format!("{:.6} s, guesses: {}, engine: {}\n", outcome.elapsed().as_secs_f64(), outcome.guesses(), outcome.engine())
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
