//! What hints can speak of though nobody writes it down: that a line visits a square, or that some squares form a shape.

use crate::clues::Text;
use crate::engine::Cell;
use crate::grid::Grid;

/// The meaning of a statement about a hidden cell.
pub(crate) struct Notion {
    /// In reading order.
    pub squares: Vec<Cell>,
    /// What the squares then are: "on the line", "a domino".
    pub words: Text,
    /// What they are otherwise. A shape has no such words.
    pub opposite: Option<Text>,
}

impl Notion {
    pub fn of(square: Cell, words: impl Into<Text>, opposite: impl Into<Text>) -> Self {
        Self { squares: vec![square], words: words.into(), opposite: Some(opposite.into()) }
    }

    pub fn shape(squares: &[Cell], words: &'static str) -> Self {
        Self { squares: squares.to_vec(), words: words.into(), opposite: None }
    }

    pub fn is_shape(&self) -> bool {
        self.opposite.is_none()
    }
}

/// Whether some squares, in reading order, fill the rectangle from the first to the last.
pub(crate) fn is_rectangle(grid: &Grid, squares: &[Cell]) -> bool {
    let (Some(&first), Some(&last)) = (squares.first(), squares.last()) else { return false };
    let (top, left) = grid.position(first);
    let (bottom, right) = grid.position(last);
    let is_inside = |&square: &Cell| (left..=right).contains(&grid.position(square).1);
    squares.iter().all(is_inside) && squares.len() == (bottom + 1 - top) * (right + 1 - left)
}
