//! Turns an ipuz or `.puz` file into a definition.

use serde_json::Value;

use super::keys::{Keys, Setting};
use super::kind::Crossing;
use super::outside::Imported;
use super::squares::Alphabet;
use super::{ipuz, puz};
use crate::Error;
use crate::definition::{Context, Definition, Reader};
use crate::engine::Cell;
use crate::read::capitals;
use crate::read::decode::PUZ_PREFIX;
use crate::read::fold::Matching;

pub(crate) fn read_ipuz(json: &Value, context: &Context) -> Result<Definition, Error> {
    ipuz::read(json)?.definition(context)
}

pub(super) struct PuzFiles;

impl Reader for PuzFiles {
    fn kind(&self) -> &str {
        "*"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        text.starts_with(PUZ_PREFIX)
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        puz::read(text)?.definition(context)
    }
}

impl Imported {
    fn definition(mut self, context: &Context) -> Result<Definition, Error> {
        let solution = self.setting.solution.iter_mut().flatten();
        for letter in self.setting.givens.iter_mut().chain(&mut self.entries).chain(solution) {
            *letter = capitals(letter, Matching::USUAL).concat();
        }
        let Setting { pattern, solution, .. } = &self.setting;
        let is_lost = |square: &Cell| solution.as_ref().is_some_and(|letters| letters[square.index()].is_empty());
        if let Some(square) = pattern.open.cells().find(is_lost) {
            let name = pattern.frame.name(square);
            return Err(Error::unsupported(format!("the solution has no letter or digit in {name}")));
        }
        let text = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let keys = Keys { copyright: text(&self.copyright), ..Keys::of(&self.setting) };
        keys.setting(context).map_err(Error::without_line)?;
        let mut definition = if self.is_loose {
            Definition::new(Crossing::<true>(keys))
        } else {
            Definition::new(Crossing::<false>(keys))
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
