//! SudokuMaker's links and saved files.
//!
//! Both hold JSON, which a link compresses as f-puzzles does. [`board`] reads the grid, [`constraint`] describes the
//! constraints as they are saved, and [`rules`] and [`marks`] make rules of them.

mod board;
mod constraint;
mod marks;
mod rules;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fpuzzles;
use crate::Error;
use crate::definition::{Context, Definition, Reader, Unread};
use crate::read::{excerpt, limits};

pub(super) struct SudokuMaker;

const SITE: &str = "sudokumaker.app/";

impl Reader for SudokuMaker {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        match text.as_bytes().first() {
            Some(b'{') => {
                text.contains("\"formatVersion\"") && ["\"puzzle\"", "\"sudoku\""].iter().any(|key| text.contains(key))
            }
            first => first != Some(&b'#') && text.contains('?') && text.contains(SITE) && text.contains("puzzle="),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        if text.starts_with('{') {
            let broken = |error: serde_json::Error| Error::input(format!("broken JSON: {error}")).at_line(error.line());
            return definition(serde_json::from_str(text).map_err(broken)?, context);
        } else if text.matches(SITE).count() > 1 {
            return Err(limits::several_links());
        }
        let payload = text.split_once("puzzle=").map_or("", |(_, rest)| rest).split(['&', '#']).next().unwrap_or("");
        definition(fpuzzles::expand(&percent_decode_str(payload).collect::<Vec<u8>>(), "SudokuMaker")?, context)
    }
}

/// Whether the JSON of a bare payload is of this format.
pub(super) fn owns(document: &Map<String, Value>) -> bool {
    document.contains_key("formatVersion")
}

pub(super) fn definition(mut document: Map<String, Value>, context: &Context) -> Result<Definition, Error> {
    let version = document.get("formatVersion").and_then(Value::as_str).unwrap_or("").to_owned();
    let puzzle = ["puzzle", "sudoku"].into_iter().find_map(|key| document.remove(key));
    let puzzle: board::SavedPuzzle =
        read(&puzzle.ok_or_else(|| Error::input("this SudokuMaker file has no `puzzle`"))?)?;
    let mut importer = rules::MakerImporter::new(&puzzle, version.starts_with("1.0."))?;
    if !(0..=5).any(|minor| version.starts_with(&format!("1.{minor}."))) {
        let text = format!("SudokuMaker's format is known up to version 1.5, and this is `{}`", excerpt(&version));
        // A minor version adds to the format, and a major one may mean anything.
        importer.unread.insert(if version.starts_with("1.") { Unread::Rule(text) } else { Unread::Change(text) });
    }
    let (keys, unread) = importer.finish()?;
    let mut definition = Definition::from_keys(keys, None, context)?;
    for part in unread {
        definition = definition.with_unread(part);
    }
    Ok(definition.with_own_mentions(context))
}

/// Names the field that is wrong.
fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(value).map_err(|error| Error::input(excerpt_of(&error)))
}

fn excerpt_of(error: &serde_path_to_error::Error<serde_json::Error>) -> String {
    let problem: String = error.inner().to_string().chars().take(120).collect();
    format!("`{}`: {problem}", excerpt(&error.path().to_string()))
}
