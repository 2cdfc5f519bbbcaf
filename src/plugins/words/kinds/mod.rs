//! The three kinds of word puzzle as plugins. They take the same keys.

mod answer;
mod choosing;
mod cover;
mod keys;
mod missing;
mod printing;
mod reader;
mod report;
mod traced;

use serde::{Deserialize, Serialize};

pub(super) use keys::Keys;
pub use keys::WordRules;

use super::read::Qu;
use super::{Found, Moves, WordList};
use crate::Error;
use crate::definition::{Board, Context, Definition, Kind, Outcome, Registry, Task, WrittenAnswer, schema_of};
use crate::picture::Picture;
use cover::WordCover;
use printing::{Clues, board_picture, state_moves};
use reader::Boards;
use report::BoardSearch;
use traced::traced_words;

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

/// Says which encoding was guessed for the list. Any other guess has been tried on the board.
fn with_warnings(mut outcome: Outcome, list: &WordList) -> Outcome {
    if let Some(warning) = &list.guesses().encoding {
        outcome.warn(format!("in the word list, {warning}"));
    }
    outcome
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
    const EXAMPLE: &'static str = if BOGGLE {
        include_str!("../../../../puzzles/boggle/quiet.toml")
    } else {
        include_str!("../../../../puzzles/word-search/woodland.toml")
    };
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
            BoardSearch { finder: &self.0.finder(Self::GAME, context)?, letters: &letters, scored: BOGGLE, context };
        let traced = traced_words(&self.0.chosen, search.finder, &letters)?;
        let clues = Clues::new(&self.0.clues, &search.finder.list)?;
        if self.0.word_count(context)?.is_some() {
            return Err(Error::input("`word-count` is for a word cover; give --kind word-cover"));
        }
        let outcome = match task {
            Task::Solve | Task::First | Task::Explain => search.solve(),
            Task::Count => search.count()?,
            Task::Hint => search.hint(&traced, &clues),
            Task::Check => search.check(&traced),
            _ => self.board(context)?.answer(task, context)?,
        };
        Ok(with_warnings(outcome, &search.finder.list))
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        let letters = self.0.letters(Self::GAME)?;
        let search =
            BoardSearch { finder: &self.0.finder(Self::GAME, context)?, letters: &letters, scored: BOGGLE, context };
        traced_words(&self.0.chosen, search.finder, &letters)?;
        Ok(with_warnings(search.check_answer(answer)?, &search.finder.list))
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let list = if BOGGLE { None } else { self.0.checked_list(Self::GAME, context)? };
        let letters = self.0.letters(Self::GAME)?;
        let mut picture = board_picture(&letters);
        state_moves(self.0.moves(Self::GAME, context)?, list.as_ref(), &letters, context.limits(), &mut picture);
        let mut traced = Vec::new();
        if !self.0.chosen.is_empty() {
            let finder = &self.0.finder(Self::GAME, context)?;
            traced = traced_words(&self.0.chosen, finder, &letters)?;
            for Found { word, path } in &traced {
                for word in finder.list.words_like(word) {
                    report::draw_word(&mut picture, &Found { word: word.to_owned(), path: path.clone() });
                }
            }
        }
        if let Some(list) = &list {
            Clues::new(&self.0.clues, list)?.list(list, &traced, &mut picture);
        }
        Ok(picture)
    }

    fn recipe() -> Option<crate::definition::Recipe> {
        (!BOGGLE).then(super::generate::recipe)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}
