//! Rules on how often values occur, where that is not known in advance.

use smallvec::SmallVec;

use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// How many of the cells hold `value`, and how many more could.
#[inline]
pub(super) fn tally(cells: &[Cell], value: u32, view: &View<'_>) -> (usize, usize) {
    let value = Values::only(value);
    let mut held = 0;
    let mut open = 0;
    for &cell in cells {
        let candidates = view.candidates(cell);
        held += usize::from(candidates == value);
        open += usize::from(candidates != value && candidates.meets(value));
    }
    (held, open)
}

/// Gives `value` to each open cell that could hold it, or else takes it from each.
fn settle_value(cells: &[Cell], value: u32, holds: bool, view: &mut View<'_>) {
    for &cell in cells {
        if view.allows(cell, value) && view.value(cell).is_none() {
            _ = view.require(if holds { cell.is(value) } else { cell.is_not(value) });
        }
    }
}

/// The values that any of the cells can still take.
#[doc(hidden)]
pub fn union(cells: &[Cell], view: &View<'_>) -> Values {
    cells.iter().fold(Values::NONE, |all, &cell| all | view.candidates(cell))
}

/// The groups hold the same values, each as often, in any order.
#[doc(hidden)]
pub struct SameValues(pub Vec<Vec<Cell>>);

impl Constraint for SameValues {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0.iter().flatten().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let shared = self.0.iter().fold(Values::ALL, |shared, group| shared & union(group, view));
        self.0.iter().flatten().try_for_each(|&cell| view.keep(cell, shared))?;
        let mut needed = Values::NONE;
        let mut places = 0;
        for value in shared {
            let tallies: SmallVec<[_; 8]> = self.0.iter().map(|group| tally(group, value, view)).collect();
            let least = tallies.iter().map(|&(held, _)| held).max().unwrap_or(0);
            let most = tallies.iter().map(|&(held, open)| held + open).min().unwrap_or(0);
            Conflict::unless(least <= most)?;
            for (group, &(held, open)) in self.0.iter().zip(&tallies) {
                if open > 0 && (held == most || held + open == least) {
                    settle_value(group, value, held < most, view);
                }
            }
            if least > 0 {
                needed |= Values::only(value);
                places += least;
            }
        }
        let length = self.0.first().map_or(0, Vec::len);
        Conflict::unless(places <= length)?;
        let allowed = if places == length { needed } else { shared };
        self.0.iter().flatten().try_for_each(|&cell| view.keep(cell, allowed))
    }
}

/// The cells hold as many different values as another cell says.
#[doc(hidden)]
pub struct DistinctCount {
    pub cells: Vec<Cell>,
    pub count: Cell,
}

impl Constraint for DistinctCount {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied().chain([self.count]));
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let held: Values = self.cells.iter().filter_map(|&cell| view.value(cell)).collect();
        // The cells that could add a value, and some that must each add one since they share none.
        let mut adders = 0;
        let mut must_add = 0;
        let mut claimed = held;
        for candidates in self.cells.iter().map(|&cell| view.candidates(cell)) {
            adders += usize::from(!(candidates - held).is_empty());
            if !candidates.meets(claimed) {
                must_add += 1;
                claimed |= candidates;
            }
        }
        let least = held.len() + must_add;
        let most = union(&self.cells, view).len().min(held.len() + adders);
        let counts = view.candidates(self.count) & Values::between(least as u32, most as u32);
        for &cell in &self.cells {
            if counts == Values::only(least as u32) {
                view.keep(cell, claimed)?;
            } else if counts == Values::only((held.len() + adders) as u32) && !(view.candidates(cell) - held).is_empty()
            {
                view.keep(cell, Values::ALL - held)?;
            }
        }
        view.keep(self.count, counts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    fn cells(indices: &[usize]) -> Vec<Cell> {
        indices.iter().copied().map(Cell::new).collect()
    }

    #[test]
    fn groups_hold_the_same_values() {
        let groups = [[0, 1, 2], [3, 4, 5], [2, 5, 6]];
        Check::constraint(7, 0..=3, SameValues(groups.map(|group| cells(&group)).into())).assert_matches(|v| {
            let sorted = groups.map(|group| {
                let mut values = group.map(|cell| v[cell]);
                values.sort_unstable();
                values
            });
            sorted[0] == sorted[1] && sorted[1] == sorted[2]
        });
    }

    #[test]
    fn a_cell_counts_the_different_values() {
        for count in [0, 5] {
            let rule = DistinctCount { cells: cells(&[0, 1, 2, 3, 4, 4]), count: Cell::new(count) };
            let distinct = |v: &[u32]| v[..5].iter().copied().collect::<Values>().len() as u32;
            Check::constraint(6, 0..=4, rule).assert_matches(|v| distinct(v) == v[count]);
        }
    }
}
