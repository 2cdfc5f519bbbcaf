//! Many short strings in one allocation.

use std::ops::Range;

/// A list of strings, stored end to end. The limits on lists and boards keep the offsets within `u32`.
#[derive(Clone, Debug)]
pub struct Strings {
    text: String,
    /// Empty while every string is one byte, as on most boards.
    bounds: Vec<u32>,
}

impl Strings {
    pub fn new() -> Self {
        Self::of_bytes(String::new())
    }

    /// One string for each byte of some ASCII text.
    pub fn of_bytes(text: String) -> Self {
        Self { text, bounds: Vec::new() }
    }

    /// The lines of some text in which each ends in a line feed. They are closed up in place, with no branch.
    pub fn of_lines(text: String) -> Self {
        let mut bytes = text.into_bytes();
        let mut bounds = vec![0; memchr::memchr_iter(b'\n', &bytes).count() + 1];
        let mut kept = 0;
        let mut line = 1;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            bytes[kept] = byte;
            bounds[line] = kept as u32;
            kept += usize::from(byte != b'\n');
            line += usize::from(byte == b'\n');
        }
        bytes.truncate(kept);
        Self { text: String::from_utf8(bytes).expect("removing ASCII leaves text valid"), bounds }
    }

    #[inline]
    pub fn push(&mut self, string: &str) {
        if self.bounds.is_empty() && string.len() != 1 {
            self.bounds.extend(0..=self.text.len() as u32);
        }
        self.text.push_str(string);
        if !self.bounds.is_empty() {
            self.bounds.push(self.text.len() as u32);
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len().checked_sub(1).unwrap_or(self.text.len())
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.span(index)]
    }

    /// Like `get`, without the checks for character boundaries.
    #[inline]
    pub fn bytes(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.span(index)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// All the strings, run together.
    pub fn joined(&self) -> &str {
        &self.text
    }

    /// The joined strings, if each is one byte.
    pub fn single_bytes(&self) -> Option<&str> {
        self.bounds.is_empty().then_some(&self.text)
    }

    #[inline]
    fn span(&self, index: usize) -> Range<usize> {
        if self.bounds.is_empty() {
            return index..index + 1;
        }
        self.bounds[index] as usize..self.bounds[index + 1] as usize
    }
}

impl PartialEq for Strings {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Strings {}
