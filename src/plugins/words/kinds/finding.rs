//! Word search and Boggle, which ask which of the listed words are on a board.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::keys::{Game, Keys};
use super::printing::{Clues, board_picture, draw_word, state_moves};
use super::report::{BoardSearch, add_list_warning};
use super::traced::traced_words;
use crate::Error;
use crate::definition::{Board, Context, Definition, Kind, Outcome, Recipe, Task, WrittenAnswer, schema_of};
use crate::picture::Picture;
use crate::plugins::words::{Found, Generated, Moves, generate};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Finding<const BOGGLE: bool>(pub Keys);

pub(super) type WordSearch = Finding<false>;
pub(super) type Boggle = Finding<true>;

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
        let mut outcome = match task {
            Task::Solve | Task::First | Task::Explain => search.solve(),
            Task::Count => search.count()?,
            Task::Hint => search.hint(&traced, &clues),
            Task::Check => search.check(&traced),
            _ => self.board(context)?.answer(task, context)?,
        };
        add_list_warning(&mut outcome, &search.finder.list);
        Ok(outcome)
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        let letters = self.0.letters(Self::GAME)?;
        let search =
            BoardSearch { finder: &self.0.finder(Self::GAME, context)?, letters: &letters, scored: BOGGLE, context };
        traced_words(&self.0.chosen, search.finder, &letters)?;
        let mut outcome = search.check_answer(answer)?;
        add_list_warning(&mut outcome, &search.finder.list);
        Ok(outcome)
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
                    draw_word(&mut picture, &Found { word: word.to_owned(), path: path.clone() });
                }
            }
        }
        if let Some(list) = &list {
            Clues::new(&self.0.clues, list)?.list(list, &traced, &mut picture);
        }
        Ok(picture)
    }

    fn recipe() -> Option<Recipe> {
        (!BOGGLE).then(generate::recipe)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}

impl Generated {
    /// The puzzle as a definition, to solve, draw or save.
    pub fn definition(&self) -> Definition {
        self.definition_with_clues(IndexMap::new())
    }

    pub(crate) fn definition_with_clues(&self, clues: IndexMap<String, String>) -> Definition {
        let mut keys = Keys::new(self.letters().clone(), Some(self.list.clone()), Some(Moves::Straight));
        keys.clues = clues;
        Definition::new(Finding::<false>(keys))
    }
}
