//! The language in which a file states rules. `docs/genre-files.md` is its manual.
//!
//! | Stage | Makes | In |
//! | --- | --- | --- |
//! | Reading | A formula's syntax | [`tokens`], [`parser`] |
//! | Checking, once for a genre | A tree in which each name is resolved and each type is right | [`check`] |
//! | Evaluating, once for a puzzle | The same calls on a [`Puzzle`](super::Puzzle) that a genre in Rust makes | [`eval`] |
//!
//! Each word is an entry of the [`vocabulary`]. There is no recursion, and a loop runs over a finished list, so
//! evaluation always ends. The limits keep it short.

mod check;
mod compiler;
mod eval;
mod list;
mod number;
mod parser;
mod program;
mod scope;
mod slip;
mod syntax;
mod table;
mod tokens;
mod tree;
mod types;
mod value;
mod vocabulary;

pub(crate) use compiler::Compiler;
pub(crate) use program::PairTest;
pub(super) use tokens::is_name;
pub(super) use tree::Program;

/// The most characters in one formula.
const LONGEST_FORMULA: usize = 10_000;
/// The most formulas in a genre, or in one `[[rules]]` table.
const MOST_FORMULAS: usize = 1000;
/// How deep a formula may nest once its names and helpers are written out. Checking, evaluating and encoding each
/// recurse that far.
const DEEPEST: usize = 100;
/// The most operations in all the formulas, with their helpers written out.
const MOST_NODES: usize = 100_000;
/// The most steps for one puzzle, which take a second or two.
const MOST_STEPS: usize = 1 << 26;
/// The most that its lists may take up at once.
const MOST_LIST_BYTES: usize = 128 << 20;
/// The most bytes in a text, or in the words of a rule.
const LONGEST_TEXT: usize = 1000;
