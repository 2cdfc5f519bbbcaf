//! What Python hands over to be read, and the place of each puzzle in it.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use gridwright::Error;
use gridwright::definition::{Context, Definition, Definitions};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::fault::Fault;

/// Text that ends in one of these was meant as a file's name, though it might pass for a small board.
const FILE_ENDINGS: [&str; 14] =
    ["txt", "toml", "json", "jsonl", "csv", "tsv", "sdm", "sdk", "sdx", "ss", "ipuz", "xml", "non", "dlx"];

#[derive(FromPyObject)]
pub enum Input {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    /// A dict as JSON, whose lines the caller has never seen.
    Keys {
        json: String,
    },
    File(PathBuf),
}

/// Where a puzzle starts.
#[derive(Clone, Default)]
pub struct Location {
    pub file: Option<Arc<str>>,
    /// `None` if the input has no lines that the caller could look up.
    pub line: Option<usize>,
}

/// A puzzle, or why it could not be read.
pub struct Entry {
    pub place: Location,
    pub definition: Result<Definition, Fault>,
}

impl Input {
    pub fn place(&self, line: usize) -> Location {
        let file = if let Self::File(path) = self { Some(path.to_string_lossy().into()) } else { None };
        Location { file, line: (!matches!(self, Self::Keys { .. })).then_some(line) }
    }

    pub fn open(&self, context: &Context) -> Result<Definitions<'_>, Error> {
        let decoded = |text| match context.option("encoding") {
            Some(_) => Definitions::new(text, &context.clone().with_option("encoding", "utf-8")),
            None => Definitions::new(text, context),
        };
        Ok(match self {
            Self::Text(text) if is_file_name(text) => {
                let advice = "a str is the puzzle itself, so to read a file give a pathlib.Path";
                return Err(Error::input(format!("{:?} looks like the name of a file; {advice}", &**text)));
            }
            Self::Text(text) => decoded(text.as_bytes()),
            Self::Keys { json } => decoded(json.as_bytes()),
            Self::Bytes(bytes) => Definitions::new(&**bytes, context),
            Self::File(path) => Definitions::new(File::open(path)?, context),
        })
    }

    /// The puzzle of an input that is to hold just one.
    pub fn only(&self, context: &Context) -> Entry {
        let mut puzzles = match self.open(context) {
            Ok(puzzles) => puzzles,
            Err(error) => return Entry::new(Location { line: None, ..self.place(1) }, Err(error)),
        };
        let (line, first) = puzzles.next().unwrap_or_else(|| (1, Err(Error::input("no puzzle found"))));
        if first.is_ok()
            && let Some((line, second)) = puzzles.next()
        {
            let message = "a second puzzle starts here; an input with several goes to solve_many, by itself";
            return Entry::new(self.place(line), Err(second.err().unwrap_or_else(|| Error::input(message))));
        }
        Entry::new(self.place(line), first)
    }
}

fn is_file_name(text: &str) -> bool {
    let is_ending = |ending: &str| FILE_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending));
    text.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending)) && !text.contains(['\n', '=', '?', '{'])
}

impl Location {
    /// What the command's JSON calls the input.
    pub fn source(&self) -> &str {
        self.file.as_deref().unwrap_or("<argument>")
    }

    /// An error in this puzzle, with a line just if the input has lines.
    pub fn locate(&self, error: Error) -> Fault {
        let error = match (self.line, error.line()) {
            (Some(line), None) => error.at_line(line),
            (None, Some(_)) => match error.key() {
                Some(key) => Error::input(error.message()).at_key(key),
                None => Error::input(error.message()),
            },
            _ => error,
        };
        Fault::Refusal { error, file: self.file.as_deref().map(str::to_owned) }
    }
}

impl Entry {
    pub fn new(place: Location, definition: Result<Definition, Error>) -> Self {
        Self { definition: definition.map_err(|error| place.locate(error)), place }
    }
}
