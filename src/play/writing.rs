//! A game's moves as a definition holds them.

use super::{Play, texts};
use crate::clues::step_name;
use crate::definition::{Layer, Moves, Places, Symbol};
use crate::engine::{Cell, Values};

impl Play {
    pub(super) fn moves(&self) -> Moves {
        let mut drawn = Vec::new();
        let mut crossed = self.options_at(0);
        for (cell, ends) in self.layers().iter().flat_map(Layer::strands) {
            match self.entries.get(&cell) {
                Some(0) => crossed.push(step_name(ends)),
                Some(&times) => drawn.extend(std::iter::repeat_n(step_name(ends), times as usize)),
                None => {}
            }
        }
        let listed = |items: Vec<String>| (!items.is_empty()).then_some(items);
        Moves {
            entries: self.drawing(),
            drawn: listed(drawn),
            chosen: listed(self.chosen()),
            crossed: listed(crossed),
            deduced: self.unwritten_deductions(),
        }
    }

    /// What steps have left to some cells, where the moves cannot say just that.
    fn unwritten_deductions(&self) -> Vec<(Cell, Values)> {
        let Some(board) = &self.board else { return Vec::new() };
        let is_stacked = !board.stacked_layers().is_empty();
        let can_be_written = |cell: Cell| match board.layer_of(cell).map(|layer| &layer.places) {
            // A square is written as empty only once it is so in every layer.
            Some(Places::Squares) => !is_stacked,
            // A line that is drawn once may yet be doubled.
            Some(Places::Lines(_)) => board.model().domain(cell).len() <= 2,
            Some(Places::Walls(_) | Places::Options(_)) => true,
            Some(Places::Panel(_)) | None => false,
        };
        let mut deductions = Vec::new();
        for cell in board.model().cells() {
            let left = self.deduced.get(&cell).filter(|left| left.is_open() || !can_be_written(cell));
            deductions.extend(left.map(|&left| (cell, left)));
        }
        deductions
    }

    pub(super) fn chosen(&self) -> Vec<String> {
        let mut chosen = self.options_at(1);
        if let Some(grid) = &self.grid {
            chosen.extend(self.paths.iter().map(|path| grid.names(path)));
        }
        chosen
    }

    fn options_at(&self, value: u32) -> Vec<String> {
        let Some(board) = self.board.as_ref().filter(|board| board.options().is_some()) else { return Vec::new() };
        self.entries.iter().filter(|&(_, &held)| held == value).map(|(&option, _)| board.option_name(option)).collect()
    }

    /// The symbol that the player has put in a square. It is empty only once it is so in every layer.
    pub(super) fn symbol_at(&self, square: Cell) -> Option<&str> {
        let layers = self.written_layers();
        let mut is_marked_empty = false;
        for layer in &layers {
            match self.entries.get(&layer.cell_of(square)).and_then(|&value| layer.symbol(value)) {
                Some(symbol) if symbol.text == Symbol::EMPTY => is_marked_empty = true,
                Some(symbol) => return Some(&symbol.text),
                None => {}
            }
        }
        let is_settled = layers.iter().all(|layer| self.held(layer.cell_of(square)).is_some());
        (is_marked_empty && is_settled).then_some(Symbol::EMPTY)
    }

    pub(super) fn notes_at(&self, square: Cell) -> Vec<&str> {
        let (Some(board), Some(&layer)) = (&self.board, self.written_layers().first()) else { return Vec::new() };
        board.texts_of_marks(layer, square, |cell| self.marks.get(&cell).copied().unwrap_or_default())
    }

    /// The key `entries`, unless it would be all blank.
    fn drawing(&self) -> Option<String> {
        let grid = self.grid.as_ref()?;
        let texts = texts(&self.written_layers());
        let unknown = if texts.contains(&Symbol::EMPTY) { "?" } else { Symbol::EMPTY };
        let separator = if texts.iter().any(|text| text.chars().nth(1).is_some()) { "," } else { "" };
        let token = |square| match (self.symbol_at(square), self.notes_at(square)) {
            (Some(symbol), _) => symbol.to_owned(),
            (None, notes) if notes.is_empty() => unknown.to_owned(),
            (None, notes) => format!("{{{}}}", notes.join(separator)),
        };
        let tokens: Vec<String> = (0..grid.area()).map(Cell::new).map(token).collect();
        if tokens.iter().all(|token| token == unknown) {
            return None;
        }
        Some(tokens.chunks(grid.width()).map(|row| row.join(" ") + "\n").collect())
    }
}
