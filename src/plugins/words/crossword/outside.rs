//! What the outside formats have in common.

use super::keys::{Keys, Setting};
use super::kind::Crossing;
use super::squares::Alphabet;
use crate::Error;
use crate::definition::{Context, Definition};
use crate::engine::Cell;
use crate::read::capitals;
use crate::read::fold::Matching;

/// A puzzle as a file has it. A text that the file lacks is empty.
pub(super) struct Imported {
    pub setting: Setting,
    /// Whether it is a criss-cross.
    pub is_loose: bool,
    /// For each position, what the player has written.
    pub entries: Vec<String>,
    pub title: String,
    pub author: String,
    pub copyright: String,
    pub notes: String,
    pub warnings: Vec<String>,
}

impl Imported {
    pub fn definition(mut self, context: &Context) -> Result<Definition, Error> {
        let clean = |letters: &mut Vec<String>| {
            for letter in letters {
                *letter = capitals(letter, Matching::USUAL).concat();
            }
        };
        [&mut self.setting.givens, &mut self.entries].into_iter().chain(&mut self.setting.solution).for_each(clean);
        let Setting { pattern, solution, .. } = &self.setting;
        let is_lost = |square: &Cell| solution.as_ref().is_some_and(|letters| letters[square.index()].is_empty());
        if let Some(square) = pattern.open.cells().find(is_lost) {
            let name = pattern.frame.name(square);
            return Err(Error::unsupported(format!("the solution has no letter or digit in {name}")));
        }
        let text = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let keys = Keys { copyright: text(&self.copyright), ..Keys::of(&self.setting) };
        keys.setting(context).map_err(Error::without_line)?;
        let mut definition = match self.is_loose {
            true => Definition::new(Crossing::<true>(keys)),
            false => Definition::new(Crossing::<false>(keys)),
        };
        definition = definition.with_entries(self.drawn_entries()?);
        if let Some(title) = text(&self.title) {
            definition = definition.with_title(title);
        }
        if let Some(author) = text(&self.author) {
            definition = definition.with_author(author);
        }
        if let Some(notes) = text(&self.notes) {
            definition = definition.with_notes(notes);
        }
        Ok(self.warnings.into_iter().fold(definition, Definition::with_warning))
    }

    /// The player's letters, but for any that a square of this puzzle cannot hold.
    fn drawn_entries(&mut self) -> Result<Option<String>, Error> {
        if self.entries.iter().all(String::is_empty) {
            return Ok(None);
        }
        let solution = self.setting.solution.iter().flatten().filter(|letter| !letter.is_empty());
        let alphabet = Alphabet::around(solution)?;
        let lost = self.entries.iter().filter(|entry| !entry.is_empty() && !alphabet.0.contains(entry)).count();
        if lost > 0 {
            self.warnings.push(format!("what the player wrote in {lost} of the squares is left out"));
        }
        let entry = |square: Cell| alphabet.0.iter().find(|&letter| *letter == self.entries[square.index()]).cloned();
        let drawn = self.setting.pattern.draw(&|square| entry(square).unwrap_or_else(|| ".".to_owned()));
        Ok(self.setting.solution.is_some().then_some(drawn))
    }
}

/// The setting of a puzzle, if that is all there is to it.
pub(super) fn setting_to_export(keys: &Keys, format: &str, context: &Context) -> Result<Setting, Error> {
    if keys.words.is_some() || keys.min_score.is_some() {
        return Err(Error::unsupported(format!("{format} has no place for a list of words; write it as toml or json")));
    }
    keys.setting(context)
}
