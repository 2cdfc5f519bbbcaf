//! Constraints that read a line from one end to the other.

mod automaton;
mod lexicon;
mod runs;
mod successor;
mod visible;
mod word;

pub use automaton::{Automaton, Regular};
pub use lexicon::Lexicon;
pub use runs::Runs;
pub use successor::Successor;
pub use visible::Visible;
pub use word::Word;
