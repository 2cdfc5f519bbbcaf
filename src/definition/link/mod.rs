//! Links to puzz.link, where pencil puzzles are published: `https://puzz.link/p?ID/[FLAGS/]COLUMNS/ROWS/BODY`.

mod body;
mod code;
mod parts;
mod reader;

use serde_json::{Map, Value};

pub use body::Body;
pub use code::Code;
pub(crate) use reader::Links;

use super::Unread;
use super::clues::{Key, Place};
use crate::Error;
use crate::grid::Grid;
use crate::read::{excerpt, listed};

/// The most cells on a side. A short link must not be able to ask for a vast board.
const LONGEST_SIDE: usize = 200;

/// How a kind's puzzles are written as puzz.link links.
///
/// A [`Genre`](crate::rules::Genre) has one without asking. Any other kind returns one from
/// [`Kind::link`](super::Kind::link), with a [`Key`] for each of its own keys that a link holds.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub(crate) ids: &'static [&'static str],
    keys: &'static [Key],
    margin: usize,
}

impl Link {
    /// `ids` are the genre's names in a link, and the first is written. The `keys` come in the order of its body.
    pub const fn new(ids: &'static [&'static str], keys: &'static [Key]) -> Self {
        Self { ids, keys, margin: 0 }
    }

    /// Says that the size in a link leaves out so many rows at the top and columns at the left.
    pub(crate) const fn with_margin(self, margin: usize) -> Self {
        Self { margin, ..self }
    }

    /// The key of this name, if it holds clues.
    pub(super) fn key(&self, name: &str) -> Option<Key> {
        self.keys.iter().copied().find(|key| key.name == name && key.place != Place::Rooms)
    }

    /// The keys, and what is wrong with the end of the link, from what follows the ID.
    pub(super) fn read(&self, text: &str) -> Result<(Map<String, Value>, Option<Unread>), Error> {
        let (first, rest) = text.split_once('/').unwrap_or((text, ""));
        if let Some(variant) = first.strip_prefix("v:") {
            let named = if variant.is_empty() { String::new() } else { format!(" `{}`", excerpt(variant)) };
            return Err(Error::unsupported(format!(
                "this is a variant{named}, whose extra rules the link does not hold"
            )));
        }
        let (flags, text) =
            if first.starts_with(|c: char| c.is_ascii_alphabetic()) { (first, rest) } else { ("", text) };
        let mut fields = text.splitn(3, '/');
        let width = side(fields.next())?;
        let height = side(fields.next())?;
        let frame = Grid::new(height + self.margin, width + self.margin)?;
        let text = fields.next().unwrap_or_default();
        let mut reading = parts::Reading::new(frame, text, self.read_flags(flags)?);
        self.keys.iter().try_for_each(|key| reading.read(key))?;
        reading.finish(self.keys)
    }

    fn read_flags(&self, flags: &str) -> Result<Map<String, Value>, Error> {
        let id = self.ids[0];
        if let Some(key) =
            self.keys.iter().find(|key| matches!(key.place, Place::Letter(it, true) if !flags.contains(it)))
        {
            let letter = letter(key).unwrap_or_default();
            return Err(Error::unsupported(format!("a {id} link without the flag `{letter}` is of an obsolete form")));
        }
        let known = flags.chars().map(|flag| {
            let unknown = || {
                Error::unsupported(format!("the flag `{}` of {id} is a variant that is not read", flag.escape_debug()))
            };
            self.keys.iter().find(|key| letter(key) == Some(flag)).ok_or_else(unknown)
        });
        let known: Vec<&Key> = known.collect::<Result<_, _>>()?;
        Ok(known.iter().flat_map(|key| key.names()).map(|name| (name.to_owned(), true.into())).collect())
    }

    /// The link for a kind's own keys.
    pub(crate) fn write(&self, values: &Map<String, Value>) -> Result<String, Error> {
        let is_held = |name: &&String| self.keys.iter().any(|key| key.names().contains(&name.as_str()));
        let misfits: Vec<String> =
            values.keys().filter(|name| !is_held(name)).map(|name| format!("`{name}`")).collect();
        if !misfits.is_empty() {
            return Err(Error::unsupported(format!("a puzz.link link cannot hold {}", listed(misfits, "or"))));
        }
        let (frame, body) = parts::write(self.keys, values)?;
        let is_set =
            |key: &&Key| matches!(key.place, Place::Letter(_, true)) || values.get(key.name) == Some(&true.into());
        let flags: String = self.keys.iter().filter(is_set).filter_map(letter).collect();
        let [width, height] = [frame.width(), frame.height()].map(|side| side.saturating_sub(self.margin));
        let text = format!("{flags}{}{width}/{height}/{body}", if flags.is_empty() { "" } else { "/" });
        let again = self.read(&text).and_then(|(again, _)| parts::items(self.keys, &again));
        match again {
            Ok(again) if again == parts::items(self.keys, values)? => {
                Ok(format!("https://puzz.link/p?{}/{text}", self.ids[0]))
            }
            Err(error) if error.kind() == crate::ErrorKind::Limit => Err(error),
            _ => Err(parts::misfit()),
        }
    }
}

fn letter(key: &Key) -> Option<char> {
    if let Place::Flag(letter) | Place::Letter(letter, _) = key.place { Some(letter) } else { None }
}

fn side(field: Option<&str>) -> Result<usize, Error> {
    let digits = field.filter(|field| !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit()));
    match digits.map(str::parse::<usize>) {
        Some(Ok(side @ 1..=LONGEST_SIDE)) => Ok(side),
        None | Some(Ok(0)) => Err(Error::input("the link is damaged: it lacks the numbers of columns and rows")),
        _ => Err(Error::limit(format!("a puzz.link puzzle has at most {LONGEST_SIDE} cells a side"))),
    }
}
