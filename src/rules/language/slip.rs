//! Mistakes in formulas, and where they lie.

use std::ops::Range;

use crate::Error;

/// Some bytes of one of a program's formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub formula: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn of(formula: u32, bytes: Range<usize>) -> Self {
        Self { formula, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From its start to the end of another.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn slip(self, message: impl Into<String>) -> Slip {
        Slip { error: Error::input(message), span: self }
    }

    pub fn past_limit(self, message: impl Into<String>) -> Slip {
        Slip { error: Error::limit(message), span: self }
    }
}

/// An error in a formula, with the part that is at fault.
#[derive(Debug)]
pub(super) struct Slip {
    pub error: Error,
    pub span: Span,
}

/// A formula as it was written.
pub(super) struct Formula {
    /// The path of the key that holds it.
    pub key: String,
    pub text: String,
}

impl Slip {
    /// The error, with the key and the part of its text that is at fault.
    pub fn located(self, formulas: &[Formula]) -> Error {
        let Formula { key, text } = &formulas[self.span.formula as usize];
        let start = self.span.start as usize;
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let within = |at: usize| (at - line_start).min(line.len());
        let part = within(start)..within(self.span.end as usize);
        self.error.at_key(key).at_line(1 + text[..start].matches('\n').count()).at_part(line, part)
    }
}
