//! What was guessed in reading a word list, and the refusal of a board that speaks against the guess.
//!
//! `Route 66` and `water 8300` have one form, and so have `sea lion` and `cat dog`. No grammar can tell which was
//! meant, but a board on which ROUTE66 can be traced was not made for a list of counts.

use super::ListFormat;
use crate::Error;
use crate::engine::Limits;
use crate::plugins::words::list::{LONGEST_WORD, SHORT_LIST};
use crate::plugins::words::{Finder, Letters, Moves, WordList};
use crate::read::fold::{Matching, fold};
use crate::read::grammar::Numbered;
use crate::read::{excerpt, listed};

/// All that was guessed about one list.
#[derive(Clone, Default)]
pub(crate) struct Guesses {
    /// The warning that names the encoding, if that was guessed.
    pub encoding: Option<String>,
    pub rival: Option<Rival>,
}

/// A second way to read a list, which fits it too and gives other words.
#[derive(Clone)]
pub(crate) struct Rival {
    /// Quotes a line, and names the formats.
    question: String,
    evidence: Evidence,
    /// The two are so evenly matched that neither may be taken without a board.
    is_close: bool,
}

/// What a board would hold if the rival were right.
#[derive(Clone)]
enum Evidence {
    Any(WordList),
    All(WordList),
    /// One of the parts, and none of the lines that they were cut from.
    PartsAlone {
        parts: WordList,
        lines: WordList,
    },
}

impl Rival {
    /// The list is read as `taken`, where `other` would look for `texts` too. One of those on a board speaks for it.
    pub(super) fn by_any(taken: ListFormat, other: ListFormat, texts: &[Numbered]) -> Option<Self> {
        Some(Self::new(taken, other, *texts.first()?, Evidence::Any(sample(texts)?)))
    }

    /// As [`by_any`](Self::by_any), for texts so short that only all of them together say anything.
    pub(super) fn by_all(taken: ListFormat, other: ListFormat, texts: &[Numbered]) -> Option<Self> {
        Some(Self::new(taken, other, *texts.first()?, Evidence::All(sample(texts)?)))
    }

    /// These `lines` are kept whole, where `other` would cut `parts` out of them.
    pub(super) fn by_parts(other: ListFormat, lines: &[Numbered], parts: &[Numbered]) -> Option<Self> {
        let evidence = Evidence::PartsAlone { parts: sample(parts)?, lines: sample(lines)? };
        Some(Self::new(ListFormat::Lines, other, *lines.first()?, evidence))
    }

    fn new(taken: ListFormat, other: ListFormat, (_, text): Numbered, evidence: Evidence) -> Self {
        let mut formats = vec![taken, other];
        if !formats.contains(&ListFormat::Lines) {
            formats.push(ListFormat::Lines);
        }
        let options = listed(formats.iter().map(|format| format!("--list-format {}", format.name())), "or");
        let question = format!("`{}` can be read in more than one way; give {options}", excerpt(text));
        Self { question, evidence, is_close: false }
    }

    pub(super) fn close_if(self, is_close: bool) -> Self {
        Self { is_close, ..self }
    }

    fn is_borne_out(&self, list: &WordList, letters: &Letters, moves: Moves) -> Result<bool, Error> {
        let count = |texts: &WordList, moves| -> Result<usize, Error> {
            Ok(count_on_board(&texts.matched(list.matching())?, letters, moves))
        };
        Ok(match &self.evidence {
            Evidence::Any(texts) => count(texts, moves)? > 0,
            Evidence::All(texts) => count(texts, moves)? == texts.words().count(),
            // A line that only other moves can trace is still a line.
            Evidence::PartsAlone { parts, lines } => count(lines, Moves::King)? == 0 && count(parts, moves)? > 0,
        })
    }

    fn refusal(&self) -> Error {
        Error::input(format!("in the word list, {}", self.question))
    }
}

/// The first few of a long list are evidence enough.
fn sample(texts: &[Numbered]) -> Option<WordList> {
    let can_be_traced = |text: &&str| text.len() <= LONGEST_WORD && !fold(text, Matching::NO_ACCENTS).is_empty();
    let list = WordList::new(texts.iter().map(|&(_, text)| text).filter(can_be_traced).take(SHORT_LIST)).ok()?;
    let is_empty = list.entries().len() == 0;
    (!is_empty).then_some(list)
}

/// How many words of a list a [`glance`](Finder::glance) at a board finds.
pub(super) fn count_on_board(list: &WordList, letters: &Letters, moves: Moves) -> usize {
    let hits = Finder::new(list.clone()).moves(moves).glance(letters, &Limits::new());
    hits.iter().map(|hit| list.words_at(hit.node).count()).sum()
}

impl Guesses {
    pub(crate) fn is_any(&self) -> bool {
        self.encoding.is_some() || self.rival.is_some()
    }

    /// Fails if only a board could say how the list is to be read.
    pub(crate) fn check_alone(&self) -> Result<(), Error> {
        match &self.rival {
            Some(rival) if rival.is_close => Err(rival.refusal()),
            _ => Ok(()),
        }
    }

    /// Whether the lines were kept whole, where the rival would cut them.
    pub(crate) fn keeps_lines(&self) -> bool {
        self.rival.as_ref().is_some_and(|rival| matches!(rival.evidence, Evidence::PartsAlone { .. }))
    }
}

impl WordList {
    /// Fails if a board speaks against what was guessed in reading the list.
    pub(crate) fn check_against(&self, letters: &Letters, moves: Moves) -> Result<(), Error> {
        let Guesses { encoding, rival } = self.guesses();
        if encoding.is_some()
            && let Some((tile, word)) = self.sign_of_wrong_encoding(letters)
        {
            return Err(Error::input(format!(
                "the word list is not UTF-8, and by the likeliest encoding it has \"{}\" and no \"{tile}\", which the \
                 board has; name its encoding with --list-encoding, or both files' with --encoding",
                excerpt(word)
            )));
        }
        match rival {
            Some(rival) if rival.is_borne_out(self, letters, moves)? => Err(rival.refusal()),
            _ => Ok(()),
        }
    }

    /// A tile outside ASCII whose letter no word has, with a word outside ASCII that is not on the board. If the list
    /// or the board was wrongly decoded, that word may be lost for want of that letter.
    pub(crate) fn sign_of_wrong_encoding<'a>(&'a self, letters: &'a Letters) -> Option<(&'a str, &'a str)> {
        let is_lacking = |tile: &&str| !tile.is_ascii() && !self.has_letters_of(tile);
        let tile = letters.tiles().iter().find(is_lacking)?;
        let at_risk = self.alike(self.entries().filter(|word| !word.is_ascii()).take(SHORT_LIST)).ok()?;
        let finder = Finder::new(at_risk).moves(Moves::King);
        let found = finder.describe_each(finder.glance(letters, &Limits::new()));
        let lost = finder.list.words().find(|&word| found.iter().all(|found| found.word() != word))?;
        Some((tile, self.entries().find(|&word| word == lost)?))
    }

    /// Accents count here even if they are folded in matching, since they are what a wrong encoding changes.
    fn has_letters_of(&self, tile: &str) -> bool {
        fold(tile, Matching::USUAL)
            .chars()
            .all(|letter| letter.is_ascii() || self.letters_outside_ascii().contains(&letter))
    }
}
