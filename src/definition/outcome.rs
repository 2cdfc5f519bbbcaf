//! What a task found, and its three written forms.

use std::fmt::{self, Write};
use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::grid_text::GridText;
use crate::engine::{End, Limits};
use crate::picture::Picture;
use crate::read::printable;

/// The verdict of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is exactly one solution.
    Unique,
    /// There are several solutions.
    Multiple,
    /// There is no solution.
    None,
    /// The task is done, and uniqueness was not asked.
    Solved,
    /// No rule is broken so far. That does not mean that there is a solution.
    Valid,
    /// The grid is full and breaks no rule.
    Complete,
    /// A rule is broken.
    Invalid,
    /// Every solution was counted.
    Counted,
    /// The limit on solutions or guesses was reached.
    Limit,
    /// Time ran out.
    Timeout,
    /// The task was cancelled.
    Cancelled,
    /// The number of solutions was estimated.
    Estimated,
}

impl Status {
    /// The status of a task whose search ended this way before it had an answer.
    pub(crate) fn cut_short(end: End) -> Self {
        match end {
            End::TimedOut => Self::Timeout,
            End::Cancelled => Self::Cancelled,
            End::Exhausted => Self::None,
            _ => Self::Limit,
        }
    }

    /// The status of a task that its limits have stopped.
    pub(super) fn interrupted(limits: &Limits) -> Self {
        Self::cut_short(limits.interruption().unwrap_or(End::Limit))
    }

    /// Its name in JSON and in one-line output.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Solved => "solved",
            Self::Valid => "valid",
            Self::Complete => "complete",
            Self::Invalid => "invalid",
            Self::Counted => "counted",
            Self::Limit => "limit",
            Self::Timeout => "timeout",
            Self::Cancelled => "cancelled",
            Self::Estimated => "estimated",
        }
    }

    fn verdict(self) -> Option<&'static str> {
        Some(match self {
            Self::Unique => "One solution.",
            Self::Multiple => "More than one solution.",
            Self::None => "No solution.",
            Self::Valid => "Valid so far: no rule is broken.",
            Self::Complete => "Complete, and no rule is broken.",
            Self::Invalid => "Invalid.",
            Self::Limit => "Stopped at the limit.",
            Self::Timeout => "Out of time.",
            Self::Cancelled => "Cancelled.",
            Self::Solved | Self::Counted | Self::Estimated => return None,
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// What a task found. It serialises as the command's JSON fields, and displays as its text without colour.
///
/// Neither form holds the time or the search figures, so both suit a snapshot.
#[derive(Clone, Debug)]
pub struct Outcome {
    status: Status,
    grid: Option<GridText>,
    count: Option<u128>,
    message: Option<String>,
    fields: Map<String, Value>,
    warnings: Vec<String>,
    line: Option<String>,
    parts: Vec<Part>,
    guesses: u64,
    engine: &'static str,
    elapsed: Duration,
}

/// A piece of the text form.
#[derive(Clone, Debug)]
enum Part {
    Picture(Box<Picture>),
    Text(String),
}

/// One of the [`sections`](Outcome::sections) of an outcome's text form: a picture, or the lines between pictures.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    text: String,
    picture: Option<&'a Picture>,
}

impl<'a> Section<'a> {
    /// Its lines, each with its line end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The picture that the text draws, if it draws one.
    pub fn picture(&self) -> Option<&'a Picture> {
        self.picture
    }
}

