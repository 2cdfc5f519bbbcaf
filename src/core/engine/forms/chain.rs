//! A binary relation between each cell of a line and the next, kept arc consistent.

use std::sync::Arc;

use crate::engine::cells::{Cell, Values, View};
use crate::engine::conflict::Conflict;

/// The pairs of values that go together.
#[derive(Debug)]
#[doc(hidden)]
pub struct Pairs {
    pub forward: Partners,
    pub(crate) backward: Partners,
    /// The values that go with themselves.
    reflexive: Values,
}

#[derive(Debug)]
#[doc(hidden)]
pub struct Partners {
    /// For each value, those that go with it.
    pub each: Vec<Values>,
    /// For each run of five values, and each set of those, all their partners. Two look-ups serve a digit.
    runs: Vec<[Values; 1 << Partners::RUN]>,
}

impl Partners {
    const RUN: usize = 5;

    fn new(each: &[Values]) -> Self {
        let table = |run: &[Values]| {
            let mut table = [Values::NONE; 1 << Self::RUN];
            for set in 1..table.len() {
                let lowest = run.get(set.trailing_zeros() as usize).copied().unwrap_or_default();
                table[set] = table[set & (set - 1)] | lowest;
            }
            table
        };
        Self { each: each.into(), runs: each.chunks(Self::RUN).map(table).collect() }
    }

    #[inline]
    fn of(&self, values: Values) -> Values {
        let mut rest = values.0;
        let mut partners = Values::NONE;
        for table in &self.runs {
            partners |= table[rest as usize % table.len()];
            rest >>= Self::RUN;
        }
        partners
    }
}

impl Pairs {
    pub(crate) fn new(values: Values, related: impl Fn(u32, u32) -> bool) -> Self {
        let mut forward = vec![Values::NONE; values.max().map_or(0, |most| most as usize + 1)];
        let mut backward = forward.clone();
        for first in values {
            for second in values.iter().filter(|&second| related(first, second)) {
                forward[first as usize] |= Values::only(second);
                backward[second as usize] |= Values::only(first);
            }
        }
        let reflexive = values.iter().filter(|&value| forward[value as usize].contains(value)).collect();
        Self { forward: Partners::new(&forward), backward: Partners::new(&backward), reflexive }
    }

    /// Whether each value's partners lie within the set that is given for it.
    pub(crate) fn keeps_to(&self, allowed: impl Fn(u32) -> Values) -> bool {
        self.forward.each.iter().zip(0..).all(|(&partners, value)| (partners - allowed(value)).is_empty())
    }

    /// The sum of the two values, if every pair has the same.
    pub(crate) fn total(&self) -> Option<u32> {
        let total = self.forward.each.iter().zip(0..).find_map(|(partners, value)| Some(value + partners.min()?))?;
        self.keeps_to(|value| total.checked_sub(value).map_or(Values::NONE, Values::only)).then_some(total)
    }
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Chain {
    pub pairs: Arc<Pairs>,
    pub cells: Vec<Cell>,
}

impl Chain {
    /// One pass each way settles it.
    #[inline]
    pub(crate) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let steps = || self.cells.array_windows();
        steps().try_for_each(|&[from, to]| self.pass_on(from, to, &self.pairs.forward, view))?;
        steps().rev().try_for_each(|&[to, from]| self.pass_on(from, to, &self.pairs.backward, view))
    }

    #[inline]
    fn pass_on(&self, from: Cell, to: Cell, partners: &Partners, view: &mut View<'_>) -> Result<(), Conflict> {
        view.keep(to, if from == to { self.pairs.reflexive } else { partners.of(view.candidates(from)) })
    }
}
