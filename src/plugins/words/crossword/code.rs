//! A codeword's numbered grid as a model.

use std::collections::BTreeMap;

use super::pattern::Pattern;
use super::squares::{Alphabet, Answer, blocked};
use crate::Error;
use crate::constraints::{AllDifferent, Lexicon, Word};
use crate::engine::{Cell, Conflict, Constraint, Inference, Model, Setup, Values, View};
use crate::picture::Picture;
use crate::read::Dictionary;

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
            let words = dictionary.lexicon().words(numbers.len());
            let lexicon = Lexicon::scored(words.filter(|(word, _)| repeats_alike(word, &numbers)))?;
            model.post(Word::new(entry.squares.iter().copied(), &lexicon)).label(entry.place_in(&self.pattern.frame));
        }
        Ok(model)
    }

    /// `key` has the value of each number from 1 up.
    pub fn model_of_solution(&self, key: &[u32], alphabet: &Alphabet) -> Result<Model, Error> {
        let mut model = self.model(alphabet)?;
        let solution: Vec<u32> =
            self.numbers.iter().map(|&number| number.checked_sub(1).map_or(0, |index| key[index])).collect();
        for entry in &self.pattern.entries {
            model.post(Answer::new(&entry.squares, &solution, alphabet)).label(entry.place_in(&self.pattern.frame));
        }
        Ok(model)
    }

    pub fn blank(&self) -> Picture {
        let mut picture = blocked(&self.pattern);
        for square in self.pattern.open.cells() {
            picture.number(square, self.numbers[square.index()]);
        }
        picture
    }
}

/// Whether two letters of a word are the same just where their numbers are.
fn repeats_alike(word: &[u8], numbers: &[usize]) -> bool {
    (0..word.len()).all(|last| (0..last).all(|first| (word[first] == word[last]) == (numbers[first] == numbers[last])))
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
