//! Where a square is in several layers, added cells that hold its one symbol: that of the first in which it is not blank.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::Error;
use crate::definition::{Board, Symbol};
use crate::engine::{Cell, Conflict, Constraint, Model, Setup, Values, View};

/// A square has an added cell for each 127 symbols. Just one of those is not 0.
const SYMBOLS_IN_A_CELL: u32 = Values::LIMIT - 1;
/// The blank's place in the list of symbols.
const BLANK: u32 = 0;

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
        let place_of = |symbol: &Symbol| stack.symbols.get_index_of(&symbol.text).unwrap_or(BLANK as usize) as u32;
        let places: Arc<[Vec<u32>]> = layers.iter().map(|layer| layer.symbols.iter().map(place_of).collect()).collect();
        for square in (0..top.cells.len()).map(Cell::new) {
            let mut holders = Vec::new();
            for first in (0..stack.symbols.len() as u32).step_by(SYMBOLS_IN_A_CELL as usize) {
                holders.push(model.add_cell(0..=(stack.symbols.len() as u32 - first).min(SYMBOLS_IN_A_CELL))?);
            }
            stack.first_cells.push(holders[0]);
            let cells = layers.iter().map(|layer| layer.cell_of(square)).collect();
            model.post(Showing { cells, places: Arc::clone(&places), holders });
        }
        stack.covered.push(first_added..model.cells().len());
        Ok(stack)
    }

    /// The cell and the value by which a square shows the symbol at a place in the list.
    pub fn held(&self, square: Cell, symbol: u32) -> (Cell, u32) {
        let (holder, value) = holding(symbol);
        (Cell::new(self.first_cells[square.index()].index() + holder), value)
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

/// Which of a square's added cells holds the symbol at a place in the list, and as which value.
fn holding(symbol: u32) -> (usize, u32) {
    ((symbol / SYMBOLS_IN_A_CELL) as usize, symbol % SYMBOLS_IN_A_CELL + 1)
}

/// The rule that one square's added cells hold its symbol.
struct Showing {
    /// Its cell in each layer, from the top.
    cells: Vec<Cell>,
    /// For each layer and value, the symbol's place in the list.
    places: Arc<[Vec<u32>]>,
    holders: Vec<Cell>,
}

impl Constraint for Showing {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().chain(&self.holders).copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let in_use = self.holders.iter().position(|&holder| !view.candidates(holder).contains(0));
        let may_show = |view: &View<'_>, symbol: u32| {
            let (holder, value) = holding(symbol);
            in_use.is_none_or(|used| used == holder) && view.candidates(self.holders[holder]).contains(value)
        };
        let mut shown = vec![Values::NONE; self.holders.len()];
        let mut show = |symbol: u32| {
            let (holder, value) = holding(symbol);
            shown[holder] |= Values::only(value);
        };
        // Whether all the layers so far may be blank, and whether they must be.
        let mut may_be_clear = true;
        let mut is_clear = true;
        for (&cell, places) in self.cells.iter().zip(&*self.places) {
            let mut blanks = Values::NONE;
            for value in view.candidates(cell) {
                match places.get(value as usize).copied().unwrap_or(BLANK) {
                    BLANK => blanks |= Values::only(value),
                    symbol if may_show(view, symbol) => show(symbol),
                    _ if is_clear => view.remove(cell, value)?,
                    _ => {}
                }
            }
            is_clear &= view.candidates(cell) == blanks;
            if blanks.is_empty() {
                may_be_clear = false;
                break;
            }
        }
        if may_be_clear && may_show(view, BLANK) {
            show(BLANK);
        }
        let possible = shown.iter().filter(|values| !values.is_empty()).count();
        for (&holder, values) in self.holders.iter().zip(shown) {
            let may_be_another = possible > usize::from(!values.is_empty());
            view.keep(holder, if may_be_another { values | Values::only(0) } else { values })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Check;

    #[test]
    fn a_square_shows_its_first_symbol_that_is_not_blank() {
        let places = [vec![BLANK, 1, 128], vec![2, BLANK, 127]];
        let [top, bottom, first, second] = [0, 1, 2, 3].map(Cell::new);
        let rule = Showing { cells: vec![top, bottom], places: places.clone().into(), holders: vec![first, second] };
        Check::constraint(4, 0..=3, rule).assert_matches(|values| {
            let symbol_in = |layer: usize| places[layer].get(values[layer] as usize).copied().unwrap_or(BLANK);
            let symbol = if symbol_in(0) == BLANK { symbol_in(1) } else { symbol_in(0) };
            values[2..] == if symbol < 127 { [symbol + 1, 0] } else { [0, symbol - 126] }
        });
    }
}
