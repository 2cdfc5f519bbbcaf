//! Rules written as data, which a search can enforce on many nodes at once.

use std::sync::Arc;

use super::{Cell, Values};

/// All or part of what a built-in constraint enforces. Code outside the crate cannot name it.
#[derive(Clone, Debug)]
pub enum Form {
    /// The terms add up to the total. No cell comes twice, and the terms of a group stand together.
    Equation { terms: Vec<Term>, total: i64 },
    /// The cells differ, and hold just the values of one of the sets.
    Sets { cells: Vec<Cell>, sets: Vec<Values> },
    /// `to` holds one of the partners that are listed for the value of `from`, which is another cell.
    Partners { from: Cell, to: Cell, partners: Arc<[Values]> },
}

/// A cell of a sum. The cells of a group have one weight and are known to differ.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub(crate) cell: Cell,
    pub(crate) group: u32,
    pub(crate) weight: i64,
    /// A bit for each term whose cell is known to differ from this one.
    pub(crate) differs: u64,
}
