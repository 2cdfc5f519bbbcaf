//! Constraints that add, multiply and count.

mod cardinality;
mod comparison;
mod consecutive;
mod count;
mod explain;
mod product;
mod pseudo_boolean;
mod subset_sum;
mod sum;
mod tally;

pub use cardinality::Cardinality;
pub use comparison::Comparison;
pub use consecutive::Consecutive;
pub use count::Count;
pub(crate) use count::count_in_words;
pub use explain::sum_in_words;
pub use product::Product;
pub(crate) use pseudo_boolean::{OrderLiteral, PseudoBoolean};
pub(crate) use subset_sum::SubsetSum;
pub use sum::Sum;
pub use tally::{DistinctCount, SameValues, union};

/// The greatest common divisor, by Euclid's algorithm. That of a number and 0 is the number.
#[doc(hidden)]
pub fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
