//! The integration tests, in one binary so that they link once.

mod command;
mod puzzles;
mod streams;
mod support;
