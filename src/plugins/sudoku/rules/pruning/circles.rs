//! Counting circles.

use smallvec::{SmallVec, smallvec};

use crate::constraints::union;
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// A digit that the cells hold, they hold that many times. So their different digits add up to their number.
pub(crate) struct Circles {
    pub(crate) cells: Vec<Cell>,
    /// Ways to divide the cells into groups that cannot hold a digit twice. A group is a set of places in `cells`.
    pub(crate) partitions: Vec<Vec<Values>>,
}

impl Circles {
    /// Places and sums are kept as sets of values.
    pub(crate) const MOST: usize = Values::LIMIT as usize - 1;

    fn settle(&self, places: Values, digit: u32, holds: bool, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut cells = places.iter().map(|place| self.cells[place as usize]);
        cells.try_for_each(|cell| view.require(if holds { cell.is(digit) } else { cell.is_not(digit) }))
    }
}

impl Constraint for Circles {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let digits = union(&self.cells, view);
        // For each digit, the places that may hold it.
        let mut places: SmallVec<[Values; 17]> = smallvec![Values::NONE; digits.max().unwrap_or(0) as usize + 1];
        let mut held = Values::NONE;
        let mut open = Values::NONE;
        for (candidates, place) in self.cells.iter().map(|&cell| view.candidates(cell)).zip((0..).map(Values::only)) {
            for digit in candidates.iter() {
                places[digit as usize] |= place;
            }
            if candidates.is_open() { open |= place } else { held |= candidates }
        }
        let room =
            |groups: &[Values], digit: u32| groups.iter().filter(|group| group.meets(places[digit as usize])).count();
        let fits =
            |&digit: &u32| digit > 0 && self.partitions.iter().all(|groups| room(groups, digit) >= digit as usize);
        let possible: Values = digits.iter().filter(fits).collect();
        let rest = (self.cells.len() as u32).checked_sub(held.iter().sum()).ok_or(Conflict::new())?;
        // The digits that some set with the right sum has, and those that every such set has.
        let mut used = held & possible;
        let mut needed = held;
        // The sums that the lesser digits can make.
        let mut lesser = Values::only(0);
        let with = |sums: Values, digit: u32| sums | sums.shifted(digit as i32);
        for digit in possible - held {
            let sums = ((possible - held) & Values::above(digit)).iter().fold(lesser, with);
            lesser = with(lesser, digit);
            if rest.checked_sub(digit).is_some_and(|left| sums.contains(left)) {
                used |= Values::only(digit);
            }
            if !sums.contains(rest) {
                needed |= Values::only(digit);
            }
        }
        if used != digits {
            return self.cells.iter().try_for_each(|&cell| view.keep(cell, used));
        }
        for digit in needed {
            let all = places[digit as usize];
            let times = digit as usize;
            let placed = (all - open).len();
            Conflict::unless(placed <= times)?;
            if placed == times {
                self.settle(all & open, digit, false, view)?;
            }
            // Where just enough groups have room, each of them must hold it.
            for group in self.partitions.iter().filter(|groups| room(groups, digit) == times).flatten() {
                if (*group & all).len() == 1 {
                    self.settle(*group & all & open, digit, true, view)?;
                }
            }
        }
        Ok(())
    }
}
