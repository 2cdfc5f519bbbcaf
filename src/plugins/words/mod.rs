//! Word puzzles: word search, Boggle and word cover.
//!
//! ```
//! let found = gridwright::words::find("ston/eare/tpid", ["stone", "trip", "ride"])?;
//! assert_eq!(found[0].word(), "ride");
//! assert_eq!(found[1].path().len(), 5);
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! A [`Finder`] holds a compiled [`WordList`] and the rules, and searches any number of boards. The search is three
//! constraints on [`Paths`] ("adjacent", "no cell twice" and "spells a listed word"), and you can add more.
//! A [`Generator`] makes puzzles.

mod finder;
mod fold;
mod generate;
mod kinds;
mod letters;
mod list;
mod moves;
mod placing;
mod read;
#[cfg(test)]
mod tests;
mod walk;

pub use finder::{Finder, Found, find};
pub use generate::{Generated, Generator};
pub use kinds::WordRules;
pub(crate) use kinds::register;
pub use letters::Letters;
pub use list::WordList;
pub use moves::Moves;
pub(crate) use read::ListFormat;
pub use walk::{PathSetup, PathView, Paths};
