//! Constraints that add, multiply and count.

mod cardinality;
mod comparison;
mod consecutive;
mod count;
mod product;
mod sum;
mod tally;
mod threshold;

pub use cardinality::Cardinality;
pub use comparison::Comparison;
pub use consecutive::Consecutive;
pub use count::Count;
pub use product::Product;
pub use sum::Sum;
pub(crate) use tally::{DistinctCount, SameValues, union};
pub(crate) use threshold::{Rung, Threshold};
