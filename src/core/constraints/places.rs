//! For constraints in which a cell may stand more than once.

use crate::engine::{Cell, Literal, View};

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
