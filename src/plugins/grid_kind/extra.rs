//! Cells that are not on the grid: groups that a definition adds, and the numbers of regions that are to be found.

use super::GridPuzzle;
use crate::Error;
use crate::definition::{Field, Layer, LayerRole, Panel, Places};
use crate::engine::Cell;
use crate::grid::Step;

impl GridPuzzle {
    /// Adds a layer of cells that take the puzzle's values. They must be the next of the model.
    pub(crate) fn add_panel(&mut self, panel: &Panel) -> Result<(), Error> {
        if panel.name.is_empty() || !panel.name.chars().all(char::is_alphabetic) {
            return Err(Error::input("extra cells are named with letters only"));
        }
        let values = self.values();
        let cells: Vec<Cell> = panel.cells().map(|_| self.model_mut().add_cell(values)).collect::<Result<_, _>>()?;
        self.puzzle.declare_layer(Layer {
            cells: panel.first..panel.first + cells.len(),
            places: Places::Panel(panel.clone()),
            symbols: self.puzzle.first_symbols(),
            field: Some(Field::Extra),
            role: LayerRole::Optional,
        });
        self.panels.push(panel.clone());
        self.add_name(&panel.name, cells)
    }

    /// A cell of the grid or an extra one, by its name.
    pub(crate) fn cell(&self, name: &str) -> Result<Cell, Error> {
        if let Some(cell) = Panel::find_among(&self.panels, name) {
            return Ok(cell);
        }
        self.grid().parse_cell(name).map_err(|error| {
            if let Some(panel) = self.panels.iter().find(|panel| panel.name == name.trim_end_matches(char::is_numeric))
            {
                Error::input(format!("`{}` has the cells numbered 1 to {}", panel.name, panel.cells().count()))
            } else if name.contains('-') {
                Error::input(format!("{}; a range works only in `over`", error.message()))
            } else {
                error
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
        let numbers = match &mut self.region_numbers {
            Some(numbers) if self.puzzle.grid().contains(cell) => numbers,
            _ => return Err(Error::input("`@` gives the region of a cell of a sudoku that has regions = \"chaos\"")),
        };
        if let Some(&number) = numbers.get(&cell) {
            return Ok(number);
        }
        let number = self.puzzle.model_mut().add_cell(values)?;
        numbers.insert(cell, number);
        Ok(number)
    }

    /// An added cell that always holds `value`.
    pub(super) fn constant(&mut self, value: u32) -> Result<Cell, Error> {
        if let Some(&cell) = self.constants.get(&value) {
            return Ok(cell);
        }
        let cell = self.model_mut().add_cell([value])?;
        self.constants.insert(value, cell);
        Ok(cell)
    }
}
