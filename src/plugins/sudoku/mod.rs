//! Sudoku of any size, and its variants.
//!
//! Solving one:
//!
//! ```
//! let sudoku: gridwright::sudoku::Sudoku = "1.....2..3.....4".parse()?;
//! let outcome = sudoku.solve()?;
//! assert_eq!(outcome.to_line(), "1243342143122134");
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! Checking one as it stands:
//!
//! ```
//! let sudoku: gridwright::sudoku::Sudoku = "1..1............".parse()?;
//! let outcome = sudoku.check()?;
//! assert_eq!(outcome.status(), gridwright::definition::Status::Invalid);
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! Variants are `[[rules]]` tables in a [`Definition`](crate::definition::Definition), and [`Builder`] shows how to add
//! a type of your own.

mod builder;
mod bulk;
mod chaos;
mod classic;
mod export;
mod fpuzzles;
mod frame;
mod generate;
mod houses;
mod iss;
mod keys;
mod kind;
mod layout;
mod misfits;
mod rules;
mod samurai;
mod sheet;
mod solo;
mod sudokumaker;
mod techniques;
mod text;
mod variants;

pub use builder::Builder;
pub use generate::{Difficulty, Generator, Symmetry};
pub use kind::Sudoku;
use rules::rule_table;
pub(crate) use samurai::Samurai;
use sheet::SudokuSheet;

use crate::definition::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    let registry = registry.with_kind::<Sudoku>().with_reader(text::FreeText).with_reader(samurai::SamuraiText);
    let registry = registry.with_reader(fpuzzles::reader::Fpuzzles).with_reader(solo::Solo);
    rules::register(registry.with_reader(iss::Iss).with_reader(sudokumaker::SudokuMaker))
}
