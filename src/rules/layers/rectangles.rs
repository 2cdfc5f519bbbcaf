//! The squares and rectangles that fit on a board, to make [pieces](super::Pieces) of.

use std::ops::Range;

use crate::definition::Clue;
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::rules::Puzzle;

impl Puzzle {
    /// Each square that holds no block, and each of whose cells passes a test with its side. Its kind is its side.
    pub fn squares(&self, fits: impl Fn(Cell, usize) -> bool) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let frame = self.frame();
        let sides = (1..=frame.height().min(frame.width())).take_while(|_| self.may_work(frame.area()));
        sides.flat_map(move |side| {
            let corners = self.square_corners(side, |cell| fits(cell, side));
            corners.into_iter().map(move |corner| {
                let rows = (0..side).map(|row| corner.index() + row * frame.width());
                (side, rows.flat_map(|start| start..start + side).map(Cell::new).collect())
            })
        })
    }

    /// The top left corners of the squares of one side whose cells all pass a test.
    fn square_corners(&self, side: usize, fits: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let grid = self.grid();
        let mut corners = Vec::new();
        // For each column, how many rows up to this one have a stretch of that length that ends in it.
        let mut heights = vec![0; grid.width()];
        for row in 0..grid.height() {
            let mut stretch = 0;
            for (column, height) in heights.iter_mut().enumerate() {
                stretch = if grid.cell(row, column).is_some_and(&fits) { stretch + 1 } else { 0 };
                *height = if stretch >= side { *height + 1 } else { 0 };
                if *height >= side {
                    corners.extend(grid.cell(row + 1 - side, column + 1 - side));
                }
            }
        }
        corners
    }

    /// Each rectangle that holds no block and just one clue, with which its height and width pass a test. Its kind is
    /// the clue's place in the list.
    pub fn rectangles(&self, fits: impl Fn(&Clue, usize, usize) -> bool) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let clues = self.clues().iter().enumerate().filter(|(_, clue)| self.grid().contains(clue.cell()));
        clues.flat_map(move |(kind, clue)| {
            let rectangles = self.rectangles_round(clue.cell(), &|height, width| fits(clue, height, width));
            rectangles.into_iter().map(move |cells| (kind, cells))
        })
    }

    /// The same for those that hold one cell of the grid, and no clue but any that it has.
    pub(in crate::rules) fn rectangles_round(&self, cell: Cell, fits: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<Cell>> {
        let grid = self.grid();
        let (row, column) = self.frame().position(cell);
        let is_free = |&other: &Cell| other == cell || self.clue_at(other).is_none();
        let reach = |from: Cell, step| grid.ray(from, step).take_while(is_free).count();
        let highest = row - reach(cell, Step::UP);
        let lowest = row + reach(cell, Step::DOWN);
        // For each of those rows, how many cells are free to the left and to the right of this column.
        let spine = (highest..=lowest).filter_map(|row| grid.cell(row, column));
        let arms: Vec<[usize; 2]> = spine.map(|cell| [reach(cell, Step::LEFT), reach(cell, Step::RIGHT)]).collect();
        let mut found = Vec::new();
        for top in highest..=row {
            for bottom in row..=lowest {
                let height = bottom - top + 1;
                let arms = arms.iter().skip(top - highest).take(height);
                let left = arms.clone().map(|&[left, _]| left).min().unwrap_or(0);
                let right = arms.map(|&[_, right]| right).min().unwrap_or(0);
                for width in (1..=left + right + 1).filter(|&width| fits(height, width)) {
                    for before in width.saturating_sub(right + 1)..width.min(left + 1) {
                        if !self.spend(height * width) {
                            return found;
                        }
                        found.push(block(grid, top..bottom + 1, column - before..column - before + width));
                    }
                }
                if !self.spend(1 + (height - 1 + left) / 16) {
                    return found;
                }
            }
        }
        found
    }
}

fn block(grid: &Grid, rows: Range<usize>, columns: Range<usize>) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(rows.len() * columns.len());
    for row in rows {
        cells.extend(columns.clone().filter_map(|column| grid.cell(row, column)));
    }
    cells
}
