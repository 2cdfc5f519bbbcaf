//! The candidates as they would be had a cell held a value that was removed.
//!
//! A reason for a removal is a reason for the failure that the value would have caused, so one routine serves for both.

use super::{Cell, Literal, Reason, Values, View};

#[derive(Clone, Copy)]
pub(crate) struct Supposing<'a, 'v> {
    view: &'a View<'v>,
    supposed: Option<(Cell, Values)>,
}

impl<'a, 'v> Supposing<'a, 'v> {
    #[inline]
    pub(crate) fn new(view: &'a View<'v>, supposed: Option<(Cell, u32)>) -> Self {
        Self::any_of(view, supposed.map(|(cell, value)| (cell, Values::only(value))))
    }

    /// Where a cell is supposed to hold one of several values.
    #[inline]
    pub(crate) fn any_of(view: &'a View<'v>, supposed: Option<(Cell, Values)>) -> Self {
        Self { view, supposed }
    }

    #[inline]
    pub(crate) fn is_supposed(self, cell: Cell) -> bool {
        self.supposed.is_some_and(|(supposed, _)| supposed == cell)
    }

    #[inline]
    pub(crate) fn candidates(self, cell: Cell) -> Values {
        match self.supposed {
            Some((supposed, values)) if supposed == cell => values,
            _ => self.view.candidates(cell),
        }
    }

    /// The most values that a reason need allow a cell: what is supposed of it, or what it had before any guess.
    #[inline]
    pub(crate) fn loosest(self, cell: Cell) -> Values {
        if self.is_supposed(cell) { self.candidates(cell) } else { self.view.at_root(cell) }
    }

    #[inline]
    pub(crate) fn truth(self, literal: Literal) -> Option<bool> {
        literal.truth_among(self.candidates(literal.cell))
    }

    /// How much a statement about a cell would cost a reason: nothing if it is supposed.
    #[inline]
    pub(crate) fn cost(self, cell: Cell) -> u32 {
        if self.is_supposed(cell) { 0 } else { self.view.depth(cell) + 1 }
    }

    /// The reason that these statements make. What is supposed needs no saying.
    pub(crate) fn reason(self, statements: impl IntoIterator<Item = Literal>) -> Reason {
        self.reason_within(statements.into_iter().map(Literal::fact))
    }

    /// The same, where each statement is that a cell holds one of some values.
    pub(crate) fn reason_within(self, statements: impl IntoIterator<Item = (Cell, Values)>) -> Reason {
        Reason(statements.into_iter().filter(|&(cell, _)| !self.is_supposed(cell)).collect())
    }
}
