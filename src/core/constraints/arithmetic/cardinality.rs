//! How often each value occurs.

use std::ops::RangeInclusive;

use super::tally::tally;
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// Each of some values occurs among the cells a number of times that lies in its range. Other values are free.
///
/// **Pruning:** a value that has reached its most leaves the other cells, and one with just enough places fills them.
/// When the values that are still owed need every cell that could hold one of them, those cells hold nothing else.
///
/// ```
/// use gridwright::constraints::Cardinality;
/// use gridwright::engine::Model;
///
/// // Two 1s, and a 2 or two.
/// let mut model = Model::new(3, 1..=9)?;
/// model.post(Cardinality::new(model.cells(), [(1, 2..=2), (2, 1..=2)]));
/// assert_eq!(model.solutions().count(), 3);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cardinality {
    cells: Vec<Cell>,
    /// One for each value, in order.
    quotas: Vec<Quota>,
}

/// The least and the most times that a value occurs.
#[derive(Clone, Copy, Debug)]
struct Quota {
    value: u32,
    least: usize,
    most: usize,
}

impl Cardinality {
    /// The rule for these cells. A cell that is listed twice counts twice, and a value that is listed twice must meet
    /// both its ranges.
    pub fn new(
        cells: impl IntoIterator<Item = Cell>,
        quotas: impl IntoIterator<Item = (u32, RangeInclusive<usize>)>,
    ) -> Self {
        let quota =
            |(value, times): (u32, RangeInclusive<usize>)| Quota { value, least: *times.start(), most: *times.end() };
        let mut quotas: Vec<Quota> = quotas.into_iter().map(quota).collect();
        quotas.sort_unstable_by_key(|quota| quota.value);
        quotas.dedup_by(|later, first| {
            let is_repeat = first.value == later.value;
            if is_repeat {
                first.least = first.least.max(later.least);
                first.most = first.most.min(later.most);
            }
            is_repeat
        });
        Self { cells: cells.into_iter().collect(), quotas }
    }

    /// Limits to `kept` each open cell that could hold one of `values`.
    fn confine(&self, values: Values, kept: Values, view: &mut View<'_>) -> Result<(), Conflict> {
        for &cell in &self.cells {
            if view.value(cell).is_none() && view.candidates(cell).meets(values) {
                view.keep(cell, kept)?;
            }
        }
        Ok(())
    }
}

impl Constraint for Cardinality {
    fn setup(&self, setup: &mut Setup) {
        setup.label("the counts of values");
        setup.watch(self.cells.iter().copied());
        // From a clause that a value has a place, the engine can find locked candidates.
        if self.cells.len() <= 16 {
            for quota in self.quotas.iter().filter(|quota| quota.least > 0) {
                setup.at_least_one(self.cells.iter().map(|cell| cell.is(quota.value)));
            }
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut owed = Values::NONE;
        let mut shortfall = 0;
        for &Quota { value, least, most } in &self.quotas {
            let (placed, open) = tally(&self.cells, value, view);
            Conflict::unless(least.max(placed) <= most.min(placed + open))?;
            let only = Values::only(value);
            // A change makes the tallies so far stale, and the engine calls again after one.
            if open > 0 && (placed == most || placed + open == least) {
                return self.confine(only, if placed == most { Values::ALL - only } else { only }, view);
            }
            if placed < least {
                owed |= only;
                shortfall = shortfall + least - placed;
            }
        }
        let can_pay = |cell: &&Cell| view.value(**cell).is_none() && view.candidates(**cell).meets(owed);
        let places = self.cells.iter().filter(can_pay).count();
        Conflict::unless(places >= shortfall)?;
        if places == shortfall { self.confine(owed, owed, view) } else { Ok(()) }
    }
}
