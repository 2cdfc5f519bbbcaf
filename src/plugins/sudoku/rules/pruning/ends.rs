//! Between lines and lockout lines.

use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// The inner cells of a line lie strictly inside, or strictly outside, the range of its two ends.
///
/// Each digit is tried as the lower end, so only values that are part of a solution stay.
pub(crate) struct Ends {
    cells: Vec<Cell>,
    /// The least difference of the ends.
    gap: u32,
    inside: bool,
}

impl Ends {
    pub(crate) fn enclosing(cells: Vec<Cell>, gap: u32) -> Self {
        Self { cells, gap, inside: true }
    }

    pub(crate) fn excluding(cells: Vec<Cell>, gap: u32) -> Self {
        Self { cells, gap, inside: false }
    }

    fn inner(&self) -> &[Cell] {
        &self.cells[1..self.cells.len() - 1]
    }

    /// With `low` at one end: the digits among `highs` that the other end can hold, and those left for inner cells.
    fn beside(&self, low: u32, highs: Values, view: &View<'_>) -> Option<(Values, Values)> {
        let mut highs = highs - Values::below(low.saturating_add(self.gap));
        for candidates in self.inner().iter().map(|&cell| view.candidates(cell)) {
            if self.inside {
                highs &= Values::above((candidates & Values::above(low)).min()?);
            } else if !candidates.meets(Values::below(low)) {
                highs &= Values::below(candidates.max()?);
            }
        }
        let inner = if self.inside {
            Values::above(low) & Values::below(highs.max()?)
        } else {
            Values::below(low) | Values::above(highs.min()?)
        };
        Some((highs, inner))
    }
}

impl Constraint for Ends {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let ends = [self.cells[0], self.cells[self.cells.len() - 1]];
        let mut allowed = [Values::NONE; 2];
        let mut inner = Values::NONE;
        for (lower, upper) in [(0, 1), (1, 0)] {
            for low in view.candidates(ends[lower]) {
                if let Some((highs, between)) = self.beside(low, view.candidates(ends[upper]), view) {
                    allowed[lower] |= Values::only(low);
                    allowed[upper] |= highs;
                    inner |= between;
                }
            }
        }
        view.keep(ends[0], allowed[0])?;
        view.keep(ends[1], allowed[1])?;
        self.inner().iter().try_for_each(|&cell| view.keep(cell, inner))
    }
}
