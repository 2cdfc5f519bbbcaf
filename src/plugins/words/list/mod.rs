//! A word list, compiled once and shared by every board that is searched with it.

pub(crate) mod alphabet;
pub(crate) mod trie;

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::fold::{Accents, fold, letter_count};
use super::strings::Strings;
use crate::Error;
use alphabet::{Alphabet, is_latin};
use trie::{ROOT, Trie};

/// The most bytes in one word.
pub(crate) const LONGEST_WORD: usize = 1 << 16;
/// The most bytes in all the words of a list.
pub(crate) const LARGEST_LIST: usize = 1 << 26;

/// The words to look for. Clones share one compiled copy, so make a list once and use it for many boards.
///
/// Case is ignored, and spaces and punctuation take no cell. Entries with the same letters are one word, which is
/// reported as the list first spells it.
///
/// ```
/// let list = gridwright::words::WordList::new(["Ice cream", "T-shirt", "ICECREAM"])?;
/// assert_eq!(list.words().collect::<Vec<_>>(), ["Ice cream", "T-shirt"]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone)]
pub struct WordList(Arc<Compiled>);

struct Compiled {
    spellings: Strings,
    /// Each entry in the trie's symbols. `None` if the spellings are their own codes.
    codes: Option<Strings>,
    accents: Accents,
    alphabet: Alphabet,
    trie: Trie,
    without_accents: OnceLock<Result<WordList, Error>>,
    warnings: OnceLock<Vec<String>>,
}

impl WordList {
    /// Compiles some words. Blank entries are skipped.
    ///
    /// # Errors
    /// If an entry has no letters or is over 64 KiB, or the list is over 64 MiB.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut spellings = Strings::new();
        for word in words {
            push_word(&mut spellings, word.as_ref().trim())?;
        }
        Self::compile(spellings, Accents::Count)
    }

    /// The same list, matched so that "é" and "e" are one letter, on the board too.
    ///
    /// # Errors
    /// If a word is nothing but accents.
    pub fn folding_accents(&self) -> Result<Self, Error> {
        let fold =
            || Ok(Self::compile(self.0.spellings.clone(), Accents::Fold)?.with_warnings(self.warnings().to_vec()));
        self.0.without_accents.get_or_init(fold).clone()
    }

    /// Each word once, in the list's order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.distinct().map(|entry| self.spelling(entry))
    }

    /// What was guessed in [reading](Self::read) it.
    pub fn warnings(&self) -> &[String] {
        self.0.warnings.get().map_or(&[], Vec::as_slice)
    }

    pub(super) fn with_warnings(self, warnings: Vec<String>) -> Self {
        self.0.warnings.get_or_init(|| warnings);
        self
    }

    pub(super) fn compile(spellings: Strings, accents: Accents) -> Result<Self, Error> {
        let (codes, alphabet, trie) = if is_latin(spellings.joined()) {
            (None, Alphabet::Latin, Trie::new(&spellings, |entry| spellings.bytes(entry).len()))
        } else {
            let folded = fold_all(&spellings, accents)?;
            let alphabet = Alphabet::of(folded.joined());
            let codes = encode_all(&folded, &alphabet)?;
            let trie = Trie::new(&codes, |entry| letter_count(folded.get(entry)).max(1));
            (Some(codes), alphabet, trie)
        };
        let (without_accents, warnings) = Default::default();
        Ok(Self(Arc::new(Compiled { spellings, codes, accents, alphabet, trie, without_accents, warnings })))
    }

    /// Every entry as it was given, repeats included.
    pub(super) fn entries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.spellings.iter()
    }

    /// The first entry of each word.
    pub(super) fn distinct(&self) -> impl Iterator<Item = usize> {
        (0..self.0.spellings.len()).filter(|&entry| self.first_entry(entry) == entry)
    }

    /// The first entry with the same letters as this one.
    pub(super) fn first_entry(&self, entry: usize) -> usize {
        self.trie().follow(ROOT, self.code(entry)).and_then(|node| self.trie().entry(node)).unwrap_or(entry)
    }

    pub(super) fn spelling(&self, entry: usize) -> &str {
        self.0.spellings.get(entry)
    }

    pub(super) fn code(&self, entry: usize) -> &[u8] {
        self.0.codes.as_ref().unwrap_or(&self.0.spellings).bytes(entry)
    }

    pub(super) fn folds_accents(&self) -> bool {
        self.0.accents == Accents::Fold
    }

    /// Some text as this list compares it.
    pub(super) fn fold(&self, text: &str) -> String {
        fold(text, self.0.accents)
    }

    /// How many letters the word that ends at a node of the trie has.
    pub(super) fn length_at(&self, node: u32) -> usize {
        match (self.trie().node(node).word_length(), self.trie()) {
            (trie::LONG, trie) => trie.entry(node).map_or(0, |entry| letter_count(&self.fold(self.spelling(entry)))),
            (length, _) => length,
        }
    }

    #[inline]
    pub(super) fn trie(&self) -> &Trie {
        &self.0.trie
    }

    /// The code of each tile: empty for a hole, and for a tile with a letter that no word uses.
    pub(super) fn encode(&self, tiles: &Strings) -> Strings {
        if let (Alphabet::Latin, Some(letters)) = (&self.0.alphabet, tiles.single_bytes()) {
            let letters = letters.to_ascii_lowercase();
            if is_latin(&letters) {
                return Strings::of_bytes(letters);
            }
        }
        let (mut codes, mut code) = (Strings::new(), String::new());
        for tile in tiles.iter() {
            code.clear();
            let known = if is_latin(tile) {
                self.0.alphabet.encode(tile, &mut code)
            } else {
                self.0.alphabet.encode(&self.fold(tile), &mut code)
            };
            codes.push(if known { &code } else { "" });
        }
        codes
    }
}

/// Adds an entry unless it is empty, within the limits.
#[inline]
pub(super) fn push_word(words: &mut Strings, word: &str) -> Result<(), Error> {
    if word.len() > LONGEST_WORD {
        return Err(Error::limit(format!("a word holds at most {LONGEST_WORD} bytes, and one has {}", word.len())));
    }
    if words.joined().len() + word.len() > LARGEST_LIST {
        return Err(list_too_large());
    }
    if !word.is_empty() {
        words.push(word);
    }
    Ok(())
}

pub(super) fn list_too_large() -> Error {
    Error::limit(format!("a word list holds at most {} MiB", LARGEST_LIST >> 20))
}

fn fold_all(spellings: &Strings, accents: Accents) -> Result<Strings, Error> {
    let mut folded = Strings::new();
    for word in spellings.iter() {
        match fold(word, accents).as_str() {
            "" => return Err(Error::input(format!("the word {word:?} has no letters"))),
            letters => push_word(&mut folded, letters)?,
        }
    }
    Ok(folded)
}

fn encode_all(folded: &Strings, alphabet: &Alphabet) -> Result<Strings, Error> {
    let (mut codes, mut code) = (Strings::new(), String::new());
    for word in folded.iter() {
        code.clear();
        alphabet.encode(word, &mut code);
        push_word(&mut codes, &code)?;
    }
    Ok(codes)
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordList").field("entries", &self.0.spellings.len()).finish_non_exhaustive()
    }
}
