//! Renban lines.

use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// The cells, which differ, hold a run of consecutive digits.
///
/// A run stays while each cell can take one of its digits and each of its digits has a place.
pub(crate) struct Consecutive(pub(crate) Vec<Cell>);

impl Constraint for Consecutive {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (mut once, mut twice) = (Values::NONE, Values::NONE);
        for &cell in &self.0 {
            twice |= once & view.candidates(cell);
            once |= view.candidates(cell);
        }
        // Each run goes by its least digit.
        let starts = (1..self.0.len()).fold(once, |starts, _| starts & starts.shifted(-1));
        let (mut allowed, mut required) = (Values::NONE, Values::ALL);
        for run in starts.iter().map(|start| Values::between(start, start + self.0.len() as u32 - 1)) {
            if self.0.iter().all(|&cell| view.candidates(cell).meets(run)) {
                allowed |= run;
                required &= run;
            }
        }
        self.0.iter().try_for_each(|&cell| {
            let lone = (view.candidates(cell) & required) - twice;
            view.keep(cell, if lone.is_empty() { allowed } else { allowed & lone })
        })
    }
}
