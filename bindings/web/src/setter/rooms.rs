//! Rooms and cages, which are drawn as a name in each cell.

use std::collections::HashSet;

use gridwright::Error;
use toml_edit::Item;

use super::sheet::{Sheet, Table};
use super::tokens::{Tokens, token};
use super::{Spot, Stroke};

const CLUES: &str = "clues";

/// Gives some cells a name that no other has, and returns it.
fn gather(table: &mut Table, cells: &[Spot]) -> String {
    scatter(table, cells, ".");
    let taken: HashSet<&str> = table.tokens.iter().map(String::as_str).collect();
    let mut names = ('a'..='z').chain('A'..='Z').map(String::from).chain((1..).map(|number| format!("a{number}")));
    let name = names.find(|name| !taken.contains(&**name)).unwrap_or_default();
    scatter(table, cells, &name);
    name
}

fn scatter(table: &mut Table, cells: &[Spot], name: &str) {
    for &cell in cells {
        if let Some(token) = table.at(cell) {
            name.clone_into(token);
        }
    }
}

/// Erase leaves a cell with no name.
pub(super) fn make_room(sheet: &mut Sheet, key: &str, stroke: &Stroke) -> Result<(), Error> {
    let mut table = sheet.table(key, (sheet.rows, sheet.columns), ".")?;
    if stroke.erases() {
        scatter(&mut table, &stroke.cells(), ".");
    } else {
        gather(&mut table, &stroke.cells());
    }
    sheet.set_table(key, &table);
    // A sudoku's regions take the place of its boxes.
    sheet.document.remove("boxes");
    Ok(())
}

/// A drag makes a cage. A key gives the clue of the cage at a cell, which it makes if there is none.
/// Erase takes the clue, and then the cage.
pub(super) fn make_cage(sheet: &mut Sheet, key: &str, tokens: &Tokens, stroke: &Stroke) -> Result<(), Error> {
    let mut table = sheet.table(key, (sheet.rows, sheet.columns), ".")?;
    let cells = stroke.cells();
    let Some(there) = cells.first().and_then(|&cell| table.at(cell)).cloned() else { return Ok(()) };
    let old = sheet.keys.get(CLUES).and_then(|clues| clues.get(&there)).map(token);
    let new = match stroke.key.as_deref() {
        None if cells.len() == 1 => return Ok(()),
        None => Some((gather(&mut table, &cells), "?".to_owned())),
        Some("") if old.as_ref().is_some_and(|clue| clue != "?") => Some((there.clone(), "?".to_owned())),
        key => tokens
            .after(old.as_deref(), key, stroke.goes_on)
            .map(|clue| (if old.is_some() { there.clone() } else { gather(&mut table, &cells[..1]) }, clue)),
    };
    if new.is_none() {
        table.tokens.iter_mut().filter(|name| **name == there).for_each(|name| ".".clone_into(name));
    }
    sheet.set_table(key, &table);
    let clues = sheet.document.entry(CLUES).or_insert_with(toml_edit::table).as_table_like_mut();
    let clues = clues.ok_or_else(|| Error::input("this must be a table").at_key(CLUES))?;
    let names = Vec::from_iter(clues.iter().map(|(name, _)| name.to_owned()));
    for gone in names.iter().filter(|name| !table.tokens.contains(name)) {
        clues.remove(gone);
    }
    if let Some((name, clue)) = new {
        clues.insert(&name, Item::from(clue));
    }
    Ok(())
}
