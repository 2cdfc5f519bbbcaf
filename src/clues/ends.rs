//! Lines and walls, by the two squares that they join or part.

use smallvec::SmallVec;

use crate::Error;
use crate::engine::Cell;
use crate::grid::Grid;

/// A row and a column, counted from 1. A square just outside the grid has one too.
pub(crate) type Position = (usize, usize);

/// The squares at the ends of a straight line, or on either side of a wall. The earlier comes first.
pub(crate) type Ends = [Position; 2];

pub(crate) fn square_at(grid: &Grid, (row, column): Position) -> Option<Cell> {
    grid.cell(row.checked_sub(1)?, column.checked_sub(1)?)
}

pub(crate) fn ends_of(grid: &Grid, a: Cell, b: Cell) -> Ends {
    [a.min(b), a.max(b)].map(|cell| {
        let (row, column) = grid.position(cell);
        (row + 1, column + 1)
    })
}

/// `r1c1-r1c2`.
pub(crate) fn step_name(ends: Ends) -> String {
    let mut name = String::with_capacity("r10c10-r10c11".len());
    push_step_name(&mut name, ends);
    name
}

/// An answer has hundreds of these, and `write!` would take longer than to solve an easy puzzle.
pub(crate) fn push_step_name(text: &mut String, [from, to]: Ends) {
    for (letter, number) in [("r", from.0), ("c", from.1), ("-r", to.0), ("c", to.1)] {
        text.extend([letter, itoa::Buffer::new().format(number)]);
    }
}

/// The steps between neighbours that a straight line takes.
pub(crate) fn steps([(top, left), (bottom, right)]: Ends) -> SmallVec<[Ends; 1]> {
    if left == right {
        (top..bottom).map(|row| [(row, left), (row + 1, left)]).collect()
    } else {
        (left..right).map(|column| [(top, column), (top, column + 1)]).collect()
    }
}

/// The steps that a text such as `r1c1-r1c4-r3c4` takes. It may go one past the rim of the grid.
pub(crate) fn parse_steps(text: &str, grid: &Grid) -> Result<Vec<Ends>, Error> {
    let corners: Vec<Position> = text.split('-').map(|name| parse_position(name, grid)).collect::<Result<_, _>>()?;
    let mut found = Vec::new();
    for &[a, b] in corners.array_windows() {
        if (a.0 == b.0) == (a.1 == b.1) {
            return Err(Error::input(format!("{} is not along a row or a column", step_name([a, b]))));
        }
        found.extend(steps([a.min(b), a.max(b)]));
    }
    if found.is_empty() { Err(Error::input("write two cells or more, like \"r1c1-r1c2\"")) } else { Ok(found) }
}

pub(crate) fn parse_position(name: &str, grid: &Grid) -> Result<Position, Error> {
    if let Some((row, column)) = name.trim().strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']))
        && let (Ok(row), Ok(column)) = (row.parse(), column.parse())
        && row <= grid.height() + 1
        && column <= grid.width() + 1
    {
        return Ok((row, column));
    }
    // The grid has better words for what is wrong.
    grid.parse_cell(name)?;
    Err(Error::input("this is not a cell"))
}
