//! Expressions, and their translation to clauses and constraints.

mod compile;
mod condition;
mod quantity;
mod requirement;
mod store;
mod sums;

pub use condition::{Condition, TruthTable, all, any, ring_runs};
pub use quantity::{Quantity, count};
pub use requirement::Requirement;
pub(super) use store::{Store, Term};
