//! The search for a model that is nothing but items: no constraint to narrow and no clause.
//!
//! Such a model is an exact cover whose options are candidates. The search is Knuth's Algorithm X, on bit masks that
//! are copied in place of dancing links.

mod bitset;
mod items;
mod memo;

pub(super) use bitset::ItemRows;
pub(super) use items::Cover;
