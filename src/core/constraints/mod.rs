//! Reusable constraints. Each says how strongly it prunes.

mod arithmetic;
mod graph;
mod logic;
mod places;
mod sequence;
mod watch;

#[doc(inline)]
pub use crate::engine::guarded::Guarded;
pub use arithmetic::{Cardinality, Comparison, Consecutive, Count, Product, Sum};
#[doc(hidden)]
pub use arithmetic::{DistinctCount, SameValues, gcd, sum_in_words, union};
pub(crate) use arithmetic::{OrderLiteral, PseudoBoolean, SubsetSum, count_in_words};
pub use graph::{Acyclic, Cluster, Connected, Placement, Route};
#[doc(hidden)]
pub use graph::{Division, EqualShapes};
pub use logic::{AllDifferent, AnyOf, Clause, ExactCover, Related, Relation, Table};
#[doc(hidden)]
pub use logic::{EachOnce, Rows, Truth};
#[doc(hidden)]
pub use sequence::Successor;
pub use sequence::{Automaton, Lexicon, Regular, Runs, Visible, Word};
