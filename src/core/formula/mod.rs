//! Boolean formulas and weighted sums, and their translation to a model's clauses and constraints.
//!
//! The `Condition`s and `Quantity`s that a genre writes are handles to what an [`Encoder`] holds.

mod batch;
mod clauses;
mod encoder;
mod gloss;
mod sums;
mod term;

pub use encoder::{Encoder, Posting};
pub use term::{OrderTerm, Term};
