//! What the formats share: making a definition from its keys, and handing over all the puzzles of a file.

use serde_json::Value;

use crate::Error;
use crate::definition::{Context, Definition, Scan};
use crate::read::Lines;

/// The puzzles of a file, each with its line.
pub(super) type Puzzles = Vec<(usize, Result<Definition, Error>)>;

/// The definition with these keys. Those that are null are left out.
pub(super) fn define(keys: Value, context: &Context) -> Result<Definition, Error> {
    let Value::Object(mut keys) = keys else { return Err(Error::input("a definition is a table of keys")) };
    keys.retain(|_, value| !value.is_null());
    Definition::from_keys(keys, None, context)
}

/// A drawing of a square grid from its cells, with `.` for an empty one.
pub(super) fn draw(cells: &[Option<impl ToString>]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.as_ref().map_or(".".into(), ToString::to_string)).collect();
    cells.chunks(cells.len().isqrt().max(1)).map(|row| row.join(" ") + "\n").collect()
}

/// The same, unless they are all empty.
pub(super) fn draw_any(cells: &[Option<impl ToString>]) -> Option<String> {
    cells.iter().any(Option::is_some).then(|| draw(cells))
}

/// A player's pencil marks, as `entries` has them.
pub(super) fn pencilled(digits: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{{{}}}", Vec::from_iter(digits.into_iter().map(|digit| digit.to_string())).join(","))
}

/// Takes the rest of a file, and adds the puzzles that `read` finds in it.
pub(super) fn scan_file(lines: &mut Lines, scan: &mut Scan, read: impl FnOnce(&str) -> Result<Puzzles, Error>) {
    let first = lines.number();
    let puzzles = match lines.take_until(|_| false) {
        Ok(text) => read(&text).unwrap_or_else(|error| vec![(error.line().unwrap_or(1), Err(error))]),
        Err(error) => return scan.push(first, Err(error)),
    };
    for (line, puzzle) in puzzles {
        scan.push(first + line - 1, puzzle.map_err(|error| error.at_line(first + line - 1)));
    }
}
