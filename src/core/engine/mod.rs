//! The solver: two traits and one driver. It knows no puzzle and no file.
//!
//! - A [`Constraint`] removes what cannot be part of a solution from a [`State`].
//! - A [`Search`] describes a tree of choices, and the [`Driver`] walks it within [`Limits`].
//! - A [`Model`] is the ready-made search for the state [`Cells`], in which each cell takes one value. Most puzzles
//!   need nothing else.
//!
//! ```
//! use gridwright::engine::{Cell, Model, Values, from_fn};
//!
//! let mut model = Model::new(2, 1..=3)?;
//! let low = Cell::new(0);
//! let high = Cell::new(1);
//! model.post(from_fn([low, high], move |view| {
//!     view.keep(low, Values::below(view.max(high)))?;
//!     view.keep(high, Values::above(view.min(low)))
//! }));
//! assert_eq!(model.solutions().count(), 3);
//! # Ok::<(), gridwright::Error>(())
//! ```

mod accelerate;
mod activity;
mod alternative;
mod cells;
mod conflict;
mod constraint;
mod driver;
mod forms;
pub(crate) mod guarded;
mod inference;
mod limits;
mod lists;
mod model;
mod propagate;
mod room;
mod search;
mod setup;
mod shard;
mod solve;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use alternative::Alternative;
pub(crate) use cells::Supposing;
pub use cells::{Cell, Literal, Memory, Reason, Values, ValuesIter, View};
pub use conflict::Conflict;
pub(crate) use constraint::Weigher;
pub use constraint::{Cells, Constraint, State, from_fn};
pub use driver::Driver;
pub use forms::Declaration;
#[doc(hidden)]
pub use forms::{Chain, Form};
pub(crate) use forms::{Linear, Pairs, Shelf, Spelling, Tuples, narrow_run};
pub use inference::Inference;
#[doc(hidden)]
pub use inference::{Bounds, Gloss, Wording};
pub use limits::{Cancel, End, Limits, Stats};
pub(crate) use lists::Lists;
#[doc(hidden)]
pub use model::{Bookmark, Clue, Excerpt};
pub(crate) use model::{ConstraintPart, Glossed};
pub use model::{Heuristic, Model, Posted, Solution};
#[doc(hidden)]
pub use propagate::{
    Break, Cause, Clash, Ending, Entry, Fact, Grounds, Manner, Rulebook, Stepper, Subtlety, by_cell, opposite,
};
#[doc(hidden)]
pub use room::require_room;
pub use search::{Choice, Search};
pub use setup::Setup;
pub use shard::Shard;
pub(crate) use solve::StatedReason;
#[doc(hidden)]
pub use solve::{Estimate, Switch, Switchboard, Verdict};
pub use solve::{Inquiry, Solutions, Tally};
