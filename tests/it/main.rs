//! The integration tests, in one binary so that they link once.

mod puzzles;
mod support;
