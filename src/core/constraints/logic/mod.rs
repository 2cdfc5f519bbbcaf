//! Constraints on which values go together.

mod all_different;
mod any_of;
mod clause;
mod each_once;
mod exact_cover;
mod relation;
mod table;
mod truth;

pub use all_different::AllDifferent;
pub use any_of::AnyOf;
pub use clause::Clause;
pub use each_once::EachOnce;
pub use exact_cover::ExactCover;
pub use relation::{Related, Relation};
pub use table::Table;
pub use truth::{Rows, Truth};
