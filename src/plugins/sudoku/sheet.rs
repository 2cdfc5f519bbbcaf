//! A sudoku without its further rules: its shape, and what is written in its cells.

use std::collections::BTreeMap;

use super::frame::{Frame, digit_among};
use super::houses::Division;
use super::layout::{WrittenCell, WrittenGrid};
use crate::Error;
use crate::definition::Context;
use crate::engine::{Cell, Values};

/// The shape of a sudoku and what is written on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SudokuSheet {
    /// The cells in a row.
    pub(crate) size: usize,
    /// `None` for the usual board, on which that is also the number of rows, the greatest digit and the cells in
    /// each box or region.
    pub(crate) unusual: Option<Box<Frame>>,
    /// `None` if nothing was said.
    pub(crate) division: Option<Division>,
    /// How the digits are written, from the least up. Empty if digits are written as their numbers.
    pub(crate) symbols: Vec<String>,
    pub(crate) givens: Vec<(Cell, u32)>,
    /// What a player has written.
    pub(crate) entries: Vec<(Cell, u32)>,
    /// The candidates that a player has left some cells.
    pub(crate) pencil_marks: BTreeMap<Cell, Values>,
    /// The cells that the setter has limited to some digits.
    pub(crate) candidates: BTreeMap<Cell, Values>,
}

impl SudokuSheet {
    pub(crate) fn blank(size: usize, division: Option<Division>) -> Self {
        Self {
            size,
            unusual: None,
            division,
            symbols: vec![],
            givens: vec![],
            entries: vec![],
            pencil_marks: BTreeMap::new(),
            candidates: BTreeMap::new(),
        }
    }

    /// The same board and `candidates`, with no givens and nothing that a player has written.
    pub(crate) fn erased(self) -> Self {
        Self { givens: Vec::new(), entries: Vec::new(), pencil_marks: BTreeMap::new(), ..self }
    }

    /// Whether a player has written anything, pencil marks included.
    pub(crate) fn is_played(&self) -> bool {
        !self.entries.is_empty() || !self.pencil_marks.is_empty()
    }

    pub(crate) fn frame(&self) -> Result<Frame, Error> {
        self.unusual.as_deref().cloned().map_or_else(|| Frame::square(self.size), Ok)
    }

    /// The boxes or regions, which are the usual boxes if nothing was said.
    pub(crate) fn division(&self) -> Result<Division, Error> {
        let size = self.size;
        match (&self.division, Division::usual(size)) {
            (Some(division), _) => Ok(division.clone()),
            (None, Division::Boxes(1, _)) => Err(Error::input(format!(
                "a side of {size} does not divide into boxes; in a definition, give `regions`, or boxes = \"1x{size}\" for none"
            ))),
            (None, usual) => Ok(usual),
        }
    }

    /// The digits that count as clues: the givens, and on request the entries.
    pub(crate) fn clues(&self, with_entries: bool) -> impl Iterator<Item = (Cell, u32)> {
        let entries = if with_entries { &self.entries[..] } else { &[] };
        self.givens.iter().chain(entries).copied()
    }

    pub(crate) fn symbol(&self, digit: u32) -> String {
        let least = self.unusual.as_ref().and_then(|frame| frame.digits.min()).unwrap_or(1);
        self.symbols.get((digit - least) as usize).map_or_else(|| digit.to_string(), String::clone)
    }

    /// The rows of a grid that holds these digits, with `.` for a blank.
    pub(crate) fn rows(&self, digits: &[(Cell, u32)]) -> Vec<Vec<String>> {
        let mut rows = vec![vec![".".to_owned(); self.size]; self.size];
        for &(cell, digit) in digits {
            rows[cell.index() / self.size][cell.index() % self.size] = self.symbol(digit);
        }
        rows
    }

    /// What parts the cells of a row: nothing, unless a symbol is longer than a character.
    pub(crate) fn separator(&self) -> &'static str {
        if (1..=self.size as u32).any(|digit| self.symbol(digit).chars().count() > 1) { " " } else { "" }
    }
}

impl From<WrittenGrid> for SudokuSheet {
    fn from(layout: WrittenGrid) -> Self {
        let mut sheet = Self::blank(layout.side, layout.boxes.map(|(rows, columns)| Division::Boxes(rows, columns)));
        let is_number = |(symbol, digit): (&String, u8)| symbol.parse() == Ok(digit) && !symbol.starts_with(['0', '+']);
        if !layout.symbols.iter().zip(1..).all(is_number) {
            sheet.symbols = layout.symbols;
        }
        sheet.givens.reserve(layout.cells.len());
        for (mark, cell) in layout.cells.into_iter().zip((0..).map(Cell::new)) {
            match mark {
                WrittenCell::Blank => {}
                WrittenCell::Given(digit) => sheet.givens.push((cell, digit)),
                WrittenCell::Entry(digit) => sheet.entries.push((cell, digit)),
                WrittenCell::Pencilled(digits) => _ = sheet.pencil_marks.insert(cell, digits.into_iter().collect()),
                WrittenCell::Candidates(digits) => _ = sheet.candidates.insert(cell, digits.into_iter().collect()),
            }
        }
        sheet
    }
}

/// `number`, if it is a digit of a sudoku of this size.
pub(crate) fn digit(number: u32, size: usize) -> Result<u32, Error> {
    digit_among(number, Values::between(1, size as u32))
}

/// Whether a player's entries are to count as givens.
pub(crate) fn uses_entries(context: &Context) -> bool {
    context.is_on("entries")
}
