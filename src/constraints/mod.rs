//! Reusable constraints. Each says how strongly it prunes.

mod all_different;
mod cardinality;
mod comparison;
mod count;
mod exact_cover;
mod product;
mod relation;
mod sum;

pub use all_different::AllDifferent;
pub use cardinality::Cardinality;
pub use comparison::Comparison;
pub use count::Count;
pub use exact_cover::ExactCover;
pub use product::Product;
pub use relation::{Related, Relation};
pub use sum::Sum;
