//! One cell of a sum.

use crate::engine::cells::Cell;

/// The cells of a group have one weight and are known to differ.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Term {
    pub cell: Cell,
    pub(crate) group: u32,
    pub weight: i64,
    /// A bit for each term whose cell is known to differ from this one.
    pub(crate) differs: u64,
}
