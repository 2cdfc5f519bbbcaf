//! Cells, steps, and the groups of cells that rules speak of.

use std::collections::BTreeSet;

use super::convert::{AllInGrid, Cells, ListOf, Lists};
use crate::clues::parse_path;
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::rules::language::scope::{Scope, Stop, Worked};
use crate::rules::language::value::{OFF_BOARD, Text};

/// No step goes further, so none can come back from [`OFF_BOARD`].
const LONGEST_STEP: i64 = 1000;

words! { scope, puzzle;
    /// The number of rows.
    fn height() -> usize { puzzle.frame().height() }
    /// The number of columns.
    fn width() -> usize { puzzle.frame().width() }
    /// Every cell but the blocks, in reading order. The lists below leave out blocks too.
    fn cells() -> Vec<Cell> { puzzle.grid().cells().collect() }
    /// The cells that take no part.
    fn blocks() -> Vec<Cell> { puzzle.frame().cells().filter(|&cell| !puzzle.grid().contains(cell)).collect() }
    /// The cells along the edge of the board.
    fn rim() -> Vec<Cell> {
        puzzle.grid().cells().filter(|&cell| puzzle.frame().neighbours(cell, &Step::SIDES).count() < 4).collect()
    }
    /// Each row, from the left.
    fn rows() -> Lists { ListOf::groups(puzzle.grid().rows(), scope)? }
    /// Each column, from the top.
    fn columns() -> Lists { ListOf::groups(puzzle.grid().columns(), scope)? }
    /// Every diagonal, in both directions.
    fn diagonals() -> Lists { ListOf::groups(puzzle.grid().diagonals(), scope)? }
    /// The two that start at the top corners.
    fn main_diagonals() -> Lists { ListOf::groups(puzzle.grid().main_diagonals(), scope)? }
    /// Each line of cells across or down, from a block or the rim to the next.
    fn stretches() -> Lists {
        ListOf::groups(puzzle.grid().stretches(Step::RIGHT).chain(puzzle.grid().stretches(Step::DOWN)), scope)?
    }
    /// The same in one direction.
    fn stretches(step: Step) -> Lists { swept(puzzle.grid().stretches(step), scope)? }
    /// Each two cells that share a side, the earlier first.
    fn pairs() -> Lists { swept(puzzle.grid().pairs(&Step::SIDES).map(|(a, b)| [a, b]), scope)? }
    /// Each two that are one of some steps apart: `pairs(KING)`.
    fn pairs(steps: Vec<Step>) -> Lists {
        scope.take_steps(steps.len().saturating_mul(puzzle.frame().area()))?;
        ListOf::groups(puzzle.grid().pairs(&steps).map(|(a, b)| [a, b]), scope)?
    }
    /// Every block of cells of this size, each in reading order.
    fn windows(height: usize, width: usize) -> Lists {
        scope.take_steps(height.saturating_mul(width).min(puzzle.frame().area()) * puzzle.frame().area() / 16)?;
        swept(puzzle.grid().windows(height, width), scope)?
    }
    /// The board cut into blocks of this size, as a sudoku is.
    fn boxes(height: usize, width: usize) -> Lists {
        swept(puzzle.grid().regions(|row, column| (row / height.max(1), column / width.max(1))), scope)?
    }
    /// The cells round each point where grid lines meet.
    fn points() -> Lists {
        ListOf::groups(puzzle.grid().points().map(|cells| cells.into_iter().flatten().collect::<Cells>()), scope)?
    }
    /// The cell at a place, counted from 1. A formula can also name one: `r3c5`.
    fn cell(row: usize, column: usize) -> Cell {
        let cell = puzzle.frame().cell(row.wrapping_sub(1), column.wrapping_sub(1));
        cell.ok_or_else(|| Stop::input(format!("there is no cell r{row}c{column}; rows and columns count from 1")))?
    }
    /// The cells along a path: `path("r1c1-r1c4-r3c4")`.
    fn path(corners: Text) -> Vec<Cell> { parse_path(&corners, puzzle.frame())? }
    /// The number of a cell's row, from 1.
    fn row(cell: Cell) -> usize { position(cell, puzzle.frame())?.0 + 1 }
    /// The number of its column, from 1.
    fn column(cell: Cell) -> usize { position(cell, puzzle.frame())?.1 + 1 }
    /// The cells of its row.
    fn row_of(cell: Cell) -> Vec<Cell> { puzzle.grid().row(position(cell, puzzle.frame())?.0) }
    /// The cells of its column.
    fn column_of(cell: Cell) -> Vec<Cell> { puzzle.grid().column(position(cell, puzzle.frame())?.1) }
    /// Whether it is neither a block nor beyond the rim.
    fn on_board(cell: Cell) -> bool { puzzle.grid().contains(cell) }
    /// The cells that share a side with it.
    fn neighbours(cell: Cell) -> Cells { puzzle.grid().neighbours(cell, &Step::SIDES).collect() }
    /// Those that are one of some steps from it.
    fn neighbours(cell: Cell, steps: Vec<Step>) -> Cells { puzzle.grid().neighbours(cell, &steps).collect() }
    /// The cells that a step leads to from it, again and again, as far as a block or the rim.
    fn ray(cell: Cell, step: Step) -> Vec<Cell> { puzzle.grid().ray(cell, step).collect() }
    /// The same as far as the rim, with any blocks on the way.
    fn beyond(cell: Cell, step: Step) -> Vec<Cell> { puzzle.frame().ray(cell, step).collect() }
    /// The cells that share a side with one of some cells, and are not among them.
    fn bordering(cells: Cells) -> Vec<Cell> { puzzle.grid().bordering(&cells) }
    /// How many of the cells that share a side with a cell are in a list.
    fn around(cells: Cells, cell: Cell) -> usize {
        puzzle.frame().neighbours(cell, &Step::SIDES).filter(|next| cells.contains(next)).count()
    }
    /// The groups that some cells form, joined by their sides.
    fn joined(cells: AllInGrid) -> Lists {
        let others = puzzle.grid().clone().without(cells.iter().copied());
        let part = puzzle.grid().clone().without(others.cells());
        swept(part.joined(part.pairs(&Step::SIDES)), scope)?
    }
    /// How many steps by sides lead from one cell to another.
    fn distance(a: Cell, b: Cell) -> usize {
        let step = offset(a, b, puzzle.frame())?;
        step.down().unsigned_abs() + step.right().unsigned_abs()
    }
    /// The cells of its room.
    fn room_of(cell: Cell) -> Vec<Cell> { puzzle.rooms().of(cell).to_vec() }
    /// Whether a room's border lies between two neighbours.
    fn are_parted(a: Cell, b: Cell) -> bool { puzzle.rooms().are_parted(a, b) }
    /// Each two neighbours with such a border between them.
    fn room_borders() -> Lists { ListOf::groups(puzzle.rooms().borders().iter().map(|&(a, b)| [a, b]), scope)? }
    /// Each two rooms that share a border.
    fn neighbouring_rooms() -> ListOf<Lists> {
        let rooms = puzzle.rooms();
        let places = rooms.borders().iter().filter_map(|&(a, b)| rooms.place(a).zip(rooms.place(b)));
        let pairs = BTreeSet::from_iter(places.filter(|(a, b)| a != b).map(|(a, b)| [a.min(b), a.max(b)]));
        let cells = Vec::from_iter(rooms.iter());
        let pairs = pairs.iter().map(|pair| ListOf::groups(pair.map(|room| cells[room]), scope));
        ListOf::new(pairs.collect::<Worked<Vec<_>>>()?, scope)?
    }
    /// One row up.
    fn UP() -> Step { Step::UP }
    /// One row down.
    fn DOWN() -> Step { Step::DOWN }
    /// One column to the left.
    fn LEFT() -> Step { Step::LEFT }
    /// One column to the right.
    fn RIGHT() -> Step { Step::RIGHT }
    /// Those four.
    fn SIDES() -> ListOf<Step> { ListOf::new(Step::SIDES, scope)? }
    /// The four steps across a corner.
    fn DIAGONALS() -> ListOf<Step> { ListOf::new(Step::DIAGONALS, scope)? }
    /// All eight, in reading order.
    fn KING() -> ListOf<Step> { ListOf::new(Step::KING, scope)? }
    /// All eight, clockwise from the top left.
    fn RING() -> ListOf<Step> { ListOf::new(Step::RING, scope)? }
    /// A chess knight's moves.
    fn KNIGHT() -> ListOf<Step> { ListOf::new(Step::KNIGHT, scope)? }
    /// Any step. Negative numbers go up and to the left.
    fn step(down: i64, across: i64) -> Step { step(down, across)? }
    /// How many rows down it goes.
    fn down(step: Step) -> i64 { step.down() as i64 }
    /// How many columns to the right.
    fn across(step: Step) -> i64 { step.right() as i64 }
    /// The step a quarter turn clockwise from it.
    fn turned(step: Step) -> Step { Step::new(step.right(), -step.down()) }
    /// The cell that a step leads to. It may be a block, or beyond the rim.
    fn "+"(cell: Cell, step: Step) -> Cell { puzzle.frame().step(cell, step).unwrap_or(OFF_BOARD) }
    /// The cell that it comes from.
    fn "-"(cell: Cell, step: Step) -> Cell { puzzle.frame().step(cell, -step).unwrap_or(OFF_BOARD) }
    /// The step from the second cell to the first.
    fn "-"(cell: Cell, other_cell: Cell) -> Step { offset(other_cell, cell, puzzle.frame())? }
    /// The opposite step.
    fn "-"(step: Step) -> Step { -step }
    /// One step and then another: `UP + LEFT`.
    fn "+"(step: Step, other_step: Step) -> Step {
        self::step((step.down() + other_step.down()) as i64, (step.right() + other_step.right()) as i64)?
    }
    /// A step so many times over.
    fn "*"(times: i64, step: Step) -> Step { repeated(step, times)? }
    /// The same.
    fn "*"(step: Step, times: i64) -> Step { repeated(step, times)? }
}

