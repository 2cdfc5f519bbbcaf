//! A crossword or a criss-cross as a model.

use std::sync::Arc;

use super::keys::Setting;
use super::pattern::{Entry, Pattern};
use super::squares::{Alphabet, Answer};
use crate::Error;
use crate::constraints::{Lexicon, Word};
use crate::definition::{Board, Slot};
use crate::engine::Model;
use crate::picture::Picture;
use crate::read::Dictionary;

/// A setting, with what its entries must be.
pub(super) struct Fill {
    pub setting: Setting,
    pub alphabet: Alphabet,
    /// For each position, the value that is given there.
    givens: Vec<Option<u32>>,
    pub rules: Rules,
}

/// What tells a right entry from a wrong one.
pub(super) enum Rules {
    /// A list, with a constraint for each entry.
    Words(Arc<Dictionary>, Vec<Word>),
    /// The value in each position.
    Solution(Vec<u32>),
}

impl Fill {
    /// With `takes_givens`, an entry whose letters are all given need not be in the list, as a theme entry seldom is.
    pub fn from_words(setting: Setting, dictionary: Arc<Dictionary>, takes_givens: bool) -> Result<Self, Error> {
        let mut alphabet = Alphabet(dictionary.letters().to_vec());
        let givens = values(&setting.givens, &mut alphabet)?;
        let entries = &setting.pattern.entries;
        let mut words = Vec::new();
        for Entry { squares, .. } in entries {
            let given: Option<Vec<u8>> =
                squares.iter().map(|square| givens[square.index()].map(|it| it as u8)).collect();
            let lexicon = match given {
                Some(word) if takes_givens => &Lexicon::new([word])?,
                _ => dictionary.lexicon(),
            };
            words.push(Word::new(squares.iter().copied(), lexicon));
        }
        Ok(Self { setting, alphabet, givens, rules: Rules::Words(dictionary, words) })
    }

    pub fn from_solution(setting: Setting, solution: &[String]) -> Result<Self, Error> {
        let mut alphabet = Alphabet::around(solution.iter().filter(|letter| !letter.is_empty()))?;
        let givens = values(&setting.givens, &mut alphabet)?;
        let solution = values(solution, &mut alphabet)?.into_iter().map(Option::unwrap_or_default).collect();
        Ok(Self { setting, alphabet, givens, rules: Rules::Solution(solution) })
    }

    pub fn pattern(&self) -> &Pattern {
        &self.setting.pattern
    }

    pub fn model(&self) -> Result<Model, Error> {
        self.model_of(&Vec::from_iter(0..self.pattern().entries.len()))
    }

    /// The model in which only some entries have rules, by their places in the pattern.
    pub fn model_of(&self, kept: &[usize]) -> Result<Model, Error> {
        let pattern = self.pattern();
        let mut model = self.alphabet.model(pattern)?;
        for (square, &given) in pattern.frame.cells().zip(&self.givens) {
            if let Some(value) = given {
                model.give(square, value);
            }
        }
        let runs = || kept.iter().map(|&index| &pattern.entries[index].squares);
        for &index in kept {
            let entry = &pattern.entries[index];
            let posted = match &self.rules {
                Rules::Words(_, words) => model.post(words[index].clone().unlike(runs())),
                Rules::Solution(solution) => model.post(Answer::new(&entry.squares, solution, &self.alphabet)),
            };
            posted.label(self.name(entry));
        }
        if let Rules::Solution(solution) = &self.rules {
            for square in pattern.lone_squares() {
                model.post(Answer::new(&[square], solution, &self.alphabet)).label(pattern.frame.name(square));
            }
        }
        Ok(model)
    }

    /// A fill-in is printed with no numbers.
    pub fn name(&self, entry: &Entry) -> String {
        if self.setting.is_numbered { entry.to_string() } else { entry.place_in(&self.pattern().frame) }
    }

    pub fn board(&self, blank: Picture) -> Result<Board, Error> {
        let mut board = self.alphabet.board(self.pattern(), self.model()?, blank);
        for (entry, clue) in self.pattern().entries.iter().zip(&self.setting.clues) {
            board.parts.slots.push(Slot { name: self.name(entry), clue: clue.clone(), squares: entry.squares.clone() });
        }
        Ok(board)
    }

    /// An entry's given letters, with `?` for each of the others.
    pub fn outline(&self, entry: &Entry) -> String {
        let letter = |given: Option<u32>| given.map_or("?", |value| self.alphabet.letter(value));
        entry.squares.iter().map(|square| letter(self.givens[square.index()])).collect()
    }
}

fn values(letters: &[String], alphabet: &mut Alphabet) -> Result<Vec<Option<u32>>, Error> {
    letters.iter().map(|letter| if letter.is_empty() { Ok(None) } else { alphabet.admit(letter).map(Some) }).collect()
}
