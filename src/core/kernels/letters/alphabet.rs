//! Writes the letters of any script in 27 symbols, so that a trie node's children fit one small mask.
//!
//! The 26 commonest letters of a list take one symbol each. Every other letter is the escape symbol followed by a
//! fixed number of digits. No code is a prefix of another, so texts match exactly when their codes do.

use std::cmp::Reverse;
use std::collections::HashMap;

/// How many symbols there are.
pub(super) const SYMBOLS: usize = 27;

/// Symbols are the bytes from this one up, which makes a word in `a` to `z` its own code.
pub(super) const FIRST_SYMBOL: u8 = b'a';

const ESCAPE: usize = SYMBOLS - 1;

/// The code of each letter that a list uses.
#[derive(Debug)]
pub enum Alphabet {
    /// Only `a` to `z`.
    Latin,
    /// Each letter's rank by frequency, and how many digits follow an escape.
    Ranked { ranks: HashMap<char, usize>, digits: u32 },
}

impl Alphabet {
    /// The alphabet of some folded text.
    pub fn of(folded: &str) -> Self {
        if is_latin(folded) {
            return Self::Latin;
        }
        let mut counts = vec![0_u32; folded.chars().max().map_or(0, |c| c as usize + 1)];
        for letter in folded.chars() {
            counts[letter as usize] += 1;
        }
        let mut letters: Vec<char> = (0..counts.len() as u32).filter_map(char::from_u32).collect();
        letters.retain(|&c| counts[c as usize] > 0);
        letters.sort_by_key(|&c| Reverse(counts[c as usize]));
        let escaped = letters.len().saturating_sub(ESCAPE);
        let digits = (0..).find(|&digits| SYMBOLS.pow(digits) >= escaped).unwrap_or_default();
        Self::Ranked { ranks: letters.into_iter().zip(0..).collect(), digits }
    }

    /// Appends the code of some folded text. False if it has a letter that no word uses.
    pub fn encode(&self, folded: &str, code: &mut String) -> bool {
        let Self::Ranked { ranks, digits } = self else {
            code.push_str(folded);
            return is_latin(folded);
        };
        let mut push = |symbol: usize| code.push(char::from(FIRST_SYMBOL + symbol as u8));
        for letter in folded.chars() {
            let Some(&rank) = ranks.get(&letter) else { return false };
            push(rank.min(ESCAPE));
            if let Some(number) = rank.checked_sub(ESCAPE) {
                for digit in 0..*digits {
                    push(number / SYMBOLS.pow(digit) % SYMBOLS);
                }
            }
        }
        true
    }
}

/// Whether the text is all `a` to `z`. It has no early exit, so that it vectorises.
pub fn is_latin(text: &str) -> bool {
    text.bytes().fold(true, |latin, byte| latin & byte.is_ascii_lowercase())
}
