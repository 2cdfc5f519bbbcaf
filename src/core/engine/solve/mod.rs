//! Searching a model: the plain [`tree`], the clause learner in [`learn`], and the [`portfolio`] that picks searches
//! and shares turns between them.

mod branch;
mod count;
mod estimate;
mod inquiry;
mod learn;
mod learning;
mod portfolio;
mod preferring;
mod solutions;
mod stating;
mod switchboard;
#[cfg(test)]
mod tests;
mod tree;

pub use count::Tally;
pub use estimate::Estimate;
pub use inquiry::Inquiry;
pub use solutions::Solutions;
pub(crate) use stating::StatedReason;
pub use switchboard::{Switch, Switchboard, Verdict};
#[cfg(test)]
pub(super) use tree::Tree;
