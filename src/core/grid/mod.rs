//! Geometry: the cells of a board, their names, and the ways in which puzzles group them.
//!
//! ```
//! use gridwright::grid::{Grid, Step};
//!
//! let grid = Grid::new(3, 4)?;
//! let corner = grid.parse_cell("r1c4")?;
//! let beside: Vec<_> = grid.neighbours(corner, &Step::SIDES).map(|cell| grid.name(cell)).collect();
//! assert_eq!(beside, ["r1c3", "r2c4"]);
//! # Ok::<(), gridwright::Error>(())
//! ```

mod edge;
mod groups;
mod shape;
mod step;

use bitvec::vec::BitVec;

pub use edge::Edge;
pub use shape::Shape;
pub use step::{Side, Step};

use crate::Error;
use crate::engine::{Cell, Model, Values};

/// A rectangle of cells, perhaps with holes.
///
/// Cells are numbered row by row, holes included, and are the first cells of the grid's [`model`](Self::model).
/// Rows and columns count from 0 in code, and from 1 in names such as `r3c5`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    height: usize,
    width: usize,
    /// Empty while there are none.
    holes: BitVec,
}

impl Grid {
    const MOST_CELLS: usize = 1 << 24;

    /// A grid with no holes.
    ///
    /// # Errors
    /// If it would have no cells, or over 16,777,216.
    pub fn new(height: usize, width: usize) -> Result<Self, Error> {
        match height.checked_mul(width) {
            Some(0) => Err(Error::input("a grid needs at least one row and one column")),
            Some(..=Self::MOST_CELLS) => Ok(Self { height, width, holes: BitVec::new() }),
            _ => Err(Error::limit(format!("a grid holds at most {} cells, not {height} by {width}", Self::MOST_CELLS))),
        }
    }

    /// The grid with these cells cut out.
    #[must_use]
    pub fn without(mut self, holes: impl IntoIterator<Item = Cell>) -> Self {
        let area = self.area();
        for hole in holes.into_iter().filter(|hole| hole.index() < area) {
            self.holes.resize(area, false);
            self.holes.set(hole.index(), true);
        }
        self
    }

    /// A model in which each cell of the grid takes one of `values`. A hole is fixed at the least of them.
    ///
    /// # Errors
    /// As for [`Model::new`].
    pub fn model(&self, values: impl IntoIterator<Item = u32>) -> Result<Model, Error> {
        let mut model = Model::new(self.area(), values)?;
        for hole in self.holes.iter_ones().map(Cell::new) {
            model.restrict(hole, model.domain(hole).iter().take(1).collect::<Values>());
        }
        Ok(model)
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Height times width: the number of cells, holes included.
    #[inline]
    pub fn area(&self) -> usize {
        self.height * self.width
    }

    /// Whether `cell` is on the grid and is not a hole.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.index() < self.area() && (self.holes.is_empty() || !self.holes[cell.index()])
    }

    /// The cell at this place, unless that is off the grid or a hole.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        let cell = (row < self.height && column < self.width).then(|| Cell::new(row * self.width + column));
        cell.filter(|&cell| self.contains(cell))
    }

    /// The row and column of `cell`.
    #[inline]
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        // The area fits in 32 bits, where division is quicker.
        let row = (cell.index() as u32 / self.width as u32) as usize;
        (row, cell.index() - row * self.width)
    }

    /// The cells in reading order, without the holes.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.area()).map(Cell::new).filter(|&cell| self.contains(cell))
    }

    /// The name of `cell`, such as `r3c5`.
    pub fn name(&self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        ["r", itoa::Buffer::new().format(row + 1), "c", itoa::Buffer::new().format(column + 1)].concat()
    }

    /// The cell with this name, in either case.
    ///
    /// # Errors
    /// If it is not a name, or names no cell of this grid.
    pub fn parse_cell(&self, name: &str) -> Result<Cell, Error> {
        let Some((row, column)) = row_and_column(name) else {
            return Err(Error::input(format!("{name:?} is not a cell; write it like r3c5, for row 3 and column 5")));
        };
        self.cell(row.wrapping_sub(1), column.wrapping_sub(1)).ok_or_else(|| {
            let inside = (1..=self.height).contains(&row) && (1..=self.width).contains(&column);
            let place = if inside { "a hole in" } else { "outside" };
            Error::input(format!("r{row}c{column} is {place} the grid of {} by {}", self.height, self.width))
        })
    }

    /// The names of some cells, with spaces between.
    #[doc(hidden)]
    pub fn names(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.name(cell)).collect::<Vec<_>>().join(" ")
    }

    /// The cells that such a text names.
    #[doc(hidden)]
    pub fn parse_cells(&self, names: &str) -> Result<Vec<Cell>, Error> {
        names.trim().split(' ').map(|name| self.parse_cell(name)).collect()
    }

    /// The step from one cell to another.
    #[inline]
    pub fn offset(&self, from: Cell, to: Cell) -> Step {
        let from = self.position(from);
        let to = self.position(to);
        Step::new(to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
    }

    /// The cell one step from `cell`.
    #[inline]
    pub fn step(&self, cell: Cell, step: Step) -> Option<Cell> {
        let (row, column) = self.position(cell);
        self.cell(row.checked_add_signed(step.down())?, column.checked_add_signed(step.right())?)
    }
}

/// The two numbers in a name such as `r3c5`.
fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    // `parse` alone would also take a plus sign.
    if !row.bytes().chain(column.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some((row.parse().ok()?, column.parse().ok()?))
}
