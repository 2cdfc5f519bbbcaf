//! What a board's cells and values are called. Sentences have words for both, and JSON spells them as moves do:
//!
//! | Place | In JSON | Its values |
//! | --- | --- | --- |
//! | A square | `r1c2` | The symbols of `grid` |
//! | A line or a wall | `r1c1-r1c2` | How many times it is drawn |
//! | A word or a piece | `r1c1 r1c2 r2c2` | `1` if it is chosen, and `0` if not |
//! | An option | `option 3` | The same |

use indexmap::IndexSet;

use super::{Board, Face, Layer, LayerRole, Places, Symbol};
use crate::clues::{Ends, square_at, step_name};
use crate::engine::{Cell, Wording};
use crate::grid::{Grid, Side};

/// A place by where it lies. Its cell in the model may differ between two puzzles of one size, and this does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PlaceId {
    Square { layer: usize, square: Cell },
    Line(Ends),
    Wall(Ends),
    Named(String),
}

impl Board {
    /// What a sentence calls a cell: "r1c2", "the top side of r1c1".
    pub(crate) fn name(&self, cell: Cell) -> String {
        let cell = self.first_bank(cell);
        if let Some(grid) = self.filled_grid()
            && cell.index() < grid.area()
        {
            return grid.name(cell);
        }
        if let Some(name) = &self.overrides.names {
            return name(cell);
        }
        let name = self.layer_of(cell).and_then(|layer| self.name_in_layer(layer, cell));
        name.unwrap_or_else(|| format!("cell {}", cell.index() + 1))
    }

    fn name_in_layer(&self, layer: &Layer, cell: Cell) -> Option<String> {
        Some(match &layer.places {
            // A square's bare name belongs to the first layer, if that is of squares too.
            Places::Squares if self.filled_grid().is_some() => {
                format!("the mark in {}", self.grid()?.name(layer.square_of(cell)))
            }
            Places::Squares => self.grid()?.name(layer.square_of(cell)),
            Places::Lines(ends) => step_name(ends[layer.index_of(cell)]),
            Places::Walls(ends) => {
                let (square, side) = wall_as_side(self.grid()?, ends[layer.index_of(cell)])?;
                format!("the {side} side of {}", self.grid()?.name(square))
            }
            Places::Panel(panel) => panel.name_of(cell)?,
            Places::Options(options) => options.name(cell),
        })
    }

    /// What JSON calls a cell.
    pub(crate) fn place(&self, cell: Cell) -> String {
        let (Some(layer), Some(grid)) = (self.layer_of(cell), self.grid()) else { return self.name(cell) };
        match &layer.places {
            Places::Squares => grid.name(layer.square_of(cell)),
            Places::Lines(ends) | Places::Walls(ends) => step_name(ends[layer.index_of(cell)]),
            Places::Options(options) if !options.squares(cell).is_empty() => grid.names(options.squares(cell)),
            _ => self.name(cell),
        }
    }

