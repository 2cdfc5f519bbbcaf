//! A hint's step in a game: the cells that its names stand for.

use std::collections::HashMap;

use super::{Sign, Surface};
use crate::definition::{Board, Hint};
use crate::engine::{Cell, Values, Wording};

/// A board's cells by their names in a step. A saved game may have the names that sentences use, and its values are
/// then the grid's symbols.
pub(super) struct Names<'a> {
    board: &'a Board,
    by_place: HashMap<String, Vec<Cell>>,
    by_words: HashMap<String, Cell>,
}

impl<'a> Names<'a> {
    pub fn of(board: &'a Board) -> Self {
        let mut names = Self { board, by_place: HashMap::new(), by_words: HashMap::new() };
        for (cell, words) in board.model().cells().filter_map(|cell| Some((cell, board.cell(cell)?))) {
            names.by_place.entry(board.place(cell)).or_default().push(cell);
            names.by_words.insert(words, cell);
        }
        names
    }

    pub fn squares(&self, name: &str) -> Vec<Cell> {
        let cell = self.by_place.get(name).map(|cells| &cells[0]).or(self.by_words.get(name));
        cell.map_or_else(Vec::new, |&cell| self.board.squares(cell))
    }

    /// The cell that can hold a symbol at a place, with its value.
    pub fn find(&self, (name, symbol): (&str, &str)) -> Option<(Cell, u32)> {
        let board = self.board;
        let values = |&cell: &Cell| board.model().domain(cell).iter().map(move |value| (cell, value));
        let mut spelt = self.by_place.get(name).into_iter().flatten().flat_map(values);
        let mut worded = self.by_words.get(name).into_iter().flat_map(values);
        spelt
            .find(|&(cell, value)| board.spelling(cell, value) == symbol)
            .or_else(|| worded.find(|&(_, value)| board.symbol(value) == symbol))
    }

    /// Where a square is in several layers, a step says that it is blank in one by removing all that layer's symbols.
    pub fn blanked(&self, step: &Hint, surfaces: &[Surface]) -> Vec<(Cell, u32)> {
        let mut removed: HashMap<Cell, Values> = HashMap::new();
        let is_stacked = |&(name, _): &(&str, &str)| self.by_place.get(name).is_some_and(|cells| cells.len() > 1);
        for (cell, value) in step.removed().filter(is_stacked).filter_map(|named| self.find(named)) {
            *removed.entry(cell).or_default() |= Values::only(value);
        }
        let blanked = |(cell, values): (Cell, Values)| {
            let signs = surfaces.iter().find(|surface| surface.holds(cell))?.signs();
            let blank = Sign::find(signs, Sign::EMPTY)?;
            (self.board.model().domain(cell) - values == Values::only(blank)).then_some((cell, blank))
        };
        removed.into_iter().filter_map(blanked).collect()
    }
}
