//! A word list, compiled once and shared by every board that is searched with it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::read::Guesses;
use crate::Error;
use crate::read::fold::{Matching, fold, letter_count, without_case};
use gridwright_core::kernels::letters::Strings;
use gridwright_core::kernels::letters::alphabet::{Alphabet, is_latin};
use gridwright_core::kernels::letters::trie::{LONG, ROOT, Trie};

/// The most bytes in one word.
pub(crate) const LONGEST_WORD: usize = 1 << 16;
/// The most bytes in all the words of a list.
pub(crate) const LARGEST_LIST: usize = 1 << 26;
/// The most entries in a list that is not a dictionary.
pub(crate) const SHORT_LIST: usize = 1000;

/// The words to look for. Clones share one compiled copy, so make a list once and use it for many boards.
///
/// Case is ignored, so entries that differ only in that are one word, which is reported as the list first spells it.
/// Spaces and punctuation take no cell, so "were" and "we're" are two words that are found on the same cells.
///
/// ```
/// let list = gridwright::words::WordList::new(["Ice cream", "were", "ICE CREAM", "we're"])?;
/// assert_eq!(list.words().collect::<Vec<_>>(), ["Ice cream", "were", "we're"]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone)]
pub struct WordList(Arc<Compiled>);

struct Compiled {
    spellings: Strings,
    /// Each entry in the trie's symbols. `None` if the spellings are their own codes.
    codes: Option<Strings>,
    matching: Matching,
    alphabet: Alphabet,
    trie: Trie,
    /// For a node of the trie, the entries after the first that are other words with its letters.
    twins: HashMap<u32, Vec<usize>>,
    /// The same words, matched in each other way.
    rematched: [OnceLock<Result<WordList, Error>>; 4],
    guesses: OnceLock<Guesses>,
    letters_outside_ascii: OnceLock<HashSet<char>>,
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
        Self::compile(spellings, Matching::USUAL)
    }

    /// The same list, matched so that "é" and "e" are one letter, on the board too.
    pub(super) fn folding_accents(&self) -> Result<Self, Error> {
        self.matched(Matching { folds_accents: true, ..self.0.matching })
    }

    /// The same list, matched in another way. It fails if a word is then left with no letters.
    pub(super) fn matched(&self, matching: Matching) -> Result<Self, Error> {
        if matching == self.0.matching {
            return Ok(self.clone());
        }
        let compile = || Ok(Self::compile(self.0.spellings.clone(), matching)?.with_guesses(self.guesses().clone()));
        self.0.rematched[usize::from(matching.folds_accents) + 2 * usize::from(matching.keeps_case)]
            .get_or_init(compile)
            .clone()
    }

    /// Each word once, in the list's order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.distinct().map(|(entry, _)| self.spelling(entry))
    }

    pub(super) fn guesses(&self) -> &Guesses {
        self.0.guesses.get_or_init(Guesses::default)
    }

    /// For a list that has just been compiled.
    pub(super) fn with_guesses(self, guesses: Guesses) -> Self {
        self.0.guesses.get_or_init(|| guesses);
        self
    }

    /// In small letters, and with their accents even if the list folds those.
    pub(super) fn letters_outside_ascii(&self) -> &HashSet<char> {
        self.0.letters_outside_ascii.get_or_init(|| {
            let letters = fold(self.0.spellings.joined(), Matching::USUAL);
            letters.chars().filter(|letter| !letter.is_ascii()).collect()
        })
    }

    pub(super) fn compile(spellings: Strings, matching: Matching) -> Result<Self, Error> {
        let (codes, alphabet, trie) = if is_latin(spellings.joined()) {
            (None, Alphabet::Latin, Trie::new(&spellings, |entry| spellings.bytes(entry).len()))
        } else {
            let folded = fold_all(&spellings, matching)?;
            let alphabet = Alphabet::of(folded.joined());
            let codes = encode_all(&folded, &alphabet)?;
            let trie = Trie::new(&codes, |entry| letter_count(folded.get(entry)).max(1));
            (Some(codes), alphabet, trie)
        };
        Ok(Self(Arc::new(Compiled {
            twins: twins(&spellings, &trie),
            spellings,
            codes,
            matching,
            alphabet,
            trie,
            rematched: Default::default(),
            guesses: OnceLock::new(),
            letters_outside_ascii: OnceLock::new(),
        })))
    }

    /// Every entry as it was given, repeats included.
    pub(super) fn entries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.spellings.iter()
    }

    /// The first entry of each word, with the node of the trie where it ends.
    pub(super) fn distinct(&self) -> impl Iterator<Item = (usize, u32)> {
        let nodes =
            (0..self.0.spellings.len()).filter_map(|entry| Some((entry, self.trie().follow(ROOT, self.code(entry))?)));
        nodes.filter(|&(entry, node)| {
            self.trie().entry(node) == Some(entry) || self.twins_at(node).binary_search(&entry).is_ok()
        })
    }

    /// The words that end at a node of the trie, in the list's order. They all have the same letters.
    pub(super) fn words_at(&self, node: u32) -> impl Iterator<Item = &str> {
        let entries = self.trie().entry(node).into_iter().chain(self.twins_at(node).iter().copied());
        entries.map(|entry| self.spelling(entry))
    }

    /// The words that have the letters of this one, itself included.
    pub(super) fn words_like<'a>(&'a self, word: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut code = String::new();
        let is_known = self.0.alphabet.encode(&self.fold(word), &mut code);
        let node = if is_known { self.trie().follow(ROOT, code.as_bytes()) } else { None };
        node.into_iter().flat_map(|node| self.words_at(node))
    }

    fn twins_at(&self, node: u32) -> &[usize] {
        self.0.twins.get(&node).map_or(&[], Vec::as_slice)
    }

    /// A longer list is a dictionary, which is not printed, and whose missing words are of no interest.
    pub(super) fn is_short(&self) -> bool {
        self.0.spellings.len() <= SHORT_LIST
    }

    /// A list of some other words, matched as this one's are.
    pub(super) fn alike<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let mut spellings = Strings::new();
        for word in words {
            push_word(&mut spellings, word)?;
        }
        Self::compile(spellings, self.0.matching)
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

    pub(super) fn matching(&self) -> Matching {
        self.0.matching
    }

    /// Some text as this list compares it.
    pub(super) fn fold(&self, text: &str) -> String {
        fold(text, self.0.matching)
    }

    /// How many letters the word that ends at a node of the trie has.
    pub(super) fn length_at(&self, node: u32) -> usize {
        match self.trie().node(node).word_length() {
            // The trie does not tell long lengths apart.
            LONG => self.trie().entry(node).map_or(0, |entry| letter_count(&self.fold(self.spelling(entry)))),
            length => length,
        }
    }

    #[inline]
    pub(super) fn trie(&self) -> &Trie {
        &self.0.trie
    }

    /// The code of each tile: empty for a hole, and for a tile with a letter that no word uses.
    pub(super) fn encode(&self, tiles: &Strings) -> Strings {
        if let (Alphabet::Latin, Some(letters)) = (&self.0.alphabet, tiles.single_bytes())
            && !self.0.matching.keeps_case
        {
            let letters = letters.to_ascii_lowercase();
            if is_latin(&letters) {
                return Strings::of_bytes(letters);
            }
        }
        let mut codes = Strings::new();
        let mut code = String::new();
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
        return Err(word_too_long(word));
    }
    if words.joined().len() + word.len() > LARGEST_LIST {
        return Err(list_too_large());
    }
    if !word.is_empty() {
        words.push(word);
    }
    Ok(())
}

