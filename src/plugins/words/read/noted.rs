//! The entries of a word list as they were read, each with what is noted beside it: a clue or a score.

use gridwright_core::kernels::letters::Strings;

use super::fields::{DELIMITERS, fields};
use super::guesses::Guesses;
use crate::Error;
use crate::plugins::words::list::{WordList, push_word};
use crate::read::fold::{Matching, takes_a_cell};
use crate::read::{excerpt, fold_width, unquote};

/// What a word scores if its list does not say, as constructors' lists have it.
const USUAL_SCORE: i64 = 50;

#[derive(Clone)]
pub(crate) struct NotedList {
    pub(super) words: Strings,
    /// For each entry up to the last that has one.
    notes: Strings,
    pub guesses: Guesses,
    /// For two columns that were both taken for words, the same as words and their clues.
    pub(super) as_clued: Option<Box<Self>>,
}

impl NotedList {
    pub(crate) fn new() -> Self {
        Self { words: Strings::new(), notes: Strings::new(), guesses: Guesses::default(), as_clued: None }
    }

    /// Adds an entry unless it is empty.
    #[inline]
    pub(crate) fn push(&mut self, word: &str, note: &str) -> Result<(), Error> {
        push_word(&mut self.words, word)?;
        if !word.is_empty() && !note.is_empty() {
            while self.notes.len() + 1 < self.words.len() {
                self.notes.push("");
            }
            self.notes.push(note);
        }
        Ok(())
    }

    /// Adds an entry that was found on a line of text, unless it has no letters.
    pub(super) fn push_from_line(&mut self, entry: &str, note: &str, line: usize) -> Result<(), Error> {
        if !entry.is_ascii() && entry.contains(char::REPLACEMENT_CHARACTER) {
            let message = format!("\"{}\" lost a letter when it was saved; save it as UTF-8", excerpt(entry));
            return Err(Error::input(message).at_line(line));
        }
        let has_letters = entry.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) || entry.contains(takes_a_cell);
        self.push(if has_letters { entry } else { "" }, note).map_err(|error| error.at_line(line))
    }

    /// Adds some entries, each of which may end in its score: `otter;50`.
    pub(crate) fn with_listed<'a>(mut self, entries: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        for entry in entries {
            let scored = entry.rsplit_once(';').filter(|(_, score)| score.trim().parse::<i64>().is_ok());
            let (word, score) = scored.unwrap_or((entry, ""));
            self.push(word.trim(), score.trim())?;
        }
        Ok(self)
    }

    /// Each entry, with its note or an empty one.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.words.iter().zip(self.notes.iter().chain(std::iter::repeat("")))
    }

    /// Each entry with its score. The notes are scores if any starts with a number, and must then all be.
    pub(crate) fn scored(&self) -> Result<Vec<(&str, i64)>, Error> {
        let score = |note: &str| score(note).or_else(|| score(fields(note).next()?));
        let has_scores = self.notes.iter().any(|note| score(note).is_some());
        let mut scored = Vec::with_capacity(self.words.len());
        for (word, note) in self.entries() {
            let fault =
                || Error::input(format!("in the word list, \"{}\" has `{}` for a score", excerpt(word), excerpt(note)));
            scored.push((
                word,
                if has_scores && !note.is_empty() { score(note).ok_or_else(fault)? } else { USUAL_SCORE },
            ));
        }
        Ok(scored)
    }

    /// The list as it is meant where words may come with clues. A second column holds those if clues `are_expected`, or if
    /// most of it is phrases.
    pub(crate) fn for_clues(&self, are_expected: bool) -> Result<&Self, Error> {
        let Some(clued) = &self.as_clued else { return Ok(self) };
        let phrases = clued.entries().filter(|(_, note)| note.contains(' ')).count();
        match clued.entries().next() {
            Some((word, note)) if !are_expected && 2 * phrases <= clued.words.len() => Err(Error::input(format!(
                "in the word list, \"{}\" may be a word or the clue to \"{}\"; give --list-format delimited or --list-format definitions",
                excerpt(note),
                excerpt(word)
            ))),
            _ => Ok(clued),
        }
    }

    /// Each entry with its clue, or `None` if no entry has a note that is more than a number.
    pub(crate) fn clued(&self) -> Result<Option<Vec<(&str, &str)>>, Error> {
        if self
            .entries()
            .all(|(_, note)| note.is_empty() || fields(note).next().is_some_and(super::vocabulary::is_number))
        {
            return Ok(None);
        }
        match self.entries().find(|(_, note)| note.is_empty()) {
            Some((word, _)) => Err(Error::input(format!(
                "\"{0}\" has no clue, and other words have; write it as `{0} - its clue`",
                excerpt(word)
            ))),
            None => Ok(Some(self.entries().collect())),
        }
    }

    pub(crate) fn compile(self) -> Result<WordList, Error> {
        Ok(WordList::compile(self.words, Matching::USUAL)?.with_guesses(self.guesses))
    }
}

/// A number, to the nearest whole one.
#[inline]
pub(super) fn score(text: &str) -> Option<i64> {
    let rounded =
        || fold_width(text).trim().parse().ok().filter(|score: &f64| score.is_finite()).map(|it| it.round() as i64);
    text.parse().ok().or_else(rounded)
}

/// What follows an entry that is alone on its line, without the sign between them.
pub(super) fn note_after<'a>(entry: &str, line: &'a str) -> &'a str {
    let Some((_, after)) = line.split_once(entry) else { return "" };
    let after = after.trim_start_matches('"').trim();
    let note = ["-", "–", "—", "=", ":"].iter().find_map(|sign| after.strip_prefix(sign)).unwrap_or(after);
    let note = note.trim_matches(DELIMITERS).trim();
    let bracketed = note.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    unquote(bracketed.filter(|inside| !inside.contains([')', ']'])).unwrap_or(note))
}
