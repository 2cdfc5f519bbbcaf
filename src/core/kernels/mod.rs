//! Searches that are written for one shape of problem, in vector instructions. They use no model.

pub mod classic;
pub mod letters;
