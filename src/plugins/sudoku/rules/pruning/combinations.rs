//! Cages whose sets of digits can be listed.

use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// Cells, which another rule keeps distinct, hold one of some sets of digits.
pub(crate) struct Combinations {
    cells: Vec<Cell>,
    sets: Vec<Values>,
}

impl Combinations {
    const MOST_DIGITS: usize = 10;

    /// The rule for the sets that pass a test, or `None` if there are too many digits to list them.
    pub(crate) fn of(cells: &[Cell], digits: Values, test: impl Fn(Values) -> bool) -> Option<Self> {
        if digits.len() > Self::MOST_DIGITS {
            return None;
        }
        let mut sets = Vec::new();
        for mask in (0..1u32 << digits.len()).filter(|mask| mask.count_ones() as usize == cells.len()) {
            let set = digits.iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1).map(|(digit, _)| digit).collect();
            if test(set) {
                sets.push(set);
            }
        }
        Some(Self { cells: cells.to_vec(), sets })
    }
}

impl Constraint for Combinations {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        // The digits that at least one cell may hold, that at least two may, and that a cell does.
        let mut once = Values::NONE;
        let mut twice = Values::NONE;
        let mut held = Values::NONE;
        for candidates in self.cells.iter().map(|&cell| view.candidates(cell)) {
            twice |= once & candidates;
            once |= candidates;
            held |= if candidates.is_open() { Values::NONE } else { candidates };
        }
        let fits = |set: &&Values| {
            ((**set - once) | (held - **set)).is_empty()
                && self.cells.iter().all(|&cell| view.candidates(cell).meets(**set))
        };
        let (allowed, needed) =
            self.sets.iter().filter(fits).fold((Values::NONE, Values::ALL), |(any, all), &set| (any | set, all & set));
        self.cells.iter().try_for_each(|&cell| {
            let own = view.candidates(cell) & (needed - twice);
            view.keep(cell, if own.is_empty() { allowed } else { own & allowed })
        })
    }
}
