//! Reusable constraints. Each says how strongly it prunes.

mod arithmetic;
mod graph;
mod logic;
mod sequence;
mod supposing;
mod watch;

pub use arithmetic::{Cardinality, Comparison, Consecutive, Count, Product, Sum};
pub(crate) use arithmetic::{DistinctCount, Rung, SameValues, Threshold, count_in_words, gcd, sum_in_words, union};
pub use graph::{Acyclic, Cluster, Connected, Placement, Route};
pub(crate) use graph::{Division, EqualShapes};
pub use logic::{AllDifferent, AnyOf, Clause, ExactCover, Related, Relation, Table};
pub(crate) use logic::{Rows, Truth};
pub use sequence::{Automaton, Regular, Runs, Visible};
