//! Tells a corrected puzzle from a new one, by how many clues the two share.
//!
//! Nothing in the text says which its author meant, so this is a guess. The page keeps the game that was played either
//! way, and uses the guess to decide whether its moves come along.

use std::collections::BTreeSet;

use gridwright::Error;
use gridwright::definition::{Context, Definition};
use serde::Serialize;
use serde_json::Value;

use crate::reply::if_supported;
use crate::setter::keys_of;

/// The keys that say nothing of what is to be solved.
const NOT_CLUES: [&str; 7] = ["genre", "version", "id", "title", "author", "notes", "unread"];

/// How grids write an empty square.
const BLANKS: [&str; 4] = [".", "-", "_", "0"];

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Likeness {
    /// The board is the same, and so are at least half of all the clues of the two.
    Revised,
    /// At least half of the earlier clues are still there, among many new ones or on another board.
    Extended,
    /// Most of the earlier clues are gone.
    Replaced,
}

struct Outline {
    kind: String,
    /// The board's rows and columns, if there is one.
    size: Option<(usize, usize)>,
    /// Each with its place in the definition.
    clues: BTreeSet<(String, String)>,
}

impl Outline {
    fn of(source: &str, context: &Context) -> Result<Self, Error> {
        let puzzle = Definition::read(source, context)?;
        puzzle.play(context)?;
        let picture = if_supported(puzzle.picture(context))?;
        let size = picture.map(|picture| (picture.grid().height(), picture.grid().width()));
        let keys = keys_of(&puzzle, context)?;
        let mut outline = Self { kind: puzzle.kind().to_owned(), size, clues: BTreeSet::new() };
        for (key, value) in keys.iter().filter(|(key, _)| !NOT_CLUES.contains(&key.as_str())) {
            outline.add(key.clone(), value);
        }
        Ok(outline)
    }

    fn add(&mut self, place: String, value: &Value) {
        match value {
            // The kind counts once, so that a puzzle with one clue is still itself when that is changed.
            Value::String(name) if place == "kind" => _ = self.clues.insert((place, name.clone())),
            Value::String(text) => {
                for (index, square) in squares(text).into_iter().enumerate() {
                    if !BLANKS.contains(&square) {
                        self.clues.insert((format!("{place}[{index}]"), square.to_owned()));
                    }
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    if item.is_object() {
                        // A rule, a cage or a piece is the same wherever it is in its list.
                        self.clues.insert((place.clone(), item.to_string()));
                    } else {
                        self.add(format!("{place}[{index}]"), item);
                    }
                }
            }
            Value::Object(keys) => {
                for (key, value) in keys {
                    self.add(format!("{place}.{key}"), value);
                }
            }
            Value::Number(number) if number.as_u64() == Some(0) => {}
            _ => _ = self.clues.insert((place, value.to_string())),
        }
    }
}

/// The squares of a grid's text: the words of a row that has spaces, and the characters of any other.
fn squares(text: &str) -> Vec<&str> {
    let mut squares = Vec::new();
    for row in text.lines().map(str::trim) {
        if row.contains(char::is_whitespace) {
            squares.extend(row.split_whitespace());
        } else {
            squares.extend(row.split_inclusive(|_| true));
        }
    }
    squares
}

/// `None` if the earlier text has an error.
pub(crate) fn compare(earlier: &str, source: &str, context: &Context) -> Result<Option<Likeness>, Error> {
    let new = Outline::of(source, context)?;
    let Ok(old) = Outline::of(earlier, context) else { return Ok(None) };
    let kept = old.clues.intersection(&new.clues).count();
    let dropped = old.clues.len() - kept;
    let added = new.clues.len() - kept;
    Ok(Some(if old.kind != new.kind || dropped > kept {
        Likeness::Replaced
    } else if old.size == new.size && dropped + added <= kept {
        Likeness::Revised
    } else {
        Likeness::Extended
    }))
}
