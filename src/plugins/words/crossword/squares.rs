//! What the kinds share in a board: a letter in each open square, and how those are drawn.

use std::collections::BTreeSet;

use super::pattern::Pattern;
use crate::Error;
use crate::clues::Sheet;
use crate::definition::{Board, Layer};
use crate::engine::{Cell, Conflict, Constraint, Inference, Model, Setup, Values, View};
use crate::picture::{Fill, Picture};
use crate::read::fold::Matching;
use crate::read::{ALPHABETS, capitals};
use crate::rules::letter_symbols;

/// The letters that a square may hold. The first is the value 1, and 0 is a block.
#[derive(Clone)]
pub(super) struct Alphabet(pub Vec<String>);

impl Alphabet {
    /// Some letters, with the rest of their scripts so that the choice gives nothing away.
    pub fn around<'a>(used: impl Iterator<Item = &'a String>) -> Result<Self, Error> {
        let mut letters: BTreeSet<String> = used.cloned().collect();
        for script in ALPHABETS {
            let script = script.filter(|letter| letter.is_alphanumeric());
            let script: Vec<String> =
                script.flat_map(|letter| capitals(&letter.to_string(), Matching::USUAL)).collect();
            if script.iter().any(|letter| letters.contains(letter)) {
                letters.extend(script);
            }
        }
        let mut alphabet = Self(Vec::new());
        for letter in &letters {
            alphabet.admit(letter)?;
        }
        Ok(alphabet)
    }

    /// The value of a letter, which is added if it is new.
    pub fn admit(&mut self, letter: &str) -> Result<u32, Error> {
        let index = self.0.iter().position(|known| known == letter).unwrap_or(self.0.len());
        if index + 1 >= Values::LIMIT as usize {
            return Err(Error::limit(format!("a square can choose among {} letters at most", Values::LIMIT - 1)));
        } else if index == self.0.len() {
            self.0.push(letter.to_owned());
        }
        Ok(index as u32 + 1)
    }

    pub fn letter(&self, value: u32) -> &str {
        &self.0[value as usize - 1]
    }

    pub fn spell(&self, values: impl IntoIterator<Item = u32>) -> String {
        values.into_iter().map(|value| self.letter(value)).collect()
    }

    /// A model with a cell for each position, and no rule yet.
    pub fn model(&self, pattern: &Pattern) -> Result<Model, Error> {
        let mut model = Model::new(0, [0])?;
        for square in pattern.frame.cells() {
            model.add_cell(if pattern.open.contains(square) { 1..=self.0.len() as u32 } else { 0..=0 })?;
        }
        model.set_visible(pattern.frame.area());
        Ok(model)
    }

    /// `blank` is the picture before any letter is written.
    pub fn board(&self, pattern: &Pattern, model: Model, blank: Picture) -> Board {
        let layer = Layer::of_grid(&pattern.frame, letter_symbols(&self.0));
        let mut board = Board::of_layers(Some(pattern.frame.clone()), model, vec![layer]);
        board.parts.sheet = Some(Sheet::blank(pattern.open.clone()));
        board.draw_clues(move |picture| picture.clone_from(&blank))
    }
}

/// The empty grid, with black blocks.
pub(super) fn blocked(pattern: &Pattern) -> Picture {
    let mut picture = Picture::new(&pattern.frame);
    for block in pattern.frame.cells().filter(|&square| !pattern.open.contains(square)) {
        picture.fill(block, Fill::Blocked);
    }
    picture
}

/// An entry of a puzzle that comes with its solution.
pub(super) struct Answer {
    letters: Vec<(Cell, u32)>,
    word: String,
}

impl Answer {
    /// `solution` has a value for each position.
    pub fn new(squares: &[Cell], solution: &[u32], alphabet: &Alphabet) -> Self {
        let letters: Vec<(Cell, u32)> = squares.iter().map(|&square| (square, solution[square.index()])).collect();
        Self { word: alphabet.spell(letters.iter().map(|&(_, value)| value)), letters }
    }
}

impl Constraint for Answer {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.letters.iter().map(|&(square, _)| square));
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.letters.iter().try_for_each(|&(square, value)| view.fix(square, value))
    }

    fn explain(&self, _: &Inference<'_>) -> Option<String> {
        Some(format!("the answer is {}", self.word))
    }
}
