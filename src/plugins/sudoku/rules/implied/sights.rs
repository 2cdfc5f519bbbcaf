//! Which cells differ, by any rule.

use super::Builder;
use crate::engine::{Cell, Conflict, Constraint, Setup, View};

/// For each two cells, whether they differ.
pub(super) struct Sights {
    area: usize,
    table: Vec<bool>,
}

impl Sights {
    pub(super) fn new<'a>(sudoku: &Builder, distinct: impl Iterator<Item = &'a Vec<Cell>>) -> Self {
        let (grid, area) = (sudoku.grid(), sudoku.grid().area());
        let mut sights = Self { area, table: vec![false; area * area] };
        grid.rows().chain(grid.columns()).for_each(|line| sights.add(&line));
        sudoku.regions().for_each(|region| sights.add(region));
        distinct.for_each(|cells| sights.add(cells));
        sights
    }

    fn add(&mut self, cells: &[Cell]) {
        for &a in cells {
            cells.iter().for_each(|&b| self.table[a.index() * self.area + b.index()] |= a != b);
        }
    }

    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        self.table[a.index() * self.area + b.index()]
    }

    /// Lets cells that are equal see what each other sees, and returns the pairs that are new.
    pub(super) fn share(&mut self, equal: &[(Cell, Cell)]) -> Differing {
        let mut pairs = Vec::new();
        // A chain of equal cells may be listed in either order.
        for (cell, twin) in equal.iter().chain(equal.iter().rev()).flat_map(|&(a, b)| [(a, b), (b, a)]) {
            for other in (0..self.area).map(Cell::new) {
                if other != cell && self.sees(twin, other) && !self.sees(cell, other) {
                    self.add(&[cell, other]);
                    pairs.push([cell, other]);
                }
            }
        }
        Differing(pairs)
    }
}

/// The cells of each pair differ.
pub(super) struct Differing(Vec<[Cell; 2]>);

impl Differing {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Constraint for Differing {
    fn setup(&self, setup: &mut Setup) {
        self.0.iter().for_each(|&pair| setup.distinct(pair));
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        Ok(())
    }
}
