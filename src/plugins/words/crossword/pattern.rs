//! A pattern of blocks, and the numbered entries that it leaves.

use std::fmt;

use crate::Error;
use crate::clues::drawing;
use crate::constraints::Lexicon;
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::rules::MOST_ENTRIES;

/// Each entry watches the squares of all the others of its length, and these are the most in all.
const MOST_COMPARED: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Way {
    Across,
    Down,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn step(self) -> Step {
        if self == Self::Across { Step::RIGHT } else { Step::DOWN }
    }

    pub fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }

    /// The key that holds its clues.
    pub fn key(self) -> &'static str {
        if self == Self::Across { "across" } else { "down" }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Across { "Across" } else { "Down" })
    }
}

/// A run of two squares or more.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub number: usize,
    pub way: Way,
    pub squares: Vec<Cell>,
}

impl Entry {
    /// What it is called where no numbers are printed.
    pub fn place_in(&self, frame: &Grid) -> String {
        format!("the word {} from {}", self.way.key(), frame.name(self.squares[0]))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.way)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    /// The whole rectangle.
    pub frame: Grid,
    /// The same without its blocks.
    pub open: Grid,
    /// Those across and then those down, each in the order of their numbers.
    pub entries: Vec<Entry>,
}

impl Pattern {
    pub fn new(frame: Grid, is_block: &dyn Fn(Cell) -> bool) -> Result<Self, Error> {
        if frame.height().max(frame.width()) > Lexicon::LONGEST {
            return Err(Error::limit(format!("the grid has at most {} squares a side", Lexicon::LONGEST)));
        }
        let open = frame.clone().without(frame.cells().filter(|&square| is_block(square)));
        let mut runs = Vec::new();
        for way in Way::BOTH {
            runs.extend(open.stretches(way.step()).filter(|run| run.len() > 1).map(|run| (way, run)));
        }
        if runs.is_empty() {
            return Err(Error::input("the grid has no two open squares side by side, so it holds no word"));
        } else if runs.len() > MOST_ENTRIES {
            return Err(Error::limit(format!("the grid has at most {MOST_ENTRIES} entries, not {}", runs.len())));
        }
        let mut lengths: Vec<usize> = runs.iter().map(|(_, run)| run.len()).collect();
        lengths.sort_unstable();
        if lengths.chunk_by(|a, b| a == b).map(|alike| alike.len().pow(2) * alike[0]).sum::<usize>() > MOST_COMPARED {
            return Err(Error::limit("the grid has too many long entries of one length"));
        }
        runs.sort_by_key(|(way, run)| (*way, run[0]));
        let mut starts: Vec<Cell> = runs.iter().map(|(_, run)| run[0]).collect();
        starts.sort_unstable();
        starts.dedup();
        let numbered = |(way, squares): (Way, Vec<Cell>)| Entry {
            number: starts.partition_point(|&start| start <= squares[0]),
            way,
            squares,
        };
        Ok(Self { entries: runs.into_iter().map(numbered).collect(), frame, open })
    }

    /// The place of an entry among the others.
    pub fn find(&self, way: Way, number: usize) -> Option<usize> {
        self.entries.binary_search_by_key(&(way, number), |entry| (entry.way, entry.number)).ok()
    }

    /// The open squares that are in no entry.
    pub fn lone_squares(&self) -> impl Iterator<Item = Cell> {
        self.open.cells().filter(|&square| self.open.neighbours(square, &Step::SIDES).next().is_none())
    }

    /// A line for each row, with `#` for a block. The tokens are spaced if any has several characters.
    pub fn draw(&self, token: &dyn Fn(Cell) -> String) -> String {
        let token = |square| if self.open.contains(square) { token(square) } else { "#".to_owned() };
        let tokens: Vec<String> = self.frame.cells().map(token).collect();
        drawing(&tokens, self.frame.width())
    }

    /// The same on one line, with `/` between the rows.
    pub fn line(&self, token: &dyn Fn(Cell) -> String) -> String {
        self.draw(token).trim_end().replace('\n', "/")
    }
}
