//! A letter in each cell, and the words that those spell.

use super::ValueLayer;
use crate::Error;
use crate::constraints::Word;
use crate::definition::{Face, Field, Symbol};
use crate::engine::{Cell, Values};
use crate::read::Dictionary;
use crate::rules::{Condition, Puzzle, Requirement};

/// The most runs of cells that must all differ. Each watches the others of its length.
pub(crate) const MOST_ENTRIES: usize = 1500;

/// The value 0 is a block's, and the letters follow.
pub(crate) fn letter_symbols(letters: &[String]) -> Vec<Symbol> {
    let block = Symbol::new("#", "a block", Face::Blank);
    [block].into_iter().chain(letters.iter().cloned().map(Symbol::plain)).collect()
}

impl Puzzle {
    /// A layer in which each cell holds a letter of the puzzle's [words](crate::definition::Key::WORDS). In English, A
    /// is the value 1. Any letter among the clues of `grid` is given.
    pub fn letters(&self) -> ValueLayer<'_> {
        let Some(dictionary) = self.dictionary() else { return self.symbols(&[]) };
        let values: Values = dictionary.values().collect();
        let first = self.add_squares(values, 0, Some(Field::Values), letter_symbols(dictionary.letters()));
        let layer = ValueLayer { puzzle: self, first, values, scale: None };
        for clue in self.clues_one_by_one("grid").iter().filter(|clue| self.grid().contains(clue.cell())) {
            match dictionary.value_of(clue.sign()) {
                Some(value) => self.give_for(clue, layer.cell(clue.cell()), value),
                None if clue.sign().contains(char::is_uppercase) => self.refuse_clue(clue, "is in none of the words"),
                None => {}
            }
        }
        layer
    }

    pub(in crate::rules) fn dictionary(&self) -> Option<&Dictionary> {
        if self.dictionary.is_none() {
            self.refuse(Error::input("letters need a key that holds the words"));
        }
        self.dictionary.as_deref()
    }
}

impl<'p> ValueLayer<'p> {
    /// In a layer of [letters](Puzzle::letters), some cells in order spell one of the puzzle's words.
    pub fn spells(self, cells: &[Cell]) -> Requirement<'p> {
        self.spells_unlike(cells, &[])
    }

    /// The same, where none of some other runs of cells spells that word too. Its own run is passed over.
    pub fn spells_unlike(self, cells: &[Cell], others: &[Vec<Cell>]) -> Requirement<'p> {
        if others.len() > MOST_ENTRIES {
            self.puzzle.refuse(Error::limit(format!("a word differs from at most {MOST_ENTRIES} others")));
        }
        match self.puzzle.dictionary() {
            Some(dictionary) if !self.puzzle.has_failed() => {
                let others = others.iter().filter(|other| other.len() == cells.len()).map(|other| self.cells(other));
                Word::new(self.cells(cells), dictionary.lexicon()).unlike(others).into()
            }
            _ => Condition::from(true).into(),
        }
    }
}
