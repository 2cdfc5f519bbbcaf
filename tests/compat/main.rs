//! The two promises: programs and definitions written for a release keep working.
//!
//! Everything in this folder is frozen. A later release adds files, lines and tests here, and never edits these.

#[cfg(feature = "cli")]
mod commands;
mod definitions;
mod extending;
mod genre;
mod program;
mod vocabulary;
