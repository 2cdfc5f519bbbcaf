//! Conditions: and, or, not, implies and iff.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use gridwright_core::formula::Term;
use smallvec::SmallVec;

use crate::Error;
use crate::constraints::{Rows, Truth};
use crate::rules::Puzzle;

/// Something that is true or false of a solution. It is combined with `!`, `&` and `|`, and is `Copy`.
///
/// A condition means nothing until a [rule](Puzzle::rule) requires it, and belongs to the puzzle that it came from.
#[derive(Clone, Copy)]
#[must_use]
pub struct Condition<'p> {
    /// A constant may have none.
    pub(crate) puzzle: Option<&'p Puzzle>,
    pub(crate) term: Term,
}

impl<'p> Condition<'p> {
    /// The term of each of two conditions, and their puzzle, unless both are constants.
    #[inline]
    fn pair(self, other: Self) -> Option<(&'p Puzzle, [Term; 2])> {
        let puzzle = self.puzzle.or(other.puzzle)?;
        Some((puzzle, [puzzle.term(self), puzzle.term(other)]))
    }

    fn and(self, other: Self) -> Self {
        match self.pair(other) {
            Some((puzzle, terms)) => puzzle.condition(puzzle.encoder().all(&terms)),
            None => (!self.is_never() && !other.is_never()).into(),
        }
    }

    /// If this is true, so is the other.
    pub fn implies(self, other: impl Into<Self>) -> Self {
        !self | other
    }

    /// Both are true, or neither is.
    pub fn iff(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        match self.pair(other) {
            Some((puzzle, [a, b])) => puzzle.condition(puzzle.encoder().iff(a, b)),
            None => (self.term == other.term).into(),
        }
    }

    /// The same condition, with a hidden cell of its own at once. That saves writing out a long one that is used often.
    pub fn shared(self) -> Self {
        self.puzzle.map_or(self, |puzzle| puzzle.condition(Term::Literal(puzzle.literal(self))))
    }

    /// Its truth, if it was made of nothing but constants.
    #[inline]
    pub(in crate::rules) fn known(self) -> Option<bool> {
        if let Term::Constant(truth) = self.term { Some(truth) } else { None }
    }

    /// Whether it is plainly false, whatever the solution: beyond the rim, say.
    pub(in crate::rules) fn is_never(self) -> bool {
        self.puzzle.map_or(self.term, |puzzle| puzzle.encoder().fold(self.term)) == Term::Constant(false)
    }
}

/// The terms of some conditions, and their puzzle. It stops early if that has failed.
///
/// It is not generic, since every rule of every genre would have a copy of its own.
pub(super) fn gather<'p>(
    conditions: &mut dyn Iterator<Item = Condition<'p>>,
) -> (Option<&'p Puzzle>, SmallVec<[Term; 8]>) {
    let mut owner = None;
    let mut terms = SmallVec::new();
    for condition in conditions {
        owner = owner.or(condition.puzzle);
        terms.push(owner.map_or(condition.term, |puzzle: &Puzzle| puzzle.term(condition)));
        // A genre may start millions of short lists after a failure, so the first term is enough to ask.
        let may_go_on = match owner {
            Some(puzzle) if terms.len() == 1 => puzzle.may_work(1),
            Some(puzzle) if terms.len() % 64 == 0 => puzzle.spend(16),
            _ => true,
        };
        if !may_go_on {
            break;
        }
    }
    (owner, terms)
}

/// Every one of the conditions is true, as it is if there are none.
pub fn all<'p>(conditions: impl IntoIterator<Item = Condition<'p>>) -> Condition<'p> {
    all_of(&mut conditions.into_iter())
}

fn all_of<'p>(conditions: &mut dyn Iterator<Item = Condition<'p>>) -> Condition<'p> {
    match gather(conditions) {
        (Some(puzzle), terms) => puzzle.condition(puzzle.encoder().all(&terms)),
        (None, terms) => terms.iter().all(|&term| term == Term::Constant(true)).into(),
    }
}

/// At least one of the conditions is true.
pub fn any<'p>(conditions: impl IntoIterator<Item = Condition<'p>>) -> Condition<'p> {
    any_of(&mut conditions.into_iter())
}

