//! Cells, and statements about them.

use std::ops::Not;

use super::Values;

/// Something that takes one value: a square of the grid, or an edge, a placement or any other unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl Cell {
    /// The cell at this place in its model, counted from 0. [`Model::validate`](crate::engine::Model::validate) finds
    /// where a cell is used that the model lacks.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index > u32::MAX as usize { u32::MAX } else { index as u32 })
    }

    /// The cell's place in its model.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The statement that this cell holds `value`.
    #[inline]
    pub fn is(self, value: u32) -> Literal {
        Literal { cell: self, value: value.min(Values::LIMIT) as u8, holds: true }
    }

    /// The statement that this cell does not hold `value`.
    #[inline]
    pub fn is_not(self, value: u32) -> Literal {
        !self.is(value)
    }
}

/// The statement that a cell holds a value, or that it does not. `!` gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub(crate) cell: Cell,
    pub(crate) value: u8,
    pub(crate) holds: bool,
}

impl Literal {
    /// The cell that the statement is about.
    #[inline]
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The values of the cell that make the statement true.
    #[inline]
    pub fn values(self) -> Values {
        let value = Values::only(self.value.into());
        if self.holds { value } else { Values::ALL - value }
    }

    /// Its cell, with those values.
    #[doc(hidden)]
    #[inline]
    pub fn fact(self) -> (Cell, Values) {
        (self.cell, self.values())
    }

    /// Whether it is true, if its cell's candidates decide that.
    #[inline]
    pub(crate) fn truth_among(self, candidates: Values) -> Option<bool> {
        if candidates.contains(self.value.into()) {
            (!candidates.is_open()).then_some(self.holds)
        } else {
            Some(!self.holds)
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}
