//! The codeword: each number stands for a letter of its own, and every entry is a word.

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::code::Code;
use super::keys::is_block;
use super::lists::{Source, Words};
use super::making;
use super::pattern::Pattern;
use super::squares::Alphabet;
use crate::Error;
use crate::definition::{Board, Context, Kind, Layout, Outcome, Recipe, Task, schema_of};
use crate::engine::{Cell, Values};
use crate::picture::{Picture, Role};
use crate::read::fold::Matching;
use crate::read::{Dictionary, capitals, excerpt};

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Codeword {
    /// A number in each open square, and `#` for a block, with spaces between.
    pub grid: String,
    /// The letter of each number, from 1 up. It is not shown to the player, and is used where there is no word list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// The words that may be used. The default is the system's dictionary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Words>,
    /// Whether a letter with an accent is written as the same letter without.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fold_accents: bool,
    /// The letters that are given, by their numbers: `{ 5 = "E" }`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub given: IndexMap<String, String>,
}

impl Codeword {
    fn source(&self) -> Source<'_> {
        Source { words: self.words.as_ref(), min_score: None, folds_accents: self.fold_accents }
    }

    fn code(&self) -> Result<Code, Error> {
        let layout = Layout::parse("grid", &self.grid)?;
        let most = Values::LIMIT as usize - 1;
        let number = |square: Cell| match layout.token(square) {
            token if is_block(token) || matches!(token, "." | "0") => Ok(0),
            token => token.parse().ok().filter(|number| (1..=most).contains(number)).ok_or_else(|| {
                layout.error(
                    square,
                    format!("`{}` is neither a number from 1 to {most} nor # for a block", excerpt(token)),
                )
            }),
        };
        let numbers: Vec<usize> = layout.grid().cells().map(number).collect::<Result<_, _>>()?;
        let pattern = Pattern::new(layout.grid().clone(), &|square| numbers[square.index()] == 0);
        Ok(Code::new(pattern.map_err(|error| error.at_key("grid"))?, numbers))
    }

    /// The squares of each number that is given, with its letter.
    fn givens<'a>(&self, code: &'a Code, matching: Matching) -> Result<Vec<(&'a [Cell], String)>, Error> {
        let mut givens = Vec::new();
        for (number, letter) in &self.given {
            let fault = |message: String| Error::input(message).at_name(number).at_key("given");
            let squares = number.parse().ok().and_then(|number| code.squares.get(&number));
            let squares = squares.ok_or_else(|| fault(format!("no square has the number {}", excerpt(number))))?;
            let [letter] = &capitals(letter, matching)[..] else {
                return Err(fault(format!("`{}` is not one letter", excerpt(letter))));
            };
            givens.push((&squares[..], letter.clone()));
        }
        Ok(givens)
    }
}

impl Kind for Codeword {
    const NAME: &'static str = "codeword";
    const ABOUT: &'static str =
        "Each number stands for a different letter, and every run of white squares spells a word";
    const EXAMPLE: &'static str = include_str!("../../../../puzzles/codeword/small.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let code = self.code()?;
        let matching = self.source().matching(context);
        let givens = self.givens(&code, matching)?;
        let (mut alphabet, rules) = match &self.solution {
            Some(letters) if !self.source().is_given(context) => {
                let letters = capitals(letters, matching);
                let last = code.squares.keys().last().copied().unwrap_or_default();
                if letters.len() < last {
                    let message = format!("this has {} letters, and the numbers go up to {last}", letters.len());
                    return Err(Error::input(message).at_key("solution"));
                }
                (Alphabet::around(letters.iter())?, Known::Letters(letters))
            }
            _ => {
                let dictionary = self.source().load(context)?.dictionary.clone();
                (Alphabet(dictionary.letters().to_vec()), Known::Words(dictionary))
            }
        };
        let values: Vec<u32> = givens.iter().map(|(_, letter)| alphabet.admit(letter)).collect::<Result<_, _>>()?;
        let mut model = match rules {
            Known::Words(dictionary) => code.model_of_words(&dictionary, &alphabet)?,
            Known::Letters(letters) => {
                let key: Vec<u32> = letters.iter().map(|letter| alphabet.admit(letter)).collect::<Result<_, _>>()?;
                code.model_of_solution(&key, &alphabet)?
            }
        };
        for ((squares, _), value) in givens.iter().zip(values) {
            for &square in *squares {
                model.give(square, value);
            }
        }
        let mut board = alphabet.board(&code.pattern, model, code.blank());
        board.parts.twins = code.squares.into_values().collect();
        Ok(board)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        if task == Task::Rate && self.solution.is_some() && !self.source().is_given(context) {
            return Err(Error::unsupported("a codeword is rated by a list of words; name one with --words"));
        }
        self.board(context)?.answer(task, context)
    }

    /// Under the grid is a key for the player to fill in.
    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let code = self.code()?;
        let givens = self.givens(&code, self.source().matching(context))?;
        let mut picture = code.blank();
        for (number, squares) in &code.squares {
            let given = givens.iter().find(|(given, _)| given == squares).map(|(_, letter)| &**letter);
            picture.words([format_args!("{number} = {}", given.unwrap_or("___"))]);
            for &square in squares {
                picture.text(square, given.unwrap_or_default(), Role::Given);
            }
        }
        Ok(picture)
    }

    fn recipe() -> Option<Recipe> {
        Some(making::codeword::recipe())
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

/// What tells a right letter from a wrong one.
enum Known {
    Words(Arc<Dictionary>),
    /// For each number from 1 up.
    Letters(Vec<String>),
}