fn any_of<'p>(conditions: &mut dyn Iterator<Item = Condition<'p>>) -> Condition<'p> {
    !all_of(&mut conditions.map(Not::not))
}

impl From<bool> for Condition<'_> {
    fn from(truth: bool) -> Self {
        Self { puzzle: None, term: Term::Constant(truth) }
    }
}

/// What is not there is false.
impl From<Option<Self>> for Condition<'_> {
    fn from(condition: Option<Self>) -> Self {
        condition.unwrap_or(false.into())
    }
}

impl Not for Condition<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { term: !self.term, ..self }
    }
}

impl<C: Into<Self>> BitAnd<C> for Condition<'_> {
    type Output = Self;

    fn bitand(self, other: C) -> Self {
        self.and(other.into())
    }
}

impl<C: Into<Self>> BitOr<C> for Condition<'_> {
    type Output = Self;

    fn bitor(self, other: C) -> Self {
        !(!self).and(!other.into())
    }
}

impl fmt::Debug for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.term.fmt(f)
    }
}

/// Any test on up to eight conditions, worked out once for use in many places.
///
/// ```
/// use gridwright::rules::prelude::*;
///
/// fn no_chequers(puzzle: &Puzzle, black: Area<'_>) {
///     let chequered = TruthTable::new(|[a, b, c, d]| a == d && b == c && a != b);
///     let blocks = puzzle.grid().windows(2, 2).map(|block| chequered.of([0, 1, 2, 3].map(|i| black.at(block[i]))));
///     puzzle.rule("no block is chequered", !any(blocks));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TruthTable<const N: usize>(Rows);

impl<const N: usize> TruthTable<N> {
    /// The table of a test.
    pub fn new(test: impl Fn([bool; N]) -> bool) -> Self {
        const { assert!(N <= Truth::MOST_STATEMENTS, "a truth table is of at most eight conditions") };
        let passes: Vec<bool> = (0..1 << N).map(|row| test(std::array::from_fn(|at| row >> at & 1 == 1))).collect();
        Self(std::array::from_fn(|word| {
            (0..64).map(|bit| u64::from(passes[(word * 64 + bit) % passes.len()]) << bit).sum()
        }))
    }

    /// That these conditions pass the test.
    pub fn of<'p>(&self, conditions: [Condition<'p>; N]) -> Condition<'p> {
        let (Some(puzzle), terms) = gather(&mut conditions.into_iter()) else {
            let row: usize = (0..N).map(|at| usize::from(!conditions[at].is_never()) << at).sum();
            return (self.0[row / 64] >> (row % 64) & 1 == 1).into();
        };
        puzzle.condition(puzzle.encoder().table(&terms, self.0))
    }
}

/// The lengths of the runs of `true` round a ring, for a [`TruthTable`] to test.
///
/// ```
/// assert!(gridwright::rules::ring_runs([true, false, true, false, true]).eq([1, 2]));
/// ```
pub fn ring_runs<const N: usize>(ring: [bool; N]) -> impl Iterator<Item = usize> + Clone {
    let is_whole = ring.iter().all(|&on| on);
    let starts = (0..N).filter(move |&at| ring[at] && (!ring[(at + N - 1) % N] || is_whole && at == 0));
    starts.map(move |start| (0..N).take_while(|step| ring[(start + step) % N]).count())
}

impl Puzzle {
    pub(in crate::rules) fn condition(&self, term: Term) -> Condition<'_> {
        Condition { puzzle: Some(self), term }
    }

    /// The term of a condition, which must be this puzzle's.
    #[inline]
    pub(in crate::rules) fn term(&self, condition: Condition<'_>) -> Term {
        if self.owns(condition.puzzle) { condition.term } else { Term::Constant(false) }
    }

    /// Whether an expression that came from `origin` can be used here. If not, the puzzle is refused.
    #[inline]
    pub(super) fn owns(&self, origin: Option<&Self>) -> bool {
        let is_own = origin.is_none_or(|origin| std::ptr::eq(origin, self));
        if !is_own {
            self.refuse(Error::input("a condition of one puzzle is used in another"));
        }
        is_own
    }
}
