//! A list of allowed tuples, kept arc consistent by bit masks of the tuples, as in Compact-Table.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use crate::engine::cells::{Cell, Reason, Supposing, Values, View};
use crate::engine::conflict::Conflict;

#[derive(Debug)]
#[doc(hidden)]
pub struct Tuples {
    pub(crate) cells: Vec<Cell>,
    /// One more than the greatest value.
    stride: usize,
    /// For each block of 64 rows, each cell and each value, the rows that have that value there.
    holders: Vec<u64>,
    is_empty: bool,
}

impl Tuples {
    /// `values` holds `count` rows, each with a value below the limit for each cell.
    pub(crate) fn new(cells: Vec<Cell>, values: &[u32], count: usize) -> Self {
        Self::of_rows(cells, count, values.iter().map(|&value| Values::only(value)))
    }

    /// The same for rows that may leave a cell several values. There is a cell at least.
    pub(crate) fn of_sets(cells: Vec<Cell>, sets: &[Values]) -> Self {
        let count = sets.len() / cells.len();
        Self::of_rows(cells, count, sets.iter().copied())
    }

    fn of_rows(cells: Vec<Cell>, count: usize, sets: impl Iterator<Item = Values> + Clone) -> Self {
        let stride = sets.clone().filter_map(Values::max).max().map_or(1, |greatest| greatest as usize + 1);
        let mut holders = vec![0; count.div_ceil(64) * cells.len() * stride];
        let places = (0..count).flat_map(|row| (0..cells.len()).map(move |column| (row, column)));
        for ((row, column), values) in places.zip(sets) {
            for value in values {
                holders[(row / 64 * cells.len() + column) * stride + value as usize] |= 1 << (row % 64);
            }
        }
        Self { cells, stride, holders, is_empty: count == 0 }
    }

    fn blocks(&self) -> impl Iterator<Item = &[u64]> {
        self.holders.chunks((self.cells.len() * self.stride).max(1))
    }

    /// Each cell's candidates, with the rows of a block that have each value there.
    #[inline]
    fn columns<'a>(&'a self, block: &'a [u64], view: &'a View<'_>) -> impl Iterator<Item = (Values, &'a [u64])> {
        let listed = Values::below(self.stride as u32);
        self.cells.iter().map(move |&cell| view.candidates(cell) & listed).zip(block.chunks(self.stride))
    }

    /// The rows of a block that are still possible, if any is.
    #[inline]
    fn live(&self, block: &[u64], view: &View<'_>) -> Option<u64> {
        self.columns(block, view).try_fold(u64::MAX, |live, (candidates, holders)| {
            let live = live & candidates.iter().fold(0, |rows, value| rows | holders[value as usize]);
            (live != 0).then_some(live)
        })
    }

    pub(crate) fn rows_left(&self, view: &View<'_>) -> usize {
        self.blocks().filter_map(|block| self.live(block, view)).map(|live| live.count_ones() as usize).sum()
    }

    pub(crate) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        Conflict::unless(!self.is_empty)?;
        let mut supported: SmallVec<[Values; 16]> = smallvec![Values::NONE; self.cells.len()];
        for block in self.blocks() {
            let Some(live) = self.live(block, view) else { continue };
            for ((candidates, holders), supported) in self.columns(block, view).zip(&mut supported) {
                let is_live = |&value: &u32| holders[value as usize] & live != 0;
                *supported |= (candidates - *supported).iter().filter(is_live).collect();
            }
        }
        self.cells.iter().zip(supported).try_for_each(|(&cell, values)| view.keep(cell, values))
    }

    /// Why no row is left.
    pub(crate) fn reason(&self, supposing: Supposing<'_, '_>) -> Option<Reason> {
        let allowed = loosened(&self.cells, supposing, &|column, allowed| self.supported(column, allowed))?;
        Some(supposing.reason_within(self.cells.iter().copied().zip(allowed)))
    }

    /// What one column holds in the rows whose other columns hold `allowed` values.
    fn supported(&self, column: usize, allowed: &[Values]) -> Values {
        let listed = Values::below(self.stride as u32);
        let mut supported = Values::NONE;
        for block in self.blocks() {
            let holders = |column: usize, value: u32| block[column * self.stride + value as usize];
            let mut live = u64::MAX;
            for other in (0..allowed.len()).filter(|&other| other != column) {
                live &= (allowed[other] & listed).iter().fold(0, |rows, value| rows | holders(other, value));
            }
            supported |= (listed - supported).iter().filter(|&value| holders(column, value) & live != 0).collect();
        }
        supported
    }
}

/// Values for the cells of a table that still leave it no row, or `None` if it has one. Each cell in turn, the latest
/// first, is given back every value that brings no row back.
///
/// `supported` says what one column holds in the rows whose other columns hold allowed values.
pub(super) fn loosened(
    cells: &[Cell],
    supposing: Supposing<'_, '_>,
    supported: &dyn Fn(usize, &[Values]) -> Values,
) -> Option<Vec<Values>> {
    let mut allowed: Vec<Values> = cells.iter().map(|&cell| supposing.candidates(cell)).collect();
    let mut columns: Vec<usize> = (0..cells.len()).collect();
    columns.sort_by_key(|&column| Reverse(supposing.cost(cells[column])));
    for column in columns {
        let loosest = supposing.loosest(cells[column]);
        if loosest != allowed[column] {
            let supported = supported(column, &allowed);
            allowed[column] |= loosest - supported;
        }
    }
    if allowed.first()?.meets(supported(0, &allowed)) { None } else { Some(allowed) }
}
