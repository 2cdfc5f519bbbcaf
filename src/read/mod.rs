//! Text as people save it: encodings, lines, rows of fields, and the limits on all of them.
//!
//! Nothing here knows a puzzle. Readers take decoded lines from [`Lines`] and cut them up with [`fields`] and
//! [`arrays`].

pub(crate) mod arrays;
mod decode;
pub(crate) mod fields;
pub(crate) mod limits;
mod lines;
mod listed;
mod plain;

pub(crate) use lines::{Line, Lines, read_all};
pub(crate) use listed::listed;
#[cfg(feature = "cli")]
pub(crate) use plain::escape_controls;
pub(crate) use plain::{excerpt, fold_width, printable, untagged};
