//! A list of words as the values that cells hold.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use gridwright_core::kernels::letters::Strings;
use unicode_segmentation::UnicodeSegmentation;

use super::fold::{Matching, fold};
use crate::Error;
use crate::constraints::Lexicon;
use crate::engine::Values;

/// The letters of some scripts, Latin first.
pub(crate) const ALPHABETS: [RangeInclusive<char>; 8] =
    ['a'..='z', '0'..='9', 'α'..='ω', 'а'..='я', 'א'..='ת', 'ا'..='غ', 'か'..='も', 'カ'..='モ'];

/// Words for the [`Word`](crate::constraints::Word) constraint, with the letter that each value stands for.
///
/// Case, spaces and punctuation do not count. The letters are capitals, and are numbered in order from 1, so a list in
/// English has A as 1 and Z as 26.
///
/// ```
/// use gridwright::constraints::Word;
/// use gridwright::engine::{Cell, Model};
/// use gridwright::words::Dictionary;
///
/// let dictionary = Dictionary::scored([("t-bar", 20), ("Star", 60), ("tsar", 40), ("art", 90)])?;
/// let mut model = Model::new(4, dictionary.values())?;
/// model.post(Word::new(model.cells(), dictionary.lexicon()));
/// model.give(Cell::new(0), dictionary.value_of("s").unwrap());
/// let solution = model.solutions().next().unwrap();
/// assert_eq!(dictionary.spell(solution.values().iter().copied()), "STAR");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dictionary {
    /// In order.
    letters: Vec<String>,
    lexicon: Lexicon,
    matching: Matching,
}

/// The capitals that some text puts in cells, one to each.
pub(crate) fn capitals(text: &str, matching: Matching) -> Vec<String> {
    fold(text, matching).graphemes(true).map(str::to_uppercase).collect()
}

fn is_plain(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

impl Dictionary {
    /// Words that are all as good as each other.
    ///
    /// # Errors
    /// If they have more than 127 different letters.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        Self::scored(words.into_iter().map(|word| (word, 0)))
    }

    /// Words with scores, of which a search prefers the higher.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn scored(words: impl IntoIterator<Item = (impl AsRef<str>, i64)>) -> Result<Self, Error> {
        let words: Vec<_> = words.into_iter().collect();
        let borrowed: Vec<(&str, i64)> = words.iter().map(|(word, score)| (word.as_ref(), *score)).collect();
        Self::matching(&borrowed, Matching::USUAL)
    }

    pub(crate) fn matching(words: &[(&str, i64)], matching: Matching) -> Result<Self, Error> {
        let letters = alphabet(words, matching)?;
        let value = |letter: &str| letters.partition_point(|other| &**other < letter) as u8 + 1;
        let latin: [u8; 32] = std::array::from_fn(|index| value(&char::from(b'@' + index as u8).to_string()));
        // Each value is below 128, and so is a character of one byte.
        let mut codes = Strings::new();
        let mut code = String::new();
        for &(word, _) in words {
            code.clear();
            if is_plain(word) {
                code.extend(word.bytes().map(|byte| char::from(latin[usize::from(byte) % 32] & 127)));
            } else {
                code.extend(capitals(word, matching).iter().map(|letter| char::from(value(letter))));
            }
            codes.push(&code);
        }
        let lexicon = Lexicon::scored(words.iter().enumerate().map(|(index, word)| (codes.bytes(index), word.1)))?;
        Ok(Self { letters, lexicon, matching })
    }

    /// The words, as values.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// The letters, the first of which is the value 1.
    pub fn letters(&self) -> &[String] {
        &self.letters
    }

    /// The letters' values.
    pub fn values(&self) -> RangeInclusive<u32> {
        1..=self.letters.len() as u32
    }

    /// The value of a letter, in either case.
    pub fn value_of(&self, letter: &str) -> Option<u32> {
        let index = self.letters.binary_search(&capitals(letter, self.matching).concat()).ok()?;
        Some(index as u32 + 1)
    }

    /// The text of some values. One that is no letter is written `?`.
    pub fn spell(&self, values: impl IntoIterator<Item = u32>) -> String {
        let letter = |value: u32| self.letters.get((value as usize).wrapping_sub(1)).map_or("?", String::as_str);
        values.into_iter().map(letter).collect()
    }
}

/// The letters of some words, with all of A to Z if they have any of those.
fn alphabet(words: &[(&str, i64)], matching: Matching) -> Result<Vec<String>, Error> {
    let mut letters = BTreeSet::new();
    let mut has_plain = words.is_empty();
    for &(word, _) in words {
        if is_plain(word) {
            has_plain = true;
        } else {
            letters.extend(capitals(word, matching));
        }
    }
    if has_plain || letters.iter().any(|letter| is_plain(letter)) {
        letters.extend(('A'..='Z').map(String::from));
    }
    if letters.len() >= Values::LIMIT as usize {
        return Err(Error::limit(format!(
            "the words have {} different letters, and a square can choose among {} at most",
            letters.len(),
            Values::LIMIT - 1
        )));
    }
    Ok(letters.into_iter().collect())
}
