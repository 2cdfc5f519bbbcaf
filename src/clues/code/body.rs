//! The text of a link, as it is read.

use crate::Error;

/// What is left to read of a puzz.link link, for a [`Code`](super::Code) of your own.
#[derive(Clone, Debug)]
pub struct Body<'a> {
    pub(crate) rest: &'a str,
    /// The empty items that the last character stood for too.
    pub(super) blanks: usize,
    /// Whether it ended before all its items were read.
    pub(crate) is_cut: bool,
}

impl<'a> Body<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, blanks: 0, is_cut: false }
    }

    /// The next character, which is left in place.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Takes the next character.
    pub fn take(&mut self) -> Option<char> {
        let next = self.peek();
        self.is_cut |= next.is_none();
        self.rest = &self.rest[next?.len_utf8()..];
        next
    }

    /// Takes a number of so many digits in a base up to 36. Capitals are no digits.
    pub fn digits(&mut self, count: usize, base: u32) -> Option<usize> {
        (0..count).try_fold(0_usize, |number, _| {
            let digit = self.take().filter(|digit| !digit.is_uppercase())?.to_digit(base.clamp(2, 36))?;
            number.checked_mul(base as usize)?.checked_add(digit as usize)
        })
    }

    /// Takes a number in decimal, and any `/` before and after it.
    pub fn decimal(&mut self) -> Option<usize> {
        let rest = self.rest.strip_prefix('/').unwrap_or(self.rest);
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest.strip_prefix('/').unwrap_or(rest);
        digits.parse().ok()
    }

    /// Says that so many empty items follow the one that is being read.
    pub fn skip(&mut self, items: usize) {
        self.blanks = items;
    }

    /// The error for a link that makes no sense from here on.
    pub fn damage(&self) -> Error {
        Error::input(match self.rest {
            "" => "the link is damaged: it ends too soon".to_owned(),
            rest => format!("the link is damaged at `{}`", rest.chars().take(12).collect::<String>().escape_debug()),
        })
    }
}
