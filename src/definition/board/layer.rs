//! A run of a model's cells that are shown and played in one way.

use std::borrow::Cow;
use std::ops::Range;

use super::Options;
use crate::clues::{Ends, Text};
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::picture::Mark;

pub(crate) struct Layer {
    /// Its cells in the model.
    pub cells: Range<usize>,
    pub places: Places,
    /// By value. A value that no cell takes may have none, or one with no text.
    pub symbols: Vec<Symbol>,
    /// Where a solution's JSON has it.
    pub field: Option<Field>,
    pub role: LayerRole,
}

/// What a layer's cells stand for.
pub(crate) enum Places {
    /// Each position of the grid, holes included.
    Squares,
    /// How many times a line between two squares is drawn.
    Lines(Vec<Ends>),
    /// Whether there is a wall between two squares.
    Walls(Vec<Ends>),
    /// Cells beside the grid.
    Panel(Panel),
    /// Whether something is chosen, such as a placement of a piece.
    Options(Box<dyn Options>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayerRole {
    /// A player fills it in.
    Main,
    /// The squares inside a loop. It is another way to write the next layer, and hints never speak of it.
    Inside,
    /// The walls round the squares that are inside.
    Outline,
    /// It is part of the answer, but a player who has filled in the rest has finished.
    Optional,
}

/// Where a solution's JSON has a layer. The first four are the lists of an `answer`, in their order. The others are
/// fields of the outcome itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Shaded,
    Lines,
    Walls,
    Values,
    /// The symbols of each panel, under its name.
    Extra,
    /// A number for the region that each square is in.
    Regions,
}

impl Field {
    pub const LISTS: [Self; 4] = [Self::Shaded, Self::Lines, Self::Walls, Self::Values];

    pub fn name(self) -> &'static str {
        match self {
            Self::Shaded => "shaded",
            Self::Lines => "lines",
            Self::Walls => "walls",
            Self::Values => "values",
            Self::Extra => "extra",
            Self::Regions => "regions",
        }
    }
}

/// How one value is written, spoken of and drawn.
#[derive(Clone, Default)]
pub(crate) struct Symbol {
    /// As definitions and JSON have it.
    pub text: String,
    words: Words,
    pub face: Face,
}

/// What follows "r1c1 is".
#[derive(Clone, Default)]
enum Words {
    /// They follow from its text.
    #[default]
    Usual,
    Own(Text),
    /// "not", and then these.
    Not(Text),
}

/// How a value is drawn in its square.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Face {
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
    /// The text of a square that is white or empty.
    pub const EMPTY: &str = ".";

    pub fn new(text: &str, words: impl Into<Text>, face: Face) -> Self {
        Self { text: text.to_owned(), words: Words::Own(words.into()), face }
    }

    /// One that says that something is not there: "a star", "drawn".
    pub fn absence(text: &str, what: impl Into<Text>) -> Self {
        Self { text: text.to_owned(), words: Words::Not(what.into()), face: Face::Blank }
    }

    /// One that is spoken of and drawn as its text.
    pub fn plain(text: String) -> Self {
        Self { text, words: Words::Usual, face: Face::Text }
    }

    pub fn empty() -> Self {
        Self::new(Self::EMPTY, "empty", Face::Blank)
    }

    /// Each value as its number.
    pub fn numbers(values: Values) -> Vec<Self> {
        let mut symbols = vec![Self::default(); values.max().map_or(0, |greatest| greatest as usize + 1)];
        for value in values {
            symbols[value as usize] = Self::plain(value.to_string());
        }
        symbols
    }

    /// Those of a layer whose values are counts, such as the times that a line is drawn, from 0 up.
    pub fn counts(words: &[&'static str]) -> Vec<Self> {
        words.iter().zip(0..).map(|(&words, count)| Self::new(&count.to_string(), words, Face::Blank)).collect()
    }

    pub fn words(&self) -> Cow<'_, str> {
        match &self.words {
            Words::Own(words) => Cow::Borrowed(words),
            Words::Not(what) => format!("not {what}").into(),
            Words::Usual if self.text == Self::EMPTY => "empty".into(),
            Words::Usual if self.text.chars().all(|c| c.is_ascii_punctuation()) => format!("\"{}\"", self.text).into(),
            Words::Usual => Cow::Borrowed(&self.text),
        }
    }

    /// What it says is not there.
    pub fn absent(&self) -> Option<&str> {
        if let Words::Not(what) = &self.words { Some(what) } else { None }
    }

    /// What a key for it is labelled.
    pub fn label(&self) -> Cow<'_, str> {
        let is_own_label = matches!(self.words, Words::Usual) && self.text != Self::EMPTY;
        if is_own_label || self.face == Face::RegionSize { Cow::Borrowed(&self.text) } else { self.words() }
    }

    /// Whether a square that holds it looks empty.
    pub fn is_blank(&self) -> bool {
        self.face == Face::Blank || (self.face == Face::Text && self.text == Self::EMPTY)
    }
}

