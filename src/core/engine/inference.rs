//! A deduction that a hint is about to put into words.

use std::fmt;

use super::cells::{Cell, Values, View};

/// How a puzzle's cells and values are spoken of.
#[doc(hidden)]
pub trait Wording {
    /// `None` for a cell that a player knows nothing of.
    fn cell(&self, cell: Cell) -> Option<String>;

    /// The value of a cell, as it follows "is".
    fn value(&self, cell: Cell, value: u32) -> String;

    /// What a value says is not there, if that is all that it says: "a star", "drawn".
    fn absent(&self, _cell: Cell, _value: u32) -> Option<&str> {
        None
    }

    /// If a square's numbers are too many for one cell, all the cells that it has with this one. Each holds 0 unless
    /// the number is among its own, and that is nothing to speak of.
    fn banks(&self, _cell: Cell) -> Vec<Cell> {
        Vec::new()
    }

    /// The hidden cells that are 1 where a shape lies on some squares, in order, each with the names of those. A player
    /// can suppose that too.
    fn shapes(&self) -> &[(Cell, String)] {
        &[]
    }
}

/// Words for what a posted constraint deduces, in place of its own.
pub(crate) type Saying = dyn Fn(&Inference<'_>) -> Option<String> + Send + Sync;

/// What a constraint has found, for it to [explain](super::Constraint::explain).
pub struct Inference<'a> {
    pub(super) view: View<'a>,
    pub(super) changes: &'a [(Cell, Values)],
    pub(super) wording: &'a dyn Wording,
}

impl<'a> Inference<'a> {
    /// The candidates as they were before.
    pub fn view(&self) -> &View<'a> {
        &self.view
    }

    /// Each cell that a player sees and that was narrowed, with the candidates that it has left. There is none if the
    /// constraint failed.
    pub fn changes(&self) -> &[(Cell, Values)] {
        self.changes
    }

    /// What a player calls a cell, unless it is hidden: "r1c2".
    pub fn name(&self, cell: Cell) -> Option<String> {
        self.wording.cell(cell)
    }

    /// The words for a cell's value, as they follow "is": "5", "shaded".
    pub fn words(&self, cell: Cell, value: u32) -> String {
        self.wording.value(cell, value)
    }

    /// What would happen were it otherwise, or for a failure, what would happen: "a loop would be closed".
    pub fn or_else(&self, outcome: impl fmt::Display) -> String {
        format!("{}{outcome}", if self.changes.is_empty() { "" } else { "any other way, " })
    }
}

impl fmt::Debug for Inference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inference").field("changes", &self.changes).finish_non_exhaustive()
    }
}
