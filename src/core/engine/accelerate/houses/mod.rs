//! The search for a small model with houses: sudoku and its variants, and Latin squares with clues.
//!
//! Candidates are kept twice: for each cell its values, which constraints read, and for each value its cells. With
//! the second, clearing a value from a cell's peers is one mask, and so is finding its places in a house. That makes
//! pointing (locked candidates) cheap enough to do at every node. A search that runs on is handed to a [`sweep`] of
//! sixteen branches at once.

mod branch;
mod masks;
mod relay;
mod search;
mod set;
mod state;
mod sweep;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use masks::HouseMasks;
pub(super) use relay::Houses;
