//! Sudoku and its variants.

pub(crate) mod kernel;
