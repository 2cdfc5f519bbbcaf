//! A `grid` puzzle while its rules are being applied.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;

use indexmap::IndexMap;

use super::Panel;
use super::figure::{self, Figure};
use super::keys::{AnyOf, Symbol};
use super::selection::{self, Group};
use crate::Error;
use crate::definition::{Board, Context, RuleHost, Sheet, unknown};
use crate::engine::{Cell, Constraint, Model, Values};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::rules::{Puzzle, Requirement};

/// What a general rule, of the `grid` kind or of a sudoku, is applied to. The [module](super) has an example.
#[derive(Debug)]
pub struct GridPuzzle {
    grid: Grid,
    pub(super) model: Model,
    symbols: IndexMap<String, u32>,
    /// The regions, and then the areas and the groups of extra cells.
    pub(super) named: IndexMap<String, Vec<Cell>>,
    pub(super) regions: usize,
    pub(crate) panels: Vec<Panel>,
    /// Where the regions are to be found: for some cells, the added cell that holds their region's number.
    pub(crate) region_numbers: Option<BTreeMap<Cell, Cell>>,
    pub(super) constants: BTreeMap<u32, Cell>,
    /// How many of the model's first cells tell solutions apart.
    pub(crate) answer: usize,
    /// Whether the answer may leave a later cell open.
    pub(super) has_loose_cells: bool,
    /// What is drawn in `clues`, and the other cells that a number has been drawn in.
    pub(super) clues: IndexMap<Cell, String>,
    pub(super) in_cells: HashSet<Cell>,
    pub(super) figures: Vec<Figure>,
    /// The size of the rules so far, roughly in cells.
    spent: usize,
    /// Whether a rule that compares cells is refused where it has none to compare. `grid` has always let that pass.
    pub(crate) is_strict: bool,
    pub(crate) context: Context,
}

impl RuleHost for GridPuzzle {
    const KINDS: &'static [&'static str] = &["grid", "sudoku"];
}

impl GridPuzzle {
    /// A line of a definition can select a cell thousands of times, so the total is bounded.
    const BUDGET: usize = 1 << 23;

    pub(crate) fn new(grid: Grid, model: Model, symbols: IndexMap<String, u32>, context: &Context) -> Self {
        Self {
            answer: grid.area(),
            grid,
            model,
            symbols,
            named: IndexMap::new(),
            regions: 0,
            panels: Vec::new(),
            region_numbers: None,
            constants: BTreeMap::new(),
            has_loose_cells: false,
            clues: IndexMap::new(),
            in_cells: HashSet::new(),
            figures: Vec::new(),
            spent: 0,
            is_strict: false,
            context: context.clone(),
        }
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The model so far.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// The values that a cell can take.
    pub fn values(&self) -> Values {
        self.symbols.values().copied().collect()
    }

    /// The value that a symbol stands for: its own number if all the symbols are numbers, and otherwise its place in
    /// their list, from 0.
    ///
    /// # Errors
    /// If the puzzle has no such symbol.
    pub fn value(&self, symbol: &str) -> Result<u32, Error> {
        let known = self.symbols.keys().map(String::as_str);
        self.symbols.get(symbol).copied().ok_or_else(|| unknown("symbol", symbol, known))
    }

    /// Posts a constraint under a label such as "the sum 15 in row 2", or just "row 2" if `what` is empty. It is a
    /// [clue](Model::clue) if the group's cells were listed one by one.
    pub fn post(&mut self, group: &Group, what: impl Display, constraint: impl Constraint + 'static) {
        let what = what.to_string();
        let label = if what.is_empty() { group.label().to_owned() } else { format!("{what} in {}", group.label()) };
        if group.is_clue {
            self.model.clue(label, |model| _ = model.post(constraint));
        } else {
            self.model.post(constraint).label(label);
        }
    }

    /// Posts a rule that is stated with [expressions](crate::rules).
    pub(super) fn state(
        &mut self,
        label: &str,
        rule: impl for<'p> FnOnce(&'p Puzzle) -> Requirement<'p>,
    ) -> Result<(), Error> {
        let model = std::mem::replace(&mut self.model, Model::new(0, [0])?);
        let puzzle = Puzzle::of(Sheet::blank(self.grid.clone()), model, &self.context);
        puzzle.require(label.to_owned(), rule(&puzzle));
        puzzle.into_model().map(|model| self.model = model)
    }

    pub(super) fn any_of(&self, symbols: &AnyOf) -> Result<Values, Error> {
        symbols.texts().iter().map(|symbol| self.value(symbol).map_err(|error| error.at_key("symbol"))).collect()
    }

    pub(super) fn one(&self, symbol: &Symbol) -> Result<u32, Error> {
        self.value(&symbol.text()).map_err(|error| error.at_key("symbol"))
    }

