//! The rows, columns and regions of a sudoku: the part of its model that needs no clue.

use indexmap::IndexMap;

use super::layout::MAX_SIDE;
use crate::Error;
use crate::constraints::AllDifferent;
use crate::engine::{Cell, Model};
use crate::grid::Grid;
use crate::picture::Picture;

/// How a grid is divided, besides into rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Division {
    /// Boxes of so many rows and columns.
    Boxes(usize, usize),
    /// The name of each cell's region, if it is in one.
    Regions(Vec<Option<String>>),
}

impl Division {
    /// The boxes that are nearest to square, and wider than they are tall. For a prime size they are the rows.
    pub(crate) fn usual(size: usize) -> Self {
        let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
        Self::Boxes(rows, size / rows)
    }

    /// The number of the region that holds each cell, counted in the order of the regions' first cells.
    pub(crate) fn numbers(&self, size: usize) -> Vec<Option<usize>> {
        match self {
            &Self::Boxes(rows, columns) => {
                (0..size * size).map(|index| Some(index / size / rows * rows + index % size / columns)).collect()
            }
            Self::Regions(names) => {
                let mut seen = indexmap::IndexSet::new();
                names.iter().map(|name| name.as_ref().map(|name| seen.insert_full(name).0)).collect()
            }
        }
    }

    /// Fails unless each region has a cell for each digit.
    pub(crate) fn check(&self, size: usize) -> Result<(), Error> {
        let Self::Regions(names) = self else { return Ok(()) };
        let mut counts: IndexMap<&str, usize> = IndexMap::new();
        names.iter().flatten().for_each(|name| *counts.entry(name).or_default() += 1);
        counts.into_iter().find(|&(_, count)| count != size).map_or(Ok(()), |(name, count)| {
            Err(Error::input(format!("region {} needs {size} cells, and has {count}", crate::read::excerpt(name))))
        })
    }
}

/// The square grid of a sudoku.
pub(crate) fn square(size: usize) -> Result<Grid, Error> {
    if size > MAX_SIDE {
        return Err(Error::limit(format!("a sudoku has at most {MAX_SIDE} cells a side, not {size}")));
    }
    Grid::new(size, size)
}

/// A grid with its houses, and the model in which each house holds each digit once.
#[derive(Debug)]
pub(crate) struct Houses {
    pub(crate) grid: Grid,
    /// Each in reading order.
    pub(crate) regions: Vec<Vec<Cell>>,
    pub(crate) model: Model,
    /// For each cell, its row, column and region.
    places: Vec<(u8, u8, Option<u8>)>,
}

impl Houses {
    pub(crate) fn new(size: usize, division: &Division) -> Result<Self, Error> {
        let grid = square(size)?;
        let mut regions: Vec<Vec<Cell>> = Vec::with_capacity(size);
        let mut places = Vec::with_capacity(grid.area());
        for (cell, region) in grid.cells().zip(division.numbers(size)) {
            let (row, column) = grid.position(cell);
            places.push((row as u8, column as u8, region.map(|region| region as u8)));
            if let Some(region) = region {
                regions.resize_with(regions.len().max(region + 1), || Vec::with_capacity(size));
                regions[region].push(cell);
            }
        }
        let mut model = grid.model(1..=size as u32)?;
        for (label, line) in grid.lines() {
            model.post(AllDifferent::new(line)).label(label);
        }
        // A region that is a row or a column says nothing new, and would have each clash reported twice.
        for (region, number) in regions.iter().zip(1..).filter(|(region, _)| !is_straight(&grid, region)) {
            model.post(AllDifferent::new(region.iter().copied())).label(match division {
                Division::Boxes(..) => format!("box {number}"),
                Division::Regions(names) => format!("region {}", names[region[0].index()].as_deref().unwrap_or("")),
            });
        }
        Ok(Self { grid, regions, model, places })
    }

    pub(crate) fn size(&self) -> usize {
        self.grid.width()
    }

    /// The number of the region that holds `cell`.
    pub(crate) fn region_of(&self, cell: Cell) -> Option<usize> {
        self.places.get(cell.index())?.2.map(usize::from)
    }

    /// Whether two cells share a house. No cell sees itself, and one that a rule added sees none.
    #[inline]
    pub(crate) fn sees(&self, first: Cell, second: Cell) -> bool {
        let (Some(a), Some(b)) = (self.places.get(first.index()), self.places.get(second.index())) else {
            return false;
        };
        first != second && (a.0 == b.0 || a.1 == b.1 || (a.2 == b.2 && a.2.is_some()))
    }

    pub(crate) fn draw(&self, picture: &mut Picture) {
        for region in self.regions.iter().filter(|region| !is_straight(&self.grid, region)) {
            picture.region(region.iter().copied());
        }
    }
}

fn is_straight(grid: &Grid, cells: &[Cell]) -> bool {
    let (row, column) = grid.position(cells[0]);
    cells.iter().all(|&cell| grid.position(cell).0 == row) || cells.iter().all(|&cell| grid.position(cell).1 == column)
}
