//! Shapes rows of cells into square grids: drops margins and titles, and parts grids that touch.

use super::boxes;
use super::grid::{Found, MAX_SIDE, MIN_SIDE, Stated, WrittenGrid, check_side};
use super::one_line::from_cells;
use super::signs::is_blank_word;
use super::symbols::{self, RawGrid};
use crate::Error;
use crate::read::grammar::{Row, commonest, square_side};

/// A table this wide is taken at its word; another may be a smaller grid with margins.
const USUAL_SIDES: [usize; 8] = [4, 6, 8, 9, 12, 16, 25, 36];

/// A row with what is known of its line.
#[derive(Default)]
pub(super) struct Placed<'a> {
    pub(super) row: Row<'a>,
    /// The kinds of frame character and empty line between this row and the last.
    pub(super) above: &'a str,
    /// It has no symbols, and so could be a margin or a divider instead.
    pub(super) is_spare: bool,
    /// It could be a title instead.
    pub(super) may_be_title: bool,
}

impl Placed<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.row.cells.iter().map(|cell| &**cell)
    }

    pub(super) fn len(&self) -> usize {
        self.row.cells.len()
    }
}

/// The number of cells that most rows have.
pub(super) fn width(rows: &[Placed]) -> usize {
    let widths = rows.iter().filter(|row| !row.is_spare).map(Placed::len).filter(|&width| width >= MIN_SIDE);
    let side = square_side(rows.iter().map(Placed::len)).filter(|&side| side >= MIN_SIDE);
    side.or_else(|| commonest(widths)).or_else(|| commonest(rows.iter().map(Placed::len))).unwrap_or(0)
}

/// The puzzles in `rows`, and an error for each run of rows that makes none.
fn grids(mut rows: Vec<Placed>, stated: &Stated) -> Vec<Found> {
    strip_empty_columns(&mut rows, stated);
    let side = stated.side().unwrap_or_else(|| width(&rows));
    if side < MIN_SIDE {
        let Some(first) = rows.first() else { return Vec::new() };
        return vec![Found::fault(first.row.line, format!("rows of {side} cells are too short for a sudoku"))];
    }
    if rows.len() != side
        && let Some(keep) = fit(&rows.iter().map(|row| row.is_spare).collect::<Vec<_>>(), side)
    {
        retain(&mut rows, &keep);
    }
    let letters = |row: &Placed| row.cells().filter(|cell| cell.parse().is_ok_and(char::is_alphabetic)).count();
    let is_value = |cell: &str| matches!(cell.parse::<u8>(), Ok(1..));
    let is_in_digits = rows.iter().any(|row| row.len() == side && letters(row) == 0 && row.cells().any(is_value));
    let is_odd = |row: &Placed| row.len() != side || (side <= 9 && is_in_digits && letters(row) > 2);
    let is_title = |row: &Placed| row.may_be_title && is_odd(row);
    let mut found = Vec::new();
    let mut rest = rows.as_slice();
    while !rest.is_empty() {
        let titles = rest.iter().take_while(|row| is_title(row)).count();
        let length = (side..).step_by(side).find(|&length| rest.get(titles + length).is_none_or(is_title));
        let end = rest.len().min(titles + length.unwrap_or(0));
        // A "title" over a grid that lacks a row is that row, mistyped.
        let missing = (side - (end - titles) % side) % side;
        let start = if titles == end && found.is_empty() { 0 } else { titles.checked_sub(missing).unwrap_or(titles) };
        read_run(&rest[start..end], side, stated, &mut found);
        rest = &rest[end..];
    }
    found
}

/// What a block of even rows is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// Each row is a whole puzzle.
    List,
    Grids,
    /// Small puzzles with a slip or two, or one large grid that is almost empty.
    Either,
}

/// Sixteen lines of sixteen could be a list or a grid, and the symbols decide. One large symbol in a line may be a slip,
/// and two are not.
pub(super) fn arrangement(rows: &[Placed], stated: &Stated) -> Arrangement {
    let width = width(rows);
    let side = stated.side().unwrap_or(width.isqrt());
    let is_square = side >= MIN_SIDE && side * side == width;
    if width > MAX_SIDE || (is_square && stated.side().is_some()) {
        return Arrangement::List;
    } else if !is_square {
        return Arrangement::Grids;
    }
    let is_symbol = |cell: &&str| !is_blank_word(cell) && !matches!(*cell, "0" | "X" | "x");
    let is_large = |cell: &&str| {
        !usize::from_str_radix(cell, 36).is_ok_and(|rank| rank <= side || (10..10 + side).contains(&rank))
    };
    let filled = rows.iter().filter(|row| row.len() == width && row.cells().any(|cell| is_symbol(&cell)));
    let large: Vec<usize> = filled.map(|row| row.cells().filter(is_symbol).filter(is_large).count()).collect();
    let could_be_grid = rows.len().abs_diff(width) <= 1 || rows.len().is_multiple_of(width);
    match (large.iter().min(), large.iter().max()) {
        (None, _) if rows.len() == width => Arrangement::Grids,
        (None, _) | (_, Some(0)) => Arrangement::List,
        (Some(0), _) if !could_be_grid && rows.len() < side => Arrangement::List,
        (Some(0), Some(1)) if could_be_grid => Arrangement::Either,
        (Some(0), Some(1)) => Arrangement::List,
        (Some(0), _) if !could_be_grid && large.iter().filter(|&&count| count > 1).count() == 1 => Arrangement::List,
        _ => Arrangement::Grids,
    }
}

