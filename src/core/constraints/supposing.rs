//! The candidates as they would be had a cell held a value that was removed.
//!
//! A reason for a removal is a reason for the failure that the value would have caused, so one routine serves for both.

use crate::engine::{Cell, Literal, Reason, Values, View};

#[derive(Clone, Copy)]
pub(super) struct Supposing<'a, 'v> {
    view: &'a View<'v>,
    supposed: Option<(Cell, u32)>,
}

impl<'a, 'v> Supposing<'a, 'v> {
    pub(super) fn new(view: &'a View<'v>, supposed: Option<(Cell, u32)>) -> Self {
        Self { view, supposed }
    }

    #[inline]
    pub(super) fn is_supposed(self, cell: Cell) -> bool {
        self.supposed.is_some_and(|(supposed, _)| supposed == cell)
    }

    #[inline]
    pub(super) fn candidates(self, cell: Cell) -> Values {
        match self.supposed {
            Some((supposed, value)) if supposed == cell => Values::only(value),
            _ => self.view.candidates(cell),
        }
    }

    #[inline]
    pub(super) fn truth(self, literal: Literal) -> Option<bool> {
        match self.supposed {
            Some((supposed, value)) if supposed == literal.cell() => Some(literal.values().contains(value)),
            _ => self.view.truth(literal),
        }
    }

    /// How much a statement about a cell would cost a reason: nothing if it is supposed.
    #[inline]
    pub(super) fn cost(self, cell: Cell) -> u32 {
        if self.is_supposed(cell) { 0 } else { self.view.depth(cell) + 1 }
    }

    /// The reason that these statements make. What is supposed needs no saying.
    pub(super) fn reason(self, statements: impl IntoIterator<Item = Literal>) -> Reason {
        statements.into_iter().filter(|statement| !self.is_supposed(statement.cell())).collect()
    }
}

/// Makes the statement true unless it is decided. Where a cell stands in a constraint twice, one deduction may undo
/// another, and the next run then fails for a reason that it can state.
#[inline]
pub(super) fn settle(view: &mut View<'_>, literal: Literal) {
    _ = view.require(literal);
}

/// Finds the places at which a cell stands in a list.
#[derive(Clone, Debug)]
pub(super) struct Places(Vec<(Cell, u32)>);

impl Places {
    pub(super) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::sorted(cells.into_iter().zip(0..).collect())
    }

    fn sorted(mut places: Vec<(Cell, u32)>) -> Self {
        places.sort_unstable();
        Self(places)
    }

    pub(super) fn of(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let rest = self.0[self.0.partition_point(|&(other, _)| other < cell)..].iter();
        rest.take_while(move |&&(other, _)| other == cell).map(|&(_, place)| place as usize)
    }
}
