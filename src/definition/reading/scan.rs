//! Where a reader puts the puzzles that it finds.

use std::any::Any;
use std::fmt;

use super::headings::Headings;
use crate::Error;
use crate::definition::Definition;

/// The puzzles that [`Reader::scan`](super::Reader::scan) has found in one input, and what it remembers between calls.
#[derive(Default)]
pub struct Scan {
    pub(super) found: Vec<(usize, Scanned)>,
    pub(super) last_line: Option<usize>,
    pub(crate) headings: Headings,
    states: Vec<Box<dyn Any>>,
}

pub(super) enum Scanned {
    Read(Result<Definition, Error>),
    Text(String),
}

impl Scan {
    /// Adds the puzzle that starts on `line` of the input, or the reason why it can't be read. An error's own line also
    /// counts from the start of the input.
    pub fn push(&mut self, line: usize, puzzle: Result<Definition, Error>) {
        let placed = |error: Error| if error.line().is_some() { error } else { error.at_line(line) };
        self.found.push((line, Scanned::Read(puzzle.map_err(placed))));
        self.last_line = Some(line);
    }

    /// Adds a puzzle as text for the reader's `read`, which may be called on another thread.
    pub fn defer(&mut self, line: usize, text: String) {
        self.found.push((line, Scanned::Text(text)));
        self.last_line = Some(line);
    }

    /// The line on which the input's last puzzle started, whichever reader took it.
    pub(crate) fn last_line(&self) -> Option<usize> {
        self.last_line
    }

    /// The value of this type that lasts as long as the input.
    pub fn state<T: Default + 'static>(&mut self) -> &mut T {
        if !self.states.iter().any(|state| state.is::<T>()) {
            self.states.push(Box::new(T::default()));
        }
        self.states.iter_mut().find_map(|state| state.downcast_mut()).expect("it has just been added")
    }
}

impl fmt::Debug for Scan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").field("last_line", &self.last_line).finish_non_exhaustive()
    }
}

/// The one puzzle among those that were found, each with its line.
pub(crate) fn only<T>(found: impl IntoIterator<Item = (usize, Result<T, Error>)>) -> Result<T, Error> {
    let mut found = found.into_iter();
    let first = found.next().ok_or_else(|| Error::input("no puzzle found"))?.1?;
    match found.next() {
        Some((line, second)) => Err(second.err().unwrap_or(Error::input("a second puzzle starts here").at_line(line))),
        None => Ok(first),
    }
}
