//! The generators.

pub(super) mod codeword;
pub(super) mod criss_cross;
mod interlock;
mod lattice;

use crate::definition::{Flag, Recipe};
use crate::plugins::words::ListFormat;

/// Adds the flags that say how the words are read.
fn with_list_flags(recipe: Recipe) -> Recipe {
    recipe
        .flag(Flag::switch("fold-accents", "Leave accents out of the grid"))
        .flag(Flag::one_of("list-format", ListFormat::NAMES, "How the list is laid out, if it doesn't show it"))
        .flag(Flag::text("encoding", "NAME", "The list's encoding, if it doesn't show it"))
}