/// The puzzles in rows that are arranged so.
pub(super) fn read(arrangement: Arrangement, rows: Vec<Placed>, stated: &Stated) -> Vec<Found> {
    match arrangement {
        Arrangement::List => list(&rows, stated),
        Arrangement::Grids => grids(rows, stated),
        Arrangement::Either => {
            let message = "these lines may be one large grid, or small puzzles with a slip; say which with --size";
            rows.iter().take(1).map(|first| Found::fault(first.row.line, message)).collect()
        }
    }
}

/// Takes each row as a whole puzzle.
fn list(rows: &[Placed], stated: &Stated) -> Vec<Found> {
    let puzzle = |placed: &Placed| {
        let mut cells: Vec<&str> = placed.cells().collect();
        let count = placed.len();
        cells.pop_if(|last| last.is_empty() && (count - 1).isqrt().pow(2) == count - 1);
        Found::new(placed.row.line, from_cells(cells, stated))
    };
    let is_title = |row: &Placed| row.may_be_title && row.cells().any(|cell| cell.contains(char::is_alphabetic));
    let width = width(rows);
    rows.iter().filter(|row| !row.is_spare && (row.len().abs_diff(width) < 3 || !is_title(row))).map(puzzle).collect()
}

/// Reads rows that follow each other with no title between. If they don't divide evenly, a row is missing or
/// extra somewhere, and no grid among them can be trusted.
fn read_run(rows: &[Placed], side: usize, stated: &Stated, found: &mut Vec<Found>) {
    let (Some(Placed { row: first, .. }), Some(Placed { row: last, .. })) = (rows.first(), rows.last()) else { return };
    if rows.len().is_multiple_of(side) {
        return found.extend(rows.chunks(side).map(|grid| Found::new(grid[0].row.line, read_grid(grid, stated))));
    }
    let message = match rows.len() {
        1 => format!("found {} cells, too few for a puzzle, and no more rows follow", first.cells.len()),
        count => {
            format!("the grid that ends on line {} has {count} rows of {side} cells, so it is not square", last.line)
        }
    };
    let error = match check_widths(rows, side) {
        Err(ragged) if rows.len() > 1 => ragged,
        _ => Error::input(message),
    };
    found.push(Found::new(first.line, Err(error)));
}

fn check_widths(rows: &[Placed], side: usize) -> Result<(), Error> {
    match rows.iter().find(|row| row.len() != side) {
        Some(odd) => Err(Error::input(format!("this row has {} cells, not {side}", odd.len())).at_line(odd.row.line)),
        None => Ok(()),
    }
}

fn read_grid(placed: &[Placed], stated: &Stated) -> Result<WrittenGrid, Error> {
    let side = placed.len();
    check_side(side)?;
    check_widths(placed, side)?;
    let (rows, above): (Vec<&Row>, Vec<&str>) = placed.iter().map(|placed| (&placed.row, placed.above)).unzip();
    let boxes = if stated.boxes.is_some() { None } else { boxes::drawn(&rows, &above)? };
    let cells = placed.iter().flat_map(Placed::cells).collect();
    symbols::settle(RawGrid { side, cells, lines: rows.iter().map(|row| row.line).collect(), boxes }, stated)
}

/// Drops the empty columns that a spreadsheet has around a grid or between its boxes.
fn strip_empty_columns(rows: &mut [Placed], stated: &Stated) {
    let width = width(rows);
    if rows.iter().any(|row| row.len() != width) || (rows.len() == width && USUAL_SIDES.contains(&width)) {
        return;
    }
    let largest = rows
        .iter()
        .flat_map(Placed::cells)
        .filter_map(|cell| usize::from_str_radix(cell, if cell.len() == 1 { 36 } else { 10 }).ok())
        .max();
    let by_symbols =
        USUAL_SIDES.into_iter().find(|&side| Some(side) == largest || (side > 9 && Some(side - 1) == largest));
    let side = stated.side().or(by_symbols.filter(|&side| side < width)).unwrap_or(rows.len());
    let is_empty: Vec<bool> =
        (0..width).map(|column| rows.iter().all(|placed| placed.row.cells[column].is_empty())).collect();
    if let Some(keep) = fit(&is_empty, side).filter(|keep| keep.iter().filter(|&&kept| kept).count() == side) {
        for Placed { row, .. } in rows {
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
    if ways.len() == 1 { ways.pop() } else { None }
}

fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}
