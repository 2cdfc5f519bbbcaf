//! Sudoku and its variants.

pub(crate) mod kernel;
pub(crate) mod techniques;
pub(crate) mod layout;
