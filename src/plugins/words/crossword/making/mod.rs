//! The generators.

pub(super) mod codeword;
pub(super) mod criss_cross;
mod interlock;
mod lattice;
