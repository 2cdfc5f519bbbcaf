//! Counting circles.

use crate::constraints::{settle_value, tally, union};
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// A digit that the cells hold, they hold that many times. So their different digits add up to their number.
pub(crate) struct Circles {
    pub(crate) cells: Vec<Cell>,
    /// Ways to divide the cells into groups that cannot hold a digit twice.
    pub(crate) partitions: Vec<Vec<Vec<Cell>>>,
}

impl Circles {
    /// Sums are kept as a set of values.
    pub(crate) const MOST: usize = Values::LIMIT as usize - 1;

    /// The most times that a digit could occur.
    fn room(groups: &[Vec<Cell>], digit: u32, view: &View<'_>) -> usize {
        groups.iter().filter(|group| group.iter().any(|&cell| view.allows(cell, digit))).count()
    }
}

impl Constraint for Circles {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let held: Values = self.cells.iter().filter_map(|&cell| view.value(cell)).collect();
        let fits = |&digit: &u32| {
            digit > 0 && self.partitions.iter().all(|groups| Self::room(groups, digit, view) >= digit as usize)
        };
        let possible: Values = union(&self.cells, view).iter().filter(fits).collect();
        let rest = (self.cells.len() as u32).checked_sub(held.iter().sum()).ok_or(Conflict::new())?;
        let (mut used, mut needed) = (held & possible, held);
        for digit in possible - held {
            let others = (possible - held - Values::only(digit)).iter();
            let sums = others.fold(Values::only(0), |sums, other| sums | sums.shifted(other as i32));
            if rest.checked_sub(digit).is_some_and(|left| sums.contains(left)) {
                used |= Values::only(digit);
            }
            if !sums.contains(rest) {
                needed |= Values::only(digit);
            }
        }
        self.cells.iter().try_for_each(|&cell| view.keep(cell, used))?;
        for digit in needed {
            let ((held, open), times) = (tally(&self.cells, digit, view), digit as usize);
            Conflict::unless((held..=held + open).contains(&times))?;
            if held == times || held + open == times {
                settle_value(&self.cells, digit, held < times, view);
                continue;
            }
            // Where just enough groups have room, each of them must hold it.
            for groups in &self.partitions {
                if Self::room(groups, digit, view) == times {
                    let has_one_place = |group: &&Vec<Cell>| tally(group, digit, view) == (0, 1);
                    let forced: Vec<&Vec<Cell>> = groups.iter().filter(has_one_place).collect();
                    forced.into_iter().for_each(|group| settle_value(group, digit, true, view));
                }
            }
        }
        Ok(())
    }
}
