//! Reads the puzzles in a record or a statement pasted from code, and accounts for whatever else it holds.

use indexmap::IndexSet;

use super::grid::{Found, MIN_SIDE, Stated, check_count};
use super::line::{Class, TextLine};
use super::signs::{is_blank_word, is_candidate_run};
use super::table::{self, Arrangement, Placed};
use super::{block, one_line};
use crate::Error;
use crate::definition::Unread;
use crate::read::arrays::{self, Array, ArrayShape};
use crate::read::grammar::Row;
use crate::read::{Role, excerpt};

pub(super) fn read(text: &str, line: usize, stated: &Stated, keeps_solutions: bool) -> Result<Vec<Found>, Error> {
    let arrays = arrays::parse(text, line)?;
    let mut found = Vec::new();
    let mut unread = IndexSet::new();
    for group in arrays.chunk_by(|a, b| a.group == b.group) {
        let mut own = Vec::new();
        let mut solutions = Vec::new();
        let mut has_puzzle_field = false;
        for array in group.iter().filter(|array| !array.is_id()) {
            if array.is_named(&["word"]) && array.shape != ArrayShape::Table && array.is_quoted {
                let message = "words belong to a word search; give --kind word-search";
                return Err(Error::input(message).at_line(array.line()));
            }
            let role = role(array);
            let mut puzzles = puzzles(array, stated);
            let is_sound = !puzzles.is_empty() && puzzles.iter().all(|found| found.layout.is_ok());
            let is_meant = array.names.is_empty() || matches!(role, Role::Puzzle | Role::Board);
            has_puzzle_field |= is_meant && !array.names.is_empty();
            match role {
                Role::Solution | Role::Answer => solutions.append(&mut puzzles),
                Role::Beside if array.is_named(&["mask"]) => has_puzzle_field = true,
                Role::Beside => solutions.append(&mut puzzles),
                Role::Regions => _ = unread.insert(Unread::Change(not_read(array))),
                _ if array.is_named(&["cage"]) => _ = unread.insert(Unread::Rule(not_read(array))),
                _ if is_meant || is_sound || (array.group == 0 && !puzzles.is_empty()) => own.append(&mut puzzles),
                Role::Remark => {}
                _ if array.shape != ArrayShape::Value => _ = unread.insert(Unread::Rule(not_read(array))),
                _ => {}
            }
            check_count(found.len() + own.len() + solutions.len())?;
        }
        // A record may state its puzzle twice.
        if group[0].group > 0 && group.len() > 1 {
            own.dedup_by(|second, first| first.layout == second.layout && first.line == second.line);
        }
        if let ([puzzle], [Found { layout: Ok(solution), .. }]) = (&mut own[..], &solutions[..])
            && !keeps_solutions
        {
            puzzle.solution = Some(solution.written());
        }
        if (own.is_empty() && !has_puzzle_field) || keeps_solutions {
            own.append(&mut solutions);
        }
        let id = group.iter().find(|array| array.is_id()).and_then(|array| array.cells().next());
        found.extend(own.into_iter().map(|puzzle| Found { id: id.map(str::to_owned), ..puzzle }));
    }
    for puzzle in found.iter_mut() {
        puzzle.unread.extend(unread.iter().take(8).cloned());
    }
    Ok(found)
}

/// The role that the nearest telling word before an array gives it. Types and calls may stand between.
fn role(array: &Array) -> Role {
    array.names.iter().rev().take(4).map(|name| Role::of(name)).find(|&role| role != Role::Other).unwrap_or(Role::Other)
}

fn not_read(array: &Array) -> String {
    format!("`{}` is not read", excerpt(array.names.last().unwrap_or(&"a list")))
}

fn puzzles(array: &Array, stated: &Stated) -> Vec<Found> {
    let is_string = |cell: &str| cell.chars().count() >= MIN_SIDE && !is_blank_word(cell);
    if array.shape == ArrayShape::Value && array.is_quoted {
        let text = array.cells().next().unwrap_or_default();
        if one_line::has_puzzle(text, stated) {
            return one_line::read(array.line(), text, stated);
        }
    }
    if array.is_quoted && array.cells().all(is_string) && !array.cells().all(is_candidate_run) {
        return array.rows.iter().flat_map(|row| from_strings(row, stated)).collect();
    }
    let fewest_cells = if array.shape == ArrayShape::Table { 9 } else { MIN_SIDE };
    if array.cells().count() < fewest_cells {
        return Vec::new();
    }
    // NumPy prints an array of floats as `5.`.
    let is_floats = array.cells().all(|cell| cell.strip_suffix('.').is_some_and(|whole| whole.parse::<u8>().is_ok()));
    let place = |row: &Row| {
        let cells = row.cells.iter().map(|cell| cell.trim_end_matches(|c| c == '.' && is_floats).to_owned().into());
        Placed { row: Row { line: row.line, cells: cells.collect(), gaps: Vec::new() }, ..Placed::default() }
    };
    let rows: Vec<Placed> = array.rows.iter().map(place).collect();
    let arrangement =
        if array.shape == ArrayShape::List { Arrangement::List } else { table::arrangement(&rows, stated) };
    table::read(arrangement, rows, stated)
}

/// The puzzles in a list of strings, each of which is one or more lines of a grid.
fn from_strings(strings: &Row, stated: &Stated) -> Vec<Found> {
    let mut block = Vec::new();
    for text in strings.cells.iter().flat_map(|string| string.lines()) {
        block.push(TextLine { number: strings.line, text: text.to_owned(), class: Class::Row });
    }
    let found = block::read(&block, stated, false);
    if found.iter().any(|found| found.layout.is_ok()) || block::is_attempt(&block) { found } else { Vec::new() }
}
