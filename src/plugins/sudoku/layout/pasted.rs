//! Reads grids from arrays pasted from code.

use super::row::{Cut, Row, is_blank_word, is_candidate_run};
use super::scan::{self, Class};
use super::{Found, MAX_SIDE, MIN_SIDE, Stated, block, check_count, one_line, table};
use crate::Error;
use crate::read::limits::check_parts;
use crate::read::{Lines, arrays, fold_width};

/// Reads the arrays that start on the next line: all that one pair of brackets holds, or a run of bracketed rows.
pub(super) fn read(lines: &mut Lines, stated: &Stated) -> Result<Vec<Found>, Error> {
    let first = lines.number();
    let (mut depth, mut count) = (0, 0);
    let text = lines.take_until(|line| {
        let line = fold_width(line);
        let is_row = || line.matches(['[', '{', '(']).count() == 1 && scan::classify(&line, stated) == Class::Array;
        let is_comment = || line.trim_start().starts_with(['#', '/']);
        let ends = count > 0 && depth <= 0 && !is_row() && !is_comment();
        (depth, count) = (depth + arrays::depth_change(&line), count + 1);
        ends
    })?;
    let text = fold_width(&text);
    check_parts(&text)?;
    let lists = arrays::rows(&text, first)?;
    let mut found = Vec::new();
    for lists in lists.chunk_by(|a, b| a.table == b.table) {
        let rows: Vec<Row> = lists.iter().flat_map(rows).collect();
        check_count(found.len() + rows.len() / block::width(&rows).clamp(1, 9))?;
        found.extend(grids(rows, stated));
    }
    check_count(found.len()).map(|()| found)
}

/// A list is one row of cells, or else holds a string for each row.
fn rows<'a>(list: &arrays::Row<'a>) -> Vec<Row<'a>> {
    let row = |cells| Row { line: list.line, cells, ..Row::default() };
    let is_strings = list.fields.iter().all(|field| field.chars().count() >= MIN_SIDE && !is_blank_word(field));
    if is_strings && !list.fields.iter().all(|field| is_candidate_run(field)) {
        let cut = Cut::of(list.fields.iter().copied());
        return list.fields.iter().map(|field| row(cut.cells(field))).collect();
    }
    // NumPy prints an array of floats as `5.` or `5.0`.
    let whole =
        |field: &'a str| field.strip_suffix('.').or(field.strip_suffix(".0")).filter(|n| n.parse::<u8>().is_ok());
    vec![row(list.fields.iter().copied().map(whole).collect::<Option<_>>().unwrap_or_else(|| list.fields.clone()))]
}

/// A flat array is a whole puzzle, however its lines were wrapped.
fn grids(rows: Vec<Row>, stated: &Stated) -> Vec<Found> {
    if rows.len() == 1 || block::width(&rows) > MAX_SIDE || block::is_list(&rows, stated) {
        return rows.into_iter().map(|row| Found::new(row.line, one_line::from_cells(row.cells, stated))).collect();
    }
    // Inside brackets a row of another length is no title, though it may belong to some other array.
    match table::check_widths(&rows, block::width(&rows)) {
        Err(error) if rows[0].cells.len() == block::width(&rows) => vec![Found::new(rows[0].line, Err(error))],
        _ => table::grids(rows, stated),
    }
}