pub(super) fn word_too_long(word: &str) -> Error {
    Error::limit(format!("a word holds at most {LONGEST_WORD} bytes, and one has {}", word.len()))
}

pub(super) fn list_too_large() -> Error {
    Error::limit(format!("a word list holds at most {} MiB", LARGEST_LIST >> 20))
}

fn twins(spellings: &Strings, trie: &Trie) -> HashMap<u32, Vec<usize>> {
    let mut twins: HashMap<u32, Vec<usize>> = HashMap::new();
    let mut seen = HashSet::new();
    for (node, entry) in trie.repeats() {
        let Some(first) = trie.entry(node).map(|first| spellings.get(first)) else { continue };
        let spelling = spellings.get(entry);
        if spelling.eq_ignore_ascii_case(first) {
            continue;
        }
        let word = without_case(spelling);
        if word != without_case(first) && seen.insert(word) {
            twins.entry(node).or_default().push(entry);
        }
    }
    twins
}

fn fold_all(spellings: &Strings, matching: Matching) -> Result<Strings, Error> {
    let mut folded = Strings::new();
    for word in spellings.iter() {
        match fold(word, matching).as_str() {
            "" => return Err(Error::input(format!("the word {word:?} has no letters"))),
            letters => push_word(&mut folded, letters)?,
        }
    }
    Ok(folded)
}

fn encode_all(folded: &Strings, alphabet: &Alphabet) -> Result<Strings, Error> {
    let mut codes = Strings::new();
    let mut code = String::new();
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