    /// Each place once, though a square may have a cell in several layers.
    pub(crate) fn places(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.place(cell)).collect::<IndexSet<_>>().into_iter().collect()
    }

    pub(crate) fn place_id(&self, cell: Cell) -> PlaceId {
        let Some((index, layer)) = self.layers.iter().enumerate().find(|(_, layer)| layer.holds(cell)) else {
            return PlaceId::Named(self.name(cell));
        };
        match &layer.places {
            Places::Squares => PlaceId::Square { layer: index, square: layer.square_of(cell) },
            Places::Lines(ends) => PlaceId::Line(ends[layer.index_of(cell)]),
            Places::Walls(ends) => PlaceId::Wall(ends[layer.index_of(cell)]),
            _ => PlaceId::Named(self.name(cell)),
        }
    }

    /// How a value of the grid's cells is written.
    pub fn symbol(&self, value: u32) -> String {
        self.layers.first().map_or_else(|| value.to_string(), |layer| layer.text(value).into_owned())
    }

    /// How a value of the grid's cells is pencilled in: as a picture has it, which for a letter is not as it is typed.
    pub(crate) fn pencil_mark(&self, value: u32) -> String {
        let symbol = self.layers.first().and_then(|layer| layer.symbol(value));
        symbol.filter(|it| it.face == Face::Words).map_or_else(|| self.symbol(value), |it| it.words().into_owned())
    }

    /// How JSON writes the value of a cell.
    pub(crate) fn spelling(&self, cell: Cell, value: u32) -> String {
        match self.layer_of(cell) {
            Some(layer) => layer.text(value).into_owned(),
            // The symbols are the grid's, and say nothing of a cell beside it.
            None if self.filled_grid().is_some() => value.to_string(),
            None => self.symbol(value),
        }
    }

    /// The squares of the grid that a picture marks for a cell.
    pub(crate) fn squares(&self, cell: Cell) -> Vec<Cell> {
        if self.shows(cell) {
            return vec![cell];
        }
        if let Some(squares) = &self.overrides.squares {
            return squares(cell);
        }
        let (Some(layer), Some(grid)) = (self.layer_of(cell), self.grid()) else { return Vec::new() };
        match &layer.places {
            Places::Squares if !self.is_hole(layer, cell) => vec![layer.square_of(cell)],
            Places::Lines(ends) | Places::Walls(ends) => {
                ends[layer.index_of(cell)].iter().filter_map(|&end| square_at(grid, end)).collect()
            }
            Places::Options(options) => options.squares(cell).to_vec(),
            _ => Vec::new(),
        }
    }

    /// Whether a cell is a line or a wall.
    pub(crate) fn is_strand(&self, cell: Cell) -> bool {
        self.layer_of(cell).is_some_and(Layer::is_strands)
    }

    /// Whether a player sees a cell.
    pub(crate) fn is_shown(&self, cell: Cell) -> bool {
        match self.layer_of(cell) {
            Some(layer) => layer.role != LayerRole::Inside && !self.is_hole(layer, cell),
            None => self.overrides.names.is_some() || self.options().is_some(),
        }
    }

    /// Whether hints speak of a cell. They leave out what a player need not write.
    pub(super) fn is_spoken_of(&self, cell: Cell) -> bool {
        self.is_shown(cell) && self.layer_of(cell).is_none_or(|layer| layer.role != LayerRole::Optional)
    }

    /// For each cell of the model, whether hints speak of it.
    pub(crate) fn spoken_of(&self) -> Vec<bool> {
        self.model.cells().map(|cell| self.is_spoken_of(cell)).collect()
    }

    /// How many of the model's first cells are squares that a player writes in.
    pub(crate) fn written_cells(&self) -> usize {
        if !self.parts.banks.is_empty() {
            return 0;
        }
        self.layers().iter().take_while(|layer| layer.is_squares()).map(|layer| layer.cells.len()).sum()
    }

    /// What a value says is not there, if that is all that it says: "a star", "drawn".
    pub(super) fn absent(&self, cell: Cell, value: u32) -> Option<&str> {
        if self.overrides.words.is_some() { None } else { self.symbol_of(cell, value)?.absent() }
    }

    /// A cell that a kind has added, and named, has the grid's symbols.
    fn symbol_of(&self, cell: Cell, value: u32) -> Option<&Symbol> {
        self.layer_of(cell).or(self.layers.first())?.symbol(value)
    }
}

impl Wording for Board {
    fn cell(&self, cell: Cell) -> Option<String> {
        self.is_shown(cell).then(|| self.name(cell))
    }

    fn value(&self, cell: Cell, value: u32) -> String {
        match &self.overrides.words {
            Some(words) => words(cell, value),
            None => self.symbol_of(cell, value).map_or_else(|| value.to_string(), |symbol| symbol.words().into_owned()),
        }
    }
}

/// A wall as a side of the first square of the grid that is beside it.
pub(super) fn wall_as_side(grid: &Grid, [first, second]: Ends) -> Option<(Cell, Side)> {
    let is_upright = first.0 == second.0;
    match square_at(grid, first) {
        Some(square) => Some((square, if is_upright { Side::Right } else { Side::Bottom })),
        None => Some((square_at(grid, second)?, if is_upright { Side::Left } else { Side::Top })),
    }
}
