//! The crate's one error type.

use std::fmt;
use std::ops::Range;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is not a well-formed puzzle or request.
    Input,
    /// The input is past one of the documented limits.
    Limit,
    /// The request does not apply to this puzzle or format.
    Unsupported,
    /// Reading or writing failed.
    Io,
    /// Time ran out, or the work was cancelled, before there was anything to report.
    Stopped,
    /// The answer is withheld, since part of the puzzle was not read: see `gridwright::definition::Unread`.
    Unread,
}

/// Why a puzzle could not be read or worked on. A puzzle with no solution is not an error.
///
/// ```
/// let error = gridwright::Error::input("a cage needs a cell").at_key("cells").at_key("cages[2]");
/// assert_eq!(error.to_string(), "cages[2].cells: a cage needs a cell");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    key: Option<String>,
    is_about_name: bool,
    /// One line of the key's text, and the bytes of it that are at fault.
    part: Option<(String, Range<usize>)>,
    excerpt: Option<String>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            line: None,
            key: None,
            is_about_name: false,
            part: None,
            excerpt: None,
        }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An error of kind [`ErrorKind::Limit`].
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// An error of kind [`ErrorKind::Unsupported`].
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// Names the line at fault, counted from 1. Together with a key, that is the line within the key's text.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the definition key at fault, such as `rules[2].cells`. A key named earlier is taken to lie inside it.
    #[must_use]
    pub fn at_key(mut self, key: impl fmt::Display) -> Self {
        self.0.key = Some(match self.0.key.take() {
            Some(inner) if inner.starts_with('[') => format!("{key}{inner}"),
            Some(inner) => format!("{key}.{inner}"),
            None => key.to_string(),
        });
        self
    }

    /// As [`at_key`](Self::at_key), where the fault is in the key's name and not in its value.
    #[doc(hidden)]
    #[must_use]
    pub fn at_name(mut self, key: &str) -> Self {
        self.0.is_about_name = true;
        self.at_key(key)
    }

    /// Names the bytes at fault within one line of the key's text.
    #[doc(hidden)]
    #[must_use]
    pub fn at_part(mut self, line: &str, bytes: Range<usize>) -> Self {
        self.0.part = Some((line.to_owned(), bytes));
        self
    }

    #[doc(hidden)]
    pub fn part(&self) -> Option<(String, Range<usize>)> {
        self.0.part.clone()
    }

    #[doc(hidden)]
    pub fn is_about_name(&self) -> bool {
        self.0.is_about_name
    }

    #[doc(hidden)]
    pub fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    #[doc(hidden)]
    pub fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The definition key at fault.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The line at fault, drawn with a caret under the mistake.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.excerpt.as_deref()
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(key) = &self.key {
            write!(f, "{}: ", key.escape_debug())?;
        }
        f.write_str(&self.message)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }
}
