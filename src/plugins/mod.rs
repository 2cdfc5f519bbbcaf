//! The built-in kinds of puzzle.

mod binary;
mod exact_cover;
mod formats;
mod futoshiki;
pub mod grid_kind;
mod kenken;
mod latin;
mod light_up;
mod nonogram;
mod options;
mod polyominoes;
mod random;
mod skyscrapers;
mod slitherlink;
pub mod sudoku;
mod tatham;
pub mod words;

use crate::definition::{Context, Registry};
use tatham::GameIds;

impl Registry {
    /// A registry with the built-in kinds, rules and readers.
    pub fn standard() -> Self {
        let registry = words::register(sudoku::register(formats::register_refusals(Self::empty())));
        formats::register(exact_cover::register(register_genres(registry)))
    }
}

/// Adds the pencil puzzles that each take one short plugin.
fn register_genres(registry: Registry) -> Registry {
    let games = [
        GameIds::<kenken::KenKen>::register,
        GameIds::<skyscrapers::Skyscrapers>::register,
        GameIds::<futoshiki::Futoshiki>::register,
        GameIds::<nonogram::Nonogram>::register,
        GameIds::<binary::Binary>::register,
        GameIds::<light_up::LightUp>::register,
        GameIds::<slitherlink::Slitherlink>::register,
    ];
    let registry = games.iter().fold(registry, |registry, register| register(registry));
    grid_kind::register(registry.with_reader(nonogram::NonFile).with_kind::<polyominoes::Polyominoes>())
}

impl Default for Registry {
    fn default() -> Self {
        Self::standard()
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new(Registry::standard())
    }
}
