//! Sudoku and its variants.

pub(crate) mod kernel;
pub(crate) mod layout;
pub(crate) mod techniques;
