//! A constraint-solver framework for grid puzzles.

pub mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
pub mod constraints;
pub mod definition;
pub mod engine;
mod error;
pub mod grid;
pub mod picture;
mod plugins;
pub mod testing;
mod text;

pub use error::{Error, ErrorKind};
pub use plugins::{grid_kind, sudoku, words};
