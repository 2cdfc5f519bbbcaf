//! The one way in which JSON writes places and their values. Sentences have words of their own for both.
//!
//! | Place | Its name | Its values |
//! | --- | --- | --- |
//! | A square | `r1c2` | The symbols of `grid` |
//! | A line or a wall | `r1c1-r1c2` | How many times it is drawn |
//! | A word or a piece | `r1c1 r1c2 r2c2` | `1` if it is chosen, and `0` if not |
//! | An option | `option 3` | The same |

use indexmap::IndexSet;

use super::Board;
use crate::engine::Cell;

/// How a kind's cells are spelt where the board cannot tell.
pub(crate) trait Spelling: Send + Sync {
    /// `None` for a cell that goes by its name in sentences.
    fn place(&self, cell: Cell) -> Option<String>;

    fn value(&self, _: Cell, value: u32) -> String {
        value.to_string()
    }
}

/// For a board of placements, each of which is named by its squares.
impl<F: Fn(Cell) -> String + Send + Sync> Spelling for F {
    fn place(&self, cell: Cell) -> Option<String> {
        Some(self(cell))
    }
}

impl Board {
    pub(super) fn place(&self, cell: Cell) -> String {
        self.spelling.as_ref().and_then(|spelling| spelling.place(cell)).unwrap_or_else(|| self.name(cell))
    }

    /// Each place once, though a square may have a cell in several layers.
    pub(super) fn places(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.place(cell)).collect::<IndexSet<_>>().into_iter().collect()
    }

    pub(super) fn spelling(&self, cell: Cell, value: u32) -> String {
        match &self.spelling {
            _ if self.shows(cell) => self.symbol(value),
            Some(spelling) => spelling.value(cell, value),
            // The symbols are the grid's, and say nothing of a cell beside it.
            None if self.filled_grid().is_some() => value.to_string(),
            None => self.symbol(value),
        }
    }
}
