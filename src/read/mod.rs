//! Text as people save it: the [`Lines`] of an input.
//!
//! Nothing here knows a puzzle. A [`Reader`](crate::definition::Reader) builds on it.

pub(crate) mod arrays;
pub(crate) mod decode;
pub(crate) mod dictionary;
pub(crate) mod fold;
pub(crate) mod grammar;
mod keys;
pub(crate) mod labels;
pub(crate) mod limits;
mod lines;
mod plain;
pub(crate) mod rectangle;
pub(crate) mod role;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod unknown;
pub(crate) mod wrapping;
pub(crate) mod xml;

pub(crate) use dictionary::{ALPHABETS, Dictionary, capitals};
pub(crate) use gridwright_core::listed;
pub(crate) use keys::{Keys, OneOrMore, decode, decode_key, encode, key_names};
pub use lines::Lines;
pub(crate) use lines::read_all;
#[cfg(feature = "cli")]
pub(crate) use plain::escape_controls;
pub(crate) use plain::{cell_name, excerpt, fold_width, has_word, is_rounded, parse_or_fold, printable, unquote};
pub(crate) use role::Role;
pub(crate) use unknown::{choose, nearest, unknown};
