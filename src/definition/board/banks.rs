//! Numbers beyond 127, which is as high as a cell of a model goes.
//!
//! Such a layer's cells hold each number's place in a list, from 1 up, and its symbols give the numbers back. With over
//! 127 of them it is several layers, called banks. A square then has its number in one bank, and 0 in every other.

use std::ops::Range;

use super::{Board, Layer};
use crate::engine::{Cell, Solution, Values};

/// The layers that hold such numbers.
pub(crate) struct Banks {
    /// Those of all the layers, which follow each other.
    pub cells: Range<usize>,
    /// Whether a square may have 0 in every bank.
    pub may_be_empty: bool,
}

impl Board {
    fn banks_with(&self, cell: Cell) -> Option<&Banks> {
        self.parts.banks.iter().find(|banks| banks.cells.contains(&cell.index()))
    }

    /// The banks that a layer is one of, or else just itself.
    pub(crate) fn banks<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> + Clone {
        let cells = self.banks_with(Cell::new(layer.cells.start)).map_or(&layer.cells, |banks| &banks.cells);
        self.layers.iter().filter(move |other| other.cells == layer.cells || cells.contains(&other.cells.start))
    }

    /// Every layer, where the first of some banks stands for them all.
    pub(crate) fn whole_layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| self.first_bank(Cell::new(layer.cells.start)).index() == layer.cells.start)
    }

    /// If a cell is in one of several banks, its square's cell in each.
    pub(crate) fn across_banks(&self, cell: Cell) -> Vec<Cell> {
        let (Some(banks), Some(grid)) = (self.banks_with(cell), self.grid()) else { return Vec::new() };
        let cells = (self.first_bank(cell).index()..banks.cells.end).step_by(grid.area());
        if cells.len() > 1 { cells.map(Cell::new).collect() } else { Vec::new() }
    }

    /// A square's cell in the first bank, from that in any. Any other cell is left as it is.
    pub(super) fn first_bank(&self, cell: Cell) -> Cell {
        let (Some(banks), Some(grid)) = (self.banks_with(cell), self.grid()) else { return cell };
        Cell::new(banks.cells.start + (cell.index() - banks.cells.start) % grid.area())
    }

    /// Whether a layer's blank can stand for an empty square, and not only for a number in another bank.
    pub(crate) fn may_be_empty(&self, layer: &Layer) -> bool {
        self.banks_with(Cell::new(layer.cells.start)).is_none_or(|banks| banks.may_be_empty)
    }

    /// What the givens and restrictions leave to each cell. A number in one bank leaves the others at 0.
    pub(crate) fn allowed(&self) -> Vec<Values> {
        let mut allowed = self.model.allowed();
        for cell in self.parts.banks.iter().flat_map(|banks| banks.cells.clone()).map(Cell::new) {
            if allowed[cell.index()].single() > Some(0) {
                for other in self.across_banks(cell).into_iter().filter(|&other| other != cell) {
                    allowed[other.index()] &= Values::only(0);
                }
            }
        }
        allowed
    }

    /// The value that a pencil mark is in a layer. That of another bank is 0.
    pub(crate) fn value_of_mark(&self, layer: &Layer, text: &str) -> Option<u32> {
        layer.value_of(text).or_else(|| self.banks(layer).any(|bank| bank.value_of(text).is_some()).then_some(0))
    }

    /// The symbols of a square's pencil marks in a layer, where `marks` gives those of each cell.
    pub(crate) fn texts_of_marks<'a>(
        &'a self,
        layer: &'a Layer,
        square: Cell,
        marks: impl Fn(Cell) -> Values,
    ) -> Vec<&'a str> {
        let is_banked = self.banks(layer).count() > 1;
        let mut texts = Vec::new();
        for bank in self.banks(layer) {
            let values = marks(bank.cell_of(square)).iter().filter(|&value| value > 0 || !is_banked);
            texts.extend(values.filter_map(|value| Some(&*bank.symbol(value)?.text)));
        }
        texts
    }

    /// What the first layer has in a cell, as its rules know it: the number, however it is held.
    pub(crate) fn number_in(&self, cell: Cell, solution: &Solution) -> usize {
        if self.banks_with(Cell::new(0)).is_none() {
            return solution[cell] as usize;
        }
        self.banks(&self.layers[0]).find_map(|bank| bank.text(solution[bank.cell_of(cell)]).parse().ok()).unwrap_or(0)
    }
}
