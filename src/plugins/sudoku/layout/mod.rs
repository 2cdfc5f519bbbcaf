//! Reads sudoku from text, however it is laid out.
//!
//! Four steps serve every layout:
//!
//! 1. [`trim`] bares each line, and [`scan`] says what it is by itself: a whole puzzle, a row, a frame, prose.
//! 2. [`split`] walks the lines and gathers those of each puzzle.
//! 3. [`one_line`], [`block`] with [`row`] and [`table`], [`pasted`] and [`opensudoku`] find the cells.
//! 4. [`symbols`] settles which marks are values and which are blanks.
//!
//! No step borrows a cell from a neighbouring row or puzzle, or guesses between two readings.

mod block;
mod boxes;
mod classic;
mod one_line;
mod opensudoku;
mod pasted;
mod reader;
mod row;
mod scan;
mod split;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod trim;

pub(crate) use classic::{could_be_sukaku_row, with_remarks};
pub(crate) use reader::open;
use split::Splitter;

use crate::Error;
use crate::read::Lines;

/// The smallest side. Anything narrower is more likely a title or a page number.
const MIN_SIDE: usize = 4;

/// The largest side.
pub(crate) const MAX_SIDE: usize = 64;

/// The most puzzles on one line, in one array or in one XML collection, since those are read all at once.
const MOST_TOGETHER: usize = 100_000;

/// A sudoku grid as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) side: usize,
    /// The rows and columns of one box, if they were stated or drawn.
    pub(crate) boxes: Option<(usize, usize)>,
    /// Value `v` is written `symbols[v - 1]`.
    pub(crate) symbols: Vec<String>,
    /// Row by row.
    pub(crate) cells: Vec<Mark>,
}

/// What is written in one cell. Values count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Blank,
    Given(u32),
    /// The player's answer, which may be wrong.
    Entry(u32),
    /// A clue: the cell takes one of these.
    Candidates(Vec<u32>),
}

/// What the user has said about the grids, which then needn't be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) side: Option<usize>,
    /// The rows and columns of one box.
    pub(crate) boxes: Option<(usize, usize)>,
    pub(crate) symbols: Option<Vec<String>>,
}

/// One puzzle of an input, or the reason why it can't be read.
#[derive(Debug)]
struct Found {
    /// Where it starts.
    line: usize,
    layout: Result<Layout, Error>,
}

impl Found {
    /// An error that names no line of its own is put at the puzzle's first.
    fn new(line: usize, layout: Result<Layout, Error>) -> Self {
        Self { line, layout: layout.map_err(|error| if error.line().is_some() { error } else { error.at_line(line) }) }
    }
}

impl Layout {
    /// Reads text that holds exactly one grid.
    pub(crate) fn parse(text: &str, stated: &Stated) -> Result<Self, Error> {
        if stated.side().is_some_and(|side| (1..MIN_SIDE).contains(&side)) {
            stated.check_symbols()?;
            return one_line::from_cells(row::Cut::Packed.cells(text), stated);
        }
        let mut lines = Lines::new(text.as_bytes());
        let mut splitter = Splitter::new(stated.clone())?;
        splitter.expect_one_grid();
        let first = splitter.next(&mut lines);
        let second = splitter.next(&mut lines);
        if let Some(fault) = lines.take_fault() {
            return Err(fault);
        }
        let layout = first.ok_or_else(|| Error::input("there is no grid here; write `.` for a blank cell"))?.layout?;
        match second {
            Some(Found { line, layout }) => {
                Err(layout.err().unwrap_or(Error::input("a second grid starts here").at_line(line)))
            }
            None => Ok(layout),
        }
    }

    /// If `self` is `puzzle` with more cells filled in: the puzzle, with those cells as the player's entries.
    fn progress_on(&self, puzzle: &Self) -> Option<Self> {
        let merge = |(before, after): (&Mark, &Mark)| match (before, after) {
            (Mark::Given(_), _) => (before == after || *after == Mark::Blank).then(|| before.clone()),
            (_, Mark::Given(value) | Mark::Entry(value)) => Some(Mark::Entry(*value)),
            _ => Some(before.clone()),
        };
        let cells = puzzle.cells.iter().zip(&self.cells).map(merge).collect::<Option<_>>()?;
        (self.side == puzzle.side).then(|| Self { cells, ..puzzle.clone() })
    }

    fn is_full(&self) -> bool {
        self.givens() == self.cells.len()
    }

    fn givens(&self) -> usize {
        self.cells.iter().filter(|mark| matches!(mark, Mark::Given(_))).count()
    }
}

impl Stated {
    /// The side that the statements imply, once [`check`](Self::check) has passed.
    fn side(&self) -> Option<usize> {
        self.sides().next()
    }

    fn sides(&self) -> impl Iterator<Item = usize> {
        let by_boxes = self.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
        [self.side, by_boxes, self.symbols.as_ref().map(Vec::len)].into_iter().flatten()
    }

    fn check(&self) -> Result<(), Error> {
        self.check_symbols()?;
        self.side().map_or(Ok(()), check_side)
    }

    fn check_symbols(&self) -> Result<(), Error> {
        let Some(side) = self.side() else { return Ok(()) };
        if let Some(other) = self.sides().find(|&other| other != side) {
            return Err(Error::input(format!("the size, boxes and symbols disagree: the side is {side} or {other}")));
        }
        check_side(side.max(MIN_SIDE))?;
        symbols::check_stated(self.symbols.as_deref().unwrap_or_default())
    }

    fn has_symbol(&self, text: &str) -> bool {
        self.symbols.iter().flatten().any(|symbol| symbol == text)
    }
}

fn check_count(puzzles: usize) -> Result<(), Error> {
    if puzzles <= MOST_TOGETHER {
        return Ok(());
    }
    Err(Error::limit(format!(
        "a line, array or XML file is limited to {MOST_TOGETHER} puzzles; write them one to a line"
    )))
}

fn check_side(side: usize) -> Result<(), Error> {
    match side {
        ..MIN_SIDE => Err(Error::input(format!("a side of {side} is too small; the least is {MIN_SIDE}"))),
        MIN_SIDE..=MAX_SIDE => Ok(()),
        _ => Err(Error::limit(format!("a side of {side} is past the limit of {MAX_SIDE}"))),
    }
}
