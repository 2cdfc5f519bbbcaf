//! What the general rules are applied to: a puzzle with symbols, and with names for groups of its cells.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;

use gridwright_core::formula::Posting;
use indexmap::IndexMap;

use super::figure::{self, Figure};
use super::keys::{AnySymbol, WrittenSymbol};
use super::selection::{self, Group};
use crate::Error;
use crate::definition::{Board, Context, Panel, RuleHost, Symbol};
use crate::engine::{Cell, Constraint, Model, Values};
use crate::grid::Grid;
use crate::read::unknown;
use crate::rules::{Area, Puzzle, ValueLayer};

/// What a general rule, of the `grid` kind or of a sudoku, is applied to. The [module](super) has an example.
#[derive(Debug)]
pub struct GridPuzzle {
    pub(crate) puzzle: Puzzle,
    /// Each with its value.
    symbols: IndexMap<String, u32>,
    /// The regions, and then the areas and the panels of extra cells.
    pub(super) named: IndexMap<String, Vec<Cell>>,
    pub(super) region_count: usize,
    pub(crate) panels: Vec<Panel>,
    /// Where the regions are to be found: for some cells, the added cell that holds their region's number.
    pub(crate) region_numbers: Option<BTreeMap<Cell, Cell>>,
    /// The added cell that always holds a value.
    pub(super) constants: HashMap<u32, Cell>,
    /// What the key `clues` has.
    pub(super) clues: IndexMap<Cell, String>,
    /// Those, and the numbers that rules have put in other cells.
    pub(super) printed: HashMap<Cell, String>,
    pub(super) figures: Vec<Figure>,
    /// Whether a rule that compares cells is refused where it has none to compare. Only a sudoku's is.
    pub(crate) is_strict: bool,
    pub(crate) context: Context,
}

impl RuleHost for GridPuzzle {
    const KINDS: &'static [&'static str] = &["grid", "sudoku"];
}

impl GridPuzzle {
    /// `model` is the grid's, and `written` has the text of each symbol in a solution, from the least up.
    pub(crate) fn new(
        grid: Grid,
        model: Model,
        symbols: IndexMap<String, u32>,
        written: &[String],
        context: &Context,
    ) -> Self {
        let mut by_value = vec![Symbol::default(); symbols.values().max().map_or(0, |&greatest| greatest as usize + 1)];
        for (index, (text, &value)) in symbols.iter().enumerate() {
            by_value[value as usize] = Symbol::plain(written.get(index).unwrap_or(text).clone());
        }
        Self {
            puzzle: Puzzle::on_model(grid, model, by_value, context),
            symbols,
            named: IndexMap::new(),
            region_count: 0,
            panels: Vec::new(),
            region_numbers: None,
            constants: HashMap::new(),
            clues: IndexMap::new(),
            printed: HashMap::new(),
            figures: Vec::new(),
            is_strict: false,
            context: context.clone(),
        }
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        self.puzzle.grid()
    }

