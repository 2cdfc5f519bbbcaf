//! Cells that are not on the grid: groups that a definition adds, and the numbers of regions that are to be found.

use super::GridPuzzle;
use crate::Error;
use crate::engine::Cell;
use crate::grid::{Grid, Step};

/// A named group of cells, laid out as a grid of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Panel {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// Where its cells start in the model.
    pub(crate) first: usize,
}

impl Panel {
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().map(|own| self.in_model(own))
    }

    pub(super) fn in_model(&self, own: Cell) -> Cell {
        Cell::new(self.first + own.index())
    }

    /// A cell of the model as one of the panel's grid.
    pub(crate) fn own(&self, cell: Cell) -> Option<Cell> {
        Some(Cell::new(cell.index().checked_sub(self.first)?)).filter(|&own| self.grid.contains(own))
    }

    /// Its cells are numbered from 1, row by row, unless there is only one.
    pub(crate) fn name_of(&self, cell: Cell) -> Option<String> {
        let number = self.own(cell)?.index() + 1;
        let is_alone = self.grid.cells().nth(1).is_none();
        Some(if is_alone { self.name.clone() } else { format!("{}{number}", self.name) })
    }

    /// The cell of the model that has a name, if it is in one of the panels.
    pub(crate) fn find_among(panels: &[Self], name: &str) -> Option<Cell> {
        panels.iter().find_map(|panel| Some(panel.in_model(panel.find(name.trim())?)))
    }

    /// The cell of the panel's grid that has a name.
    pub(super) fn find(&self, name: &str) -> Option<Cell> {
        let number = name.strip_prefix(&self.name).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))?;
        let is_alone = number.is_empty() && self.grid.cells().nth(1).is_none();
        let number: u16 = if is_alone { 1 } else { number.parse().ok()? };
        Some(Cell::new(number.checked_sub(1)?.into())).filter(|&own| self.grid.contains(own))
    }
}

impl GridPuzzle {
    /// Adds cells that take the puzzle's values and are part of its answer. They must be the next of the model.
    pub(crate) fn add_panel(&mut self, panel: &Panel) -> Result<(), Error> {
        if panel.name.is_empty() || !panel.name.chars().all(char::is_alphabetic) {
            return Err(Error::input("extra cells are named with letters only"));
        }
        let values = self.values();
        let cells = panel.cells().map(|_| self.model.add_cell(values)).collect::<Result<_, _>>()?;
        self.answer = self.model.cells().len();
        self.panels.push(panel.clone());
        self.add_name(&panel.name, cells)
    }

    /// A cell of the grid or an extra one, by its name.
    pub(crate) fn cell(&self, name: &str) -> Result<Cell, Error> {
        let group = || self.panels.iter().find(|panel| name.trim_end_matches(char::is_numeric) == panel.name);
        Panel::find_among(&self.panels, name).map_or_else(|| self.grid().parse_cell(name), Ok).map_err(|error| {
            match group() {
                Some(panel) => {
                    Error::input(format!("`{}` has the cells numbered 1 to {}", panel.name, panel.cells().count()))
                }
                None if name.contains('-') => {
                    Error::input(format!("{}; a range works only in `over`", error.message()))
                }
                None => error,
            }
        })
    }

    pub(crate) fn name(&self, cell: Cell) -> String {
        self.panels.iter().find_map(|panel| panel.name_of(cell)).unwrap_or_else(|| self.grid().name(cell))
    }

    /// The neighbours of a cell, on the grid or among its own extra cells.
    pub(crate) fn neighbours(&self, cell: Cell, steps: &[Step]) -> Vec<Cell> {
        match self.panels.iter().find_map(|panel| Some((panel, panel.own(cell)?))) {
            Some((panel, own)) => panel.grid.neighbours(own, steps).map(|other| panel.in_model(other)).collect(),
            None if self.grid().contains(cell) => self.grid().neighbours(cell, steps).collect(),
            None => Vec::new(),
        }
    }

    /// The cell that holds the number of the region in which `cell` lies.
    pub(super) fn region_number(&mut self, cell: Cell) -> Result<Cell, Error> {
        let values = self.values();
        let is_on_grid = self.grid().contains(cell);
        let Some(numbers) = self.region_numbers.as_mut().filter(|_| is_on_grid) else {
            return Err(Error::input("`@` gives the region of a cell of a sudoku that has regions = \"chaos\""));
        };
        match numbers.get(&cell) {
            Some(&number) => Ok(number),
            None => self.model.add_cell(values).inspect(|&number| _ = numbers.insert(cell, number)),
        }
    }

    /// An added cell that always holds `value`.
    pub(super) fn constant(&mut self, value: u32) -> Result<Cell, Error> {
        match self.constants.get(&value) {
            Some(&cell) => Ok(cell),
            None => self.model.add_cell([value]).inspect(|&cell| _ = self.constants.insert(value, cell)),
        }
    }
}
