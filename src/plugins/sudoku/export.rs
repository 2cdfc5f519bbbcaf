//! Writing a sudoku in an outside format. What a format cannot hold is refused by name.

use indexmap::IndexSet;

use super::fpuzzles::write::{link, refuse};
use super::houses::Division;
use super::sheet::Sheet;
use crate::Error;
use crate::definition::{Definition, RuleTable, unknown};

pub(super) fn write(rules: &[RuleTable], sheet: &Sheet, format: &str, envelope: &Definition) -> Result<String, Error> {
    match format {
        "line" => line(rules, sheet),
        "fpuzzles" => link(rules, sheet, envelope),
        _ => Err(Error::unsupported(unknown("format", format, ["toml", "json", "line", "fpuzzles"]).message())),
    }
}

/// The givens, row after row.
fn line(rules: &[RuleTable], sheet: &Sheet) -> Result<String, Error> {
    let mut misfits: IndexSet<String> = rules.iter().map(|rule| format!("the `{}` rule", rule.type_name())).collect();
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
