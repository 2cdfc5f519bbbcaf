//! Hints in a game: asking for one, marking its step and taking it.

use std::collections::HashMap;

use super::Play;
use crate::Error;
use crate::definition::{Board, Hint, Layer, LayerRole, Outcome, Task};
use crate::engine::{Cell, Values, Wording};
use crate::picture::Picture;

impl Play {
    /// The steps up to the next thing to fill in, or else a mistake. What the steps that were [taken](Self::take) have
    /// told is not told again, even if no move can record it.
    ///
    /// # Errors
    /// As for [`Definition::run`](crate::definition::Definition::run).
    pub fn hint(&self) -> Result<Outcome, Error> {
        let outcome = self.definition()?.run(Task::Hint, &self.context.clone().with_option("until-filled", "true"))?;
        let Some(board) = &self.board else { return Ok(outcome) };
        let reader = StepReader::new(board);
        let steps = outcome.steps();
        // Where there are several solutions, reasoning may end with candidates that no move rules out.
        let is_known = |step: &Hint| {
            let mut left = reader.removed(step).into_iter();
            step.placed().next().is_none()
                && left.all(|(cell, value)| self.deduced.get(&cell).is_some_and(|left| !left.contains(value)))
        };
        if !steps.is_empty() && steps.iter().all(is_known) {
            return Ok(Outcome::without_a_step(outcome.status()));
        }
        Ok(outcome)
    }

    /// Makes the moves of a step that was given for this puzzle. What it rules out is rubbed out of any pencil marks.
    pub fn take(&mut self, step: &Hint) {
        let Some(board) = &self.board else { return };
        let reader = StepReader::new(board);
        for (cell, value) in reader.removed(step) {
            *self.deduced.entry(cell).or_insert(board.model().domain(cell)) -= Values::only(value);
            // A line that must be there is drawn, though it may yet be doubled.
            if value == 0 && board.layer_of(cell).is_some_and(Layer::is_strands) {
                self.entries.entry(cell).or_insert(1);
            }
            if let Some(marks) = self.marks.get_mut(&cell) {
                *marks -= Values::only(value);
            }
        }
        self.marks.retain(|_, marks| !marks.is_empty());
        for (cell, value) in reader.placed(step) {
            self.deduced.insert(cell, Values::only(value));
            self.marks.remove(&cell);
            if board.layer_of(cell).is_some_and(|layer| layer.role != LayerRole::Inside) {
                self.entries.insert(cell, value);
            }
        }
    }

    /// The picture with the moves in it, and with the squares of a step marked.
    ///
    /// # Errors
    /// If the kind refuses the moves, or has nothing to draw.
    pub fn picture(&self, step: Option<&Hint>) -> Result<Picture, Error> {
        let mut picture = self.definition()?.picture(&self.context)?;
        if let (Some(board), Some(step)) = (&self.board, step) {
            let reader = StepReader::new(board);
            for (name, _) in step.placed().chain(step.removed()) {
                for square in reader.squares(name) {
                    picture.highlight(square);
                }
            }
            for square in step.evidence().flat_map(|name| reader.squares(name)) {
                picture.relate(square);
            }
        }
        Ok(picture)
    }
}

/// Finds the cells that a step names. A step is data that a front end may have stored.
struct StepReader<'a> {
    board: &'a Board,
    /// A square has a cell in each layer of squares.
    by_place: HashMap<String, Vec<Cell>>,
    /// Games that were saved in format version 1 name cells as sentences do.
    by_name: HashMap<String, Cell>,
}

impl<'a> StepReader<'a> {
    fn new(board: &'a Board) -> Self {
        let mut reader = Self { board, by_place: HashMap::new(), by_name: HashMap::new() };
        for cell in board.model().cells() {
            if let Some(name) = board.cell(cell) {
                reader.by_place.entry(board.place(cell)).or_default().push(cell);
                reader.by_name.insert(name, cell);
            }
        }
        reader
    }

    fn squares(&self, name: &str) -> Vec<Cell> {
        let cell = self.by_place.get(name).map(|cells| &cells[0]).or(self.by_name.get(name));
        cell.map_or_else(Vec::new, |&cell| self.board.squares(cell))
    }

    /// The cell that can hold a symbol at a place, with its value.
    fn find(&self, name: &str, symbol: &str) -> Option<(Cell, u32)> {
        let board = self.board;
        let mut found = Vec::new();
        for &cell in self.by_place.get(name).into_iter().flatten() {
            let mut values = board.model().domain(cell).iter();
            found.extend(values.find(|&value| board.spelling(cell, value) == symbol).map(|value| (cell, value)));
        }
        // Every layer of a square has a blank. In one with two values, a step would place the other instead.
        if let Some(meant) = found.into_iter().max_by_key(|&(cell, _)| board.model().domain(cell).len()) {
            return Some(meant);
        }
        // Those games write a value in the first layer's symbols, or a word as "traced".
        let &cell = self.by_name.get(name)?;
        let is_meant = |&value: &u32| board.symbol(value) == symbol || board.value(cell, value) == symbol;
        Some((cell, board.model().domain(cell).iter().find(is_meant)?))
    }

    fn removed(&self, step: &Hint) -> Vec<(Cell, u32)> {
        step.removed().filter_map(|(name, symbol)| self.find(name, symbol)).collect()
    }

    /// Where a square is in several layers, a step says that it is blank in one by removing all that layer's symbols.
    fn placed(&self, step: &Hint) -> Vec<(Cell, u32)> {
        let mut placed: Vec<(Cell, u32)> = step.placed().filter_map(|(name, symbol)| self.find(name, symbol)).collect();
        let mut left: HashMap<Cell, Values> = HashMap::new();
        for (cell, value) in self.removed(step) {
            *left.entry(cell).or_insert(self.board.model().domain(cell)) -= Values::only(value);
        }
        for layer in self.board.stacked_layers() {
            for (&cell, values) in left.iter().filter(|(cell, _)| layer.holds(**cell)) {
                if let Some(blank) = layer.blank().filter(|&blank| *values == Values::only(blank)) {
                    placed.push((cell, blank));
                }
            }
        }
        placed
    }
}