    /// The board with only these cells.
    pub(super) fn part(&self, cells: &[Cell]) -> Grid {
        let inside: HashSet<&Cell> = cells.iter().collect();
        self.grid.clone().without(self.grid.cells().filter(|cell| !inside.contains(cell)))
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, u32)> {
        self.symbols.iter().map(|(symbol, &value)| (symbol.as_str(), value))
    }

    /// Fails unless the symbols are numbers, which arithmetic needs.
    pub(super) fn require_numbers(&self) -> Result<(), Error> {
        let numeric = self.symbols().all(|(symbol, value)| symbol.parse() == Ok(value));
        if numeric { Ok(()) } else { Err(Error::input("this rule needs symbols that are all numbers").at_key("type")) }
    }

    pub(crate) fn spend(&mut self, size: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(size);
        if self.spent > Self::BUDGET {
            return Err(Error::limit(format!(
                "the rules are too large: they cover over {} cells in all",
                Self::BUDGET
            )));
        }
        Ok(())
    }

    pub(super) fn draw(&mut self, figure: Figure) {
        self.figures.push(figure);
    }

    pub(super) fn add_region(&mut self, name: &str, cells: Vec<Cell>) -> Result<(), Error> {
        if let Some(&hole) = cells.iter().find(|&&cell| !self.grid.contains(cell)) {
            return Err(Error::input(format!("this region takes in the hole at {}", self.grid.name(hole))));
        }
        self.regions += 1;
        self.draw(Figure::Region(cells.clone()));
        self.add_name(name, cells)
    }

    /// Names a region that another host has checked, and draws.
    pub(crate) fn know_region(&mut self, name: String, cells: Vec<Cell>) {
        self.named.insert(name, cells);
        self.regions = self.named.len();
    }

    /// Adds the drawn clues, and an area of the cells that have one.
    pub(super) fn add_clues(&mut self, clues: Vec<(Cell, String)>) -> Result<(), Error> {
        self.figures.extend(clues.iter().map(|(cell, clue)| Figure::InCell(*cell, clue.clone())));
        self.clues = clues.into_iter().collect();
        self.add_name("clues", self.clues.keys().copied().filter(|&cell| self.grid.contains(cell)).collect())
    }

    pub(super) fn clue_cells(&self) -> Result<Vec<Cell>, Error> {
        let none = || Error::input("this needs a drawing of `clues`, with one at least");
        Some(Vec::from_iter(self.clues.keys().copied())).filter(|cells| !cells.is_empty()).ok_or_else(none)
    }

    /// The number that is drawn in a cell, unless there is none or it is `?`.
    pub(super) fn clue_number(&self, cell: Cell) -> Result<Option<u32>, Error> {
        let clue = self.clues.get(&cell).filter(|clue| *clue != "?");
        let misfit = |_| Error::input(format!("this needs numbers, and the clue at {} is none", self.grid.name(cell)));
        clue.map(|clue| clue.parse().map_err(misfit)).transpose()
    }

    pub(super) fn add_area(&mut self, name: &str, cells: &str) -> Result<(), Error> {
        let cells = self.listed(cells)?;
        self.add_name(name, cells)
    }

    pub(super) fn add_name(&mut self, name: &str, cells: Vec<Cell>) -> Result<(), Error> {
        let is_taken = selection::WORDS.contains(&name) || self.grid.parse_cell(name).is_ok();
        if is_taken || name.contains(char::is_whitespace) || self.named.insert(name.to_owned(), cells).is_some() {
            return Err(Error::input("a name is one word that no region, cell or selection has already"));
        }
        Ok(())
    }

    /// How many of the model's cells are not settled by the answer as a matter of course.
    pub(super) fn open_cells(&self) -> usize {
        self.model.cells().len() - self.constants.len() - self.region_numbers.as_ref().map_or(0, BTreeMap::len)
    }

    /// The model, and how to draw the rules.
    pub(crate) fn finish(mut self) -> Result<(Model, impl Fn(&mut Picture) + Send + Sync + 'static), Error> {
        if self.has_loose_cells || self.model.is_projected() && self.answer > self.grid.area() {
            self.model.project((0..self.answer).map(Cell::new))?;
        }
        let grid = self.grid;
        let figures = self.figures;
        Ok((self.model, move |picture: &mut Picture| figure::draw(picture, &grid, &figures)))
    }

    pub(super) fn into_board(mut self) -> Result<Board, Error> {
        let grid = self.grid.clone();
        let symbols = std::mem::take(&mut self.symbols);
        let clues = figure::clues_in_cells(&self.figures);
        let (model, draw) = self.finish()?;
        let board = Board::new(grid.clone(), model).symbols(symbols.keys().cloned()).draw_clues(draw);
        Ok(figure::keep_clues_in_sight(board, grid, clues, symbols))
    }
}
