//! The `grid` of an f-puzzles document: givens, entries, candidates and regions.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{Object, field, flag, list, number, numbers, object};
use crate::Error;
use crate::definition::Unread;
use crate::engine::{Cell, Values};
use crate::plugins::sudoku::houses::{Division, square};
use crate::plugins::sudoku::sheet::{SudokuSheet, digit};
use crate::read::excerpt;

const READ_FIELDS: [&str; 5] = ["value", "given", "region", "givenPencilMarks", "centerPencilMarks"];
const IGNORED_FIELDS: [&str; 7] =
    ["cornerPencilMarks", "c", "cArray", "highlight", "highlightArray", "candidates", "parity"];

/// A player's centre marks are clues only `with_entries`.
pub(super) fn read(document: &Object, with_entries: bool, unread: &mut IndexSet<Unread>) -> Result<SudokuSheet, Error> {
    let rows = field(document, "grid", list)?;
    let size = square(rows.len()).map_err(|error| error.at_key("grid"))?.width();
    if let Some(stated) = field(document, "size", number)?.filter(|&stated| stated as usize != size) {
        return Err(Error::input(format!("the size is {stated}, and the grid has {size} rows")).at_key("size"));
    }
    let mut sheet = SudokuSheet::blank(size, None);
    let usual = Division::usual(size).numbers(size);
    let mut regions = usual.clone();
    for (row, cells) in rows.iter().enumerate() {
        let ragged = || Error::input(format!("each row needs {size} cells")).at_key(format_args!("grid[{row}]"));
        let cells = cells.as_array().filter(|cells| cells.len() == size).ok_or_else(ragged)?;
        for (column, fields) in cells.iter().enumerate() {
            let cell = Cell::new(row * size + column);
            read_cell(&mut sheet, cell, &mut regions[cell.index()], fields, with_entries, unread)
                .map_err(|error| error.at_key(format_args!("grid[{row}][{column}]")))?;
        }
    }
    let names = || regions.iter().map(|region| region.map(|region| (region as u64 + 1).to_string())).collect();
    let division = if regions == usual { Division::usual(size) } else { Division::Regions(names()) };
    sheet.division.insert(division).check(size).map_err(|error| error.at_key("grid"))?;
    Ok(sheet)
}

/// `region` starts as the cell's usual box.
fn read_cell(
    sheet: &mut SudokuSheet,
    cell: Cell,
    region: &mut Option<usize>,
    fields: &Value,
    with_entries: bool,
    unread: &mut IndexSet<Unread>,
) -> Result<(), Error> {
    let fields = object(fields)?;
    note_unread_fields(fields, unread);
    if let Some(stated) = fields.get("region") {
        let is_none = stated == -1 || stated == "-1";
        *region = if is_none { None } else { field(fields, "region", number)?.map(|region| region as usize) };
    }
    read_digits(sheet, cell, fields, with_entries)
}

fn note_unread_fields(fields: &Object, unread: &mut IndexSet<Unread>) {
    for key in fields.keys() {
        if !READ_FIELDS.contains(&key.as_str()) && !IGNORED_FIELDS.contains(&key.as_str()) {
            unread.insert(Unread::Rule(format!("the field `{}` of a cell is not known", excerpt(key))));
        }
    }
    let is_tint = |colour: &Value| match colour {
        Value::String(colour) => !["", "#FFFFFF", "#FFF"].contains(&&colour.to_uppercase()[..]),
        Value::Array(colours) => !colours.is_empty(),
        other => other.as_u64().is_some_and(|number| number > 0),
    };
    if ["c", "cArray"].into_iter().filter_map(|key| fields.get(key)).any(is_tint) {
        unread.insert(Unread::Rule("coloured cells may stand for a rule, and their colours are not read".to_owned()));
    }
}

fn read_digits(sheet: &mut SudokuSheet, cell: Cell, fields: &Object, with_entries: bool) -> Result<(), Error> {
    let size = sheet.size;
    let value = field(fields, "value", |value| match number(value)? {
        None | Some(0) => Ok(None),
        Some(value) => digit(value, size).map(Some),
    })?;
    match value {
        Some(value) if field(fields, "given", flag)? => sheet.givens.push((cell, value)),
        Some(value) => sheet.entries.push((cell, value)),
        None => {}
    }
    let marks = |marks| numbers(marks)?.into_iter().map(|mark| digit(mark, size)).collect::<Result<Values, _>>();
    let mut candidates = field(fields, "givenPencilMarks", marks)?;
    let mut is_limited = !candidates.is_empty();
    let centre = field(fields, "centerPencilMarks", marks);
    if with_entries {
        let centre = centre?;
        if !centre.is_empty() {
            candidates = if is_limited { candidates & centre } else { centre };
            is_limited = true;
        }
    } else {
        // Marks that are no clues may be anything, such as letters.
        let centre = centre.unwrap_or_default();
        if value.is_none() && !centre.is_empty() {
            sheet.pencil_marks.insert(cell, centre);
        }
    }
    if is_limited {
        sheet.candidates.insert(cell, candidates);
    }
    Ok(())
}

/// The rows of cells. What they cannot hold is added to `misfits`.
pub(super) fn write(sheet: &SudokuSheet, misfits: &mut IndexSet<String>) -> Result<Value, Error> {
    let size = sheet.size;
    let mut cells = vec![json!({}); size * size];
    for (cell, digits) in &sheet.pencil_marks {
        cells[cell.index()]["centerPencilMarks"] = digits.iter().collect();
    }
    for &(cell, digit) in &sheet.entries {
        cells[cell.index()] = json!({ "value": digit });
    }
    for &(cell, digit) in &sheet.givens {
        cells[cell.index()] = json!({ "value": digit, "given": true });
    }
    for (cell, digits) in &sheet.candidates {
        if digits.is_empty() {
            misfits.insert("a cell with no `candidates`".to_owned());
        }
        cells[cell.index()]["givenPencilMarks"] = digits.iter().collect();
    }
    let usual = Division::usual(size).numbers(size);
    for (index, region) in sheet.division()?.numbers(size).into_iter().enumerate() {
        if region != usual[index] {
            cells[index]["region"] = region.into();
        }
    }
    if !sheet.symbols.is_empty() {
        misfits.insert("`symbols`".to_owned());
    }
    Ok(cells.chunks(size).collect())
}
