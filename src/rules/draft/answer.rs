//! A random solution, and the puzzle so far that it is a solution of.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::pages::Pages;
use crate::clues::ends_of;
use crate::definition::{Board, PlaceId};
use crate::engine::{Cell, Literal, Solution};
use crate::grid::{Grid, Step};

/// The board of a draft as far as it had been written.
pub(super) struct Sketch {
    pub pages: Pages,
    pub board: Board,
    /// The model's cell for each place of the answer. That may change with the clues.
    cells: OnceLock<HashMap<PlaceId, Cell>>,
}

impl Sketch {
    pub fn new(pages: Pages, board: Board) -> Self {
        Self { pages, board, cells: OnceLock::new() }
    }

    /// The cells of the answer.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let end = self.board.layers().last().map_or(0, |layer| layer.cells.end);
        (0..end.max(self.board.model().visible_cells())).map(Cell::new)
    }

    fn cell_at(&self, place: &PlaceId) -> Option<Cell> {
        let cells = self.cells.get_or_init(|| self.cells().map(|cell| (self.board.place_id(cell), cell)).collect());
        cells.get(place).copied()
    }
}

/// A random solution, from which a [`Draft`](super::Draft) takes its clues.
#[derive(Clone)]
pub struct Answer {
    pub(super) grid: Grid,
    pub(super) sketch: Arc<Sketch>,
    pub(super) solution: Arc<Solution>,
    pieces: Arc<[Vec<Cell>]>,
}

impl Answer {
    pub(super) fn new(grid: Grid, sketch: Arc<Sketch>, solution: Solution) -> Self {
        let chosen = sketch.board.parts.drafted_pieces.iter().filter(|piece| is_true(&solution, piece.0));
        let pieces = chosen.map(|(_, cells)| cells.clone()).collect();
        Self { grid, sketch, solution: Arc::new(solution), pieces }
    }

    /// What the first layer has in a cell: its number, or 1 if it is shaded or holds an object.
    pub fn value(&self, cell: Cell) -> usize {
        let is_on_board = cell.index() < self.grid.area().min(self.solution.values().len());
        if is_on_board { self.sketch.board.number_in(cell, &self.solution) } else { 0 }
    }

    /// Whether a [line](crate::rules::LineLayer) leaves a cell this way.
    pub fn has_line(&self, cell: Cell, step: Step) -> bool {
        let Some(next) = self.grid.step(cell, step) else { return false };
        self.at(&PlaceId::Line(ends_of(&self.grid, cell, next))) > Some(0)
    }

    /// The ways in which a line leaves a cell.
    pub fn lines(&self, cell: Cell) -> Vec<Step> {
        Step::SIDES.into_iter().filter(|&step| self.has_line(cell, step)).collect()
    }

    /// Whether a step from a cell to its neighbour meets a [wall](crate::rules::WallLayer) that is part of the answer.
    pub fn has_wall(&self, cell: Cell, step: Step) -> bool {
        let Some(next) = self.grid.step(cell, step) else { return false };
        self.at(&PlaceId::Wall(ends_of(&self.grid, cell, next))) > Some(0)
    }

    /// The groups of cells that such walls part.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        self.grid.joined(self.grid.pairs(&Step::SIDES).filter(|&(a, b)| !self.has_wall(a, self.grid.offset(a, b))))
    }

    /// The connected groups of the cells that have one [`value`](Self::value).
    pub fn groups(&self, value: usize) -> Vec<Vec<Cell>> {
        let links = self.grid.pairs(&Step::SIDES).filter(|&(a, b)| self.value(a) == value && self.value(b) == value);
        let mut groups = self.grid.joined(links);
        groups.retain(|group| self.value(group[0]) == value);
        groups
    }

    /// The cells of each of the [pieces](crate::rules::Puzzle::pieces) that is chosen.
    pub fn pieces(&self) -> &[Vec<Cell>] {
        &self.pieces
    }

    fn at(&self, place: &PlaceId) -> Option<u32> {
        Some(self.solution[self.sketch.cell_at(place)?])
    }

    /// What it has at the place of a cell of another board.
    pub(super) fn value_for(&self, board: &Board, cell: Cell) -> Option<u32> {
        let place = board.place_id(cell);
        let is_same = cell.index() < self.solution.values().len() && self.sketch.board.place_id(cell) == place;
        if is_same { Some(self.solution[cell]) } else { self.at(&place) }
    }

    pub(super) fn holds(&self, literal: Literal) -> bool {
        is_true(&self.solution, literal)
    }
}

fn is_true(solution: &Solution, literal: Literal) -> bool {
    literal.values().contains(solution[literal.cell()])
}

impl std::fmt::Debug for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Answer").field("solution", &self.solution).finish_non_exhaustive()
    }
}
