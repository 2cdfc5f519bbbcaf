//! The Latin square that KenKen, Skyscrapers and Futoshiki are built on.

use crate::Error;
use crate::constraints::AllDifferent;
use crate::engine::{Model, Values};
use crate::grid::Grid;

/// A grid in which each row and column holds 1 to `size` once.
pub(super) fn latin_square(size: usize) -> Result<(Grid, Model), Error> {
    if size >= Values::LIMIT as usize {
        return Err(Error::limit(format!("a Latin square has at most {} cells a side", Values::LIMIT - 1)));
    }
    let grid = Grid::new(size, size)?;
    let mut model = grid.model(1..=size as u32)?;
    for (label, line) in grid.lines() {
        model.post(AllDifferent::new(line)).label(label);
    }
    Ok((grid, model))
}
