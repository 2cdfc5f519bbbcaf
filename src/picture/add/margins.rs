//! What stands outside the board: clues beside its rows, columns and diagonals, and pieces to place.

use std::fmt::Display;

use crate::engine::Cell;
use crate::grid::{Shape, Side, Step};
use crate::picture::shapes::{BOTTOM, DiagonalClue, LEFT, Label, Piece, RIGHT, TOP};
use crate::picture::{Mark, Picture, printable};

impl Picture {
    /// Puts a clue outside the board, beside row or column `index` (from 0).
    /// Further clues at the same place are stacked in reading order, as a nonogram's are.
    pub fn outside(&mut self, side: Side, index: usize, clue: impl Display) -> &mut Self {
        let (slot, length) = match side {
            Side::Top => (TOP, self.grid.width()),
            Side::Bottom => (BOTTOM, self.grid.width()),
            Side::Left => (LEFT, self.grid.height()),
            Side::Right => (RIGHT, self.grid.height()),
        };
        if index < length {
            self.outside[slot].entry(index).or_default().push(printable(clue));
        }
        self
    }

    /// Puts a clue outside the board with an arrow along a diagonal, as a little killer has.
    /// The diagonal starts at `first` and moves by `step`, one of [`Step::DIAGONALS`].
    pub fn outside_diagonal(&mut self, first: Cell, step: Step, clue: impl Display) -> &mut Self {
        let down = step.down() > 0;
        let right = step.right() > 0;
        if let Some(first) = self.spot(first) {
            self.diagonal_clues.push(DiagonalClue { first, down, right, text: printable(clue) });
        }
        self
    }

    /// Shows a piece that is to be placed, under the board.
    pub fn piece(&mut self, shape: &Shape, label: impl Display) -> &mut Self {
        self.pieces.push(Piece { label: printable(label), spots: shape.squares().to_vec(), marks: Vec::new() });
        self
    }

    /// The same for one that is a row of marks: the parts of a ship, or the halves of a domino.
    pub(crate) fn marked_piece(&mut self, marks: &[Mark], label: impl Display) -> &mut Self {
        let spots = (0..marks.len()).map(|column| (0, column)).collect();
        self.pieces.push(Piece { label: printable(label), spots, marks: marks.to_vec() });
        self
    }

    /// Writes a small text that is no clue outside the board, one of [`Step::KING`] from a cell on its rim. Only SVG
    /// shows it.
    pub fn label(&mut self, cell: Cell, outwards: Step, text: impl Display) -> &mut Self {
        if let Some(beside) = self.spot(cell) {
            let outwards = Step::new(outwards.down().signum(), outwards.right().signum());
            self.labels.push(Label { beside, outwards, text: printable(text) });
        }
        self
    }
}
