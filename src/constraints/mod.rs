//! Reusable constraints. Each says how strongly it prunes.

mod arithmetic;
mod graph;
mod logic;
mod sequence;
mod watch;

pub use arithmetic::{Cardinality, Comparison, Consecutive, Count, Product, Sum};
pub use graph::{Connected, Placement, Route};
pub use logic::{AllDifferent, Clause, ExactCover, Related, Relation, Table};
pub use sequence::{Automaton, Regular, Runs, Visible};