impl Layer {
    /// The one layer of a model that was made by [`Grid::model`].
    pub fn of_grid(grid: &Grid, symbols: Vec<Symbol>) -> Self {
        let field = Some(Field::Values);
        Self { cells: 0..grid.area(), places: Places::Squares, symbols, field, role: LayerRole::Main }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells.clone().map(Cell::new)
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.cells.contains(&cell.index())
    }

    /// The place of one of its cells among them.
    pub fn index_of(&self, cell: Cell) -> usize {
        cell.index() - self.cells.start
    }

    pub fn is_squares(&self) -> bool {
        matches!(self.places, Places::Squares)
    }

    /// In a layer of squares, the model's cell for a square of the grid.
    pub fn cell_of(&self, square: Cell) -> Cell {
        Cell::new(self.cells.start + square.index())
    }

    /// In a layer of squares, the square of the grid for one of its cells.
    pub fn square_of(&self, cell: Cell) -> Cell {
        Cell::new(self.index_of(cell))
    }

    /// Whether it is of lines or of walls.
    pub fn is_strands(&self) -> bool {
        matches!(self.places, Places::Lines(_) | Places::Walls(_))
    }

    pub fn is_walls(&self) -> bool {
        matches!(self.places, Places::Walls(_))
    }

    /// Each line or wall, with its cell.
    pub fn strands(&self) -> impl Iterator<Item = (Cell, Ends)> {
        self.cells().zip(self.ends().iter().copied())
    }

    pub fn ends(&self) -> &[Ends] {
        if let Places::Lines(ends) | Places::Walls(ends) = &self.places { ends } else { &[] }
    }

    /// Whether a solution's line of text has it.
    pub fn is_in_line(&self) -> bool {
        matches!(self.role, LayerRole::Main | LayerRole::Inside)
    }

    /// Each symbol that is in use, with its value.
    pub fn used_symbols(&self) -> impl Iterator<Item = (u32, &Symbol)> {
        (0..).zip(&self.symbols).filter(|(_, symbol)| !symbol.text.is_empty())
    }

    pub fn symbol(&self, value: u32) -> Option<&Symbol> {
        self.symbols.get(value as usize).filter(|symbol| !symbol.text.is_empty())
    }

    /// A value that has no symbol is written as its number.
    pub fn text(&self, value: u32) -> Cow<'_, str> {
        self.symbol(value).map_or_else(|| value.to_string().into(), |symbol| symbol.text.as_str().into())
    }

    pub fn value_of(&self, text: &str) -> Option<u32> {
        self.used_symbols().find(|(_, symbol)| symbol.text == text).map(|(value, _)| value)
    }

    /// The value of a square that is white or empty.
    pub fn blank(&self) -> Option<u32> {
        self.value_of(Symbol::EMPTY)
    }

    pub(super) fn set_text(&mut self, value: u32, text: String) {
        let value = value as usize;
        self.symbols.resize(self.symbols.len().max(value + 1), Symbol::default());
        self.symbols[value] = Symbol::plain(text);
    }
}

/// A named group of cells beside the grid, laid out as a grid of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Panel {
    pub name: String,
    pub grid: Grid,
    /// Where its cells start in the model.
    pub first: usize,
}

impl Panel {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().map(|own| self.in_model(own))
    }

    /// A cell of the panel's grid as one of the model.
    pub fn in_model(&self, own: Cell) -> Cell {
        Cell::new(self.first + own.index())
    }

    /// A cell of the model as one of the panel's grid, if it is in the panel.
    pub fn own(&self, cell: Cell) -> Option<Cell> {
        Some(Cell::new(cell.index().checked_sub(self.first)?)).filter(|&own| self.grid.contains(own))
    }

    fn is_one_cell(&self) -> bool {
        self.grid.cells().nth(1).is_none()
    }

    /// Its cells are numbered from 1, row by row, unless there is only one.
    pub fn name_of(&self, cell: Cell) -> Option<String> {
        let number = self.own(cell)?.index() + 1;
        Some(if self.is_one_cell() { self.name.clone() } else { format!("{}{number}", self.name) })
    }

    /// The cell of the panel's grid that has a name.
    pub fn find(&self, name: &str) -> Option<Cell> {
        let digits = name.strip_prefix(&self.name).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))?;
        let number: u16 = if digits.is_empty() && self.is_one_cell() { 1 } else { digits.parse().ok()? };
        Some(Cell::new(number.checked_sub(1)?.into())).filter(|&own| self.grid.contains(own))
    }

    /// The cell of the model that has a name, if it is in one of the panels.
    pub fn find_among(panels: &[Self], name: &str) -> Option<Cell> {
        panels.iter().find_map(|panel| Some(panel.in_model(panel.find(name.trim())?)))
    }
}
