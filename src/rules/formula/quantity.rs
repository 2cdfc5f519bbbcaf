//! Counts, lengths and sums.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Range, Sub};

use gridwright_core::formula::{OrderTerm, Term};
use smallvec::SmallVec;

use super::condition::gather;
use super::{Condition, all, any};
use crate::definition::Clue;
use crate::rules::Puzzle;

/// A whole number that depends on the solution: a [`count`], a length or a value. It is combined with `+` and `-`, and
/// with `*` by a constant. It may be far greater than any cell's value.
#[derive(Clone, Copy)]
#[must_use]
pub struct Quantity<'p> {
    /// A constant may have none.
    puzzle: Option<&'p Puzzle>,
    constant: i64,
    /// Where the rest of it lies in the puzzle's encoder, as a sum of numbers in the order encoding.
    start: u32,
    end: u32,
}

type OrderTerms = SmallVec<[OrderTerm; 8]>;

/// Constants and weights are cut down to this, so that no sum of them overflows.
pub(in crate::rules) const GREATEST: i64 = 1 << 36;

/// How many of the conditions are true.
pub fn count<'p>(conditions: impl IntoIterator<Item = Condition<'p>>) -> Quantity<'p> {
    let (puzzle, terms) = gather(&mut conditions.into_iter());
    Quantity::counting(puzzle, &terms)
}

impl<'p> Quantity<'p> {
    fn new(puzzle: Option<&'p Puzzle>, mut constant: i64, terms: &[OrderTerm]) -> Self {
        let Some(puzzle) = puzzle else {
            for term in terms.iter().filter(|term| term.term == Term::Constant(true)) {
                constant += term.weight;
            }
            return Self { puzzle: None, constant, start: 0, end: 0 };
        };
        let Range { start, end } = puzzle.encoder().add_sum(terms);
        Self { puzzle: Some(puzzle), constant, start, end }
    }

    fn counting(puzzle: Option<&'p Puzzle>, terms: &[Term]) -> Self {
        let possible = terms.iter().filter(|&&term| term != Term::Constant(false));
        let terms: OrderTerms =
            possible.map(|&term| OrderTerm { term, weight: 1, is_first: true, is_negated: false }).collect();
        Self::new(puzzle, 0, &terms)
    }

    /// The weights of the conditions that are true, where each condition implies those before it.
    pub(in crate::rules) fn of_steps(steps: &[(Condition<'p>, i64)]) -> Self {
        let (puzzle, terms) = gather(&mut steps.iter().map(|&(condition, _)| condition));
        let mut number = OrderTerms::new();
        for (term, &(_, weight)) in terms.into_iter().zip(steps) {
            number.push(OrderTerm { term, weight, is_first: number.is_empty(), is_negated: false });
        }
        Self::new(puzzle, 0, &number)
    }

    /// How many of the conditions are true before the first that is false: the length of a line of sight.
    pub fn run(conditions: impl IntoIterator<Item = Condition<'p>>) -> Self {
        let mut steps = Vec::new();
        let mut so_far = Condition::from(true);
        for next in conditions {
            so_far = all([so_far, next]);
            if so_far.is_never() {
                break;
            }
            steps.push((so_far, 1));
        }
        Self::of_steps(&steps)
    }

    pub(in crate::rules) fn is_constant(self) -> bool {
        self.start == self.end
    }

    fn terms(self) -> OrderTerms {
        match self.puzzle {
            Some(puzzle) => OrderTerms::from_slice(puzzle.encoder().sum(self.start..self.end)),
            None => OrderTerms::new(),
        }
    }

    /// That it exceeds another by at least and at most so much.
    fn exceeds_by(self, other: Self, least: i64, most: i64) -> Condition<'p> {
        let difference = if other.is_constant() {
            Self { constant: self.constant.saturating_sub(other.constant), ..self }
        } else {
            self - other
        };
        let least = least.saturating_sub(difference.constant);
        let most = most.saturating_sub(difference.constant);
        match difference.puzzle {
            Some(puzzle) => puzzle.condition(puzzle.encoder().within(difference.start..difference.end, least, most)),
            None => (least..=most).contains(&0).into(),
        }
    }

    /// That it equals a number or another quantity.
    pub fn is(self, other: impl Into<Self>) -> Condition<'p> {
        self.exceeds_by(other.into(), 0, 0)
    }

