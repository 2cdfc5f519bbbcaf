//! What a constraint sees of the candidates, and the trail of what it changes.

use std::ops::{Index, IndexMut};

use super::{Cell, Literal, Values};
use crate::engine::conflict::Conflict;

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
    history: Option<&'a History<'a>>,
}

/// How the candidates came about, for choosing between reasons. Each list has an entry for every cell.
#[derive(Debug)]
pub(crate) struct History<'a> {
    /// The candidates before any guess.
    pub(crate) roots: &'a [Values],
    pub(crate) depths: &'a [u32],
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(domains: &'a mut [Values], trail: &'a mut Vec<Change>) -> Self {
        Self { domains, trail, history: None }
    }

    pub(crate) fn with_history(self, history: &'a History<'a>) -> Self {
        Self { history: Some(history), ..self }
    }

    /// About how many guesses had been made when `cell` was last narrowed, or 0 if that is not known. Where a
    /// [reason](crate::engine::Constraint::reason) has a choice of statements, the shallowest teach the most.
    #[inline]
    pub fn depth(&self, cell: Cell) -> u32 {
        self.history.map_or(0, |history| history.depths[cell.index()])
    }

    /// The values that `cell` could take before any guess, or all if that is not known. To say that it holds one of
    /// them costs a reason nothing.
    #[inline]
    pub(crate) fn at_root(&self, cell: Cell) -> Values {
        self.history.map_or(Values::ALL, |history| history.roots[cell.index()])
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
        literal.truth_among(self.candidates(literal.cell))
    }

    /// Removes every candidate of `cell` that is not in `values`.
    #[inline]
    pub fn keep(&mut self, cell: Cell, values: Values) -> Result<(), Conflict> {
        let domain = &mut self.domains[cell.index()];
        let before = *domain;
        let after = *domain & values;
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

    /// Runs `narrow` until it finds no more. Unless that fails, `look` sees the result and the cells that changed, some
    /// perhaps twice. All is then taken back.
    pub(crate) fn attempt(
        &mut self,
        narrow: impl Fn(&mut Self) -> Result<(), Conflict>,
        look: impl FnOnce(&Self, &mut dyn Iterator<Item = Cell>),
    ) {
        let start = self.trail.len();
        let mut before = start;
        while narrow(self).is_ok() {
            if self.trail.len() == before {
                look(self, &mut self.trail[start..].iter().map(|change| change.cell));
                break;
            }
            before = self.trail.len();
        }
        for change in self.trail.drain(start..).rev() {
            self.domains[change.cell.index()] = change.before;
        }
    }
}

/// The candidates of every cell, and the trail of changes by which they can be taken back.
#[derive(Clone, Default)]
pub(crate) struct Candidates {
    pub(crate) domains: Vec<Values>,
    pub(crate) trail: Vec<Change>,
}

impl Candidates {
    pub(crate) fn new(domains: Vec<Values>) -> Self {
        Self { domains, trail: Vec::new() }
    }

    #[inline]
    pub(crate) fn view(&mut self) -> View<'_> {
        View::new(&mut self.domains, &mut self.trail)
    }

    /// Takes back the changes that were logged after the first `mark`.
    #[inline]
    pub(crate) fn undo(&mut self, mark: usize) {
        for change in self.trail[mark..].iter().rev() {
            self.domains[change.cell.index()] = change.before;
        }
        self.trail.truncate(mark);
    }
}

impl Index<Cell> for Candidates {
    type Output = Values;

    #[inline]
    fn index(&self, cell: Cell) -> &Values {
        &self.domains[cell.index()]
    }
}

impl IndexMut<Cell> for Candidates {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Values {
        &mut self.domains[cell.index()]
    }
}
