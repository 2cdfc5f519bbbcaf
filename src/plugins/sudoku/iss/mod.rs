//! The text format of Interactive Sudoku Solver (ISS), and its links.
//!
//! The text is parsed into [`items`]. Those that shape the [`board`] become keys, and [`read`] makes [`named`]
//! and [`general`] rules of the rest.
//! [`mod@write`] goes the other way. Both go by the tables in [`classes`], and pack bits with [`codes`].

mod board;
mod classes;
mod codes;
mod general;
mod items;
mod named;
mod read;
pub(super) mod write;

use percent_encoding::percent_decode_str;

use super::layout::plain_cells;
use crate::Error;
use crate::definition::{Context, Definition, Reader, Scan};
use crate::read::{Lines, limits};

const LINK: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?";

pub(super) struct Iss;

/// What follows the `?` of the link on a line.
fn query(line: &str) -> Option<&str> {
    if !line.contains('?') || line.starts_with(['#', '{']) {
        return None;
    }
    let (_, rest) = line.split_once("Interactive-Sudoku-Solver")?;
    let query = rest.trim_start_matches('/').trim_start_matches("index.html").strip_prefix('?')?;
    query.split(|c: char| c.is_whitespace() || "#<>)]\"'`".contains(c)).next()
}

/// A row of a sudoku may start with a dot and a capital too, but has no `~` and spells no class.
fn starts_item(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('.') else { return false };
    if !rest.starts_with(|c: char| c == '~' || c.is_ascii_uppercase()) {
        return false;
    }
    let (class, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    after.trim_start().starts_with('~') || (class.contains(char::is_lowercase) && classes::all().contains(&class))
}

impl Reader for Iss {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        starts_item(text) || query(text).is_some()
    }

    /// White space means nothing in the text, so a puzzle goes on until something else plainly starts.
    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, _: &Context) {
        let number = lines.number();
        let first = lines.peek(0).unwrap_or_default().trim().to_owned();
        if !starts_item(&first) {
            lines.advance(1);
            return scan.defer(number, first);
        }
        let is_other = |line: &str| line == "---" || line.contains("://") || plain_cells(line.as_bytes()).is_some();
        match lines.take_until(|line| !line.trim().starts_with('#') && is_other(line.trim())) {
            Ok(text) => scan.defer(number, text),
            Err(error) => scan.push(number, Err(error)),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let query = match query(text) {
            Some(query) if !starts_item(text) => query,
            _ => return read::definition(text, context),
        };
        if text.matches("Interactive-Sudoku-Solver").count() > 1 {
            return Err(limits::several_links());
        }
        match query.split('&').find_map(|pair| pair.strip_prefix("q=")) {
            Some(text) => read::definition(&percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy(), context),
            None if query.split('&').any(|pair| pair.starts_with("code=")) => Err(Error::unsupported(
                "this link holds JavaScript for ISS's sandbox; run it there, and copy the puzzle's link",
            )),
            None => Err(Error::input("this ISS link has no `q=`, so it holds no puzzle")),
        }
    }
}
