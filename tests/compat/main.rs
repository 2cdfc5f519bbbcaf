//! The two promises: what a release's manual shows keeps working, and so do the definitions that were saved with it.
//!
//! A later release adds files, lines and tests here. It edits one only for a break that the changelog lists.

#[cfg(feature = "cli")]
mod commands;
mod definitions;
mod manual;
