//! Word puzzles: word search, Boggle, word cover, crosswords, criss-crosses and codewords.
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
//! A [`Generator`] makes puzzles. For words that fill a grid, a [`Dictionary`] feeds the
//! [`Word`](crate::constraints::Word) constraint.

mod crossword;
mod finder;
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

pub use crate::read::dictionary::Dictionary;
pub(crate) use crossword::read_ipuz;
pub use finder::{Finder, Found, find};
pub use generate::{Generated, Generator};
pub use kinds::WordRules;
pub use letters::Letters;
pub use list::WordList;
pub use moves::Moves;
pub(crate) use read::ListFormat;
pub use walk::{PathSetup, PathView, Paths};

use crate::definition::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    crossword::register(kinds::register(registry))
}
