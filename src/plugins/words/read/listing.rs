//! The formats of a word list, and what one makes of a text.

use std::str::FromStr;

use super::guesses::Rival;
use crate::Error;
use crate::definition::Context;
use crate::read::grammar::Numbered;
use crate::read::unknown;

/// What the option `list-format` says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ListFormat {
    Lines,
    Delimited,
    Spaced,
    Numbered,
    Counts,
    Definitions,
    Hunspell,
    Scored,
}

impl ListFormat {
    pub(crate) const NAMES: [&str; 8] =
        ["lines", "delimited", "spaced", "numbered", "counts", "definitions", "hunspell", "scored"];

    /// The format that the options name, if any.
    pub(crate) fn stated(context: &Context) -> Result<Option<Self>, Error> {
        context.option("list-format").map(str::parse).transpose()
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for ListFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        use ListFormat::*;
        let formats = [Lines, Delimited, Spaced, Numbered, Counts, Definitions, Hunspell, Scored];
        let format = formats.into_iter().find(|format| format.name() == name);
        format.ok_or_else(|| unknown("list format", name, Self::NAMES))
    }
}

/// What a grammar makes of a list.
pub(super) struct Listing<'a> {
    pub entries: Vec<Numbered<'a>>,
    pub rival: Option<Rival>,
}

impl<'a> Listing<'a> {
    pub(super) fn sure(entries: Vec<Numbered<'a>>) -> Self {
        Self { entries, rival: None }
    }
}
