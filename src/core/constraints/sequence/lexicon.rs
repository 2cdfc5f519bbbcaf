//! A list of words, made once and shared by every rule that spells one.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::Error;
use crate::engine::{Shelf, Values};

/// The words that a [`Word`](super::Word) may spell. Each letter is a cell's value. Clones share one copy.
///
/// `gridwright::words::Dictionary` makes one from text.
#[derive(Clone)]
pub struct Lexicon(Arc<[Length]>);

/// The words of one length.
#[derive(Default)]
struct Length {
    /// Each word's letters and then its rank.
    rows: Vec<u8>,
    scores: Vec<i64>,
    shelf: OnceLock<Arc<Shelf>>,
}

impl Lexicon {
    /// The most letters in a word. A longer one is left out.
    pub const LONGEST: usize = 255;

    /// Words that are all as good as each other. A repeat does no harm.
    ///
    /// # Errors
    /// If a letter is [`Values::LIMIT`] or more.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self, Error> {
        Self::scored(words.into_iter().map(|word| (word, 0)))
    }

    /// Words with scores. The first solution has high ones where those are not hard to fit. Only their order counts.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn scored(words: impl IntoIterator<Item = (impl AsRef<[u8]>, i64)>) -> Result<Self, Error> {
        let mut lengths: Vec<Length> = Vec::new();
        for (word, score) in words {
            let word = word.as_ref();
            if word.len() > Self::LONGEST {
                continue;
            }
            if lengths.len() <= word.len() {
                lengths.resize_with(word.len() + 1, Length::default);
            }
            lengths[word.len()].rows.extend_from_slice(word);
            lengths[word.len()].rows.push(0);
            lengths[word.len()].scores.push(score);
        }
        Self::ranked(lengths)
    }

    /// A word's rank is the share of the list that scores more, in 128ths, so that scores may be on any scale.
    fn ranked(mut lengths: Vec<Length>) -> Result<Self, Error> {
        if lengths.iter().any(|length| !length.rows.is_ascii()) {
            return Err(Error::limit(format!("a word's letters must be at most {}", Values::LIMIT - 1)));
        }
        let mut counts = BTreeMap::<i64, usize>::new();
        for run in lengths.iter().flat_map(|length| length.scores.chunk_by(|a, b| a == b)) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        if counts.len() > 1 {
            let total: usize = counts.values().sum();
            let mut better = 0;
            let mut ranks = BTreeMap::new();
            for (&score, count) in counts.iter().rev() {
                ranks.insert(score, (better as u64 * u64::from(Values::LIMIT - 1)).div_ceil(total as u64) as u8);
                better += count;
            }
            for (letters, length) in lengths.iter_mut().enumerate() {
                for (row, score) in length.rows.chunks_exact_mut(letters + 1).zip(&length.scores) {
                    row[letters] = ranks[score];
                }
            }
        }
        Ok(Self(lengths.into()))
    }

    /// The words of one length, in the list's order, with their scores.
    pub fn words(&self, length: usize) -> impl Iterator<Item = (&[u8], i64)> {
        self.0.get(length).into_iter().flat_map(move |words| {
            words.rows.chunks_exact(length + 1).map(move |row| &row[..length]).zip(words.scores.iter().copied())
        })
    }

    pub(super) fn shelf(&self, length: usize) -> Arc<Shelf> {
        match self.0.get(length) {
            Some(words) => Arc::clone(words.shelf.get_or_init(|| Arc::new(Shelf::new(&words.rows, length)))),
            None => Arc::new(Shelf::new(&[], length)),
        }
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: usize = (0..self.0.len()).map(|length| self.words(length).count()).sum();
        f.debug_struct("Lexicon").field("words", &words).finish_non_exhaustive()
    }
}
