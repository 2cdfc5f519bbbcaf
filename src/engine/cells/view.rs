//! What a constraint sees of the candidates, and the log of what it changes.

use super::{Cell, Literal, Values};
use crate::engine::Conflict;

/// A cell, and the candidates that it had before it was narrowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) cell: Cell,
    pub(crate) before: Values,
}

/// The candidates of every cell, for a [`Constraint`](crate::engine::Constraint) to read and narrow.
///
/// A cell always has a candidate: a call that would remove its last one returns [`Conflict`] and changes nothing.
#[derive(Debug)]
pub struct View<'a> {
    domains: &'a mut [Values],
    trail: &'a mut Vec<Change>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(domains: &'a mut [Values], trail: &'a mut Vec<Change>) -> Self {
        Self { domains, trail }
    }

    /// The values that `cell` can still take.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Values {
        self.domains[cell.index()]
    }

    /// The value of `cell`, once it has only one candidate.
    #[inline]
    pub fn value(&self, cell: Cell) -> Option<u32> {
        self.candidates(cell).single()
    }

    /// Whether `cell` can still take `value`.
    #[inline]
    pub fn allows(&self, cell: Cell, value: u32) -> bool {
        self.candidates(cell).contains(value)
    }

    /// The least candidate of `cell`.
    #[inline]
    pub fn min(&self, cell: Cell) -> u32 {
        self.candidates(cell).min().unwrap_or(0)
    }

    /// The greatest candidate of `cell`.
    #[inline]
    pub fn max(&self, cell: Cell) -> u32 {
        self.candidates(cell).max().unwrap_or(0)
    }

    /// Whether the statement is true, once that is decided.
    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        let candidates = self.candidates(literal.cell);
        if candidates.contains(literal.value.into()) {
            (!candidates.is_open()).then_some(literal.holds)
        } else {
            Some(!literal.holds)
        }
    }

    /// Removes every candidate of `cell` that is not in `values`.
    #[inline]
    pub fn keep(&mut self, cell: Cell, values: Values) -> Result<(), Conflict> {
        let domain = &mut self.domains[cell.index()];
        let (before, after) = (*domain, *domain & values);
        if after != before {
            Conflict::unless(!after.is_empty())?;
            *domain = after;
            self.trail.push(Change { cell, before });
        }
        Ok(())
    }

    /// Removes every candidate of `cell` that fails the test.
    #[inline]
    pub fn retain(&mut self, cell: Cell, mut test: impl FnMut(u32) -> bool) -> Result<(), Conflict> {
        self.keep(cell, self.candidates(cell).iter().filter(|&value| test(value)).collect())
    }

    /// Removes one candidate of `cell`.
    #[inline]
    pub fn remove(&mut self, cell: Cell, value: u32) -> Result<(), Conflict> {
        self.keep(cell, Values::ALL - Values::only(value))
    }

    /// Removes all but one candidate of `cell`.
    #[inline]
    pub fn fix(&mut self, cell: Cell, value: u32) -> Result<(), Conflict> {
        self.keep(cell, Values::only(value))
    }

    /// Makes the statement true.
    #[inline]
    pub fn require(&mut self, literal: Literal) -> Result<(), Conflict> {
        self.keep(literal.cell, literal.values())
    }
}

/// Takes back the changes that were logged after the first `mark`.
#[inline]
pub(super) fn undo(domains: &mut [Values], trail: &mut Vec<Change>, mark: usize) {
    for change in trail[mark..].iter().rev() {
        domains[change.cell.index()] = change.before;
    }
    trail.truncate(mark);
}
