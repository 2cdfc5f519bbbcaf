//! Sandwich sums and X-sums: a stretch of a row or column, whose ends are not known, adds up to a total.
//!
//! Each place that the stretch could have is tried, and a cell keeps the digits that some place supports.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::constraints::AnyOf;
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// A set of digits for each cell of a line.
type LineDigits = SmallVec<[Values; 9]>;

/// A line with no repeats, and the total of its stretch.
struct Stretch {
    cells: Vec<Cell>,
    /// The digits that may be added up.
    pool: Values,
    total: u32,
    /// For each length, the sets of digits that make the total. `None` where there would be too many.
    sets: Option<Vec<Vec<Values>>>,
}

impl Stretch {
    const LARGEST_POOL_TO_LIST: usize = 12;

    fn new(cells: Vec<Cell>, pool: Values, total: u32) -> Self {
        let sets = (pool.len() <= Self::LARGEST_POOL_TO_LIST).then(|| Self::list_sets(pool, total, cells.len()));
        Self { cells, pool, total, sets }
    }

    fn list_sets(pool: Values, total: u32, cells: usize) -> Vec<Vec<Values>> {
        let mut partial = vec![(Values::NONE, 0)];
        for digit in pool {
            for index in 0..partial.len() {
                let (set, sum) = partial[index];
                if sum + digit <= total {
                    partial.push((set | Values::only(digit), sum + digit));
                }
            }
        }
        let mut sets = vec![Vec::new(); cells.max(pool.len()) + 1];
        for (set, _) in partial.into_iter().filter(|&(_, sum)| sum == total) {
            sets[set.len()].push(set);
        }
        sets
    }

    fn read(&self, view: &View<'_>) -> LineDigits {
        self.cells.iter().map(|&cell| view.candidates(cell)).collect()
    }

    fn unsupported(&self) -> LineDigits {
        smallvec![Values::NONE; self.cells.len()]
    }

    fn keep(&self, supported: &LineDigits, view: &mut View<'_>) -> Result<(), Conflict> {
        self.cells.iter().zip(supported).try_for_each(|(&cell, &digits)| view.keep(cell, digits))
    }

    /// Whether the cells `inside` can make the total while those more than `margin` away hold others of the pool.
    /// If so, it adds what they could hold to `supported`.
    fn support(&self, line: &[Values], inside: Range<usize>, margin: usize, supported: &mut [Values]) -> bool {
        let outside = (0..inside.start - margin).chain(inside.end + margin..self.cells.len());
        let Some(sets) = &self.sets else {
            let fits = outside.clone().all(|place| line[place].meets(self.pool))
                && self.support_by_bounds(&line[inside.clone()], &mut supported[inside]);
            if fits {
                for place in outside {
                    supported[place] |= self.pool;
                }
            }
            return fits;
        };
        let spare = (self.pool.len() + 2 * margin).saturating_sub(self.cells.len());
        let mut within = Values::NONE;
        let mut without = Values::NONE;
        let mut fits = false;
        for &set in &sets[inside.len()] {
            if could_hold(set, 0, line[inside.clone()].iter().copied())
                && could_hold(self.pool - set, spare, outside.clone().map(|place| line[place]))
            {
                within |= set;
                without |= self.pool - set;
                fits = true;
            }
        }
        if fits {
            for place in inside {
                supported[place] |= within & line[place];
            }
            for place in outside {
                supported[place] |= without;
            }
        }
        fits
    }

    fn support_by_bounds(&self, inside: &[Values], supported: &mut [Values]) -> bool {
        let bounds = |&candidates: &Values| (candidates & self.pool).min().zip((candidates & self.pool).max());
        let add = |sums: (u32, u32), cell| bounds(cell).map(|(low, high)| (sums.0 + low, sums.1 + high));
        let Some((least, most)) = inside.iter().try_fold((0, 0), add) else { return false };
        let digits = (inside.iter().fold(Values::NONE, |all, &candidates| all | candidates) & self.pool).iter();
        let distinct = digits.clone().take(inside.len()).sum()..=digits.rev().take(inside.len()).sum();
        if !(least..=most).contains(&self.total) || !distinct.contains(&self.total) {
            return false;
        }
        for (supported, (low, high)) in supported.iter_mut().zip(inside.iter().filter_map(bounds)) {
            let lowest = high.saturating_sub(most - self.total);
            let highest = low + (self.total - least);
            *supported |= Values::between(lowest.max(low), highest.min(high));
        }
        true
    }
}

