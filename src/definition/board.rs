//! A puzzle ready to solve: its model, and how to show what is found.

use std::fmt;

use super::{Context, Outcome, Part, Spelling, Surface, Work};
use crate::Error;
use crate::engine::{Cell, Literal, Model, Solution, Values, Wording};
use crate::grid::Grid;
use crate::picture::{Picture, Role};

type Hook<F> = Option<Box<F>>;
type DrawValues = dyn Fn(&mut Picture, &Filling) + Send + Sync;
type ReadAnswer = dyn Fn(&Board, &Part<'_>, &Context) -> Result<Work, Error> + Send + Sync;
type Report = dyn Fn(&mut Outcome, &Solution) + Send + Sync;

/// What a [`Kind`](super::Kind) builds: a model, the grid that it fills, and how to show it.
///
/// By default a value is written as its number, in a plain grid.
pub struct Board {
    grid: Option<Grid>,
    /// Whether the model's first cells are the grid's.
    direct: bool,
    model: Model,
    symbols: Vec<String>,
    work: Work,
    /// How many of the first cells hints never speak of, though they have names.
    unspoken: usize,
    pub(crate) shapes: Vec<(Cell, String)>,
    /// In a draft, what each `?` stands for.
    pub(crate) readings: Vec<Reading>,
    clues: Hook<dyn Fn(&mut Picture) + Send + Sync>,
    values: Hook<DrawValues>,
    report: Hook<Report>,
    /// The inverse of `report`.
    pub(super) answer_reader: Hook<ReadAnswer>,
    /// Whether a kind has set the `report`, and has not said how to read it.
    has_unknown_report: bool,
    /// How many of the model's first cells belong to layers.
    layers: Option<usize>,
    pub(super) spelling: Hook<dyn Spelling>,
    names: Hook<dyn Fn(Cell) -> Option<String> + Send + Sync>,
    squares: Hook<dyn Fn(Cell) -> Vec<Cell> + Send + Sync>,
    value_names: Hook<dyn Fn(Cell, u32) -> String + Send + Sync>,
    /// How the layers are played.
    pub(super) surfaces: Hook<dyn Fn() -> Vec<Surface> + Send + Sync>,
    /// What a player is told of an option beside its name.
    pub(super) glosses: Hook<dyn Fn(Cell) -> String + Send + Sync>,
}

/// The number that a clue has in a solution: a constant, and the weights of those statements that are true.
pub(crate) struct Reading {
    pub(crate) key: &'static str,
    pub(crate) position: (usize, usize),
    pub(crate) constant: i64,
    pub(crate) terms: Vec<(Literal, i64)>,
}

/// The values known so far, for drawing: only the givens, a hint's progress, or a whole solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling(Vec<Option<(u32, Role)>>);

impl Filling {
    /// The value of a cell of the model, if it is known.
    pub fn value(&self, cell: Cell) -> Option<u32> {
        self.get(cell).map(|(value, _)| value)
    }

    /// The value of a cell of the model and where it came from, if it is known.
    pub fn get(&self, cell: Cell) -> Option<(u32, Role)> {
        *self.0.get(cell.index())?
    }

    /// Writes a value in, unless the cell has one.
    pub(crate) fn fill(&mut self, cell: Cell, value: u32, role: Role) {
        self.0[cell.index()].get_or_insert((value, role));
    }

    /// Writes in a value that was worked out, over any other: a bridge that was drawn once may prove double.
    pub(crate) fn answer(&mut self, cell: Cell, value: u32) {
        if self.value(cell) != Some(value) {
            self.0[cell.index()] = Some((value, Role::Answer));
        }
    }
}

impl Board {
    /// A board whose model was made by [`Grid::model`].
    pub fn new(grid: Grid, model: Model) -> Self {
        let direct = model.cells().len() >= grid.area();
        Self { direct, ..Self::indirect(Some(grid), model) }
    }

    /// A board whose model's cells are not the grid's squares, but placements, say. It shows nothing of a solution by
    /// itself, so give it a [`report`](Self::report), and [`draw_values`](Self::draw_values) if it has a grid.
    pub fn indirect(grid: Option<Grid>, model: Model) -> Self {
        Self {
            grid,
            direct: false,
            model,
            symbols: Vec::new(),
            work: Work::default(),
            unspoken: 0,
            shapes: Vec::new(),
            readings: Vec::new(),
            clues: None,
            values: None,
            report: None,
            answer_reader: None,
            has_unknown_report: false,
            layers: None,
            spelling: None,
            names: None,
            squares: None,
            value_names: None,
            surfaces: None,
            glosses: None,
        }
    }

    /// Sets how the values of the grid's cells are written, from the least up.
    #[must_use]
    pub fn symbols(mut self, symbols: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let values = self.model.cells().take(1).flat_map(|cell| self.model.domain(cell));
        self.symbols.clear();
        for (value, symbol) in values.zip(symbols) {
            self.symbols.resize(value as usize, String::new());
            self.symbols.push(symbol.into());
        }
        self
    }

    /// Adds what a player has written. Checks and hints look at it; solving does not.
    #[must_use]
    pub fn entries(mut self, entries: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        self.work.entries.extend(entries);
        self
    }

    /// Adds a player's pencil marks: for some cells, the candidates that they have not ruled out. Hints go on from them.
    #[must_use]
    pub fn pencil_marks(mut self, marks: impl IntoIterator<Item = (Cell, Values)>) -> Self {
        self.work.pencil_marks.extend(marks);
        self
    }

    pub(crate) fn with_work(mut self, work: Work) -> Self {
        self.work.add(work);
        self
    }

    /// Sets how to draw the parts of the picture that never change: regions, cages, clues in the margin.
    #[must_use]
    pub fn draw_clues(self, draw: impl Fn(&mut Picture) + Send + Sync + 'static) -> Self {
        Self { clues: Some(Box::new(draw)), ..self }
    }

    /// Sets how to draw the values known so far, in place of writing each one's symbol in its cell.
    #[must_use]
    pub fn draw_values(self, draw: impl Fn(&mut Picture, &Filling) + Send + Sync + 'static) -> Self {
        Self { values: Some(Box::new(draw)), ..self }
    }

    /// Sets what else to say about a solution, or what to say in place of its grid.
    #[must_use]
    pub fn report(self, report: impl Fn(&mut Outcome, &Solution) + Send + Sync + 'static) -> Self {
        Self { report: Some(Box::new(report)), has_unknown_report: true, ..self }
    }

    /// Sets how to read back what the [`report`](Self::report) writes, which must be set first.
    pub(crate) fn read_answers_by(
        self,
        read: impl Fn(&Self, &Part<'_>, &Context) -> Result<Work, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { answer_reader: Some(Box::new(read)), has_unknown_report: false, ..self }
    }

    pub(super) fn has_unknown_report(&self) -> bool {
        self.has_unknown_report && !self.has_numbered_options()
    }

    /// Whether its cells are "option 1" and so on, which a solution lists by number. Only those have glosses.
    pub(super) fn has_numbered_options(&self) -> bool {
        self.glosses.is_some()
    }

    pub(crate) fn spelt_by(self, spelling: impl Spelling + 'static) -> Self {
        Self { spelling: Some(Box::new(spelling)), ..self }
    }

    /// Sets the names, in hints and reports, of the model's cells that are not on the grid.
    #[must_use]
    pub fn name_cells(self, name: impl Fn(Cell) -> String + Send + Sync + 'static) -> Self {
        self.name_some_cells(move |cell| Some(name(cell)))
    }

    /// A cell with no name is hidden: hints never speak of it.
    pub(crate) fn name_some_cells(self, name: impl Fn(Cell) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { names: Some(Box::new(name)), ..self }
    }

    pub(crate) fn symbols_by_value(self, symbols: Vec<String>) -> Self {
        Self { symbols, ..self }
    }

    /// Says that the answer is the model's first `cells`.
    pub(crate) fn layered(self, cells: usize) -> Self {
        Self { layers: Some(cells), ..self }
    }

    pub(crate) fn played_on(self, surfaces: impl Fn() -> Vec<Surface> + Send + Sync + 'static) -> Self {
        Self { surfaces: Some(Box::new(surfaces)), ..self }
    }

    pub(crate) fn gloss_cells(self, gloss: impl Fn(Cell) -> String + Send + Sync + 'static) -> Self {
        Self { glosses: Some(Box::new(gloss)), ..self }
    }

    /// Keeps the model's first `cells` out of hints, where a player does not think of them as part of the answer.
    pub(crate) fn unspoken(self, cells: usize) -> Self {
        Self { unspoken: cells, ..self }
    }

    pub(super) fn is_layered(&self) -> bool {
        self.layers.is_some()
    }

    /// The cells of the answer: the grid's, and those of any other layers.
    pub(crate) fn unknowns(&self) -> Vec<Cell> {
        match &self.layers {
            Some(cells) => (0..*cells).map(Cell::new).collect(),
            None => self.filled_grid().into_iter().flat_map(Grid::cells).collect(),
        }
    }

    /// Sets which squares of the grid a hint marks for a cell of the model that is not on it: those beside an edge, or
    /// under a placement.
    #[must_use]
    pub fn locate_cells(self, squares: impl Fn(Cell) -> Vec<Cell> + Send + Sync + 'static) -> Self {
        Self { squares: Some(Box::new(squares)), ..self }
    }

    /// Sets how hints speak of a cell's value where its symbol would read badly. The words follow "r1c1 is": "shaded".
    #[must_use]
    pub fn name_values(self, name: impl Fn(Cell, u32) -> String + Send + Sync + 'static) -> Self {
        Self { value_names: Some(Box::new(name)), ..self }
    }

    /// The grid, if the puzzle has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model, to add a rule or replace the heuristic.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// The grid, if the model fills it cell by cell.
    pub(crate) fn filled_grid(&self) -> Option<&Grid> {
        self.grid.as_ref().filter(|_| self.direct)
    }

    pub(super) fn work(&self) -> &Work {
        &self.work
    }

    /// For each cell of the model, whether hints speak of it.
    pub(crate) fn told(&self) -> Vec<bool> {
        match &self.layers {
            Some(cells) => self.model.cells().map(|cell| (self.unspoken..*cells).contains(&cell.index())).collect(),
            None => self.model.cells().map(|cell| !self.direct || self.shows(cell) || self.names.is_some()).collect(),
        }
    }

    /// How a value of the grid's cells is written.
    pub fn symbol(&self, value: u32) -> String {
        self.symbols
            .get(value as usize)
            .filter(|symbol| !symbol.is_empty())
            .map_or_else(|| value.to_string(), String::clone)
    }

    /// Whether a cell of the model is a square of the grid.
    pub(crate) fn shows(&self, cell: Cell) -> bool {
        self.filled_grid().is_some_and(|grid| grid.contains(cell))
    }

    /// The squares of the grid that stand for a cell of the model.
    pub(crate) fn squares(&self, cell: Cell) -> Vec<Cell> {
        if self.shows(cell) { vec![cell] } else { self.squares.iter().flat_map(|squares| squares(cell)).collect() }
    }

    pub(crate) fn name(&self, cell: Cell) -> String {
        match (self.filled_grid(), &self.names) {
            (Some(grid), _) if cell.index() < grid.area() => grid.name(cell),
            (_, Some(name)) if let Some(name) = name(cell) => name,
            _ => format!("cell {}", cell.index() + 1),
        }
    }

    /// Something for each square of the grid, row by row, with the default for a hole.
    pub(crate) fn rows<T: Default>(&self, mut each: impl FnMut(Cell) -> T) -> Option<Vec<Vec<T>>> {
        let grid = self.filled_grid()?;
        let row =
            |row| (0..grid.width()).map(|column| grid.cell(row, column).map(&mut each).unwrap_or_default()).collect();
        Some((0..grid.height()).map(row).collect())
    }

    /// Puts a solution's grid, and whatever else the kind says of it, into an outcome.
    pub(crate) fn describe(&self, outcome: &mut Outcome, solution: &Solution) {
        if let Some(rows) = self.rows(|cell| self.symbol(solution[cell])) {
            outcome.set_grid(rows);
        }
        if let Some(report) = &self.report {
            report(outcome, solution);
        }
    }

    /// Only the givens.
    pub(crate) fn given_filling(&self) -> Filling {
        let mut filling = Filling(vec![None; self.model.cells().len()]);
        for (cell, value) in self.model.givens() {
            filling.fill(cell, value, Role::Given);
        }
        filling
    }

    /// The givens and the player's entries.
    pub(crate) fn played_filling(&self) -> Filling {
        self.filling_with(&self.work.entries)
    }

    pub(super) fn filling_with(&self, entries: &[(Cell, u32)]) -> Filling {
        let mut filling = self.given_filling();
        for &(cell, value) in entries.iter() {
            filling.fill(cell, value, Role::Entry);
        }
        filling
    }

    pub(crate) fn solved_filling(&self, solution: &Solution) -> Filling {
        let mut filling = self.given_filling();
        for cell in self.model.cells() {
            filling.fill(cell, solution[cell], Role::Answer);
        }
        filling
    }

    /// The picture with these values in it, if the puzzle has a grid.
    pub(crate) fn draw(&self, filling: &Filling) -> Option<Picture> {
        let mut picture = Picture::new(self.grid.as_ref()?);
        if let Some(draw) = &self.clues {
            draw(&mut picture);
        }
        if let Some(draw) = &self.values {
            draw(&mut picture, filling);
        } else if let Some(grid) = self.filled_grid() {
            for (cell, (value, role)) in grid.cells().filter_map(|cell| Some((cell, filling.get(cell)?))) {
                picture.text(cell, self.symbol(value), role);
            }
        }
        Some(picture)
    }

    /// Adds a player's entries to a picture, as [`draw_values`](Self::draw_values) has them drawn.
    pub(crate) fn draw_entries(&self, picture: &mut Picture) {
        for draw in self.values.iter() {
            draw(picture, &self.played_filling());
        }
    }

    pub(crate) fn puzzle_picture(&self) -> Result<Picture, Error> {
        let filling = self.played_filling();
        let mut picture =
            self.draw(&filling).ok_or_else(|| Error::unsupported("this kind of puzzle has no grid to draw"))?;
        for &(cell, values) in
            self.work.pencil_marks.iter().filter(|it| self.shows(it.0) && filling.get(it.0).is_none())
        {
            picture.pencil(cell, values.iter().map(|value| self.symbol(value)));
        }
        Ok(picture)
    }
}

impl Wording for Board {
    fn cell(&self, cell: Cell) -> Option<String> {
        match &self.names {
            _ if cell.index() < self.unspoken => None,
            Some(name) if self.layers.is_some() => name(cell),
            names => (!self.direct || self.shows(cell) || names.is_some()).then(|| self.name(cell)),
        }
    }

    fn shapes(&self) -> &[(Cell, String)] {
        &self.shapes
    }

    fn value(&self, cell: Cell, value: u32) -> String {
        match (&self.value_names, self.symbol(value)) {
            (Some(name), _) => name(cell, value),
            (None, symbol) if symbol == "." => "empty".to_owned(),
            (None, symbol) if symbol.chars().all(|c| c.is_ascii_punctuation()) => format!("\"{symbol}\""),
            (None, symbol) => symbol,
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("grid", &self.grid).field("model", &self.model).finish_non_exhaustive()
    }
}
