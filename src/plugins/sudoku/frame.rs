//! The board of a sudoku: its sides, its digits, and any cells besides those of the grid.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::layout::MAX_SIDE;
use crate::Error;
use crate::definition::Panel;
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::read::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) grid: Grid,
    /// A run that starts at 0 or 1.
    pub(crate) digits: Values,
    /// Whether the rows and columns have no repeats.
    pub(crate) is_latin: bool,
    /// The size of the regions, if they are to be found.
    pub(crate) chaos: Option<usize>,
    /// The groups of extra cells, which follow the grid's in the model.
    pub(crate) extra: Vec<Panel>,
}

/// A number of cells, or rows and columns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of cells, or rows and columns such as [6, 9]")]
pub(super) enum Size {
    Cells(usize),
    Sides([usize; 2]),
}

impl Frame {
    const MOST_GROUPS: usize = 256;
    const MOST_EXTRA_CELLS: usize = MAX_SIDE * MAX_SIDE;
    /// Each two cells that could share a region get an unknown.
    const MOST_CHAOS_CELLS: usize = 256;

    /// The usual board: square, with a digit for each cell of a row.
    pub(crate) fn square(size: usize) -> Result<Self, Error> {
        Self::new(size, size)
    }

    pub(super) fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        let longer = rows.max(columns);
        if longer > MAX_SIDE {
            return Err(Error::limit(format!("a sudoku has at most {MAX_SIDE} cells a side, not {longer}")));
        }
        let grid = Grid::new(rows, columns)?;
        let digits = Values::between(1, longer as u32);
        Ok(Self { grid, digits, is_latin: true, chaos: None, extra: Vec::new() })
    }

    pub(super) fn longer_side(&self) -> usize {
        self.grid.height().max(self.grid.width())
    }

    pub(super) fn set_digits(&mut self, range: &str) -> Result<(), Error> {
        let ends = range.split_once('-').and_then(|(low, high)| low.trim().parse().ok().zip(high.trim().parse().ok()));
        let Some((low @ 0..=1, high @ 1..)): Option<(u32, u32)> = ends else {
            return Err(Error::input("write the digits like \"1-9\" or \"0-8\"; they start at 0 or 1"));
        };
        if (high - low) as usize >= MAX_SIDE {
            return Err(Error::limit(format!("a sudoku has at most {MAX_SIDE} digits")));
        }
        self.digits = Values::between(low, high);
        if self.is_latin && self.digits.len() < self.longer_side() {
            let digits = self.digits.len();
            let cells = self.longer_side();
            return Err(Error::input(format!("{digits} digits cannot fill a line of {cells} cells with no repeat")));
        }
        Ok(())
    }

    pub(super) fn set_chaos(&mut self, size: usize) -> Result<(), Error> {
        let area = self.grid.area();
        if area > Self::MOST_CHAOS_CELLS {
            return Err(Error::limit(format!("regions are found on at most {} cells", Self::MOST_CHAOS_CELLS)));
        } else if !(2..=self.digits.len()).contains(&size) {
            return Err(Error::input(format!("a region with no repeats has from 2 to {} cells", self.digits.len())));
        } else if !area.is_multiple_of(size) {
            return Err(Error::input(format!("{area} cells do not divide into regions of {size}")));
        }
        self.chaos = Some(size);
        Ok(())
    }

    /// A number of cells is set in rows as long as the grid's.
    pub(super) fn set_extra(&mut self, groups: &IndexMap<String, Size>) -> Result<(), Error> {
        let most_cells = Self::MOST_EXTRA_CELLS;
        let most_groups = Self::MOST_GROUPS;
        let mut cells = 0usize;
        for (name, &size) in groups {
            let (count, width) = match size {
                Size::Cells(count) => (count, self.grid.width()),
                Size::Sides([rows, columns]) => (rows.saturating_mul(columns), columns.max(1)),
            };
            let first = self.grid.area() + cells;
            cells = cells.saturating_add(count);
            if cells > most_cells || groups.len() > most_groups {
                return Err(Error::limit(format!(
                    "there are at most {most_cells} extra cells, in {most_groups} groups"
                )));
            }
            let grid = Grid::new(count.div_ceil(width), width).map_err(|error| error.at_key(name))?;
            let beyond = (count..grid.area()).map(Cell::new);
            self.extra.push(Panel { name: name.clone(), grid: grid.without(beyond), first });
        }
        Ok(())
    }

    /// The boxes that are nearest to square, wide before tall, with a cell for each of the longer side.
    pub(super) fn usual_boxes(&self) -> Option<(usize, usize)> {
        boxes_of(self.longer_side(), &self.grid)
    }

    /// Tells a player how it differs from the usual board.
    pub(super) fn explain(&self, picture: &mut Picture) {
        let [low, high] = [self.digits.min(), self.digits.max()].map(Option::unwrap_or_default);
        if (low, high as usize) != (1, self.longer_side()) {
            picture.rule(
                format_args!("Digits {low} to {high}"),
                format_args!("Only the digits {low} to {high} are used."),
            );
        }
        if !self.is_latin {
            picture.rule("Free lines", "Digits may repeat in a row or a column.");
        }
        if let Some(size) = self.chaos {
            picture.rule(
                "Chaos",
                format_args!("Find the regions too. Each is {size} cells that are joined by their sides."),
            );
        }
    }

    /// Boxes must tile the grid.
    pub(super) fn check_boxes(&self, (rows, columns): (usize, usize)) -> Result<(), Error> {
        let height = self.grid.height();
        let width = self.grid.width();
        if !height.is_multiple_of(rows) || !width.is_multiple_of(columns) {
            return Err(Error::input(format!("boxes of {rows}x{columns} do not tile a grid of {height} by {width}")));
        }
        Ok(())
    }

    /// Fails unless each region has `size` cells.
    pub(super) fn check_regions(names: &[Option<String>], size: usize) -> Result<(), Error> {
        let mut counts: IndexMap<&str, usize> = IndexMap::new();
        for name in names.iter().flatten() {
            *counts.entry(name).or_default() += 1;
        }
        for (name, count) in counts {
            if count != size {
                return Err(Error::input(format!("region {} needs {size} cells, and has {count}", excerpt(name))));
            }
        }
        Ok(())
    }
}

/// The boxes of so many cells that tile a grid and are nearest to square, wide before tall, and at least 2 each way.
pub(crate) fn boxes_of(cells: usize, grid: &Grid) -> Option<(usize, usize)> {
    let shapes = (2..=cells.isqrt()).rev().filter(|&short| cells.is_multiple_of(short));
    let tiles =
        |&(rows, columns): &(usize, usize)| grid.height().is_multiple_of(rows) && grid.width().is_multiple_of(columns);
    shapes.flat_map(|short| [(short, cells / short), (cells / short, short)]).find(tiles)
}

/// `number`, if it is one of the digits.
pub(crate) fn digit_among(number: u32, digits: Values) -> Result<u32, Error> {
    let [low, high] = [digits.min(), digits.max()].map(Option::unwrap_or_default);
    let outside = || Error::input(format!("{number} is not a digit of this sudoku, which has {low} to {high}"));
    (low..=high).contains(&number).then_some(number).ok_or_else(outside)
}
