//! The built-in kinds of puzzle.

pub mod sudoku;
