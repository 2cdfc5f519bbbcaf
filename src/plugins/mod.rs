//! The built-in kinds of puzzle.

mod aliases;
mod exact_cover;
mod formats;
mod genres;
pub mod grid_kind;
mod newspaper;
mod nonogram;
mod polyominoes;
pub mod sudoku;
mod tatham;
pub mod words;

use crate::definition::{Context, Registry};

/// The kinds whose names are not just their words with capitals.
const DISPLAY_NAMES: [(&str, &str); 9] = [
    ("criss-cross", "Criss-Cross"),
    ("easy-as-abc", "Easy as ABC"),
    ("grid", "Grid Puzzle"),
    ("kenken", "KenKen"),
    ("lits", "LITS"),
    ("moon-or-sun", "Moon or Sun"),
    ("ring-ring", "Ring-Ring"),
    ("yajisan-kazusan", "Yajisan-Kazusan"),
    ("yin-yang", "Yin-Yang"),
];

impl Registry {
    /// A registry with the built-in kinds, rules and readers.
    pub fn standard() -> Self {
        let registry = formats::register_refusals(Self::empty().with_aliases(aliases::ALIASES).with_genre_tables());
        let registry = words::register(sudoku::register(registry));
        let registry = formats::register(exact_cover::register(register_genres(registry)));
        DISPLAY_NAMES.into_iter().fold(registry, |registry, (kind, name)| registry.with_display_name(kind, name))
    }
}

fn register_genres(registry: Registry) -> Registry {
    let registry = newspaper::register(genres::register(registry)).with_genre::<sudoku::Samurai>();
    let registry = formats::register_games(registry).with_kind::<nonogram::Nonogram>();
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
