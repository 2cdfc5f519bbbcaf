//! The rows, columns and regions of a sudoku: the part of its model that needs no clue.

use super::frame::Frame;
use crate::Error;
use crate::constraints::AllDifferent;
use crate::definition::is_rectangle;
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
        self.numbers_on(size, size)
    }

    fn numbers_on(&self, height: usize, width: usize) -> Vec<Option<usize>> {
        match self {
            &Self::Boxes(rows, columns) => {
                let number = |index: usize| index / width / rows * (width / columns) + index % width / columns;
                (0..height * width).map(|index| Some(number(index))).collect()
            }
            Self::Regions(names) => {
                let mut seen = indexmap::IndexSet::new();
                names.iter().map(|name| name.as_ref().map(|name| seen.insert_full(name).0)).collect()
            }
        }
    }

    /// Whether each box or region has `size` cells.
    pub(crate) fn has_regions_of(&self, size: usize) -> bool {
        match self {
            Self::Boxes(rows, columns) => rows * columns == size,
            Self::Regions(_) => self.check(size).is_ok(),
        }
    }

    /// Fails unless each region has a cell for each digit.
    pub(crate) fn check(&self, size: usize) -> Result<(), Error> {
        if let Self::Regions(names) = self { Frame::check_regions(names, size) } else { Ok(()) }
    }
}

/// The square grid of a sudoku.
pub(crate) fn square(size: usize) -> Result<Grid, Error> {
    Frame::square(size).map(|frame| frame.grid)
}

/// A grid with its houses, and the model in which each house holds each digit once.
#[derive(Debug)]
pub(crate) struct Houses {
    pub(crate) frame: Frame,
    /// Each in reading order.
    pub(crate) regions: Vec<Vec<Cell>>,
    /// What selections call each region.
    pub(crate) names: Vec<String>,
    pub(crate) model: Model,
    /// For each cell, its row, column and region.
    places: Vec<(u8, u8, Option<u16>)>,
}

impl Houses {
    pub(crate) fn new(frame: Frame, division: &Division) -> Result<Self, Error> {
        let grid = &frame.grid;
        let mut regions: Vec<Vec<Cell>> = Vec::with_capacity(grid.width());
        let mut places = Vec::with_capacity(grid.area());
        for (cell, region) in grid.cells().zip(division.numbers_on(grid.height(), grid.width())) {
            let (row, column) = grid.position(cell);
            places.push((row as u8, column as u8, region.map(|region| region as u16)));
            if let Some(region) = region {
                regions.resize_with(regions.len().max(region + 1), || Vec::with_capacity(grid.width()));
                regions[region].push(cell);
            }
        }
        let mut model = grid.model(frame.digits)?;
        if frame.is_latin {
            for (label, line) in grid.lines() {
                model.post(AllDifferent::new(line)).label(label);
            }
        }
        let mut names = Vec::with_capacity(regions.len());
        for (region, number) in regions.iter().zip(1..) {
            let (noun, name) = match division {
                Division::Boxes(..) => ("box", format!("{number}")),
                Division::Regions(names) => ("region", names[region[0].index()].clone().unwrap_or_default()),
            };
            // A region within a row or a column says nothing new, and would have each clash reported twice.
            if !(frame.is_latin && is_straight(grid, region)) {
                model.post(AllDifferent::new(region.iter().copied())).label(format!("{noun} {name}"));
            }
            names.push(name);
        }
        Ok(Self { frame, regions, names, model, places })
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
        first != second && ((a.0 == b.0 || a.1 == b.1) && self.frame.is_latin || (a.2 == b.2 && a.2.is_some()))
    }

    /// Whether some region is no rectangle.
    pub(crate) fn is_jigsaw(&self) -> bool {
        self.regions.iter().any(|region| !is_rectangle(&self.frame.grid, region))
    }

    pub(crate) fn draw(&self, picture: &mut Picture) {
        let grid = &self.frame.grid;
        let side = self.frame.longer_side();
        let is_line = |region: &Vec<Cell>| self.frame.is_latin && region.len() == side && is_straight(grid, region);
        for region in self.regions.iter().filter(|region| !is_line(region)) {
            picture.region(region.iter().copied());
        }
        self.frame.explain(picture);
    }
}

fn is_straight(grid: &Grid, cells: &[Cell]) -> bool {
    let (row, column) = grid.position(cells[0]);
    cells.iter().all(|&cell| grid.position(cell).0 == row) || cells.iter().all(|&cell| grid.position(cell).1 == column)
}
