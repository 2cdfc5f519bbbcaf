//! Constraints that read a line from one end to the other.

mod automaton;
mod runs;
mod successor;
mod visible;

pub use automaton::{Automaton, Regular};
pub use runs::Runs;
pub use successor::Successor;
pub use visible::Visible;
