//! A bare grid with signs or borders between its cells.
//!
//! One between two cells of a row stands between them. One between two rows is on a line of its own, under its cell.

use std::sync::Arc;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::Error;
use crate::clues::{KeySpec, Place, step_name};
use crate::read::Keys;
use crate::read::grammar::Numbered;

/// A border between two cells of a row, or part of a frame.
const BARS: [&str; 3] = ["|", "│", "┃"];

/// The keys that hold lists of edges.
pub(super) struct Between(pub Vec<Arc<KeySpec>>);

/// The lines without their signs, and the keys that those make.
pub(super) struct Parted {
    pub lines: Vec<(usize, String)>,
    pub keys: Keys,
}

/// A word, and twice the column of its middle.
fn placed_words(line: &str) -> Vec<(&str, usize)> {
    let mut column = 0;
    let mut words = Vec::new();
    for word in line.split(' ') {
        if !word.is_empty() {
            words.push((word, 2 * column + word.width()));
        }
        column += word.width() + 1;
    }
    words
}

impl Between {
    pub fn has_sign(&self, word: &str) -> bool {
        self.key_of(word, false).is_some()
    }

    /// A dash is a border only on a line of its own, since it is a blank too.
    fn key_of(&self, word: &str, is_alone: bool) -> Option<&KeySpec> {
        let is_meant = |key: &&KeySpec| match key.place {
            Place::Borders if is_alone => word.chars().all(|c| "-_─━".contains(c)),
            Place::Borders => BARS.contains(&word),
            _ => key.forms.iter().chain(key.spellings.iter().map(|(other, _)| other)).any(|sign| sign == word),
        };
        self.0.iter().map(Arc::as_ref).find(is_meant)
    }

    /// `None` if there are no signs, or they are only a frame.
    pub fn part(&self, lines: &[Numbered<'_>]) -> Result<Option<Parted>, Error> {
        let words = Vec::from_iter(lines.iter().map(|(_, line)| placed_words(line)));
        let cells_of = |words: &[(&str, usize)]| words.iter().filter(|(word, _)| !self.has_sign(word)).count();
        let width = words.iter().map(|words| cells_of(words)).max().unwrap_or(0);
        let mut parted = Parted { lines: Vec::new(), keys: Keys::new() };
        // The middles of the cells in the last row.
        let mut middles: Vec<usize> = Vec::new();
        for (&(number, _), words) in lines.iter().zip(&words) {
            let row = parted.lines.len();
            if row > 0 && words.len() < width && words.iter().all(|(word, _)| self.key_of(word, true).is_some()) {
                for &(word, middle) in words {
                    let column = middles.iter().position(|cell| cell.abs_diff(middle) <= 1);
                    let column = column
                        .ok_or_else(|| Error::input(format!("put this `{word}` right under a cell")).at_line(number))?;
                    parted.add(self.key_of(word, true), [(row, column + 1), (row + 1, column + 1)]);
                }
                continue;
            }
            let is_framed = words.first().is_some_and(|(word, _)| self.has_sign(word)) || words.len() + 1 == 2 * width;
            if is_framed && words.iter().any(|(word, _)| BARS.contains(word)) {
                return Ok(None);
            }
            middles.clear();
            let mut cells = Vec::new();
            for &(word, middle) in words {
                if self.has_sign(word) {
                    parted.add(self.key_of(word, false), [(row + 1, cells.len()), (row + 1, cells.len() + 1)]);
                } else {
                    cells.push(word);
                    middles.push(middle);
                }
            }
            parted.lines.push((number, cells.join(" ")));
        }
        Ok((!parted.keys.is_empty()).then_some(parted))
    }
}

impl Parted {
    fn add(&mut self, key: Option<&KeySpec>, ends: [(usize, usize); 2]) {
        if let Some(Value::Array(edges)) =
            key.map(|key| self.keys.entry(&*key.name).or_insert(Value::Array(Vec::new())))
        {
            edges.push(step_name(ends).into());
        }
    }
}
