//! The part of gridwright in which searches spend their time: the engine, the constraints and the kernels.
//!
//! It is a crate of its own so that it can be optimised harder than the rest, and compiled beside it. Depend on
//! `gridwright`, which exports all of it that is meant for use. What is hidden from these pages is shared between the
//! two crates, and may change in any release.

pub mod check;
pub mod constraints;
pub mod engine;
mod error;
#[doc(hidden)]
pub mod formula;
pub mod grid;
#[doc(hidden)]
#[expect(clippy::new_without_default, clippy::len_without_is_empty, reason = "only gridwright calls these")]
pub mod kernels;
mod lanes;
mod listed;

pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use listed::listed;
