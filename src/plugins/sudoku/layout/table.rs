//! Shapes rows of cells into square grids: strips coordinates and margins, and parts grids that touch.

use super::block::width;
use super::row::Row;
use super::symbols::{self, Draft};
use super::{Found, Layout, MIN_SIDE, Stated, boxes, check_side};
use crate::Error;

/// A table this wide is taken at its word; another may be a smaller grid with margins.
const USUAL_SIDES: [usize; 8] = [4, 6, 8, 9, 12, 16, 25, 36];

/// The grids in `rows`, and an error for each run of rows that makes none.
pub(super) fn grids(mut rows: Vec<Row>, stated: &Stated) -> Vec<Found> {
    strip_coordinates(&mut rows);
    strip_empty_columns(&mut rows, stated);
    let side = stated.side().unwrap_or_else(|| width(&rows));
    if side < MIN_SIDE {
        let narrow = |row: &Row| {
            Found::new(row.line, Err(Error::input(format!("rows of {side} cells are too short for a sudoku"))))
        };
        return rows.first().map(narrow).into_iter().collect();
    }
    if rows.len() != side
        && let Some(keep) = fit(&rows.iter().map(|row| row.is_spare).collect::<Vec<_>>(), side)
    {
        retain(&mut rows, &keep);
    }
    let has_letters = rows.iter().filter(|row| letters(row) > 0).count() * 2 > rows.len();
    let is_title = |row: &Row| row.cells.len() != side || (side <= 9 && !has_letters && letters(row) > 2);
    let mut found = Vec::new();
    let mut rest = rows.as_slice();
    while !rest.is_empty() {
        let titles = rest.iter().take_while(|row| is_title(row)).count();
        let length = (side..).step_by(side).find(|&length| rest.get(titles + length).is_none_or(is_title));
        let end = rest.len().min(titles + length.unwrap_or(0));
        // A "title" over a grid that lacks a row is that row, mistyped.
        let missing = (side - (end - titles) % side) % side;
        let start = if titles == end && found.is_empty() {
            0
        } else if missing <= titles {
            titles - missing
        } else {
            titles
        };
        read_run(&rest[start..end], side, stated, &mut found);
        rest = &rest[end..];
    }
    found
}

fn letters(row: &Row) -> usize {
    row.cells.iter().filter(|cell| cell.chars().all(char::is_alphabetic) && cell.chars().count() == 1).count()
}

/// Reads rows that follow each other with no title between. If they don't divide evenly, a row is missing or
/// extra somewhere, and no grid among them can be trusted.
fn read_run(rows: &[Row], side: usize, stated: &Stated, found: &mut Vec<Found>) {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
    if rows.len().is_multiple_of(side) {
        found.extend(rows.chunks(side).map(|grid| Found::new(grid[0].line, read_grid(grid, stated))));
        return;
    }
    let message = match rows.len() {
        1 => format!("found {} cells, too few for a puzzle, and no more rows follow", first.cells.len()),
        count => {
            format!("the grid that ends on line {} has {count} rows of {side} cells, so it is not square", last.line)
        }
    };
    let ragged = check_widths(rows, side).err().filter(|_| rows.len() > 1);
    found.push(Found::new(first.line, Err(ragged.unwrap_or_else(|| Error::input(message)))));
}

pub(super) fn check_widths(rows: &[Row], side: usize) -> Result<(), Error> {
    match rows.iter().find(|row| row.cells.len() != side) {
        Some(row) => Err(Error::input(format!("this row has {} cells, not {side}", row.cells.len())).at_line(row.line)),
        None => Ok(()),
    }
}

fn read_grid(rows: &[Row], stated: &Stated) -> Result<Layout, Error> {
    let side = rows.len();
    check_side(side)?;
    check_widths(rows, side)?;
    let boxes = if stated.boxes.is_some() { None } else { boxes::drawn(rows)? };
    let cells = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
    symbols::settle(Draft { side, cells, lines: rows.iter().map(|row| row.line).collect(), boxes }, stated)
}

/// Drops column headings and row labels, if the grid is square without them.
fn strip_coordinates(rows: &mut Vec<Row>) {
    let Some((heading, body)) = rows.split_first() else { return };
    let corner = heading.cells.iter().take_while(|cell| cell.is_empty()).count();
    if heading.cells.len() - corner == body.len() && is_sequence(&heading.cells[corner..]) {
        rows.remove(0);
    }
    let side = rows.len();
    let labels: Vec<_> = rows.iter().filter_map(|row| row.cells.first().copied()).collect();
    if width(rows) == side + 1 && labels.len() == side && is_sequence(&labels) {
        for row in rows {
            row.cells.remove(0);
            row.gaps.drain(..row.gaps.len().min(1));
        }
    }
}

/// 1, 2, 3 or 0, 1, 2 or A, B, C, where I may be left out; the numbers perhaps after a word, as in `r1` or `col_1`.
fn is_sequence(labels: &[&str]) -> bool {
    let rank = |label: &&str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase() - b'A')),
        _ => label.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_').trim_start().parse().ok(),
    };
    let Some(ranks) = labels.iter().map(rank).collect::<Option<Vec<usize>>>() else { return false };
    let follows = |pair: &[usize]| pair[1].checked_sub(pair[0]) == Some(1) || pair == [7, 9];
    ranks.len() >= MIN_SIDE && ranks[0] <= 1 && ranks.windows(2).all(follows)
}

/// Drops the empty columns that a spreadsheet has around a grid or between its boxes.
fn strip_empty_columns(rows: &mut [Row], stated: &Stated) {
    let width = width(rows);
    if rows.iter().any(|row| row.cells.len() != width) || (rows.len() == width && USUAL_SIDES.contains(&width)) {
        return;
    }
    let largest = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.parse::<usize>().ok()).max();
    let by_symbols = largest.filter(|side| USUAL_SIDES.contains(side));
    let side = stated.side().or(by_symbols).unwrap_or(rows.len());
    let is_empty: Vec<bool> = (0..width).map(|column| rows.iter().all(|row| row.cells[column].is_empty())).collect();
    if let Some(keep) = fit(&is_empty, side).filter(|keep| keep.iter().filter(|&&kept| kept).count() == side) {
        for row in rows {
            retain(&mut row.cells, &keep);
            row.gaps.clear();
        }
    }
}

/// Which rows or columns to keep so that they make whole grids, dropping only spare ones: margins, and perhaps one
/// after each box or grid. `None` unless there is just one way.
fn fit(is_spare: &[bool], side: usize) -> Option<Vec<bool>> {
    let first = is_spare.iter().position(|spare| !spare)?;
    let last = is_spare.iter().rposition(|spare| !spare)?;
    if side > is_spare.len() {
        return None;
    }
    let groups = (2..=side).filter(|group| side.is_multiple_of(*group));
    let mut ways = Vec::new();
    for (group, spacer) in groups.map(|group| (group, 1)).chain([(side, 0)]) {
        for start in first.saturating_sub(side - 1)..=first {
            let grid_span = side / group * (group + spacer);
            let end = start + (last + 1 - start).div_ceil(grid_span) * grid_span - spacer;
            let is_kept = |index: usize| (start..end).contains(&index) && (index - start) % (group + spacer) < group;
            let keep: Vec<bool> = (0..is_spare.len()).map(is_kept).collect();
            if end <= is_spare.len()
                && keep.iter().zip(is_spare).all(|(&kept, &spare)| kept || spare)
                && !ways.contains(&keep)
            {
                ways.push(keep);
            }
        }
    }
    ways.pop().filter(|_| ways.is_empty())
}

fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}
