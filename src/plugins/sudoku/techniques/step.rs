//! A step of a solution, and the vocabulary that techniques explain theirs in.

use super::board::{Candidate, CandidateGrid, Item};
use crate::analysis::Move;
use crate::engine::{Cell, Values};
use crate::read::listed;

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub technique: &'static str,
    /// In tenths.
    pub rating: u32,
    pub placed: Option<Candidate>,
    pub removed: Vec<Candidate>,
    /// Why the step holds, as sentences that stop short of the conclusion. Empty unless the board is worded.
    pub reason: String,
    /// The items whose lack of other candidates the step rests on.
    pub basis: Vec<Item>,
    /// How many statements a chain makes; 0 for a pattern.
    pub length: usize,
}

impl Step {
    pub fn placing(technique: &'static str, rating: u32, candidate: Candidate) -> Self {
        Step {
            technique,
            rating,
            placed: Some(candidate),
            removed: Vec::new(),
            reason: String::new(),
            basis: Vec::new(),
            length: 0,
        }
    }

    /// A step that removes candidates, if there are any.
    pub fn removing(technique: &'static str, rating: u32, mut removed: Vec<Candidate>) -> Option<Self> {
        removed.sort_unstable();
        removed.dedup();
        let first = *removed.first()?;
        Some(Step { placed: None, removed, ..Step::placing(technique, rating, first) })
    }

    pub fn resting_on(mut self, basis: impl IntoIterator<Item = Item>) -> Self {
        self.basis.extend(basis);
        self
    }

    pub fn because(mut self, board: &CandidateGrid, reason: impl FnOnce(Words) -> String) -> Self {
        if let Some(symbols) = board.symbols() {
            self.reason =
                reason(Words { size: board.size(), origin: board.origin, symbols, regions: board.regions.as_deref() });
        }
        self
    }

    /// `cell` gives the model's cell for one of the board.
    pub fn into_move(self, board: &CandidateGrid, cell: &dyn Fn(usize) -> Cell) -> Move {
        let by_cell = self.removed.chunk_by(|a, b| a.cell == b.cell);
        Move {
            placed: self.placed.iter().map(|placed| (cell(placed.cell), placed.digit)).collect(),
            removed: by_cell.map(|lost| (cell(lost[0].cell), lost.iter().map(|lost| lost.digit).collect())).collect(),
            evidence: self.evidence(board).into_iter().map(cell).collect(),
            technique: self.technique,
            rating: self.rating,
            reason: self.reason,
            ..Move::default()
        }
    }

    /// The cells that make up the pattern, on the board as it was before the step.
    pub fn evidence(&self, board: &CandidateGrid) -> Vec<usize> {
        let of_item = |&item: &Item| -> Vec<usize> {
            match item {
                // A single is found without pencil marks, by looking over the whole house.
                Item::Place(house, _) if self.placed.is_some() && self.length == 0 => {
                    board.cells_at(house, Values::below(board.size() as u32)).collect()
                }
                _ => board.options(item).map(|option| option.cell).collect(),
            }
        };
        let mut cells: Vec<usize> = self.basis.iter().flat_map(of_item).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// Names for the parts of a board.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    size: usize,
    origin: (usize, usize),
    symbols: &'a [String],
    regions: Option<&'a [String]>,
}

impl<'a> Words<'a> {
    pub fn digit(self, digit: u32) -> &'a str {
        &self.symbols[digit as usize - 1]
    }

    pub fn digits(self, digits: Values, conjunction: &str) -> String {
        listed(digits.iter().map(|digit| self.digit(digit)), conjunction)
    }

    pub fn cell(self, cell: usize) -> String {
        format!("r{}c{}", self.origin.0 + cell / self.size + 1, self.origin.1 + cell % self.size + 1)
    }

    pub fn cells(self, cells: impl IntoIterator<Item = usize>, conjunction: &str) -> String {
        listed(cells.into_iter().map(|cell| self.cell(cell)), conjunction)
    }

    pub fn house(self, house: usize) -> String {
        if let Some(name) = self.regions.and_then(|names| names.get(house)) {
            return format!("region {name}");
        }
        let (sort, first) = [("box", 0), ("row", self.origin.0), ("column", self.origin.1)][house / self.size];
        format!("{sort} {}", first + house % self.size + 1)
    }

    pub fn houses(self, houses: impl IntoIterator<Item = usize>) -> String {
        listed(houses.into_iter().map(|house| self.house(house)), "and")
    }

    /// "r1c2 is 5", or "r1c2 is not 5".
    pub fn claim(self, candidate: Candidate, holds: bool) -> String {
        format!("{} is {}{}", self.cell(candidate.cell), if holds { "" } else { "not " }, self.digit(candidate.digit))
    }
}
