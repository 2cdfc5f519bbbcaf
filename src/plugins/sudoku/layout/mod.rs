//! Reads sudoku from free text.
//!
//! 1. [`line`] says what one line is by itself: a whole puzzle, a row, a frame, prose.
//! 2. [`walk`] goes through the lines: [`gather`] picks those of each grid, and [`progress`] adds a player's moves.
//! 3. [`one_line`], [`block`] and [`pasted`] find the cells, by the grammars in `read`, and [`table`] squares them.
//! 4. [`symbols`] settles which marks are values and which are blanks.
//!
//! No step borrows a cell from a neighbouring row or puzzle, or guesses between two readings.

mod block;
mod boxes;
mod classic;
mod gather;
mod grid;
mod line;
mod maps;
mod one_line;
mod pasted;
mod progress;
mod signs;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use classic::{could_be_sukaku_row, has_columns, plain_cells, plain_parts, solves};
pub(crate) use grid::{Found, MAX_SIDE, MIN_SIDE, Stated, WrittenCell, WrittenGrid};
pub(crate) use walk::Walk;
