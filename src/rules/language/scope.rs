//! What evaluation has at hand, and the ways in which it can stop.

use std::cell::Cell;
use std::rc::Rc;

use super::MOST_STEPS;
use super::slip::Span;
use crate::Error;
use crate::clues::Clue;
use crate::rules::{Area, Condition, Puzzle, WallLayer};

/// The puzzle is asked about its limits after this many steps.
const STEPS_BETWEEN_CHECKS: usize = 1 << 12;

pub(super) struct Scope<'p> {
    pub puzzle: &'p Puzzle,
    /// The clue whose rule is being stated.
    pub clue: Option<&'p Clue>,
    /// In a drawing, the condition under which it shows.
    pub shown_if: Condition<'p>,
    /// What came with the layer `outline`, and with `region_sizes`.
    pub inside: Option<Area<'p>>,
    pub size_walls: Option<WallLayer<'p>>,
    /// What the lists that are alive take up.
    pub list_bytes: Rc<Cell<usize>>,
    steps: usize,
    next_check: usize,
}

pub(super) type Worked<'p, T> = Result<T, Stop<'p>>;

/// Why evaluation stopped, and where. It is boxed to keep every result small.
pub(super) struct Stop<'p>(Box<(Cause<'p>, Option<Span>)>);

pub(super) enum Cause<'p> {
    /// The number of a clue was needed, and it has none.
    NoNumber(&'p Clue),
    /// A division by 0, or a number that is too large.
    Undefined(&'static str),
    Error(Error),
    /// The puzzle has failed, and has its own error.
    Failed,
}

impl<'p> Stop<'p> {
    pub fn input(message: impl Into<String>) -> Self {
        Error::input(message).into()
    }

    /// For a value that the checker should not have let through.
    pub fn mistyped() -> Self {
        Self::input("this is not of the type that is needed here")
    }

    pub fn too_large() -> Self {
        Cause::Undefined("this number is too large").into()
    }

    pub fn cause(&self) -> &Cause<'p> {
        &self.0.0
    }

    /// Says where it happened, unless that is known more closely.
    pub fn at(mut self, span: Span) -> Self {
        self.0.1.get_or_insert(span);
        self
    }

    pub fn span(&self) -> Option<Span> {
        self.0.1
    }
}

impl<'p> From<Cause<'p>> for Stop<'p> {
    #[cold]
    fn from(cause: Cause<'p>) -> Self {
        Self(Box::new((cause, None)))
    }
}

impl From<Error> for Stop<'_> {
    fn from(error: Error) -> Self {
        Cause::Error(error).into()
    }
}

impl<'p> Scope<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            clue: None,
            shown_if: true.into(),
            inside: None,
            size_walls: None,
            list_bytes: Rc::default(),
            steps: 0,
            next_check: STEPS_BETWEEN_CHECKS,
        }
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Counts work that is about to be done.
    #[inline]
    pub fn take_steps(&mut self, steps: usize) -> Worked<'p, ()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_check { Ok(()) } else { self.check_limits() }
    }

    /// Counts a pass over the whole board.
    pub fn sweep(&mut self) -> Worked<'p, ()> {
        self.take_steps(self.puzzle.frame().area())
    }

    #[cold]
    fn check_limits(&mut self) -> Worked<'p, ()> {
        let work = self.steps - (self.next_check - STEPS_BETWEEN_CHECKS);
        if self.steps > MOST_STEPS {
            return Err(
                Error::limit(format!("the rules take more than the limit of {MOST_STEPS} steps to state")).into()
            );
        }
        self.next_check = self.steps + STEPS_BETWEEN_CHECKS;
        if self.puzzle.may_work(work) { Ok(()) } else { Err(Cause::Failed.into()) }
    }
}
