//! Works out the shape of the boxes from the walls, dividers and gaps that draw them.

use crate::Error;
use crate::read::grammar::{Row, commonest, is_wall};

/// The rows and columns of one box, if the square grid `rows` shows them. `above` is the frame above each row.
pub(super) fn drawn(rows: &[&Row], above: &[&str]) -> Result<Option<(usize, usize)>, Error> {
    let side = rows.len();
    let walls: Vec<Vec<String>> = rows.iter().map(|row| walls(row)).collect();
    check_walls_line_up(rows, &walls)?;
    let is_one_character = rows.iter().flat_map(|row| &row.cells).all(|cell| cell.chars().nth(1).is_none());
    let mut columns = period(&walls[0]);
    if columns.is_none() && is_one_character {
        columns = by_spacing(rows)?;
    }
    let height = period(above);
    match (height, columns) {
        (Some(height), Some(columns)) if height * columns != side => Err(Error::input(format!(
            "the boxes are drawn {height} rows by {columns} columns, but each needs {side} cells; give --boxes"
        ))),
        (Some(height), _) => Ok(Some((height, side / height))),
        (None, columns) => Ok(columns.map(|columns| (side / columns, columns))),
    }
}

/// The width of a box, as wider gaps show it. The rows that show one must agree.
fn by_spacing(rows: &[&Row]) -> Result<Option<usize>, Error> {
    let mut shown = rows.iter().filter_map(|row| Some((row.line, period(&row.gaps)?)));
    let Some((_, width)) = shown.next() else { return Ok(None) };
    match shown.find(|&(_, other)| other != width) {
        Some((line, _)) => {
            Err(Error::input("the gaps in this row show other boxes than those above; give --boxes").at_line(line))
        }
        None => Ok(Some(width)),
    }
}

/// The wall to the left of each cell, which is empty where there is none.
fn walls(row: &Row) -> Vec<String> {
    row.gaps.iter().map(|gap| gap.chars().filter(|&c| is_wall(c)).collect()).collect()
}

/// Walls that wander mean a slip or a jigsaw, and plain boxes would misread either.
fn check_walls_line_up(rows: &[&Row], walls: &[Vec<String>]) -> Result<(), Error> {
    let places = |walls: &Vec<String>| walls.iter().skip(1).map(|wall| !wall.is_empty()).collect::<Vec<_>>();
    let usual = commonest(walls.iter().map(places)).unwrap_or_default();
    match rows.iter().zip(walls).find(|(_, walls)| places(walls) != usual && places(walls).contains(&true)) {
        Some((row, _)) => {
            Err(Error::input("the walls in this row don't line up with those in the others").at_line(row.line))
        }
        None => Ok(()),
    }
}

/// The size of a box, given what lies before each cell: the boundaries differ from everything inside a box.
fn period<T: PartialEq>(before: &[T]) -> Option<usize> {
    let side = before.len();
    (2..side).filter(|size| side.is_multiple_of(*size)).find(|size| {
        let inside = |index: &usize| !index.is_multiple_of(*size);
        (1..side).all(|index| (before[index] == before[1]) == inside(&index))
    })
}
