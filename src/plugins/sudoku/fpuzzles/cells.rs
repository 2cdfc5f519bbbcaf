//! The `grid` of an f-puzzles document: givens, entries, candidates and regions.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{Object, field, flag, list, number, numbers, object};
use crate::Error;
use crate::definition::Unread;
use crate::engine::{Cell, Values};
use crate::plugins::sudoku::houses::{Division, square};
use crate::plugins::sudoku::sheet::{Sheet, digit};
use crate::read::excerpt;

const READ_FIELDS: [&str; 5] = ["value", "given", "region", "givenPencilMarks", "centerPencilMarks"];
const IGNORED_FIELDS: [&str; 7] =
    ["cornerPencilMarks", "c", "cArray", "highlight", "highlightArray", "candidates", "parity"];

/// A player's centre marks are clues only `with_entries`.
pub(super) fn read(document: &Object, with_entries: bool, unread: &mut IndexSet<Unread>) -> Result<Sheet, Error> {
    let rows = field(document, "grid", list)?;
    let size = square(rows.len()).map_err(|error| error.at_key("grid"))?.width();
    if let Some(stated) = field(document, "size", number)?.filter(|&stated| stated as usize != size) {
        return Err(Error::input(format!("the size is {stated}, and the grid has {size} rows")).at_key("size"));
    }
    let mut sheet = Sheet::blank(size, None);
    let usual = Division::usual(size).numbers(size);
    let mut regions = usual.clone();
    for (row, cells) in rows.iter().enumerate() {
        let ragged = || Error::input(format!("each row needs {size} cells")).at_key(format_args!("grid[{row}]"));
        let cells = cells.as_array().filter(|cells| cells.len() == size).ok_or_else(ragged)?;
        for (column, fields) in cells.iter().enumerate() {
            let cell = Cell::new(row * size + column);
            let read = object(fields).and_then(|fields| {
                note_unread_fields(fields, unread);
                if fields.contains_key("region") {
                    let is_none = fields["region"] == -1 || fields["region"] == "-1";
                    let region = if is_none { None } else { field(fields, "region", number)? };
                    regions[cell.index()] = region.map(|region| region as usize);
                }
                read_digits(&mut sheet, cell, fields, with_entries)
            });
            read.map_err(|error| error.at_key(format_args!("grid[{row}][{column}]")))?;
        }
    }
    let names = || regions.iter().map(|region| region.map(|region| (region as u64 + 1).to_string())).collect();
    let division = if regions == usual { Division::usual(size) } else { Division::Regions(names()) };
    sheet.division.insert(division).check(size).map_err(|error| error.at_key("grid"))?;
    Ok(sheet)
}

fn note_unread_fields(fields: &Object, unread: &mut IndexSet<Unread>) {
    let is_unknown = |key: &&String| !READ_FIELDS.iter().chain(&IGNORED_FIELDS).any(|known| known == key);
    let unknown = |key: &String| Unread::Rule(format!("the field `{}` of a cell is not known", excerpt(key)));
    unread.extend(fields.keys().filter(is_unknown).map(unknown));
    let is_tint = |colour: &Value| match colour {
        Value::String(colour) => !["", "#FFFFFF", "#FFF"].contains(&&colour.to_uppercase()[..]),
        Value::Array(colours) => !colours.is_empty(),
        other => other.as_u64().is_some_and(|number| number > 0),
    };
    if ["c", "cArray"].into_iter().filter_map(|key| fields.get(key)).any(is_tint) {
        unread.insert(Unread::Rule("coloured cells may stand for a rule, and their colours are not read".to_owned()));
    }
}

fn read_digits(sheet: &mut Sheet, cell: Cell, fields: &Object, with_entries: bool) -> Result<(), Error> {
    let size = sheet.size;
    let value = |value| number(value)?.filter(|&value| value != 0).map(|value| digit(value, size)).transpose();
    if let Some(value) = field(fields, "value", value)? {
        if field(fields, "given", flag)? { &mut sheet.givens } else { &mut sheet.entries }.push((cell, value));
    }
    let marks = |marks| numbers(marks)?.into_iter().map(|mark| digit(mark, size)).collect::<Result<Values, _>>();
    let given = field(fields, "givenPencilMarks", marks)?;
    // Marks that are no clues may be anything, such as letters.
    let (noted, pencilled) = match field(fields, "centerPencilMarks", marks) {
        noted if with_entries => (noted?, Values::NONE),
        noted => (Values::NONE, noted.unwrap_or_default()),
    };
    let is_empty = field(fields, "value", value)?.is_none();
    sheet.pencil_marks.extend((is_empty && !pencilled.is_empty()).then_some((cell, pencilled)));
    let limit = [given, noted].into_iter().filter(|marks| !marks.is_empty()).reduce(|given, noted| given & noted);
    sheet.candidates.extend(limit.map(|limit| (cell, limit)));
    Ok(())
}

/// The rows of cells. What they cannot hold is added to `misfits`.
pub(super) fn write(sheet: &Sheet, misfits: &mut IndexSet<String>) -> Result<Value, Error> {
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
        misfits.extend(digits.is_empty().then(|| "a cell with no `candidates`".to_owned()));
        cells[cell.index()]["givenPencilMarks"] = digits.iter().collect();
    }
    let regions = sheet.division()?.numbers(size).into_iter().zip(Division::usual(size).numbers(size));
    for (cell, (region, _)) in cells.iter_mut().zip(regions).filter(|(_, (region, usual))| region != usual) {
        cell["region"] = region.into();
    }
    misfits.extend((!sheet.symbols.is_empty()).then(|| "`symbols`".to_owned()));
    Ok(cells.chunks(size).collect())
}
