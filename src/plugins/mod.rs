//! The built-in kinds of puzzle.

mod exact_cover;
mod formats;
mod genres;
pub mod grid_kind;
mod nonogram;
mod polyominoes;
pub mod sudoku;
mod tatham;
pub mod words;

use crate::definition::{Context, Registry};

impl Registry {
    /// A registry with the built-in kinds, rules and readers.
    pub fn standard() -> Self {
        let registry = words::register(sudoku::register(formats::register_refusals(Self::empty())));
        formats::register(exact_cover::register(register_genres(registry)))
    }
}

fn register_genres(registry: Registry) -> Registry {
    let registry = formats::register_games(genres::register(registry)).with_kind::<nonogram::Nonogram>();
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
