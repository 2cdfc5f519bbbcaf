//! How the layers show themselves: in hints, in pictures, in the JSON `answer`, and as a player's entries.

mod answer;
mod board;
mod entries;
mod reading;

use crate::definition::Reading;
use crate::engine::{Cell, Literal};
use crate::picture::{Mark, Picture};

pub(super) use entries::PLAYER_KEYS;

type Drawing = Box<dyn Fn(&mut Picture) + Send + Sync>;

#[derive(Default)]
pub(super) struct Layers {
    /// In the order of their cells, which come first in the model.
    pub(super) list: Vec<Layer>,
    /// How many hidden cells the layers may leave free.
    pub(super) loose: usize,
    /// For hints: the hidden cell of each piece, with the names of its squares.
    pub(super) shapes: Vec<(Cell, String)>,
    pub(super) readings: Vec<Reading>,
    pub(super) drawings: Vec<(Option<Literal>, Drawing)>,
}

pub(super) struct Layer {
    /// Its cells in the model.
    pub(super) cells: std::ops::Range<usize>,
    /// Its part of the `answer`, if it has one.
    pub(super) field: Option<Field>,
    /// Whether it follows from the layer before it, so that a player need not fill it in.
    pub(super) is_derived: bool,
    pub(super) unknowns: Unknowns,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Shaded,
    Lines,
    Walls,
    Values,
}

pub(super) enum Unknowns {
    /// One for each square of the frame. The symbols are indexed by value.
    Squares(Vec<Symbol>),
    /// Each is how many times a stretch between two squares is drawn, or a wall between them. Rows and columns count
    /// from 1, so that a square may lie outside. The words are for each value.
    Strands { ends: Vec<[(usize, usize); 2]>, are_walls: bool, words: &'static [&'static str] },
}

#[derive(Clone, Default)]
pub(super) struct Symbol {
    /// As `grid`, `entries` and the `answer` have it.
    pub(super) text: String,
    /// As it follows "r1c1 is".
    pub(super) words: String,
    pub(super) face: Face,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Face {
    #[default]
    Blank,
    Text,
    Words,
    Shaded,
    Mark(Mark),
    /// The size of the region that the next layer's walls put it in.
    RegionSize,
}

impl Symbol {
    pub(super) fn new(text: impl ToString, words: impl ToString, face: Face) -> Self {
        Self { text: text.to_string(), words: words.to_string(), face }
    }
}

impl Layers {
    /// The layer that a cell of the model is in, and its place there.
    fn find(&self, cell: Cell) -> Option<(&Layer, usize)> {
        let layer = self.list.iter().find(|layer| layer.cells.contains(&cell.index()))?;
        Some((layer, cell.index() - layer.cells.start))
    }

    /// The statements that something is drawn in the first layer.
    pub(super) fn first_marks(&self) -> Vec<Literal> {
        self.list.iter().take(1).flat_map(|layer| layer.cells.clone()).map(|cell| Cell::new(cell).is_not(0)).collect()
    }
}
