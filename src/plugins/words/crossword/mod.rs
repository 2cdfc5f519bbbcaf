//! Puzzles whose words cross: the crossword, the criss-cross and the codeword.
//!
//! Each is a [`pattern`] of blocks, with a [`Word`](crate::constraints::Word) constraint on every entry.

mod candidates;
mod codeword;
mod corner;
mod fill;
mod ipuz;
mod keys;
mod kind;
mod lists;
mod making;
mod outside;
mod pattern;
mod puz;
mod squares;

pub(crate) use ipuz::read as read_ipuz;

use crate::definition::Registry;

pub(super) fn register(mut registry: Registry) -> Registry {
    registry.dictionaries = Some(lists::of_genre);
    registry
        .with_kind::<kind::Crossword>()
        .with_kind::<kind::CrissCross>()
        .with_kind::<codeword::Codeword>()
        .with_reader(puz::PuzFiles)
}
