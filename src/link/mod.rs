//! Links to puzz.link, where pencil puzzles are published: `https://puzz.link/p?ID/[FLAGS/]COLUMNS/ROWS/BODY`.
//!
//! The body has one part for each of a kind's keys, with nothing between them.

mod fleet;
mod order;
mod reading;
mod writing;

pub(crate) use reading::{Flaw, read};
pub(crate) use writing::write;

use crate::clues::{Key, KeySet};

/// The most cells on a side. A short link must not be able to ask for a vast board.
const LONGEST_SIDE: usize = 200;

/// How a kind's puzzles are written as puzz.link links.
///
/// A [`Genre`](crate::rules::Genre) has one without asking. Any other kind returns one from
/// [`Kind::link`](crate::definition::Kind::link), with a [`Key`] for each of its own keys that a link holds.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub(crate) ids: &'static [&'static str],
    keys: &'static [Key],
}

impl Link {
    /// `ids` are the genre's names in a link, and the first is written. The `keys` come in the order of its body.
    pub const fn new(ids: &'static [&'static str], keys: &'static [Key]) -> Self {
        Self { ids, keys }
    }

    pub(crate) fn key_set(&self) -> KeySet {
        KeySet::new(self.keys, 0, LONGEST_SIDE)
    }
}