    /// The puzzle, on which a rule can be stated in [expressions](crate::rules), as a genre's are.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The [value](Self::value) in each cell of the board, for those expressions.
    pub fn layer(&self) -> ValueLayer<'_> {
        self.puzzle.first_layer(self.values())
    }

    /// The model so far.
    pub fn model_mut(&mut self) -> &mut Model {
        self.puzzle.model_mut()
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
        self.post_as(if group.is_clue { Posting::Clue } else { Posting::Rule }, label, constraint);
    }

    pub(crate) fn post_as(
        &mut self,
        posting: Posting,
        label: impl Into<Cow<'static, str>>,
        constraint: impl Constraint + 'static,
    ) {
        self.puzzle.add_counted(constraint);
        self.puzzle.post(label, posting);
    }

    /// The cells that hold one of some values.
    pub(super) fn holding(&self, values: Values) -> Area<'_> {
        let layer = self.layer();
        self.puzzle.area(|cell| layer.is_among(cell, values))
    }

    pub(super) fn any_of(&self, symbols: &AnySymbol) -> Result<Values, Error> {
        symbols.texts().iter().map(|symbol| self.value(symbol).map_err(|error| error.at_key("symbol"))).collect()
    }

    pub(super) fn one(&self, symbol: &WrittenSymbol) -> Result<u32, Error> {
        self.value(&symbol.text()).map_err(|error| error.at_key("symbol"))
    }

    /// The board with only these cells.
    pub(super) fn part(&self, cells: &[Cell]) -> Grid {
        let inside: HashSet<&Cell> = cells.iter().collect();
        self.grid().clone().without(self.grid().cells().filter(|cell| !inside.contains(cell)))
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, u32)> {
        self.symbols.iter().map(|(symbol, &value)| (symbol.as_str(), value))
    }

    /// Whether the symbols are all numbers.
    pub(super) fn has_numbers(&self) -> bool {
        self.symbols().all(|(symbol, value)| symbol.parse() == Ok(value))
    }

    /// Fails unless the symbols are numbers, which arithmetic needs.
    pub(super) fn require_numbers(&self) -> Result<(), Error> {
        if self.has_numbers() {
            Ok(())
        } else {
            Err(Error::input("this rule needs symbols that are all numbers").at_key("type"))
        }
    }

    /// Counts the size of a rule in cells. A line of a definition can select a cell thousands of times, and each costs
    /// about two statements.
    pub(crate) fn spend(&mut self, cells: usize) -> Result<(), Error> {
        if self.puzzle.spend(cells.saturating_mul(2)) { Ok(()) } else { self.puzzle.result() }
    }

    pub(super) fn draw(&mut self, figure: Figure) {
        self.figures.push(figure);
    }

    pub(super) fn add_region(&mut self, name: &str, cells: Vec<Cell>) -> Result<(), Error> {
        if let Some(&hole) = cells.iter().find(|&&cell| !self.grid().contains(cell)) {
            return Err(Error::input(format!("this region takes in the hole at {}", self.grid().name(hole))));
        }
        self.region_count += 1;
        self.draw(Figure::Region(cells.clone()));
        self.add_name(name, cells)
    }

    /// Names a region that another host has checked, and draws.
    pub(crate) fn know_region(&mut self, name: String, cells: Vec<Cell>) {
        self.named.insert(name, cells);
        self.region_count = self.named.len();
    }

    /// Adds the drawn clues, and an area of the cells that have one.
    pub(super) fn add_clues(&mut self, clues: Vec<(Cell, String)>) -> Result<(), Error> {
        self.printed.extend(clues.iter().cloned());
        self.clues = clues.into_iter().collect();
        self.add_name("clues", self.clues.keys().copied().filter(|&cell| self.grid().contains(cell)).collect())
    }

    pub(super) fn clue_cells(&self) -> Result<Vec<Cell>, Error> {
        if self.clues.is_empty() {
            return Err(Error::input("this needs a drawing of `clues`, with one at least"));
        }
        Ok(self.clues.keys().copied().collect())
    }

    /// The number that is drawn in a cell, unless there is none or it is `?`.
    pub(super) fn clue_number(&self, cell: Cell) -> Result<Option<u32>, Error> {
        let clue = self.clues.get(&cell).filter(|clue| *clue != "?");
        let misfit =
            |_| Error::input(format!("this needs numbers, and the clue at {} is none", self.grid().name(cell)));
        clue.map(|clue| clue.parse().map_err(misfit)).transpose()
    }

    pub(super) fn add_area(&mut self, name: &str, cells: &str) -> Result<(), Error> {
        let cells = self.listed(cells)?;
        self.add_name(name, cells)
    }

    pub(super) fn add_name(&mut self, name: &str, cells: Vec<Cell>) -> Result<(), Error> {
        let is_taken = selection::WORDS.contains(&name) || self.grid().parse_cell(name).is_ok();
        if is_taken || name.contains(char::is_whitespace) || self.named.insert(name.to_owned(), cells).is_some() {
            return Err(Error::input("a name is one word that no region, cell or selection has already"));
        }
        Ok(())
    }

    /// How many of the model's cells are not settled by the answer as a matter of course.
    pub(super) fn open_cells(&mut self) -> usize {
        self.model_mut().cells().len() - self.constants.len() - self.region_numbers.as_ref().map_or(0, BTreeMap::len)
    }

    pub(crate) fn into_board(self) -> Result<Board, Error> {
        let Self { mut puzzle, printed, figures, .. } = self;
        if !printed.is_empty() {
            puzzle.keep_in_sight(printed.clone());
        }
        if !figures.is_empty() || !printed.is_empty() {
            let grid = puzzle.grid().clone();
            puzzle.draw(move |picture| {
                picture.set_cages_apart(|picture| figure::draw(picture, &grid, &figures, &printed))
            });
        }
        puzzle.board()
    }
}
