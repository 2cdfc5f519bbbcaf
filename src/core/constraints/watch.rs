//! The `setup` that constraints along a line share.

use smallvec::SmallVec;

use crate::engine::{Cell, Setup};

/// Watches the cells of a constraint that prunes fully, place by place, in one run. That makes it idempotent, unless a
/// cell stands in two places.
pub(super) fn watch_each(setup: &mut Setup, cells: &[Cell]) {
    setup.watch(cells.iter().copied());
    let mut sorted: SmallVec<[Cell; 64]> = cells.into();
    sorted.sort_unstable();
    if sorted.array_windows().all(|[a, b]| a != b) {
        setup.idempotent();
    }
}
