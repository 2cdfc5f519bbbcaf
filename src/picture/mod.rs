//! A puzzle's picture: described once with a few shared shapes, then drawn as text, as SVG or on a printed page.
//!
//! ```
//! use gridwright::grid::Grid;
//! use gridwright::picture::{Picture, Role};
//!
//! let grid = Grid::new(2, 4)?;
//! let mut picture = Picture::new(&grid);
//! picture.boxes(2, 2).text(grid.cell(0, 1).unwrap(), "3", Role::Given);
//! assert_eq!(
//!     picture.to_text(false),
//!     "┌─────┬─────┐\n\
//!      │ . 3 │ . . │\n\
//!      │ . . │ . . │\n\
//!      └─────┴─────┘\n"
//! );
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! Shapes may be added in any order. One that lies off the board is left out, and control characters in any
//! text are spelt out, so nothing that a puzzle says can break a drawing.

mod add;
mod booklet;
mod cues;
mod edges;
mod lookup;
mod names;
mod shapes;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use indexmap::IndexSet;

pub use booklet::{Booklet, Paper, Sections};
#[cfg(feature = "cli")]
pub(crate) use booklet::{INSTRUCTIONS, millimetres};
pub(crate) use cues::Tone;
pub use shapes::{Colour, EdgeMark, Fill, Mark, Role, Ruling, Stroke};
pub(crate) use svg::CELL;
pub(crate) use words::{VARIANT, capitalised};

use crate::grid::Grid;
use cues::Cues;
use edges::{Edge, Edges};
use shapes::{Cage, ClueList, DiagonalClue, Face, KindWords, Label, Piece, Polyline, Sign, Spot, Wash};

/// What a puzzle looks like. Every method that adds a shape returns the picture, so that calls can be chained.
#[derive(Clone, Debug)]
pub struct Picture {
    grid: Grid,
    ruling: Ruling,
    title: String,
    kind: Option<KindWords>,
    /// What its further rules are called in its name: the "Killer" of a killer sudoku.
    variants: IndexSet<String>,
    difficulty: String,
    author: Option<String>,
    /// Each with its name first.
    rules: IndexSet<(String, String)>,
    captions: IndexSet<String>,
    legends: IndexSet<String>,
    words: Vec<String>,
    clue_lists: Vec<ClueList>,
    /// One for each position, row by row. Their texts share `letters`, so a large board costs two allocations.
    faces: Vec<Face>,
    letters: String,
    edges: Edges,
    signs: BTreeMap<Edge, Sign>,
    marks: Vec<(Spot, Mark)>,
    notes: BTreeMap<Spot, String>,
    numbers: BTreeMap<Spot, String>,
    /// The clues for the runs down and across.
    splits: BTreeMap<Spot, [String; 2]>,
    /// Keyed by the cell whose top left corner holds the clue.
    corners: BTreeMap<Spot, String>,
    /// Keyed as `corners` are.
    points: BTreeMap<Spot, (Mark, String)>,
    cages: Vec<Cage>,
    /// The first and the last position of each.
    tiles: Vec<[Spot; 2]>,
    lines: Vec<Polyline>,
    has_rails: bool,
    washes: Vec<Wash>,
    pieces: Vec<Piece>,
    /// For the top, bottom, left and right: each column's or row's clues, in reading order.
    outside: [BTreeMap<usize, Vec<String>>; 4],
    diagonal_clues: Vec<DiagonalClue>,
    labels: Vec<Label>,
    cues: Cues,
}

impl Picture {
    /// An empty board of the grid's shape.
    pub fn new(grid: &Grid) -> Self {
        Picture {
            grid: grid.clone(),
            ruling: Ruling::Lines,
            title: String::new(),
            kind: None,
            variants: IndexSet::new(),
            difficulty: String::new(),
            author: None,
            rules: IndexSet::new(),
            captions: IndexSet::new(),
            legends: IndexSet::new(),
            words: Vec::new(),
            clue_lists: Vec::new(),
            faces: vec![Face::default(); grid.height() * grid.width()],
            letters: String::new(),
            edges: Edges::new(grid.height(), grid.width()),
            signs: BTreeMap::new(),
            marks: Vec::new(),
            notes: BTreeMap::new(),
            numbers: BTreeMap::new(),
            splits: BTreeMap::new(),
            corners: BTreeMap::new(),
            points: BTreeMap::new(),
            cages: Vec::new(),
            tiles: Vec::new(),
            lines: Vec::new(),
            has_rails: false,
            washes: Vec::new(),
            pieces: Vec::new(),
            outside: Default::default(),
            diagonal_clues: Vec::new(),
            labels: Vec::new(),
            cues: Cues::default(),
        }
    }

    /// Its board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Chooses how the empty board is ruled.
    pub fn ruling(&mut self, ruling: Ruling) -> &mut Self {
        self.ruling = ruling;
        self
    }

    /// Draws the picture as lines of text, with terminal colours if `colour` is set.
    ///
    /// Without colour, highlighted cells read `*5*` and related ones `(5)`, and on a board that also has answers
    /// or entries the givens read `[5]`.
    pub fn to_text(&self, colour: bool) -> String {
        text::draw(self, colour)
    }

    /// Draws the picture as an SVG file, 40 pixels to a cell.
    pub fn to_svg(&self) -> String {
        svg::Drawing::of_all(self).element(&self.title, 1.0, "")
    }
}

fn printable(text: impl Display) -> String {
    let mut clean = String::new();
    push_printable(&mut clean, &text);
    clean
}

/// Appends `text` with its control characters spelt out.
fn push_printable(out: &mut String, text: &dyn Display) {
    let start = out.len();
    let _ = write!(out, "{text}");
    if let Cow::Owned(safe) = crate::read::printable(&out[start..]) {
        out.replace_range(start.., &safe);
    }
}