    /// That it is no less than a number or another quantity.
    pub fn at_least(self, other: impl Into<Self>) -> Condition<'p> {
        self.exceeds_by(other.into(), 0, i64::MAX)
    }

    /// That it is no greater than a number or another quantity.
    pub fn at_most(self, other: impl Into<Self>) -> Condition<'p> {
        self.exceeds_by(other.into(), i64::MIN, 0)
    }

    /// That it is 0, that it is 1, and so on as far as it can go. They are quicker to compare than quantities are, and
    /// the solver learns more from them, but they cost about the square of the range.
    pub fn cases(self) -> Vec<Condition<'p>> {
        let Some(puzzle) = self.puzzle else {
            return (0..=self.constant).map(|number| (number == self.constant).into()).collect();
        };
        let thresholds = puzzle.encoder().thresholds(self.start..self.end);
        let at_least = |number: i64| match usize::try_from(number - self.constant - 1) {
            Ok(step) => puzzle.condition(thresholds.get(step).copied().unwrap_or(Term::Constant(false))),
            Err(_) => Condition::from(true),
        };
        let mut cases = Vec::new();
        for number in 0..=self.constant + thresholds.len() as i64 {
            if !puzzle.spend(1) {
                break;
            }
            cases.push(at_least(number) & !at_least(number + 1));
        }
        cases
    }

    /// The least and the greatest that it could be, for all that is plain to see.
    pub(in crate::rules) fn bounds(self) -> (i64, i64) {
        (self.constant, self.terms().iter().fold(self.constant, |most, term| most.saturating_add(term.weight)))
    }

    /// A number that may be negative.
    pub(in crate::rules) fn signed(number: i64) -> Self {
        Self::new(None, number.clamp(-GREATEST, GREATEST), &[])
    }

    pub(in crate::rules) fn scaled(self, factor: i64) -> Self {
        let size = usize::try_from(factor.unsigned_abs()).unwrap_or(usize::MAX);
        match factor {
            1 => self,
            0.. => self * size,
            _ => -(self * size),
        }
    }

    /// Itself if a condition is true, and otherwise 0.
    pub fn when(self, condition: Condition<'p>) -> Self {
        let constant = Self::from(condition).scaled(self.constant);
        let Some(puzzle) = self.puzzle else { return constant };
        let mut terms = self.terms();
        for step in &mut terms {
            step.term = puzzle.term(puzzle.condition(step.term) & condition);
        }
        Self::new(Some(puzzle), 0, &terms) + constant
    }

    /// Its product with another quantity. That costs the product of their lengths.
    pub fn times(self, other: Self) -> Self {
        let mut parts = vec![other.scaled(self.constant)];
        if let Some(puzzle) = self.puzzle {
            for step in self.terms().iter().take_while(|_| !puzzle.has_failed()) {
                parts.push(other.when(puzzle.condition(step.term)).scaled(step.weight));
            }
        }
        parts.into_iter().sum()
    }

    /// Any function of it, such as its remainder. That costs as its [`cases`](Self::cases) do.
    pub fn map(self, function: impl Fn(i64) -> i64) -> Self {
        let cases = Self { constant: 0, ..self }.cases();
        let results: Vec<i64> = (self.constant..).take(cases.len()).map(function).collect();
        Self::of_results(&results, &mut |least| {
            any(cases.iter().zip(&results).filter(|&(_, &result)| result >= least).map(|(&case, _)| case))
        })
    }

    /// The quantity that is one of some results, given the condition that it is at least each.
    pub(in crate::rules) fn of_results(results: &[i64], at_least: &mut dyn FnMut(i64) -> Condition<'p>) -> Self {
        let mut results: Vec<i64> = results.iter().map(|result| *result.clamp(&-GREATEST, &GREATEST)).collect();
        results.sort_unstable();
        results.dedup();
        let mut steps = Vec::new();
        for &[lower, higher] in results.array_windows() {
            let step = at_least(higher);
            if step.puzzle.is_some_and(Puzzle::has_failed) {
                break;
            }
            steps.push((step, higher - lower));
        }
        Self::of_steps(&steps) + Self::signed(results.first().copied().unwrap_or(0))
    }

    /// That it equals a clue's number, if the clue has one.
    pub fn matches(self, clue: &Clue) -> Condition<'p> {
        if let Some(number) = clue.number() {
            return self.is(number);
        }
        if let Some(puzzle) = self.puzzle {
            puzzle.note_open_clue(clue, self.constant, self.terms().iter().map(|step| (step.term, step.weight)));
        }
        true.into()
    }

    fn total(parts: &mut dyn Iterator<Item = Self>) -> Self {
        let mut constant: i64 = 0;
        let mut open = SmallVec::<[Self; 4]>::new();
        for part in parts {
            constant = constant.saturating_add(part.constant);
            if !part.is_constant() {
                open.push(part);
            }
        }
        match open[..] {
            [] => Self::new(None, constant, &[]),
            [only] => Self { constant, ..only },
            [first, ..] => {
                let mut terms = OrderTerms::new();
                for part in open {
                    if first.puzzle.is_some_and(|puzzle| puzzle.owns(part.puzzle)) {
                        terms.extend(part.terms());
                    }
                }
                Self::new(first.puzzle, constant, &terms)
            }
        }
    }
}

