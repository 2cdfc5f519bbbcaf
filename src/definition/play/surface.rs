//! The parts of a board that a player fills in.

use std::ops::Range;

use crate::Error;
use crate::definition::{Board, chains};
use crate::engine::{Cell, Values};
use crate::read::excerpt;

/// Two rows and columns from 1, the earlier first. Either may lie just outside the grid.
pub(super) type Ends = [(usize, usize); 2];

/// A run of the model's cells that are played in one way.
pub(crate) enum Surface {
    /// A cell for each position of the grid. Optional ones are another way to write the next surface.
    Squares { first: usize, area: usize, signs: Vec<Sign>, is_optional: bool },
    /// Each cell is how many times a stretch between two squares is drawn, or the wall between them. Optional ones
    /// follow from the rest.
    Strands { first: usize, ends: Vec<Ends>, are_walls: bool, is_optional: bool },
    /// Each cell says whether something is chosen, such as a placement of a piece.
    Options(usize),
}

/// A symbol that a square can hold.
pub(crate) struct Sign {
    pub value: u32,
    /// As `entries` has it.
    pub text: String,
    /// What a player would call it.
    pub label: String,
    /// Whether the picture shows nothing for it.
    pub is_blank: bool,
}

impl Sign {
    pub(crate) const EMPTY: &str = ".";

    pub(super) fn find(signs: &[Self], text: &str) -> Option<u32> {
        signs.iter().find(|sign| sign.text == text).map(|sign| sign.value)
    }

    pub(super) fn of(signs: &[Self], value: u32) -> Option<&str> {
        signs.iter().find(|sign| sign.value == value).map(|sign| &*sign.text)
    }

    pub(in crate::definition) fn texts(signs: &[Self]) -> impl Iterator<Item = &str> {
        signs.iter().map(|sign| &*sign.text)
    }
}

impl Surface {
    pub(in crate::definition) fn range(&self) -> Range<usize> {
        match *self {
            Self::Squares { first, area, .. } => first..first + area,
            Self::Strands { first, ref ends, .. } => first..first + ends.len(),
            Self::Options(count) => 0..count,
        }
    }

    pub(in crate::definition) fn holds(&self, cell: Cell) -> bool {
        self.range().contains(&cell.index())
    }

    pub(in crate::definition) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.range().map(Cell::new)
    }

    /// The symbols of squares. Other surfaces have none.
    pub(in crate::definition) fn signs(&self) -> &[Sign] {
        if let Self::Squares { signs, .. } = self { signs } else { &[] }
    }

    /// The value of a square that is white or empty.
    pub(in crate::definition) fn blank(&self) -> Option<u32> {
        Sign::find(self.signs(), Sign::EMPTY)
    }

    pub(in crate::definition) fn is_optional(&self) -> bool {
        matches!(self, Self::Squares { is_optional: true, .. } | Self::Strands { is_optional: true, .. })
    }

    /// The two points where a line or a wall ends: centres of squares, or the top left corners of squares.
    pub(in crate::definition) fn tips(&self, cell: Cell) -> Option<Ends> {
        let Self::Strands { first, ends, are_walls, .. } = self else { return None };
        let &[from, (row, column)] = ends.get(cell.index().checked_sub(*first)?)?;
        Some(match are_walls {
            false => [from, (row, column)],
            true if from.0 == row => [(row, column), (row + 1, column)],
            true => [(row, column), (row, column + 1)],
        })
    }

    /// Each line or wall, with its cell.
    pub(super) fn strands(&self) -> impl Iterator<Item = (Cell, Ends)> {
        let ends = if let Self::Strands { ends, .. } = self { &ends[..] } else { &[] };
        self.cells().zip(ends.iter().copied())
    }
}

impl Board {
    /// The layers, or else the grid's squares, or else the cells if each is a yes or a no.
    pub(in crate::definition) fn surfaces(&self) -> Vec<Surface> {
        let model = self.model();
        if let Some(surfaces) = &self.surfaces {
            surfaces()
        } else if let Some(grid) = self.filled_grid() {
            let values = grid.cells().fold(Values::NONE, |values, cell| values | model.domain(cell));
            let sign = |value| {
                let text = self.symbol(value);
                let is_blank = text == Sign::EMPTY;
                Sign { value, label: if is_blank { "empty".to_owned() } else { text.clone() }, text, is_blank }
            };
            vec![Surface::Squares {
                first: 0,
                area: grid.area(),
                signs: values.iter().map(sign).collect(),
                is_optional: false,
            }]
        } else {
            // A model that was made with no cells has only those that were added.
            let seen = if model.visible_cells() > 0 { model.visible_cells() } else { usize::MAX };
            let options = model.cells().take(seen).take_while(|&cell| model.domain(cell) == Values::below(2));
            vec![Surface::Options(options.count())]
        }
    }

    /// The layers of squares, if a square is in several, and otherwise none.
    pub(in crate::definition) fn stacked_layers(&self) -> Vec<Surface> {
        let mut layers = self.surfaces();
        layers.retain(|surface| !surface.signs().is_empty() && !surface.is_optional());
        if layers.len() < 2 { Vec::new() } else { layers }
    }

    pub(in crate::definition) fn has_options(&self) -> bool {
        self.surfaces.is_none() && self.filled_grid().is_none()
    }

    /// How an option is written: as its squares, or where it has none, by its name.
    pub(super) fn option_name(&self, cell: Cell) -> String {
        match (self.grid(), self.squares(cell)) {
            (Some(grid), squares) if !squares.is_empty() => grid.names(&squares),
            _ => self.name(cell),
        }
    }

    /// The cell of a line, a wall or an option.
    pub(super) fn find_place(&self, surfaces: &[Surface], name: &str) -> Result<Cell, Error> {
        if let [options @ Surface::Options(_)] = surfaces {
            return self.find_option(options, name);
        }
        let none = || Error::input(format!("this puzzle has no line or wall at {}", excerpt(name)));
        let steps = chains(name, self.grid().ok_or_else(none)?)?;
        let mut strands = surfaces.iter().flat_map(Surface::strands);
        let is_named = |ends: Ends| crate::definition::steps(ends).eq(steps.iter().copied());
        strands.find(|&(_, ends)| is_named(ends)).map(|(cell, _)| cell).ok_or_else(none)
    }

    /// The squares may come in any order, which matters only where two options have the same ones.
    pub(super) fn find_option(&self, options: &Surface, name: &str) -> Result<Cell, Error> {
        let sorted = |mut squares: Vec<Cell>| {
            squares.sort_unstable();
            squares
        };
        let Some(squares) = self.grid().and_then(|grid| grid.parse_cells(name).ok()) else {
            let none = || Error::input(format!("this puzzle has no option `{}`", excerpt(name)));
            return options.cells().find(|&cell| self.name(cell) == name).ok_or_else(none);
        };
        let set = sorted(squares.clone());
        let alike = options.cells().filter(|&cell| sorted(self.squares(cell)) == set);
        let none = || Error::input(format!("nothing can be placed on {}", excerpt(name)));
        alike.min_by_key(|&cell| self.squares(cell) != squares).ok_or_else(none)
    }
}
