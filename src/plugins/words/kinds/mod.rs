//! The three kinds of word puzzle as plugins. They take the same keys.

mod cover;
mod keys;
mod reader;
mod report;

use serde::{Deserialize, Serialize};

pub(super) use keys::Keys;
pub use keys::WordRules;

use super::Moves;
use super::read::Qu;
use crate::Error;
use crate::definition::{Board, Context, Kind, Outcome, Registry, Task, schema_of};
use crate::picture::Picture;
use cover::WordCover;
use reader::{Boards, Scores};
use report::Search;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_kind::<WordSearch>()
        .with_kind::<Boggle>()
        .with_kind::<WordCover>()
        .with_sequence(WordSearch::NAME, Some("words"), Boards::of_search::<false>)
        .with_sequence(Boggle::NAME, None, Boards::of_search::<true>)
        .with_sequence(WordCover::NAME, None, Boards::of_cover)
        .with_bulk(Scores::bulk)
}

/// What sets one word kind apart from the others.
#[derive(Clone, Copy)]
struct Game {
    moves: Moves,
    min_length: usize,
    /// Boggle has a "qu" tile, and a score.
    is_boggle: bool,
}

impl Game {
    const PLAIN: Self = Self { moves: Moves::Orthogonal, min_length: 1, is_boggle: false };
    const BOGGLE: Self = Self { moves: Moves::King, min_length: 3, is_boggle: true };

    fn qu(self) -> Qu {
        if self.is_boggle { Qu::Always } else { Qu::WhenMarked }
    }
}

/// Finds the listed words on a board.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Finding<const BOGGLE: bool>(pub Keys);

type WordSearch = Finding<false>;
type Boggle = Finding<true>;

impl<const BOGGLE: bool> Finding<BOGGLE> {
    const GAME: Game = if BOGGLE { Game::BOGGLE } else { Game::PLAIN };
}

impl<const BOGGLE: bool> Kind for Finding<BOGGLE> {
    const NAME: &'static str = if BOGGLE { "boggle" } else { "word-search" };
    const ABOUT: &'static str = if BOGGLE {
        "Score the words of three letters or more that king moves can trace; q is the tile qu"
    } else {
        "Find the listed words on a board of letters"
    };

    fn board(&self, _: &Context) -> Result<Board, Error> {
        Err(Error::unsupported(format!("{} has no cells to fill; solve it to find its words", Self::NAME)))
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let letters = self.0.letters(Self::GAME)?;
        let search =
            Search { finder: &self.0.finder(Self::GAME, context)?, letters: &letters, scored: BOGGLE, context };
        match task {
            Task::Solve | Task::First | Task::Explain => Ok(search.solve()),
            Task::Count => search.count(),
            Task::Hint => Ok(search.hint()),
            _ => self.board(context)?.answer(task, context),
        }
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let list = if BOGGLE { None } else { self.0.given_list(context)? };
        Ok(report::puzzle_picture(&*self.0.letters(Self::GAME)?, list.as_ref()))
    }

    fn recipe() -> Option<crate::definition::Recipe> {
        (!BOGGLE).then(super::generate::recipe)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}
