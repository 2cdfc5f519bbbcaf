//! The expressions that rules are written in.

mod condition;
mod quantity;
mod requirement;

pub use condition::{Condition, TruthTable, all, any, ring_runs};
pub(super) use quantity::GREATEST;
pub use quantity::{Quantity, count};
pub use requirement::Requirement;
