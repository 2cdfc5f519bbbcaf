//! The codeword: each number stands for a letter of its own, and every entry is a word.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::is_block;
use super::lists::{Source, Words};
use super::making;
use super::pattern::Pattern;
use super::squares::{Alphabet, Answer, blocked};
use crate::Error;
use crate::constraints::{AllDifferent, Lexicon, Word};
use crate::definition::{Board, Context, Kind, Layout, Outcome, Recipe, Task, schema_of};
use crate::engine::{Cell, Conflict, Constraint, Inference, Model, Setup, Values, View};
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

/// A pattern whose squares are numbered.
pub(super) struct Code {
    pub pattern: Pattern,
    /// The squares of each number.
    pub squares: BTreeMap<usize, Vec<Cell>>,
    /// For each position.
    numbers: Vec<usize>,
}

impl Code {
    /// `numbers` has 0 for a block.
    pub fn new(pattern: Pattern, numbers: Vec<usize>) -> Self {
        let mut squares: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for square in pattern.open.cells() {
            squares.entry(numbers[square.index()]).or_default().push(square);
        }
        Self { pattern, squares, numbers }
    }

    /// The rules of the numbers.
    fn model(&self, alphabet: &Alphabet) -> Result<Model, Error> {
        let mut model = alphabet.model(&self.pattern)?;
        for (number, squares) in &self.squares {
            model.post(OneLetter(squares.clone())).label(format!("the squares numbered {number}"));
        }
        model.post(AllDifferent::new(self.squares.values().map(|squares| squares[0]))).label("the numbers' letters");
        Ok(model)
    }

    /// Each entry chooses among the words whose letters repeat just as its numbers do.
    pub fn model_of_words(&self, dictionary: &Dictionary, alphabet: &Alphabet) -> Result<Model, Error> {
        let mut model = self.model(alphabet)?;
        for entry in &self.pattern.entries {
            let numbers: Vec<usize> = entry.squares.iter().map(|square| self.numbers[square.index()]).collect();
            let is_alike = |(word, _): &(&[u8], i64)| {
                (0..word.len())
                    .all(|last| (0..last).all(|first| (word[first] == word[last]) == (numbers[first] == numbers[last])))
            };
            let lexicon = Lexicon::scored(dictionary.lexicon().words(numbers.len()).filter(is_alike))?;
            model.post(Word::new(entry.squares.iter().copied(), &lexicon)).label(entry.place_in(&self.pattern.frame));
        }
        Ok(model)
    }

    /// `key` has the value of each number from 1 up.
    fn model_of_solution(&self, key: &[u32], alphabet: &Alphabet) -> Result<Model, Error> {
        let mut model = self.model(alphabet)?;
        let solution: Vec<u32> =
            self.numbers.iter().map(|&number| number.checked_sub(1).map_or(0, |index| key[index])).collect();
        for entry in &self.pattern.entries {
            model.post(Answer::new(&entry.squares, &solution, alphabet)).label(entry.place_in(&self.pattern.frame));
        }
        Ok(model)
    }

    fn blank(&self) -> Picture {
        let mut picture = blocked(&self.pattern);
        for square in self.pattern.open.cells() {
            picture.number(square, self.numbers[square.index()]);
        }
        picture
    }
}

/// Some squares hold the same letter.
struct OneLetter(Vec<Cell>);

impl Constraint for OneLetter {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0.iter().copied());
        setup.idempotent();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let shared = self.0.iter().fold(Values::ALL, |shared, &square| shared & view.candidates(square));
        self.0.iter().try_for_each(|&square| view.keep(square, shared))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        Some(if inference.changes().is_empty() { "they would differ" } else { "they all hold one letter" }.to_owned())
    }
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
