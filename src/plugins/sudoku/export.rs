//! Writing a sudoku in an outside format. What a format cannot hold is refused by name.

use indexmap::IndexSet;
use serde_json::Map;

use super::houses::Division;
use super::misfits::{refusal, refuse};
use super::sheet::SudokuSheet;
use crate::Error;
use crate::definition::{Context, Definition, Key, Link, RuleTable};
use crate::read::unknown;

pub(super) const LINK: Link = Link::new(&["sudoku"], &[Key::SIZES]);

pub(super) fn write(
    rules: &[RuleTable],
    sheet: &SudokuSheet,
    format: &str,
    envelope: &Definition,
    context: &Context,
) -> Result<String, Error> {
    match format {
        "iss" => super::iss::write::link(rules, sheet, context),
        "line" | "fpuzzles" | "puzzlink" if sheet.unusual.is_some() => {
            let board = "a board with its own `digits`, `extra` cells or `latin`, or that is not square, or has regions \
                         to find or of another size";
            Err(refusal(format, board))
        }
        "line" => {
            refuse("a plain line", misfits(rules, sheet)?)?;
            Ok(sheet.rows(&sheet.givens).concat().join(sheet.separator()))
        }
        "fpuzzles" => super::fpuzzles::write::link(rules, sheet, envelope),
        "puzzlink" => {
            refuse("a puzz.link link", misfits(rules, sheet)?)?;
            let mut digits = vec![".".to_owned(); sheet.size * sheet.size];
            for (cell, digit) in sheet.givens.iter() {
                digits[cell.index()] = digit.to_string();
            }
            let rows: Vec<String> = digits.chunks(sheet.size).map(|row| row.join(" ")).collect();
            crate::link::write(
                &LINK.key_set(),
                "sudoku",
                &Map::from_iter([("grid".to_owned(), rows.join("\n").into())]),
            )
        }
        _ => Err(Error::unsupported(
            unknown("format", format, ["toml", "json", "line", "fpuzzles", "iss", "puzzlink"]).message(),
        )),
    }
}

/// What a format that has only the givens would lose.
fn misfits(rules: &[RuleTable], sheet: &SudokuSheet) -> Result<IndexSet<String>, Error> {
    let mut misfits: IndexSet<String> = rules.iter().map(|rule| format!("the `{}` rule", rule.type_name())).collect();
    let division = sheet.division()?;
    let usual = division.numbers(sheet.size) == Division::usual(sheet.size).numbers(sheet.size);
    let others = [
        ("`regions`", matches!(division, Division::Regions(_)) && !usual),
        ("`boxes`", matches!(division, Division::Boxes(..)) && !usual),
        ("a grid with no boxes", usual && matches!(Division::usual(sheet.size), Division::Boxes(1, _))),
        ("`candidates`", !sheet.candidates.is_empty()),
        ("`entries`", sheet.is_played()),
    ];
    for (name, is_present) in others {
        if is_present {
            misfits.insert(name.to_owned());
        }
    }
    Ok(misfits)
}
