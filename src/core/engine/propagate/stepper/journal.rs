//! What caused each change on a stepper's trail, and which changes each cell has had.

use smallvec::SmallVec;

use super::{Fact, Stepper};
use crate::engine::cells::{Cell, Change, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Cause {
    /// A rule found it, when the trail was so long.
    Rule { rule: u32, seen: u32 },
    /// Another cell of a rule was filled with a value that may come only once.
    Peer { rule: u32, holder: Cell },
    /// It was [stated](Stepper::state) with this number.
    Stated(u32),
}

/// One change on the trail.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Entry {
    pub cell: Cell,
    pub before: Values,
    pub after: Values,
    pub cause: Cause,
}

/// Most suppositions come to nothing, so changes are filed by cell only once they are asked about.
#[derive(Default)]
pub(super) struct Journal {
    causes: Vec<Cause>,
    /// For each cell, the places on the trail of its changes, of those before `filed`.
    changes: Vec<SmallVec<[u32; 4]>>,
    filed: usize,
    /// The candidates and depths of a rule's cells as they once were. Other cells hold anything.
    pub(super) past: Vec<Values>,
    pub(super) depths: Vec<u32>,
    /// The rule and the mark for which `past` was last set, unless it has been altered since. One run often makes many
    /// changes, which then share it.
    pub(super) recalled: Option<(usize, usize)>,
}

impl Journal {
    /// Gives a cause to the changes that have none, up to a mark.
    #[inline]
    pub(super) fn record(&mut self, mark: usize, cause: Cause) {
        self.causes.resize(mark, cause);
    }

    pub(super) fn undo(&mut self, trail: &[Change], mark: usize) {
        self.causes.truncate(mark);
        self.recalled = None;
        for change in &trail[self.filed.min(mark)..self.filed] {
            self.changes[change.cell.index()].pop();
        }
        self.filed = self.filed.min(mark);
    }

    /// The places of a cell's changes before a mark, and of those from it on.
    pub(super) fn changes(&self, cell: Cell, mark: usize) -> (&[u32], &[u32]) {
        let changes = &self.changes[cell.index()];
        changes.split_at(changes.partition_point(|&index| (index as usize) < mark))
    }
}

impl Stepper {
    pub(super) fn file_changes(&mut self) {
        let journal = &mut self.journal;
        if journal.changes.is_empty() {
            journal.changes = vec![SmallVec::new(); self.told.len()];
            journal.past.clone_from(&self.book.network.domains);
            journal.depths = vec![0; self.told.len()];
        }
        for change in &self.candidates.trail[journal.filed..] {
            journal.changes[change.cell.index()].push(journal.filed as u32);
            journal.filed += 1;
        }
    }

    /// A cell's candidates when the trail was so long.
    pub fn candidates_at(&mut self, cell: Cell, mark: usize) -> Values {
        self.file_changes();
        self.candidates_then(cell, mark)
    }

    /// The same, once the changes are filed.
    pub(super) fn candidates_then(&self, cell: Cell, mark: usize) -> Values {
        let (_, since) = self.journal.changes(cell, mark);
        since.first().map_or(self.candidates(cell), |&index| self.candidates.trail[index as usize].before)
    }

    pub fn entry(&mut self, index: usize) -> Entry {
        let Change { cell, before } = self.candidates.trail[index];
        Entry { cell, before, after: self.candidates_at(cell, index + 1), cause: self.cause(index) }
    }

    pub fn cause(&self, index: usize) -> Cause {
        self.journal.causes[index]
    }

    /// The cells that have changed since a mark, some perhaps twice.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = Cell> {
        self.candidates.trail[mark..].iter().map(|change| change.cell)
    }

    /// The place on the trail of the change that made a fact true, unless it was true from the start.
    pub fn source(&mut self, (cell, values): Fact) -> Option<usize> {
        self.file_changes();
        self.meter.work += 16;
        let changes = &self.journal.changes[cell.index()];
        let untrue =
            changes.partition_point(|&index| !(self.candidates.trail[index as usize].before - values).is_empty());
        Some(changes[untrue.checked_sub(1)?] as usize)
    }
}