/// Whether each of the places can take one of `digits`, and each of those but `spare` has a place.
#[inline]
fn could_hold(digits: Values, spare: usize, mut places: impl Iterator<Item = Values>) -> bool {
    let mut homeless = digits;
    let each_can_take_one = places.all(|candidates| {
        homeless -= candidates;
        candidates.meets(digits)
    });
    each_can_take_one && (homeless.is_empty() || homeless.len() <= spare)
}

/// In a line with no repeats, the digits that lie between its least and its greatest add up to a total.
pub(crate) fn lunchbox(line: &[Cell], digits: Values, total: u32) -> Box<dyn Constraint> {
    let crusts = digits.iter().flat_map(|low| digits.iter().map(move |high| (low, high)));
    let sandwich = |(low, high): (u32, u32)| SandwichSum {
        stretch: Stretch::new(line.to_vec(), Values::between(low + 1, high - 1), total),
        crusts: [low, high].map(Values::only),
    };
    let has_room = |&(low, high): &(u32, u32)| low < high && (high - low) as usize + 1 >= line.len();
    match <[SandwichSum; 1]>::try_from(crusts.filter(has_room).map(sandwich).collect::<Vec<_>>()) {
        Ok([only]) => Box::new(only),
        Err(sandwiches) => Box::new(AnyOf::new(sandwiches)),
    }
}

/// A [`lunchbox`] whose least and greatest digit are known.
struct SandwichSum {
    stretch: Stretch,
    /// Those two digits.
    crusts: [Values; 2],
}

impl Constraint for SandwichSum {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.stretch.cells.iter().copied());
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let crusts = self.crusts;
        let candidates = self.stretch.cells.iter().map(|&cell| view.candidates(cell));
        Conflict::unless(could_hold(crusts[0] | crusts[1] | self.stretch.pool, usize::MAX, candidates.clone()))?;
        Conflict::unless(crusts.iter().all(|crust| candidates.clone().any(|digits| digits.meets(*crust))))?;
        let line = self.stretch.read(view);
        let size = self.stretch.cells.len();
        let mut supported = self.stretch.unsupported();
        for first in (0..size).filter(|&first| line[first].meets(crusts[0] | crusts[1])) {
            for last in first + 1..size {
                let ways = [(crusts[0], crusts[1]), (crusts[1], crusts[0])].into_iter();
                let ways = ways.filter(|&(a, b)| line[first].meets(a) && line[last].meets(b));
                if ways.clone().next().is_some() && self.stretch.support(&line, first + 1..last, 1, &mut supported) {
                    for (a, b) in ways {
                        supported[first] |= a;
                        supported[last] |= b;
                    }
                }
            }
        }
        self.stretch.keep(&supported, view)
    }
}

/// The first X digits add up to a total, where X is the first digit.
pub(crate) struct XSumOf {
    stretch: Stretch,
}

impl XSumOf {
    pub(crate) fn new(line: Vec<Cell>, digits: Values, total: u32) -> Self {
        Self { stretch: Stretch::new(line, digits, total) }
    }
}

impl Constraint for XSumOf {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.stretch.cells.iter().copied());
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut line = self.stretch.read(view);
        let mut supported = self.stretch.unsupported();
        for length in line[0] & Values::between(1, self.stretch.cells.len() as u32) {
            line[0] = Values::only(length);
            self.stretch.support(&line, 0..length as usize, 0, &mut supported);
        }
        self.stretch.keep(&supported, view)
    }
}
