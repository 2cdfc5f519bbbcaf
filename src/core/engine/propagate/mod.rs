//! Deduction without guessing. A model is compiled to a [`Network`] of propagators, which a [`Store`] runs until none
//! has more to say.

mod clash;
mod compile;
mod fixpoint;
mod implied;
mod network;
mod propagator;
mod queue;
mod stepper;
mod store;

pub use clash::Clash;
pub(super) use fixpoint::{Halt, Meter, Propagation};
pub(super) use network::Network;
pub(super) use propagator::{Priority, Propagator};
pub use stepper::{Break, Cause, Ending, Entry, Fact, Grounds, Manner, Rulebook, Stepper, Subtlety, by_cell, opposite};
pub(super) use store::{Failure, Store};