impl Outcome {
    /// An outcome with only a verdict.
    pub fn new(status: Status) -> Self {
        Self {
            status,
            grid: None,
            count: None,
            message: None,
            fields: Map::new(),
            warnings: Vec::new(),
            line: None,
            parts: Vec::new(),
            guesses: 0,
            engine: "general",
            elapsed: Duration::ZERO,
        }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A solution, row by row, in the puzzle's own symbols. A hole is an empty string.
    pub fn grid(&self) -> Option<&[Vec<String>]> {
        self.grid.as_ref().map(GridText::listed)
    }

    /// The number of solutions that were counted.
    pub fn count(&self) -> Option<u128> {
        self.count
    }

    /// More about the verdict, such as the cells that clash.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// One of the further JSON fields, such as `score`, if it is there and is of that type.
    pub fn field<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.fields.get(name)?).ok()
    }

    /// What may make the answer misleading.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The pictures in the text form.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.parts.iter().filter_map(|part| if let Part::Picture(picture) = part { Some(&**picture) } else { None })
    }

    /// How many guesses the search made.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// The solver that did the work: `general` or `kernel`.
    pub fn engine(&self) -> &str {
        self.engine
    }

    /// How long the task took, building the model included.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Sets the solution.
    pub fn set_grid(&mut self, rows: Vec<Vec<String>>) -> &mut Self {
        self.grid = Some(GridText::new(rows.iter().map(Vec::as_slice)));
        self
    }

    /// The same, from the symbols in reading order.
    pub(crate) fn set_symbols(&mut self, symbols: &[impl AsRef<str>], width: usize) -> &mut Self {
        self.grid = Some(GridText::new(symbols.chunks(width)));
        self
    }

    /// Sets the number of solutions.
    pub fn set_count(&mut self, count: u128) -> &mut Self {
        self.count = Some(count);
        self
    }

    /// Says more about the verdict.
    pub fn set_message(&mut self, message: impl Into<String>) -> &mut Self {
        self.message = Some(message.into());
        self
    }

    /// Sets a further JSON field. A value that JSON cannot hold becomes `null`.
    pub fn set_field(&mut self, name: impl Into<String>, value: impl Serialize) -> &mut Self {
        self.set_value(name.into(), serde_json::to_value(value).unwrap_or_default())
    }

    pub(super) fn set_value(&mut self, name: String, value: Value) -> &mut Self {
        self.fields.insert(name, value);
        self
    }

    /// Sets the one-line form of a good result, in place of the grid or the count.
    pub fn set_line(&mut self, line: impl Into<String>) -> &mut Self {
        self.line = Some(line.into());
        self
    }

    /// Records the solver that did the work and its guesses.
    pub(crate) fn set_effort(&mut self, engine: &'static str, guesses: u64) -> &mut Self {
        self.engine = engine;
        self.guesses = guesses;
        self
    }

    /// Adds a warning.
    pub fn warn(&mut self, warning: impl Into<String>) -> &mut Self {
        self.warnings.push(warning.into());
        self
    }

    /// Adds a picture to the text form.
    pub fn push_picture(&mut self, picture: Picture) -> &mut Self {
        self.parts.push(Part::Picture(Box::new(picture)));
        self
    }

    /// Adds lines to the text form. The verdict and the message come after all such parts.
    pub fn push_text(&mut self, text: impl Into<String>) -> &mut Self {
        self.parts.push(Part::Text(text.into()));
        self
    }

    /// The one-line form, without a line end: the solution or the count, and otherwise the status.
    pub fn to_line(&self) -> String {
        if matches!(self.status, Status::Multiple | Status::None | Status::Timeout | Status::Cancelled) {
            return self.status.to_string();
        }
        match (&self.line, self.count, &self.grid) {
            (Some(line), ..) => printable(line).into_owned(),
            (_, Some(count), _) => count.to_string(),
            (_, _, Some(rows)) => {
                let symbols: Vec<&str> = rows.rows().flatten().filter(|s| !s.is_empty()).collect();
                let spaced = symbols.iter().any(|symbol| symbol.chars().nth(1).is_some());
                printable(&symbols.join(if spaced { " " } else { "" })).into_owned()
            }
            _ => self.status.to_string(),
        }
    }

    /// The form for people, with terminal colours if `colour` is set.
    pub fn to_text(&self, colour: bool) -> String {
        self.sections(colour).into_iter().map(|section| section.text).collect()
    }

    /// The same text, cut at its pictures. No section is empty.
    pub fn sections(&self, colour: bool) -> Vec<Section<'_>> {
        let mut sections = Vec::new();
        let mut text = String::new();
        for part in &self.parts {
            match part {
                Part::Picture(picture) => {
                    sections.push(Section { text: std::mem::take(&mut text), picture: None });
                    sections.push(Section { text: picture.to_text(colour), picture: Some(picture) });
                }
                Part::Text(lines) => {
                    for line in lines.split('\n') {
                        _ = writeln!(text, "{}", printable(line));
                    }
                }
            }
        }
        if let Some(count) = self.count {
            let bound = if self.status == Status::Counted { "" } else { "At least " };
            _ = writeln!(text, "{bound}{count} solution{}.", if count == 1 { "" } else { "s" });
        }
        let remarks = self.message.iter().flat_map(|message| message.split("; "));
        for line in self.status.verdict().into_iter().chain(remarks) {
            _ = writeln!(text, "{}", printable(line));
        }
        sections.push(Section { text, picture: None });
        sections.retain(|section| !section.text.is_empty());
        sections
    }

    /// Work that is called finished, and is not complete, is wrong.
    pub(super) fn finished(mut self) -> Self {
        if self.status == Status::Valid {
            self.status = Status::Invalid;
            self.message.get_or_insert_with(|| "it is not finished".to_owned());
        }
        self
    }

    pub(super) fn append_text_of(&mut self, other: Self) {
        self.parts.extend(other.parts);
    }

    /// Adds what the definition knows and its kind does not.
    pub(super) fn finish(&mut self, title: Option<&str>, warnings: &[String], elapsed: Duration) {
        match (title, self.parts.first_mut()) {
            (Some(title), Some(Part::Picture(picture))) => _ = picture.title(title),
            (Some(title), _) => self.parts.insert(0, Part::Text(title.to_owned())),
            (None, _) => {}
        }
        self.warnings.splice(0..0, warnings.iter().cloned());
        self.elapsed = elapsed;
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(false))
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", &self.status)?;
        if let Some(grid) = &self.grid {
            map.serialize_entry("grid", grid)?;
        }
        if let Some(count) = &self.count {
            map.serialize_entry("count", count)?;
        }
        for (name, value) in &self.fields {
            map.serialize_entry(name, value)?;
        }
        if let Some(message) = &self.message {
            map.serialize_entry("message", message)?;
        }
        if !self.warnings.is_empty() {
            map.serialize_entry("warnings", &self.warnings)?;
        }
        map.end()
    }
}
