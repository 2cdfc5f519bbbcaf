//! The public API, used as an outside crate would use it.

mod dominoes;
mod extending;
mod genre;
mod hosts;
mod regions;
mod tour;
mod vocabulary;
mod wide;
