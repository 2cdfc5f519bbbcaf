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
//! let (low, high) = (Cell::new(0), Cell::new(1));
//! model.post(from_fn([low, high], move |view| {
//!     view.keep(low, Values::below(view.max(high)))?;
//!     view.keep(high, Values::above(view.min(low)))
//! }));
//! assert_eq!(model.solutions().count(), 3);
//! # Ok::<(), gridwright::Error>(())
//! ```

mod cells;
mod constraint;
mod driver;
mod limits;
mod search;
mod shard;

pub use cells::{
    Cell, Cells, Clash, Heuristic, Literal, Model, Posted, Setup, Solution, Solutions, Tally, Values, ValuesIter, View,
    from_fn,
};
pub(crate) use cells::{Clue, Deduction, Form, Part, Refutation, Stepper, Term};
pub use constraint::{Conflict, Constraint, State};
pub use driver::Driver;
pub use limits::{Cancel, End, Limits, Stats};
pub use search::{Choice, Search};
pub use shard::Shard;
