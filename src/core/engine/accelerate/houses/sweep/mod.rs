//! Sixteen branches of one search, propagated side by side.
//!
//! Each cell is a vector that holds its candidates in sixteen nodes. A sweep applies every rule to all of them with no
//! branch, which costs about as much as following the changes of one or two nodes does. The lanes share one stack of
//! nodes that wait: a lane that stalls guesses and pushes the opposite, and one that fails or is solved pops the next.

mod equation;
mod guess;
mod pass;
mod program;
mod rules;
mod search;
mod tabulate;
mod vector;

pub(super) use program::Program;
pub(super) use search::Sweep;
pub(super) use tabulate::tabulation_work;
