//! Counts, lengths and sums.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Range, Sub};

use super::condition::gather;
use super::store::{Term, Tread};
use super::{Condition, all};
use crate::definition::{Clue, Purpose, Reading};
use crate::rules::Puzzle;

/// A whole number that depends on the solution: a [`count`], a length or a value. It is combined with `+` and `-`, and
/// with `*` by a constant. It may be far greater than any cell's value.
#[derive(Clone, Copy)]
#[must_use]
pub struct Quantity<'p> {
    puzzle: Option<&'p Puzzle>,
    constant: i64,
    /// Where its treads lie in the store.
    treads: (u32, u32),
}

/// It keeps sums of any number of treads from overflowing.
const GREATEST: i64 = 1 << 36;

/// How many of the conditions are true.
pub fn count<'p>(conditions: impl IntoIterator<Item = Condition<'p>>) -> Quantity<'p> {
    let (puzzle, terms) = gather(conditions);
    Quantity::of(puzzle, 0, terms.into_iter().map(|term| Tread { term, weight: 1, is_first: true }))
}

impl<'p> Quantity<'p> {
    fn of(puzzle: Option<&'p Puzzle>, mut constant: i64, treads: impl IntoIterator<Item = Tread>) -> Self {
        let treads = treads.into_iter().filter(|tread| tread.weight > 0);
        let Some(mut store) = puzzle.map(Puzzle::store) else {
            constant +=
                treads.filter(|tread| tread.term == Term::Constant(true)).map(|tread| tread.weight).sum::<i64>();
            return Self { puzzle, constant, treads: (0, 0) };
        };
        let start = store.treads.len();
        if store.error.is_none() {
            store.treads.extend(treads);
        }
        let end = store.treads.len();
        store.spend((end - start) / 2);
        Self { puzzle, constant, treads: (start as u32, end as u32) }
    }

    /// `least` and the weights of the conditions that are true, each of which implies those before it.
    pub(in crate::rules) fn ladder(least: i64, rungs: impl IntoIterator<Item = (Condition<'p>, i64)>) -> Self {
        let (conditions, weights): (Vec<_>, Vec<_>) = rungs.into_iter().unzip();
        let (puzzle, terms) = gather(conditions);
        let treads = terms.into_iter().zip(weights).enumerate();
        Self::of(puzzle, least, treads.map(|(at, (term, weight))| Tread { term, weight, is_first: at == 0 }))
    }

    /// How many of the conditions are true before the first that is false: the length of a line of sight.
    pub fn run(conditions: impl IntoIterator<Item = Condition<'p>>) -> Self {
        let so_far = conditions.into_iter().scan(Condition::from(true), |so_far, next| {
            *so_far = all([*so_far, next]);
            (!so_far.is_never()).then_some((*so_far, 1))
        });
        Self::ladder(0, so_far)
    }

    fn range(self) -> Range<u32> {
        self.treads.0..self.treads.1
    }

    fn list(self) -> Vec<Tread> {
        self.puzzle.map_or(Vec::new(), |puzzle| puzzle.store().treads(self.range()).to_vec())
    }

    fn within(self, other: Self, least: i64, most: i64) -> Condition<'p> {
        let shifted = Self { constant: self.constant.saturating_sub(other.constant), ..self };
        let difference = if other.range().is_empty() { shifted } else { self - other };
        let [least, most] = [least, most].map(|bound| bound.saturating_sub(difference.constant));
        match difference.puzzle {
            Some(puzzle) => puzzle.condition(puzzle.store().within(difference.range(), least, most)),
            None => (least..=most).contains(&0).into(),
        }
    }

