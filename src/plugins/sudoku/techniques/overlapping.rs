//! The techniques as the source of hints for 9x9 sudoku that overlap. Each step lies within one of them.

use super::board::Candidate;
use super::{CandidateGrid, TECHNIQUES};
use crate::Error;
use crate::analysis::{Coach, Move, Standing};
use crate::engine::{Cell, Limits, Values};

const SIZE: usize = 9;

/// Where one sudoku lies on a larger board.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub name: &'static str,
    /// Those of its first cell, from 0.
    pub row: usize,
    pub column: usize,
}

impl Site {
    /// Its own number for a position of the board.
    pub fn own_cell(self, row: usize, column: usize) -> Option<usize> {
        let row = row.checked_sub(self.row)?;
        let column = column.checked_sub(self.column)?;
        (row < SIZE && column < SIZE).then_some(row * SIZE + column)
    }
}

pub(crate) struct Overlapping {
    /// That of the whole board.
    width: usize,
    /// None is known to have just one solution by itself, so no technique may assume that.
    grids: Vec<(Site, CandidateGrid)>,
}

impl Overlapping {
    pub fn new(sites: &[Site], width: usize, standing: &Standing, is_worded: bool, limits: &Limits) -> Self {
        let blank = |&site: &Site| {
            let grid = CandidateGrid::new(3, 3, []).within(limits).at(site.row, site.column);
            (site, if is_worded { grid.worded((1..=SIZE).map(|digit| digit.to_string())) } else { grid })
        };
        let mut coach = Self { width, grids: sites.iter().map(blank).collect() };
        let removed = standing.pencil_marks().map(|(cell, kept)| (cell, Values::between(1, SIZE as u32) - kept));
        coach.take(&Move {
            placed: standing.model().givens().collect(),
            removed: removed.collect(),
            ..Move::default()
        });
        coach
    }

    fn board_cell(&self, site: Site, own: usize) -> Cell {
        Cell::new((site.row + own / SIZE) * self.width + site.column + own % SIZE)
    }

    /// Changes a cell of the board in each sudoku that has it.
    fn change(&mut self, cell: Cell, change: impl Fn(&mut CandidateGrid, usize)) {
        for (site, grid) in &mut self.grids {
            if let Some(own) = site.own_cell(cell.index() / self.width, cell.index() % self.width) {
                change(grid, own);
            }
        }
    }

    fn keep(&mut self, cell: Cell, digits: Values) {
        self.change(cell, |grid, cell| {
            (grid.candidates(cell) - digits).iter().for_each(|digit| grid.remove(Candidate { cell, digit }))
        });
    }
}

impl Coach for Overlapping {
    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        for (_, find) in TECHNIQUES {
            let unfinished = self.grids.iter().filter(|(_, grid)| !grid.is_full());
            let steps = unfinished.filter_map(|(site, grid)| Some((find(grid)?, *site, grid)));
            if let Some((step, site, grid)) = steps.min_by_key(|(step, ..)| step.rating) {
                let mut step = step.into_move(grid, &|own| self.board_cell(site, own));
                step.reason = format!("Look at {}. {}", site.name, step.reason);
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn take(&mut self, step: &Move) {
        for &(cell, digits) in &step.removed {
            self.keep(cell, Values::ALL - digits);
        }
        for &(cell, digit) in &step.placed {
            self.change(cell, |grid, cell| grid.place(Candidate { cell, digit }));
        }
        // What a digit rules out of a shared cell holds in the other sudoku too.
        for cell in (0..self.width * self.width).map(Cell::new) {
            self.keep(cell, self.candidates(cell));
        }
    }

    fn candidates(&self, cell: Cell) -> Values {
        let in_grid = |(site, grid): &(Site, CandidateGrid)| {
            Some(grid.candidates(site.own_cell(cell.index() / self.width, cell.index() % self.width)?))
        };
        self.grids.iter().filter_map(in_grid).reduce(|one, other| one & other).unwrap_or_default()
    }
}
