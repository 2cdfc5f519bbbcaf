//! Where a square is in several layers, added cells that hold its one symbol: that of the first in which it is not blank.

use std::ops::Range;

use indexmap::IndexSet;

use crate::Error;
use crate::constraints::Clause;
use crate::definition::{Board, Symbol};
use crate::engine::{Cell, Literal, Model, Values};

/// A square has an added cell for each 127 symbols. Just one of those is not 0.
const SYMBOLS_IN_A_CELL: u32 = Values::LIMIT - 1;

#[derive(Default)]
pub(super) struct Stack {
    /// For each square, the first of its cells. There are none if it is in one layer.
    pub first_cells: Vec<Cell>,
    /// The blank comes first.
    pub symbols: IndexSet<String>,
    /// The cells of the layers, and those that are added.
    covered: Vec<Range<usize>>,
}

impl Stack {
    pub fn add_to(model: &mut Model, board: &Board) -> Result<Self, Error> {
        let layers = board.stacked_layers();
        let mut stack = Self::default();
        let Some(top) = layers.first() else { return Ok(stack) };
        let first_added = model.cells().len();
        stack.symbols.insert(Symbol::EMPTY.to_owned());
        for layer in &layers {
            stack.symbols.extend(layer.used_symbols().map(|(_, symbol)| symbol.text.clone()));
            stack.covered.push(layer.cells.clone());
        }
        for square in (0..top.cells.len()).map(Cell::new) {
            stack.first_cells.push(Cell::new(model.cells().len()));
            for first in (0..stack.symbols.len() as u32).step_by(SYMBOLS_IN_A_CELL as usize) {
                model.add_cell(0..=(stack.symbols.len() as u32 - first).min(SYMBOLS_IN_A_CELL))?;
            }
            let mut is_written_above = Vec::new();
            for layer in &layers {
                let cell = layer.cell_of(square);
                for (value, symbol) in layer.used_symbols().filter(|(_, symbol)| symbol.text != Symbol::EMPTY) {
                    let unless = [&is_written_above[..], &[cell.is_not(value)]].concat();
                    stack.show(model, square, &symbol.text, &unless);
                }
                is_written_above.push(cell.is_not(layer.blank().unwrap_or(Values::LIMIT)));
            }
            stack.show(model, square, Symbol::EMPTY, &is_written_above);
        }
        stack.covered.push(first_added..model.cells().len());
        Ok(stack)
    }

    /// Has the last square that was added show a symbol, unless one of some statements is true.
    fn show(&self, model: &mut Model, square: Cell, symbol: &str, unless: &[Literal]) {
        let (holder, value) = self.held(square, self.symbols.get_index_of(symbol).unwrap_or_default() as u32);
        for cell in model.cells().skip(self.first_cells[square.index()].index()) {
            let shown = cell.is(if cell == holder { value } else { 0 });
            model.post(Clause::new(unless.iter().copied().chain([shown])));
        }
    }

    /// The cell and the value by which a square shows the symbol at a place in the list.
    pub fn held(&self, square: Cell, symbol: u32) -> (Cell, u32) {
        let first = self.first_cells[square.index()].index();
        (Cell::new(first + (symbol / SYMBOLS_IN_A_CELL) as usize), symbol % SYMBOLS_IN_A_CELL + 1)
    }

    /// The places in the list of those symbols that a square's cells have among some values.
    pub fn symbols_among(&self, square: Cell, values: impl Fn(Cell) -> Values) -> Vec<u32> {
        let is_among = |&symbol: &u32| {
            let (cell, value) = self.held(square, symbol);
            values(cell).contains(value)
        };
        (0..self.symbols.len() as u32).filter(is_among).collect()
    }

    /// The square that a cell is the first of.
    pub fn square_of(&self, cell: Cell) -> Option<Cell> {
        self.first_cells.binary_search(&cell).ok().map(Cell::new)
    }

    /// Whether the first cell of some square stands for this one.
    pub fn covers(&self, cell: Cell) -> bool {
        self.covered.iter().any(|cells| cells.contains(&cell.index())) && self.square_of(cell).is_none()
    }
}
