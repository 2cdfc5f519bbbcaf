//! A nonogram is set by drawing its picture, which the definition keeps as its `answer`.

use gridwright::Error;
use gridwright::definition::{Context, Task};
use serde_json::{Value, json};

use super::Stroke;
use super::sheet::{Sheet, Table};

const ANSWER: &str = "answer";
pub(super) const SHADED: &str = "#";

/// Shades the cells, or clears them if the first is shaded.
pub(super) fn shade(sheet: &mut Sheet, stroke: &Stroke, context: &Context) -> Result<(), Error> {
    let mut table = match picture(sheet) {
        Some(table) => table,
        None => solution(sheet, context)?,
    };
    let cells = stroke.cells();
    let clears = stroke.erases() || cells.first().and_then(|&cell| table.at(cell)).is_some_and(|it| it == SHADED);
    for cell in cells {
        if let Some(token) = table.at(cell) {
            (if clears { "." } else { SHADED }).clone_into(token);
        }
    }
    write(sheet, &table);
    Ok(())
}

fn write(sheet: &mut Sheet, table: &Table) {
    for (key, runs) in clues(table) {
        sheet.set(key, &runs);
    }
    sheet.set_table(ANSWER, table);
}

/// The `answer`, unless the clues have been changed since it was drawn.
pub(super) fn picture(sheet: &Sheet) -> Option<Table> {
    let table = sheet.table(ANSWER, (sheet.rows, sheet.columns), ".").ok()?;
    clues(&table).iter().all(|(key, runs)| sheet.keys.get(*key) == Some(runs)).then_some(table)
}

fn solution(sheet: &Sheet, context: &Context) -> Result<Table, Error> {
    let outcome = sheet.definition.run(Task::First, context)?;
    let grid =
        outcome.grid().ok_or_else(|| Error::input("these clues make no picture to draw on; mend them in the text"))?;
    Ok(Table { tokens: grid.concat(), width: sheet.columns })
}

pub(super) fn clues(table: &Table) -> [(&'static str, Value); 2] {
    let runs = |line: Vec<&String>| {
        Vec::from_iter(line.split(|token| *token != SHADED).map(<[_]>::len).filter(|&length| length > 0))
    };
    let rows = table.tokens.chunks(table.width).map(|row| runs(row.iter().collect()));
    let columns = (0..table.width).map(|first| runs(table.tokens[first..].iter().step_by(table.width).collect()));
    [("rows", json!(Vec::from_iter(rows))), ("columns", json!(Vec::from_iter(columns)))]
}