/// Lists that take a pass over the board to find, however few they are.
fn swept<'p>(lists: impl IntoIterator<Item = impl AsRef<[Cell]>>, scope: &mut Scope<'p>) -> Worked<'p, Lists<'p>> {
    scope.sweep()?;
    ListOf::groups(lists, scope)
}

fn position<'p>(cell: Cell, frame: &Grid) -> Worked<'p, (usize, usize)> {
    if frame.contains(cell) { Ok(frame.position(cell)) } else { Err(Stop::input("a cell beyond the rim has no place")) }
}

fn offset<'p>(from: Cell, to: Cell, frame: &Grid) -> Worked<'p, Step> {
    position(from, frame)?;
    position(to, frame)?;
    Ok(frame.offset(from, to))
}

fn step<'p>(down: i64, right: i64) -> Worked<'p, Step> {
    if down.unsigned_abs().max(right.unsigned_abs()) > LONGEST_STEP.unsigned_abs() {
        return Err(Stop::input(format!("a step goes at most {LONGEST_STEP} cells")));
    }
    Ok(Step::new(down as isize, right as isize))
}

fn repeated<'p>(once: Step, times: i64) -> Worked<'p, Step> {
    step(times.saturating_mul(once.down() as i64), times.saturating_mul(once.right() as i64))
}
