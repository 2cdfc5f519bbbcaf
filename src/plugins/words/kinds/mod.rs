//! The three kinds of word puzzle as plugins. They take the same keys.

mod answer;
mod choosing;
mod cover;
mod finding;
mod keys;
mod missing;
mod printing;
mod reader;
mod report;
mod rules;
mod traced;

pub use rules::WordRules;

use crate::definition::{Definition, Kind, Registry};
use cover::WordCover;
use finding::{Boggle, Finding, WordSearch};
use keys::Game;
use reader::Boards;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_kind::<WordSearch>()
        .with_kind::<Boggle>()
        .with_kind::<WordCover>()
        .with_reader(Boards {
            kind: WordCover::NAME,
            game: Game::PLAIN,
            define: |keys| Definition::new(WordCover(keys)),
        })
        .with_reader(Boards {
            kind: Boggle::NAME,
            game: Game::BOGGLE,
            define: |keys| Definition::new(Finding::<true>(keys)),
        })
        .with_reader(Boards {
            kind: WordSearch::NAME,
            game: Game::PLAIN,
            define: |keys| Definition::new(Finding::<false>(keys)),
        })
}
