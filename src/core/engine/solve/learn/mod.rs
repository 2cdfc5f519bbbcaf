//! Conflict-driven clause learning (CDCL) with lazy clause generation, for models on which plain search runs long.
//!
//! Each candidate becomes a yes-or-no variable, and structure becomes clauses and at-most-one groups. Any other
//! propagator runs as usual, and is asked for its reasons only when a conflict needs them: see [`explain`].

mod analyse;
mod assume;
mod beliefs;
mod clauses;
mod encoding;
mod explain;
mod learner;
mod literal;
mod nearby;
mod order;
mod probing;
mod propagate;
mod restarts;
mod search;
mod short;
mod turns;

pub(super) use learner::Learner;
pub(super) use search::Finding;
