//! Writing a sudoku in an outside format. What a format cannot hold is refused by name.

use indexmap::IndexSet;

use super::houses::Division;
use super::{Sheet, Sudoku, fpuzzles};
use crate::Error;
use crate::definition::{Context, Definition, unknown};

pub(super) fn write(sudoku: &Sudoku, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error> {
    let sheet = sudoku.sheet()?;
    // Only a puzzle that makes sense is written, so the writers can trust its rules' keys.
    sudoku.board_for(&sheet, context)?;
    match format {
        "line" => line(sudoku, &sheet),
        "fpuzzles" => fpuzzles::write(sudoku, &sheet, envelope),
        _ => Err(Error::unsupported(unknown("format", format, ["toml", "json", "line", "fpuzzles"]).message())),
    }
}

/// The givens, row after row.
fn line(sudoku: &Sudoku, sheet: &Sheet) -> Result<String, Error> {
    let mut misfits: IndexSet<String> =
        sudoku.rules().iter().map(|rule| format!("the `{}` rule", rule.type_name())).collect();
    let division = sheet.division()?;
    let usual = division.numbers(sheet.size) == Division::usual(sheet.size).numbers(sheet.size);
    let others = [
        ("`regions`", matches!(division, Division::Regions(_)) && !usual),
        ("`boxes`", matches!(division, Division::Boxes(..)) && !usual),
        ("a grid with no boxes", usual && matches!(Division::usual(sheet.size), Division::Boxes(1, _))),
        ("`candidates`", !sheet.candidates.is_empty()),
        ("`entries`", !sheet.entries.is_empty()),
    ];
    misfits.extend(others.into_iter().filter(|&(_, present)| present).map(|(name, _)| name.to_owned()));
    refuse("a plain line", misfits)?;
    Ok(sheet.rows(&sheet.givens).concat().join(sheet.separator()))
}

pub(super) fn refuse(format: &str, misfits: IndexSet<String>) -> Result<(), Error> {
    if misfits.is_empty() {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "{format} cannot hold {}; write toml or json instead",
        Vec::from_iter(misfits).join(", ")
    )))
}