    /// That it equals a number or another quantity.
    pub fn is(self, other: impl Into<Self>) -> Condition<'p> {
        self.within(other.into(), 0, 0)
    }

    /// That it is no less than a number or another quantity.
    pub fn at_least(self, other: impl Into<Self>) -> Condition<'p> {
        self.within(other.into(), 0, i64::MAX)
    }

    /// That it is no greater than a number or another quantity.
    pub fn at_most(self, other: impl Into<Self>) -> Condition<'p> {
        self.within(other.into(), i64::MIN, 0)
    }

    /// That it is 0, that it is 1, and so on as far as it can go. They are quicker to compare than quantities are, and
    /// the solver learns more from them, but they cost about the square of the range.
    pub fn cases(self) -> Vec<Condition<'p>> {
        let Some(puzzle) = self.puzzle else {
            return (0..=self.constant).map(|it| (it == self.constant).into()).collect();
        };
        let treads = self.list();
        let ladders = treads.chunk_by(|_, next| !next.is_first).map(|ladder| {
            let steps = ladder.iter().flat_map(|tread| std::iter::repeat_n(tread.term, tread.weight as usize));
            steps.take_while(|_| puzzle.store().spend(1)).collect()
        });
        let ladders: Vec<Vec<Term>> = ladders.collect();
        let rungs = puzzle.store().merge(&ladders);
        let at_least = |number: i64| match usize::try_from(number - self.constant - 1) {
            Ok(rung) => rungs.get(rung).map(|&term| puzzle.condition(term)).into(),
            Err(_) => Condition::from(true),
        };
        let numbers = (0..=self.constant + rungs.len() as i64).take_while(|_| puzzle.store().spend(1));
        numbers.map(|number| at_least(number) & !at_least(number + 1)).collect()
    }

    /// That it equals a clue's number, if the clue has one.
    pub fn matches(self, clue: &Clue) -> Condition<'p> {
        if let Some(puzzle) =
            self.puzzle.filter(|it| clue.number().is_none() && it.store().purpose == Purpose::Drafting)
        {
            let terms =
                self.list().into_iter().map(|tread| (puzzle.store().literal(tread.term), tread.weight)).collect();
            let reading = Reading { key: clue.key(), position: clue.position(), constant: self.constant, terms };
            puzzle.layers.borrow_mut().readings.push(reading);
        }
        clue.number().map_or(true.into(), |number| self.is(number))
    }
}

impl From<usize> for Quantity<'_> {
    fn from(number: usize) -> Self {
        Self { puzzle: None, constant: i64::try_from(number).unwrap_or(GREATEST).min(GREATEST), treads: (0, 0) }
    }
}

/// 1 if it is true, and 0 if not.
impl<'p> From<Condition<'p>> for Quantity<'p> {
    fn from(condition: Condition<'p>) -> Self {
        count([condition])
    }
}

impl Sum for Quantity<'_> {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let (mut total, mut open) = (Self::from(0), Vec::new());
        for part in parts {
            total.constant = total.constant.saturating_add(part.constant);
            open.extend(Some(part).filter(|part| !part.range().is_empty()));
        }
        let puzzle = open.first().and_then(|first| first.puzzle);
        puzzle.inspect(|puzzle| {
            open.iter().for_each(|it| _ = puzzle.term(Condition { puzzle: it.puzzle, ..true.into() }))
        });
        match open[..] {
            [] => total,
            [only] => Self { constant: total.constant, ..only },
            _ => Self::of(puzzle, total.constant, open.into_iter().flat_map(Self::list).collect::<Vec<_>>()),
        }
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

    /// Each ladder is turned upside down, to count what it lacks of its full height.
    fn neg(self) -> Self {
        let treads = self.list();
        let constant = treads.iter().fold(self.constant, |total, tread| total.saturating_add(tread.weight));
        let turned = treads.chunk_by(|_, next| !next.is_first).flat_map(|ladder| {
            ladder.iter().rev().enumerate().map(|(at, tread)| Tread { term: !tread.term, is_first: at == 0, ..*tread })
        });
        Self::of(self.puzzle, constant.saturating_neg(), turned)
    }
}

impl Mul<usize> for Quantity<'_> {
    type Output = Self;

    fn mul(self, factor: usize) -> Self {
        let scaled = |number: i64| number.saturating_mul(Self::from(factor).constant).clamp(-GREATEST, GREATEST);
        let treads = self.list().into_iter().map(|tread| Tread { weight: scaled(tread.weight), ..tread });
        Self::of(self.puzzle, scaled(self.constant), treads)
    }
}

impl fmt::Debug for Quantity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quantity").field("constant", &self.constant).field("treads", &self.list()).finish()
    }
}
