//! The grid of a SudokuMaker puzzle, and the numbers by which its places go.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::Error;
use crate::engine::{Cell, Values};
use crate::grid::{Grid, Step};
use crate::plugins::sudoku::frame::{Frame, digit_among};
use crate::plugins::sudoku::houses::Division;
use crate::plugins::sudoku::keys::draw;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SavedPuzzle {
    #[serde(rename = "type")]
    sort: Option<String>,
    size: Option<usize>,
    width: Option<usize>,
    height: Option<usize>,
    min_digit: Option<u32>,
    max_digit: Option<u32>,
    cells: Vec<Option<Square>>,
    pub(super) constraints: Vec<Value>,
    name: Option<String>,
    author: Option<String>,
    comment: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Square {
    value: Option<u32>,
    given: bool,
}

impl SavedPuzzle {
    /// The rows and columns of a custom board are free until a constraint says otherwise.
    pub(super) fn frame(&self) -> Result<Frame, Error> {
        match self.sort.as_deref() {
            None | Some("sudoku") => Frame::square(self.size.unwrap_or(9)),
            Some("custom") => {
                let mut frame =
                    Frame { is_latin: false, ..Frame::new(self.height.unwrap_or(9), self.width.unwrap_or(9))? };
                frame.set_digits(&format!("{}-{}", self.min_digit.unwrap_or(1), self.max_digit.unwrap_or(9)))?;
                Ok(frame)
            }
            Some(_) => Err(Error::unsupported("a SudokuMaker puzzle's `type` is `sudoku` or `custom`")),
        }
    }

    /// The keys of the definition, without its rules. `regions` has a number for each cell that is in one.
    pub(super) fn keys(
        &self,
        frame: &Frame,
        regions: &[Option<usize>],
        has_givens: bool,
        is_oldest: bool,
    ) -> Result<Map<String, Value>, Error> {
        let grid = &frame.grid;
        let side = frame.longer_side();
        if self.cells.len() > grid.area() {
            return Err(Error::input(format!("there are {} `cells` on a grid of {}", self.cells.len(), grid.area())));
        }
        let written = |cell: Cell, given: bool| {
            let square = self.cells.get(cell.index())?.as_ref().filter(|square| square.given == given)?;
            square.value.filter(|&value| {
                if given { has_givens && (value > 0 || !is_oldest) } else { frame.digits.contains(value) }
            })
        };
        for digit in grid.cells().filter_map(|cell| written(cell, true)) {
            digit_among(digit, frame.digits)?;
        }
        let is_square = grid.height() == grid.width();
        let digits = format!("{}-{}", frame.digits.min().unwrap_or(0), frame.digits.max().unwrap_or(0));
        let sizes_differ = |region: usize| regions.iter().filter(|&&other| other == Some(region)).count() != side;
        let boxes = Division::usual(side);
        let (boxes, drawn) = match boxes {
            _ if regions.iter().all(Option::is_none) => (Some("none".to_owned()), None),
            Division::Boxes(rows, columns) if is_square && boxes.numbers(side) == regions => {
                (Some(format!("{rows}x{columns}")), None)
            }
            _ => (None, Some(draw(grid, |cell| Some(regions[cell.index()]? + 1)))),
        };
        let text = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let keys = json!({
            "kind": "sudoku",
            "title": text(&self.name),
            "author": text(&self.author),
            "notes": text(&self.comment),
            "size": if is_square { json!(side) } else { json!([grid.height(), grid.width()]) },
            "digits": (frame.digits != Values::between(1, side as u32) || side < 4).then_some(digits),
            "latin": (!frame.is_latin).then_some(false),
            "boxes": boxes,
            "region-size": regions.iter().flatten().copied().any(sizes_differ).then_some("any"),
            "regions": drawn,
            "grid": draw(grid, |cell| written(cell, true)),
            "entries": grid.cells().any(|cell| written(cell, false).is_some()).then(|| draw(grid, |cell| written(cell, false))),
        });
        Ok(without_nulls(keys))
    }
}

/// The keys of an object that have a value.
pub(super) fn without_nulls(object: Value) -> Map<String, Value> {
    let Value::Object(mut keys) = object else { return Map::new() };
    keys.retain(|_, value| !value.is_null());
    keys
}

fn off_grid(what: &str, number: usize) -> Error {
    Error::input(format!("{what} {number} is not on the grid"))
}

pub(super) fn cell(grid: &Grid, number: usize) -> Result<Cell, Error> {
    grid.cell(number / grid.width(), number % grid.width()).ok_or_else(|| off_grid("cell", number))
}

/// The cells on the two sides of an edge, in reading order.
pub(super) fn edge(grid: &Grid, number: usize) -> Result<(Cell, Cell), Error> {
    let half_rows = number / grid.width();
    let column = number % grid.width();
    let step = if half_rows.is_multiple_of(2) { Step::LEFT } else { Step::DOWN };
    let pair = grid.cell(half_rows / 2, column).and_then(|cell| Some((cell, grid.step(cell, step)?)));
    pair.map(|(a, b)| (a.min(b), a.max(b))).ok_or_else(|| off_grid("edge", number))
}

/// The cells that meet at a corner.
pub(super) fn corner(grid: &Grid, number: usize) -> Result<Vec<Cell>, Error> {
    let row = number / (grid.width() + 1);
    let column = number % (grid.width() + 1);
    let cell = |(up, left)| grid.cell(row.checked_sub(up)?, column.checked_sub(left)?);
    let cells: Vec<Cell> = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().filter_map(cell).collect();
    if cells.is_empty() { Err(off_grid("corner", number)) } else { Ok(cells) }
}

/// The row and column of a place round the grid, in which the grid's own count from 1.
pub(super) fn outer(grid: &Grid, number: usize) -> (usize, usize) {
    (number / (grid.width() + 2), number % (grid.width() + 2))
}
