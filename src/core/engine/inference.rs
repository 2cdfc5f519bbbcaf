//! A deduction that a hint is about to put into words.

use std::fmt;

use super::cells::{Cell, Literal, Values, View};

/// How a puzzle's cells and values are spoken of.
#[doc(hidden)]
pub trait Wording {
    /// `None` for a cell that a player knows nothing of.
    fn cell(&self, cell: Cell) -> Option<String>;

    /// The value of a cell, as it follows "is".
    fn value(&self, cell: Cell, value: u32) -> String;
}

type Saying = dyn Fn(&Inference<'_>) -> Option<String> + Send + Sync;

/// What hints know of a posted constraint, beside its label.
#[derive(Default)]
#[doc(hidden)]
pub struct Gloss {
    /// What it is called, where its label is that of a larger rule: "the 5 at r1c1".
    pub name: Option<String>,
    /// Whether that is the name of a clue.
    pub is_clue: bool,
    /// If it says which one of some shapes covers a square, or lies across the edge between two: those squares.
    pub squares: Vec<Cell>,
    /// Words for what it deduces, in place of its own.
    pub saying: Option<Box<Saying>>,
    /// All that it says, if that is how many of some statements are true.
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Bounds {
    pub counted: Vec<Literal>,
    pub least: usize,
    pub most: usize,
}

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
