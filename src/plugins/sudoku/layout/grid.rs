//! A sudoku grid as it was written, what the user has said of it, and the limits on both.

use super::signs::is_blank_word;
use crate::Error;
use crate::definition::Unread;
use crate::read::excerpt;
use crate::read::grammar::{Grammar, is_gap};

/// The smallest side. Anything narrower is more likely a title or a page number.
pub(crate) const MIN_SIDE: usize = 4;

/// The largest side.
pub(crate) const MAX_SIDE: usize = 64;

/// The most puzzles on one line or in one array, since those are read all at once.
pub(super) const MOST_TOGETHER: usize = 100_000;

/// A sudoku grid as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenGrid {
    pub(crate) side: usize,
    /// The rows and columns of one box, if they were stated or drawn.
    pub(crate) boxes: Option<(usize, usize)>,
    /// Value `v` is written `symbols[v - 1]`.
    pub(crate) symbols: Vec<String>,
    /// Row by row.
    pub(crate) cells: Vec<WrittenCell>,
}

/// What is written in one cell. Values count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WrittenCell {
    Blank,
    Given(u32),
    /// The player's answer, which may be wrong.
    Entry(u32),
    /// The candidates that the player has left it, which may be wrong too.
    Pencilled(Vec<u32>),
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
    pub(crate) grammar: Option<Grammar>,
}

/// One puzzle of an input, or the reason why it can't be read.
#[derive(Debug)]
pub(crate) struct Found {
    /// Where it starts.
    pub(crate) line: usize,
    pub(crate) layout: Result<WrittenGrid, Error>,
    pub(crate) id: Option<String>,
    /// The full grid that stands beside it.
    pub(crate) solution: Option<String>,
    pub(crate) unread: Vec<Unread>,
    pub(crate) warnings: Vec<String>,
}

impl Found {
    /// An error that names no line of its own is put at the puzzle's first.
    pub(super) fn new(line: usize, layout: Result<WrittenGrid, Error>) -> Self {
        let layout = layout.map_err(|error| if error.line().is_some() { error } else { error.at_line(line) });
        Self { line, layout, id: None, solution: None, unread: Vec::new(), warnings: Vec::new() }
    }

    pub(super) fn fault(line: usize, message: impl Into<String>) -> Self {
        Self::new(line, Err(Error::input(message)))
    }
}

impl WrittenGrid {
    /// If `self` is `puzzle` with more cells filled in: the puzzle, with those cells as the player's entries.
    pub(super) fn progress_on(&self, puzzle: &Self) -> Option<Self> {
        let merge = |(before, after): (&WrittenCell, &WrittenCell)| match (before, after) {
            (WrittenCell::Given(_), _) => (before == after || *after == WrittenCell::Blank).then(|| before.clone()),
            (_, WrittenCell::Given(value) | WrittenCell::Entry(value)) => Some(WrittenCell::Entry(*value)),
            (WrittenCell::Blank, WrittenCell::Candidates(values) | WrittenCell::Pencilled(values)) => {
                Some(WrittenCell::Pencilled(values.clone()))
            }
            _ => Some(before.clone()),
        };
        let cells = puzzle.cells.iter().zip(&self.cells).map(merge).collect::<Option<_>>()?;
        (self.side == puzzle.side).then(|| Self { cells, ..puzzle.clone() })
    }

    /// Its givens, with spaces between.
    pub(super) fn written(&self) -> String {
        let symbol = |mark: &WrittenCell| {
            if let WrittenCell::Given(value) = mark { &self.symbols[*value as usize - 1] } else { "." }
        };
        self.cells.iter().map(symbol).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn is_full(&self) -> bool {
        self.cells.iter().all(|mark| matches!(mark, WrittenCell::Given(_)))
    }
}

impl Stated {
    /// The side that the statements imply, once [`check`](Self::check) has passed.
    pub(super) fn side(&self) -> Option<usize> {
        self.sides().next()
    }

    fn sides(&self) -> impl Iterator<Item = usize> {
        let by_boxes = self.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
        [self.side, by_boxes, self.symbols.as_ref().map(Vec::len)].into_iter().flatten()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_symbols()?;
        self.side().map_or(Ok(()), check_side)
    }

    pub(crate) fn check_symbols(&self) -> Result<(), Error> {
        let Some(side) = self.side() else { return Ok(()) };
        if let Some(other) = self.sides().find(|&other| other != side) {
            return Err(Error::input(format!("the size, boxes and symbols disagree: the side is {side} or {other}")));
        }
        check_side(side.max(MIN_SIDE))?;
        let symbols = self.symbols.as_deref().unwrap_or_default();
        for (index, symbol) in symbols.iter().enumerate() {
            if is_blank_word(symbol) || symbol.contains(|c: char| is_gap(c) || c.is_control() || c == '#') {
                return Err(Error::input(format!(
                    "`{}` can't be a symbol: it marks a blank or a gap",
                    excerpt(symbol)
                )));
            }
            if symbols[..index].contains(symbol) {
                return Err(Error::input(format!("the symbol `{}` is listed twice", excerpt(symbol))));
            }
        }
        Ok(())
    }
}

pub(super) fn check_count(puzzles: usize) -> Result<(), Error> {
    if puzzles <= MOST_TOGETHER {
        return Ok(());
    }
    Err(Error::limit(format!("a line or array is limited to {MOST_TOGETHER} puzzles; write them one to a line")))
}

pub(super) fn check_side(side: usize) -> Result<(), Error> {
    match side {
        ..MIN_SIDE => Err(Error::input(format!("a side of {side} is too small; the least is {MIN_SIDE}"))),
        MIN_SIDE..=MAX_SIDE => Ok(()),
        _ => Err(Error::limit(format!("a side of {side} is past the limit of {MAX_SIDE}"))),
    }
}