impl From<usize> for Quantity<'_> {
    fn from(number: usize) -> Self {
        Self::new(None, i64::try_from(number).unwrap_or(GREATEST).min(GREATEST), &[])
    }
}

/// 1 if it is true, and 0 if not.
impl<'p> From<Condition<'p>> for Quantity<'p> {
    fn from(condition: Condition<'p>) -> Self {
        count([condition])
    }
}

impl Sum for Quantity<'_> {
    fn sum<I: Iterator<Item = Self>>(mut parts: I) -> Self {
        Self::total(&mut parts)
    }
}

impl<Q: Into<Self>> Add<Q> for Quantity<'_> {
    type Output = Self;

    fn add(self, other: Q) -> Self {
        [self, other.into()].into_iter().sum()
    }
}

impl<Q: Into<Self>> Sub<Q> for Quantity<'_> {
    type Output = Self;

    fn sub(self, other: Q) -> Self {
        [self, other.into().neg()].into_iter().sum()
    }
}

impl Neg for Quantity<'_> {
    type Output = Self;

    /// Weights are positive, so minus a number is written as what it lacks of its greatest, less that greatest.
    fn neg(self) -> Self {
        let mut greatest = self.constant;
        let mut lacking = OrderTerms::new();
        for number in self.terms().chunk_by(|_, next| !next.is_first) {
            for (index, step) in number.iter().rev().enumerate() {
                greatest = greatest.saturating_add(step.weight);
                lacking.push(OrderTerm {
                    term: !step.term,
                    weight: step.weight,
                    is_first: index == 0,
                    is_negated: !step.is_negated,
                });
            }
        }
        Self::new(self.puzzle, greatest.saturating_neg(), &lacking)
    }
}

impl Mul<usize> for Quantity<'_> {
    type Output = Self;

    fn mul(self, factor: usize) -> Self {
        let scaled = |number: i64| number.saturating_mul(Self::from(factor).constant).clamp(-GREATEST, GREATEST);
        let mut terms = self.terms();
        for term in &mut terms {
            term.weight = scaled(term.weight);
        }
        Self::new(self.puzzle, scaled(self.constant), &terms)
    }
}

impl fmt::Debug for Quantity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quantity").field("constant", &self.constant).field("terms", &self.terms()).finish()
    }
}
