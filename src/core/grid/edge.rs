//! The edges between cells, and the corners at which they meet.

use super::{Grid, Side};
use crate::engine::Cell;

/// One side of a cell, which it shares with its neighbour if it has one.
///
/// ```
/// let grid = gridwright::grid::Grid::new(1, 2)?;
/// let edges: Vec<_> = grid.edges().collect();
/// assert_eq!(edges.len(), 7);
/// assert_eq!(edges[0].cells(), [None, grid.cell(0, 0)]);
/// assert_eq!(edges[5].cells(), [grid.cell(0, 0), grid.cell(0, 1)]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    index: usize,
    cells: [Option<Cell>; 2],
    corners: [usize; 2],
}

impl Edge {
    /// Its place in [`Grid::edges`].
    pub fn index(self) -> usize {
        self.index
    }

    /// The cells above and below it, or to its left and right: `None` beyond the rim and in a hole.
    pub fn cells(self) -> [Option<Cell>; 2] {
        self.cells
    }

    /// The corners at its ends. Corners are numbered row by row, in rows one longer than the grid's.
    pub fn corners(self) -> [usize; 2] {
        self.corners
    }
}

impl Grid {
    /// Every edge: the level ones row by row, and then the upright ones. Like cells, they are numbered as if the grid
    /// had no holes, so one between two holes is listed too.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let level = (0..=self.height).flat_map(move |row| (0..self.width).map(move |column| self.above(row, column)));
        level.chain((0..self.height).flat_map(move |row| (0..=self.width).map(move |column| self.before(row, column))))
    }

    /// The edge on one side of a cell.
    #[doc(hidden)]
    pub fn edge(&self, cell: Cell, side: Side) -> Edge {
        let (row, column) = self.position(cell);
        match side {
            Side::Top => self.above(row, column),
            Side::Bottom => self.above(row + 1, column),
            Side::Left => self.before(row, column),
            Side::Right => self.before(row, column + 1),
        }
    }

    fn above(&self, row: usize, column: usize) -> Edge {
        let corner = row * (self.width + 1) + column;
        let cells = [self.cell(row.wrapping_sub(1), column), self.cell(row, column)];
        Edge { index: corner - row, cells, corners: [corner, corner + 1] }
    }

    fn before(&self, row: usize, column: usize) -> Edge {
        let corner = row * (self.width + 1) + column;
        let cells = [self.cell(row, column.wrapping_sub(1)), self.cell(row, column)];
        Edge { index: self.area() + self.width + corner, cells, corners: [corner, corner + self.width + 1] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_finds_its_edges_in_the_list() {
        let grid = Grid::new(2, 3).unwrap().without([Cell::new(1)]);
        let edges: Vec<Edge> = grid.edges().collect();
        for (cell, side) in grid.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let edge = grid.edge(cell, side);
            assert_eq!(edges[edge.index()], edge);
            assert!(edge.cells().contains(&Some(cell)) && edge.cells().contains(&grid.step(cell, side.outward())));
        }
    }
}
