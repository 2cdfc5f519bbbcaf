//! A constraint-solver framework for grid puzzles. Sudoku, word search and dozens of pencil puzzles are plugins on one
//! engine, and yours can be too.
//!
//! ```
//! let sudoku: gridwright::sudoku::Sudoku = "1.....2..3.....4".parse()?;
//! assert_eq!(sudoku.solve()?.to_line(), "1243342143122134");
//!
//! let found = gridwright::words::find("ston/eare/tpid", ["stone", "trip", "ride"])?;
//! assert_eq!(found[0].word(), "ride");
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Solve, check or make sudoku and word puzzles | [`sudoku`], [`words`] |
//! | Read and solve a puzzle of any kind | [`definition::Definition`] |
//! | Add a pencil puzzle by stating its rules | [`rules`], or [`definition::Registry::with_genre_file`] |
//! | Add any other kind of puzzle | [`definition::Kind`], with [`grid`], [`constraints`] and [`picture`] |
//! | Write a constraint, and test it | [`engine::Constraint`], [`testing`] |
//! | Add a type of `[[rules]]` table | [`definition::Rule`] |
//! | Search a state of your own | [`engine::Search`] |
//!
//! The default feature `cli` adds the module `cli`, which runs the whole command with your plugins.

// The built-in genres are written as an outside crate would write them.
extern crate self as gridwright;

pub mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
mod clues;
pub mod definition;
mod link;
pub mod picture;
mod play;
mod plugins;
pub mod read;
pub mod rules;
pub mod testing;

#[doc(inline)]
pub use gridwright_core::{Error, ErrorKind, constraints, engine, grid};
pub use plugins::{grid_kind, sudoku, words};

/// The manual's pages, so that their Rust is run as doc tests.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/generate.md")]
    mod generate {}
    #[doc = include_str!("../docs/genre-files.md")]
    mod genre_files {}
    #[doc = include_str!("../docs/hints.md")]
    mod hints {}
    #[doc = include_str!("../docs/playground.md")]
    mod playground {}
    #[doc = include_str!("../docs/plugins.md")]
    mod plugins {}
    #[doc = include_str!("../docs/printing.md")]
    mod printing {}
    #[doc = include_str!("../docs/sudoku.md")]
    mod sudoku {}
    #[doc = include_str!("../docs/words.md")]
    mod words {}
}
