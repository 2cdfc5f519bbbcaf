//! The constraints of the rules that no reusable one states with enough pruning.

mod circles;
mod combinations;
mod cycle;
mod ends;
mod one_of_each;
mod stretch;

pub(super) use circles::Circles;
pub(super) use combinations::Combinations;
pub(super) use cycle::Cycle;
pub(super) use ends::Ends;
pub(super) use one_of_each::OneOfEach;
pub(super) use stretch::{XSumOf, lunchbox};
