//! From a sheet back to the keys of a definition.

use super::Keys;
use crate::Error;
use crate::engine::Cell;
use crate::grid::Grid;
use crate::plugins::sudoku::frame::Size;
use crate::plugins::sudoku::houses::{self, Division};
use crate::plugins::sudoku::sheet::SudokuSheet;

impl Keys {
    /// The sheet must be of the usual board.
    pub(crate) fn new(sheet: &SudokuSheet) -> Result<Self, Error> {
        let grid = houses::square(sheet.size)?;
        let candidates = &sheet.candidates;
        let mut played = sheet.rows(&sheet.entries);
        for (cell, digits) in &sheet.pencil_marks {
            let symbols = Vec::from_iter(digits.iter().map(|digit| sheet.symbol(digit)));
            let (row, column) = grid.position(*cell);
            played[row][column] = format!("{{{}}}", symbols.join(&sheet.separator().replace(' ', ",")));
        }
        let named = candidates.iter().map(|(&cell, digits)| (grid.name(cell), digits.iter().collect()));
        let mut keys = Self {
            size: (sheet.size != Self::USUAL_SIZE).then_some(Size::Cells(sheet.size)),
            symbols: (!sheet.symbols.is_empty()).then(|| sheet.symbols.clone()),
            grid: Some(write_rows(&sheet.rows(&sheet.givens))),
            entries: sheet.is_played().then(|| write_rows(&played)),
            candidates: (!candidates.is_empty()).then(|| named.collect()),
            ..Self::default()
        };
        match sheet.division()? {
            Division::Boxes(rows, columns) if rows == columns && rows > 1 => {}
            Division::Boxes(rows, columns) => keys.boxes = Some(format!("{rows}x{columns}")),
            Division::Regions(names) => {
                let names: Vec<String> = names.into_iter().map(|name| name.unwrap_or_else(|| ".".to_owned())).collect();
                keys.regions = Some(write_rows(&names.chunks(sheet.size).map(<[String]>::to_vec).collect::<Vec<_>>()));
            }
        }
        Ok(keys)
    }
}

/// A drawing of a grid, with `.` for a cell that has nothing.
pub(crate) fn draw<T: ToString>(grid: &Grid, symbol: impl Fn(Cell) -> Option<T>) -> String {
    let written = |cell| symbol(cell).map_or_else(|| ".".to_owned(), |symbol| symbol.to_string());
    write_rows(&grid.rows().map(|row| row.into_iter().map(written).collect()).collect::<Vec<_>>())
}

/// Packs the cells together if each is one character, and otherwise sets them in columns.
fn write_rows(rows: &[Vec<String>]) -> String {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let write = |row: &Vec<String>| row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>();
    rows.iter().map(|row| write(row).join(if width > 1 { " " } else { "" }) + "\n").collect()
}
