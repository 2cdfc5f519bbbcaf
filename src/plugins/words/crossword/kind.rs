//! The crossword and the criss-cross as plugins. They take the same keys.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::fill::{Fill, Rules};
use super::keys::{Keys, Setting};
use super::pattern::Way;
use super::squares::blocked;
use super::{ipuz, making, puz};
use crate::Error;
use crate::constraints::Lexicon;
use crate::definition::{Board, Context, Definition, Kind, Outcome, Recipe, Task, schema_of};
use crate::engine::Cell;
use crate::picture::{Mark, Picture, Role};
use crate::read::{Dictionary, capitals};

/// A criss-cross has nothing where a crossword has blocks, and without clues it uses every word of its list.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Crossing<const IS_LOOSE: bool>(pub Keys);

pub(super) type Crossword = Crossing<false>;
pub(super) type CrissCross = Crossing<true>;

impl<const IS_LOOSE: bool> Kind for Crossing<IS_LOOSE> {
    const NAME: &'static str = if IS_LOOSE { "criss-cross" } else { "crossword" };
    const ABOUT: &'static str = if IS_LOOSE {
        "Write each listed word, or the answer to each clue, across or down"
    } else {
        "Write a word in each run of white squares, across and down"
    };
    const EXAMPLE: &'static str = if IS_LOOSE {
        include_str!("../../../../puzzles/criss-cross/orchard.toml")
    } else {
        include_str!("../../../../puzzles/crossword/small.toml")
    };

    fn board(&self, context: &Context) -> Result<Board, Error> {
        Ok(self.0.build(IS_LOOSE, context)?.board)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        self.0.build(IS_LOOSE, context)?.answer(task, context)
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let setting = self.0.setting(context)?;
        let mut picture = self.0.blank(&setting, IS_LOOSE, context)?;
        for square in setting.pattern.open.cells() {
            picture.text(square, &setting.givens[square.index()], Role::Given);
        }
        Ok(picture)
    }

    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error> {
        match format {
            "ipuz" => ipuz::write(&self.0, IS_LOOSE, envelope, context),
            "puz" => Err(Error::unsupported("a .puz file is not text; write it with `export_binary`")),
            _ => Err(Error::unsupported(format!(
                "{} can be written as toml, json, ipuz or puz, not as {format}",
                Self::NAME
            ))),
        }
    }

    fn export_binary(&self, format: &str, envelope: &Definition, context: &Context) -> Option<Result<Vec<u8>, Error>> {
        (format == "puz").then(|| puz::write(&self.0, envelope, context))
    }

    fn recipe() -> Option<Recipe> {
        IS_LOOSE.then(making::criss_cross::recipe)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}

struct Built {
    fill: Fill,
    board: Board,
    warning: Option<String>,
}

impl Keys {
    fn is_fill_in(&self, is_loose: bool) -> bool {
        is_loose && self.across.is_empty() && self.down.is_empty()
    }

    fn build(&self, is_loose: bool, context: &Context) -> Result<Built, Error> {
        let mut setting = self.setting(context)?;
        setting.is_numbered = !self.is_fill_in(is_loose);
        let blank = self.blank(&setting, is_loose, context)?;
        if let Some(solution) = setting.solution.clone() {
            let fill = Fill::from_solution(setting, &solution)?;
            return Ok(Built { board: fill.board(blank)?, fill, warning: None });
        }
        // The system's dictionary would fill it with words that answer no clue.
        if !self.source().is_given(context) && (is_loose || setting.clues.iter().any(Option::is_some)) {
            return Err(Error::input(
                "this puzzle has neither its `solution` nor `words`, so its letters are not known",
            ));
        }
        let loaded = self.source().load(context)?;
        if is_loose {
            require_a_word_for_each_entry(&setting, &loaded.dictionary)?;
        }
        let fill = Fill::from_words(setting, loaded.dictionary.clone(), !is_loose)?;
        Ok(Built { board: fill.board(blank)?, fill, warning: loaded.warning.clone() })
    }

    /// The picture before any letter is written.
    fn blank(&self, setting: &Setting, is_loose: bool, context: &Context) -> Result<Picture, Error> {
        let pattern = &setting.pattern;
        let mut picture = if is_loose { Picture::new(&pattern.open) } else { blocked(pattern) };
        for &square in &setting.circles {
            picture.mark(square, Mark::Disc);
        }
        if let Some(copyright) = &self.copyright {
            picture.caption(copyright);
        }
        if self.is_fill_in(is_loose) {
            picture.words(self.words_to_place(setting, context)?);
            return Ok(picture);
        }
        for entry in &pattern.entries {
            picture.number(entry.squares[0], entry.number);
        }
        for way in Way::BOTH {
            picture.clue_list(way, setting.numbered_clues(way));
        }
        Ok(picture)
    }

    /// A fill-in's list, by length and then by the alphabet.
    fn words_to_place(&self, setting: &Setting, context: &Context) -> Result<Vec<String>, Error> {
        let mut words: Vec<String> = match &setting.solution {
            _ if self.source().is_given(context) => {
                let list = self.source().list(context)?;
                list.entries().take(2 * setting.pattern.entries.len()).map(|(word, _)| word.to_owned()).collect()
            }
            Some(letters) => {
                let spell = |squares: &[Cell]| squares.iter().map(|square| &*letters[square.index()]).collect();
                setting.pattern.entries.iter().map(|entry| spell(&entry.squares)).collect()
            }
            None => Vec::new(),
        };
        let letters = |word: &String| capitals(word, self.source().matching(context));
        words.sort_by_cached_key(|word| (letters(word).len(), letters(word)));
        words.dedup_by_key(|word| letters(word));
        Ok(words)
    }
}

fn require_a_word_for_each_entry(setting: &Setting, dictionary: &Dictionary) -> Result<(), Error> {
    for length in 1..=Lexicon::LONGEST {
        let places = setting.pattern.entries.iter().filter(|entry| entry.squares.len() == length).count();
        let words = HashSet::<&[u8]>::from_iter(dictionary.lexicon().words(length).map(|it| it.0)).len();
        if words != places {
            let message = format!("of {length} letters, the list has {words} words and the grid has room for {places}");
            return Err(Error::input(message + "; a crossword may use just some of its list"));
        }
    }
    Ok(())
}

impl Built {
    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let Self { fill, board, warning } = self;
        let Rules::Words(_, words) = &fill.rules else {
            return match task {
                Task::Rate => Err(Error::unsupported("a puzzle that comes with its solution is as hard as its clues")),
                _ => board.answer(task, context),
            };
        };
        board.model().validate(context.limits())?;
        let mut outcome = match task {
            Task::First => fill.solve(board, 1, context)?,
            Task::Solve => fill.solve(board, 2, context)?,
            Task::Candidates if context.option("counts").is_none() => fill.candidates(board, words, context)?,
            Task::Contradiction => fill.contradiction(board, context)?,
            _ => board.answer(task, context)?,
        };
        if let Some(warning) = warning {
            outcome.warn(warning);
        }
        Ok(outcome)
    }
}
