//! Pruning a cage by the sets of digits that make its total.

use std::array::from_fn;

use super::term::Term;
use crate::engine::cells::{Values, View};
use crate::engine::conflict::Conflict;

/// The table covers the values below this.
const DIGITS: usize = 10;
const SUMS: usize = DIGITS * (DIGITS - 1) / 2 + 1;
const KEYS: usize = (DIGITS + 1) * SUMS;
const LANES: usize = 8;

type Lanes = [u16; LANES];

/// Every set of digits as a mask, sorted by size and then by sum.
struct DigitSets {
    starts: [u16; KEYS + 1],
    sets: [u16; (1 << DIGITS) + LANES],
}

static DIGIT_SETS: DigitSets = DigitSets::new();

impl DigitSets {
    const fn new() -> Self {
        let mut table = Self { starts: [0; KEYS + 1], sets: [0; _] };
        let mut set = 0;
        while set < 1 << DIGITS {
            table.starts[Self::key(set)] += 1;
            set += 1;
        }
        let mut key = 0;
        while key < KEYS {
            table.starts[key + 1] += table.starts[key];
            key += 1;
        }
        // Each entry now marks the end of its run. Filling the runs from the back leaves it at the start.
        while set > 0 {
            set -= 1;
            let start = &mut table.starts[Self::key(set)];
            *start -= 1;
            table.sets[*start as usize] = set;
        }
        table
    }

    const fn key(mut set: u16) -> usize {
        let mut key = 0;
        while set != 0 {
            key += SUMS + set.trailing_zeros() as usize;
            set &= set - 1;
        }
        key
    }

    /// The sets of this size and sum, a lane each. Spare lanes are empty.
    #[inline]
    fn sets(&self, size: usize, sum: i64) -> impl Iterator<Item = Lanes> {
        let key = usize::try_from(sum).ok().filter(|&sum| sum < SUMS).map(|sum| size * SUMS + sum);
        let (start, end) = key.map_or((0, 0), |key| (self.starts[key], self.starts[key + 1]));
        (start..end).step_by(LANES).map(move |first| {
            let sets = &self.sets[first.into()..][..LANES];
            from_fn(|lane| sets[lane] & spread((lane as u16) < end - first))
        })
    }
}

/// Narrows the `open` terms, which must make `total`. `None` unless they are one group that holds single digits.
pub(super) fn narrow(terms: &[Term], open: &[u32], total: i64, view: &mut View<'_>) -> Option<Result<(), Conflict>> {
    let first = &terms[*open.first()? as usize];
    let last = &terms[*open.last()? as usize];
    if first.group != last.group || first.weight.abs() != 1 || open.len() > DIGITS {
        return None;
    }
    let cells = || open.iter().map(|&index| terms[index as usize].cell);
    let mut masks = [0; DIGITS];
    let mut all = Values::NONE;
    for (mask, cell) in masks.iter_mut().zip(cells()) {
        *mask = view.candidates(cell).0 as u16;
        all |= view.candidates(cell);
    }
    if all.meets(Values::above(DIGITS as u32 - 1)) {
        return None;
    }
    let masks = &masks[..open.len()];
    let mut supported = [[0; LANES]; DIGITS];
    for sets in DIGIT_SETS.sets(open.len(), total * first.weight) {
        support(sets, masks, &mut supported);
    }
    let merged = supported.iter().map(|lanes| Values(lanes.iter().fold(0, |all, lane| all | lane).into()));
    Some(cells().zip(merged).try_for_each(|(cell, digits)| view.keep(cell, digits)))
}

/// All ones if the condition holds.
#[inline]
fn spread(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

/// Adds what each cell could hold if the cells held just one of `sets`, going by a round of naked and hidden singles.
///
/// Which sets fit is unpredictable, so each takes a lane and there is no branch.
#[inline(never)]
fn support(sets: Lanes, masks: &[u16], supported: &mut [Lanes]) {
    let if_single = |digits: u16| digits & spread(digits & digits.wrapping_sub(1) == 0);
    let [mut once, mut twice, mut taken, mut broken] = [[0; LANES]; 4];
    for mask in masks {
        for lane in 0..LANES {
            let digits = mask & sets[lane];
            broken[lane] |= spread(digits == 0) | taken[lane] & if_single(digits);
            taken[lane] |= if_single(digits);
            twice[lane] |= once[lane] & digits;
            once[lane] |= digits;
        }
    }
    let fitting: Lanes = from_fn(|lane| sets[lane] & spread(broken[lane] | (once[lane] ^ sets[lane]) == 0));
    for (mask, supported) in masks.iter().zip(supported) {
        for lane in 0..LANES {
            let digits = mask & fitting[lane];
            let lone = digits & !twice[lane];
            let untaken = digits & !taken[lane] | if_single(digits);
            supported[lane] |= lone | untaken & spread(lone == 0);
        }
    }
}
