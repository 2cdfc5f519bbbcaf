//! What a player has written on a board, or what an answer comes to.

use crate::engine::{Cell, Values};
use crate::grid::Grid;

#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub entries: Vec<(Cell, u32)>,
    pub pencil_marks: Vec<(Cell, Values)>,
    /// Values that hints have found, and are not to find again. They are neither drawn nor checked.
    pub deduced: Vec<(Cell, Values)>,
    /// What is wrong in a way that the model has no cell for, such as half a bridge.
    pub faults: Vec<Fault>,
}

/// A rule that is broken, and where. It serialises as an item of `clashes`.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Fault {
    pub rule: String,
    /// The places, as JSON spells them.
    pub cells: Vec<String>,
    /// The squares to mark in a picture.
    #[serde(skip)]
    pub squares: Vec<Cell>,
    /// What follows the rule's name in a message: "broken at r1c1".
    #[serde(skip)]
    pub words: String,
}

impl Work {
    pub fn of(entries: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        Self { entries: entries.into_iter().collect(), ..Self::default() }
    }

    pub fn add(&mut self, more: Self) {
        self.entries.extend(more.entries);
        self.pencil_marks.extend(more.pencil_marks);
        self.deduced.extend(more.deduced);
        self.faults.extend(more.faults);
    }
}

impl Fault {
    pub fn on_squares(rule: impl Into<String>, grid: &Grid, squares: &[Cell], words: impl Into<String>) -> Self {
        let cells = squares.iter().map(|&square| grid.name(square)).collect();
        Self { rule: rule.into(), cells, squares: squares.to_vec(), words: words.into() }
    }
}
