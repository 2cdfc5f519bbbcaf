//! Puzzles whose words cross: the crossword, the criss-cross and the codeword.
//!
//! Each is a [`pattern`] of blocks, with a [`Word`](crate::constraints::Word) constraint on every entry. The
//! [`keys`] of a crossword or a criss-cross are read into a setting, which [`fill`] makes a model of; [`solving`],
//! [`candidates`] and [`corner`] answer the tasks on that. A codeword's model is its [`code`].

mod candidates;
mod code;
mod codeword;
mod corner;
mod fill;
mod importing;
mod ipuz;
mod keys;
mod kind;
mod lists;
mod making;
mod outside;
mod pattern;
mod puz;
mod solving;
mod squares;

pub(crate) use importing::read_ipuz;

use crate::definition::Registry;

pub(super) fn register(mut registry: Registry) -> Registry {
    registry.dictionaries = Some(lists::of_genre);
    registry
        .with_kind::<kind::Crossword>()
        .with_kind::<kind::CrissCross>()
        .with_kind::<codeword::Codeword>()
        .with_reader(importing::PuzFiles)
}
