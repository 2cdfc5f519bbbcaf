//! Reusable constraints. Each says how strongly it prunes.

mod all_different;
mod automaton;
mod cardinality;
mod clause;
mod comparison;
mod connected;
mod consecutive;
mod count;
mod exact_cover;
mod graph;
mod placement;
mod product;
mod relation;
mod route;
mod runs;
mod sum;
mod table;
mod visible;
mod watch;

pub use all_different::AllDifferent;
pub use automaton::{Automaton, Regular};
pub use cardinality::Cardinality;
pub use clause::Clause;
pub use comparison::Comparison;
pub use connected::Connected;
pub use consecutive::Consecutive;
pub use count::Count;
pub use exact_cover::ExactCover;
pub use placement::Placement;
pub use product::Product;
pub use relation::{Related, Relation};
pub use route::Route;
pub use runs::Runs;
pub use sum::Sum;
pub use table::Table;
pub use visible::Visible;
