//! The built-in kinds of puzzle.

mod random;
pub mod sudoku;
mod tatham;
pub mod words;

use crate::definition::{Context, Registry};

impl Registry {
    /// A registry with the built-in kinds, rules and readers.
    pub fn standard() -> Self {
        words::register(sudoku::register(Self::empty()))
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::standard()
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new(Registry::standard())
    }
}
