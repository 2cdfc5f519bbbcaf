//! Cells that differ and hold a run of consecutive values.

use crate::engine::cells::{Cell, Values, View};
use crate::engine::conflict::Conflict;

/// So many values, from `start` up.
pub(crate) fn run(start: u32, length: usize) -> Values {
    Values::below(start.saturating_add(length as u32)) - Values::below(start)
}

/// Keeps the values of the runs that are still possible. Another form must keep the cells distinct.
pub(crate) fn narrow_run(cells: &[Cell], view: &mut View<'_>) -> Result<(), Conflict> {
    let mut once = Values::NONE;
    let mut twice = Values::NONE;
    for &cell in cells {
        twice |= once & view.candidates(cell);
        once |= view.candidates(cell);
    }
    // The least value of each run whose values all have a place.
    let starts = (1..cells.len()).fold(once, |starts, _| starts & starts.shifted(-1));
    let mut allowed = Values::NONE;
    let mut required = Values::ALL;
    for run in starts.iter().map(|start| run(start, cells.len())) {
        if cells.iter().all(|&cell| view.candidates(cell).meets(run)) {
            allowed |= run;
            required &= run;
        }
    }
    cells.iter().try_for_each(|&cell| {
        let lone = (view.candidates(cell) & required) - twice;
        view.keep(cell, if lone.is_empty() { allowed } else { allowed & lone })
    })
}
