//! The pencil genres against plain statements of their rules, and the links, tasks and expressions that they share.
//!
//! The boards are drawn from fixed seeds. Set `GENRE_ROUNDS=50` to try fifty times as many.

#[path = "../../src/plugins/genres/mod.rs"]
mod outside;

mod board;
mod harness;
mod plain;

mod expressions;
mod formulas;
mod links;
mod registry;
mod restated;
mod tasks;
mod vocabulary;

mod loops;
mod newspaper;
mod numbers;
mod paths;
mod placement;
mod regions;
mod shading;
