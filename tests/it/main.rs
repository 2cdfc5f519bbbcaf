//! The integration tests, in one binary so that they link once.

mod command;
mod definitions;
mod engine;
mod exact_cover;
mod genres;
mod grid_kind;
mod generate;
mod hints;
mod puzzles;
mod streams;
mod support;
