//! Reusable constraints. Each says how strongly it prunes.

mod all_different;
mod exact_cover;

pub use all_different::AllDifferent;
pub use exact_cover::ExactCover;
