//! Deduction without guessing. A model is compiled to a [`Network`] of propagators, which a [`Store`] runs until none
//! has more to say.

mod clash;
mod compile;
mod describe;
mod fixpoint;
mod implied;
mod lazy_memories;
mod network;
mod propagator;
mod queue;
mod stepper;
mod store;

pub use clash::Clash;
pub(super) use fixpoint::{Halt, Meter, Propagation};
pub(super) use network::Network;
pub(super) use propagator::{Priority, Propagator};
pub use stepper::{Deduction, Ending, Stepper, Subtlety};
pub(super) use store::{Failure, Store};
