//! What a check reports.

use std::fmt;

use crate::engine::Values;

/// A way in which a constraint can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The predicate accepts a filling that the constraint rules out.
    LostSolution,
    /// The constraint accepts a filling that the predicate rejects.
    WrongSolution,
    /// One filling is found more than once, because the rules leave an added cell free.
    RepeatedSolution,
    /// `narrow` reads or changes a cell that `setup` does not watch.
    UnwatchedCell,
    /// `setup` promises [`idempotent`](crate::engine::Setup::idempotent), but a second run finds more.
    NotIdempotent,
    /// `narrow` gives two results for the same candidates.
    HiddenState,
    /// [Full pruning](super::Check::full_pruning) was demanded, and a candidate that is in no solution survives.
    WeakPruning,
    /// A [reason](crate::engine::Constraint::reason) has a statement that is not true, or is not enough.
    WrongReason,
    /// `narrow` is right, but a [declaration](crate::engine::Constraint::declare), an
    /// [update](crate::engine::Constraint::update) or the [parts](crate::engine::Constraint::part) say otherwise.
    Disagreement,
}

impl Fault {
    pub(super) fn headline(self) -> &'static str {
        match self {
            Self::LostSolution => "a solution is lost",
            Self::WrongSolution => "a wrong solution is accepted",
            Self::RepeatedSolution => "a solution is found twice",
            Self::UnwatchedCell => "a cell is not watched",
            Self::NotIdempotent => "the promise to be idempotent is broken",
            Self::HiddenState => "narrow depends on more than the view",
            Self::WeakPruning => "the pruning is not full",
            Self::WrongReason => "a reason is wrong",
            Self::Disagreement => "a declaration, an update or a part disagrees with narrow",
        }
    }
}

/// Nothing, or a fault and its details.
pub(super) type Checked = Result<(), (Fault, String)>;

/// A small case on which a constraint is wrong. Printing it shows the cause and the candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(super) fault: Fault,
    pub(super) detail: String,
    pub(super) candidates: Vec<Values>,
}

impl Failure {
    /// What is wrong.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Each cell's candidates in the failing case.
    pub fn candidates(&self) -> &[Values] {
        &self.candidates
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headline = self.fault.headline();
        write!(f, "{headline}: {}\nwith these candidates:", self.detail)?;
        self.candidates.iter().enumerate().try_for_each(|(cell, values)| write!(f, "\n  cell {cell}: {values:?}"))
    }
}

impl std::error::Error for Failure {}
