//! Pruning a cage by the sets of digits that make its total.

use super::Term;
use crate::engine::{Conflict, Values, View};

/// The table covers the values below this.
const DIGITS: usize = 10;
const SUMS: usize = DIGITS * (DIGITS - 1) / 2 + 1;
const KEYS: usize = (DIGITS + 1) * SUMS;

/// Every set of digits as a mask, sorted by size and then by sum.
struct Table {
    starts: [u16; KEYS + 1],
    sets: [u16; 1 << DIGITS],
}

static TABLE: Table = Table::new();

impl Table {
    const fn new() -> Self {
        let mut table = Self { starts: [0; KEYS + 1], sets: [0; 1 << DIGITS] };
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

    fn sets(&self, size: usize, sum: i64) -> &[u16] {
        let Some(sum) = usize::try_from(sum).ok().filter(|&sum| sum < SUMS) else { return &[] };
        let key = size * SUMS + sum;
        &self.sets[self.starts[key].into()..self.starts[key + 1].into()]
    }
}

/// Narrows the `open` terms, which must make `total`. `None` unless they are one group that holds single digits.
pub(super) fn narrow(terms: &[Term], open: &[u32], total: i64, view: &mut View<'_>) -> Option<Result<(), Conflict>> {
    let (first, last) = (&terms[*open.first()? as usize], &terms[*open.last()? as usize]);
    if first.group != last.group || first.weight.abs() != 1 || open.len() > DIGITS {
        return None;
    }
    let cells = || open.iter().map(|&index| terms[index as usize].cell);
    let (mut masks, mut all) = ([0; DIGITS], Values::NONE);
    for (mask, cell) in masks.iter_mut().zip(cells()) {
        *mask = view.candidates(cell).0 as u16;
        all |= view.candidates(cell);
    }
    if all.meets(Values::above(DIGITS as u32 - 1)) {
        return None;
    }
    let mut supported = [0; DIGITS];
    for &set in TABLE.sets(open.len(), total * first.weight).iter().filter(|&&set| set & !all.0 as u16 == 0) {
        support(set, &masks[..open.len()], &mut supported);
    }
    Some(cells().zip(supported).try_for_each(|(cell, mask)| view.keep(cell, Values(mask.into()))))
}

/// Adds what each cell could hold if the cells held just `set`, going by one round of naked and hidden singles.
#[inline]
fn support(set: u16, masks: &[u16], supported: &mut [u16]) {
    let (mut once, mut twice, mut taken, mut broken) = (0, 0, 0, false);
    for mask in masks.iter().map(|mask| mask & set) {
        let single = if mask & mask.wrapping_sub(1) == 0 { mask } else { 0 };
        broken |= (mask == 0) | (taken & single != 0);
        taken |= single;
        twice |= once & mask;
        once |= mask;
    }
    if broken {
        return;
    }
    for (mask, supported) in masks.iter().map(|mask| mask & set).zip(supported) {
        let (lone, untaken) = (mask & !twice, if mask & mask.wrapping_sub(1) == 0 { mask } else { mask & !taken });
        *supported |= if lone != 0 { lone } else { untaken };
    }
}
