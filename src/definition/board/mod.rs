//! A puzzle ready to solve: its model, the layers that the model's cells make up, and its clues.
//!
//! Everything that is shown of a puzzle, or read back, goes by its layers: [`naming`] and [`speech`] for hints and
//! JSON, [`drawing`] for pictures, [`report`] for solutions, and [`squares`] and [`strands`] for a player's moves and for
//! answers. A *square* is a cell of the grid, as against one of the model, and a *strand* is a line or a wall.

mod banks;
mod drawing;
mod layer;
mod naming;
mod notions;
mod options;
mod patterns;
mod report;
mod speech;
mod squares;
mod steps;
mod strands;
mod work;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

pub(crate) use banks::Banks;
pub(crate) use drawing::Drawing;
pub use drawing::Filling;
pub(crate) use layer::{Face, Field, Layer, LayerRole, Panel, Places, Symbol};
pub(crate) use naming::PlaceId;
pub(crate) use notions::{Notion, is_rectangle};
pub(crate) use options::Options;
pub use patterns::Pattern;
pub(crate) use patterns::PatternForm;
pub(crate) use speech::Speaker;
pub(super) use squares::SquareReader;
pub(crate) use steps::StepReader;
pub(crate) use work::{Fault, Work};

use super::Outcome;
use crate::analysis::hints::Adviser;
use crate::analysis::{Coach, Standing};
use crate::clues::{Clue, Sheet};
use crate::engine::{Cell, Limits, Literal, Model, Solution, Values};
use crate::grid::Grid;
use crate::picture::Picture;

/// What a [`Kind`](super::Kind) builds: a model, the grid that it fills, and how to show it.
///
/// By default a value is written as its number, in a plain grid.
pub struct Board {
    grid: Option<Grid>,
    model: Model,
    /// In the order of their cells, which come first in the model. Any later cell is hidden.
    layers: Vec<Layer>,
    work: Work,
    pub(crate) parts: Parts,
    overrides: Overrides,
}

/// What a [`Puzzle`](crate::rules::Puzzle) hands on to its board, beside its model and layers.
#[derive(Default)]
pub(crate) struct Parts {
    pub sheet: Option<Sheet>,
    pub drawings: Vec<Drawing>,
    pub banks: Vec<Banks>,
    /// Clues that are printed in squares which are filled too. A value is written after its clue.
    pub printed: HashMap<Cell, String>,
    /// For a genre, whose outcomes always have an `answer`: how many rows and columns its `values` leave out.
    pub answer_margin: Option<usize>,
    /// For hints: what some hidden cells mean, what a genre has names for, and any techniques that it borrows.
    pub notions: HashMap<Cell, (Literal, Notion)>,
    pub patterns: Cow<'static, [Pattern]>,
    pub adviser: Option<Box<Adviser>>,
    /// In a draft: that each piece is chosen, with its squares.
    pub drafted_pieces: Vec<(Literal, Vec<Cell>)>,
    /// In a draft, what each `?` stands for.
    pub open_clues: Vec<OpenClue>,
    /// For switching clues: a measure of the rules that belong to none. `None` if those may have looked at the clues.
    pub standing_size: Option<usize>,
    /// What gives its hints, if that is not the engine's own coach.
    pub coach: Option<MakeCoach>,
    /// The words that are written in, for a player to type along.
    pub slots: Vec<Slot>,
    /// Groups of squares that hold one symbol, so that a player who fills one fills them all.
    pub twins: Vec<Vec<Cell>>,
}

/// The squares of a word.
pub(crate) struct Slot {
    /// Such as "1 Across".
    pub name: String,
    pub clue: Option<String>,
    pub squares: Vec<Cell>,
}

impl Parts {
    /// The sheet's clues, in its order.
    pub fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.sheet.iter().flat_map(Sheet::all_clues)
    }
}

/// Makes a kind's own coach. The flag says whether its steps are to be put into words, which a rating does not need.
pub(crate) type MakeCoach = fn(&Standing, bool, &Limits) -> Box<dyn Coach>;

/// The number that a `?` has in a solution: a constant, and the weights of those literals that are true.
pub(crate) struct OpenClue {
    /// Its place on the sheet.
    pub clue: usize,
    pub constant: i64,
    pub terms: Vec<(Literal, i64)>,
}

impl OpenClue {
    pub fn number(&self, is_true: impl Fn(Literal) -> bool) -> i64 {
        let true_terms = self.terms.iter().filter(|&&(literal, _)| is_true(literal));
        self.constant + true_terms.map(|&(_, weight)| weight).sum::<i64>()
    }
}

/// What a kind with a model of its own has said in place of what its layer would.
#[derive(Default)]
struct Overrides {
    names: Option<Box<CellFunction<String>>>,
    squares: Option<Box<CellFunction<Vec<Cell>>>>,
    words: Option<Box<NameValue>>,
    values: Option<Box<DrawValues>>,
    report: Option<Box<Report>>,
}

type CellFunction<T> = dyn Fn(Cell) -> T + Send + Sync;
type NameValue = dyn Fn(Cell, u32) -> String + Send + Sync;
type DrawValues = dyn Fn(&mut Picture, &Filling) + Send + Sync;
type Report = dyn Fn(&mut Outcome, &Solution) + Send + Sync;

impl Board {
    /// A board whose model was made by [`Grid::model`].
    pub fn new(grid: Grid, model: Model) -> Self {
        if model.cells().len() < grid.area() {
            return Self::indirect(Some(grid), model);
        }
        let values = grid.cells().fold(Values::NONE, |values, cell| values | model.domain(cell));
        let layer = Layer::of_grid(&grid, Symbol::numbers(values));
        Self::of_layers(Some(grid), model, vec![layer])
    }

    /// A board whose model's cells are not the grid's squares, but placements, say. It shows nothing of a solution by
    /// itself, so give it a [`report`](Self::report), and [`draw_values`](Self::draw_values) if it has a grid.
    pub fn indirect(grid: Option<Grid>, model: Model) -> Self {
        Self::of_options(grid, model, options::Unnamed, Symbol::numbers(Values::below(2)))
    }

    /// A board whose model's first cells each say whether an option is chosen. `symbols` are for no and yes.
    pub(crate) fn of_options(grid: Option<Grid>, model: Model, options: impl Options, symbols: Vec<Symbol>) -> Self {
        // A model that was made with no cells has only those that were added.
        let visible = if model.visible_cells() > 0 { model.visible_cells() } else { usize::MAX };
        let count = model.cells().take(visible).take_while(|&cell| model.domain(cell) == Values::below(2)).count();
        let places = Places::Options(Box::new(options));
        Self::of_layers(
            grid,
            model,
            vec![Layer { cells: 0..count, places, symbols, field: None, role: LayerRole::Main }],
        )
    }

    pub(crate) fn of_layers(grid: Option<Grid>, model: Model, layers: Vec<Layer>) -> Self {
        Self { grid, model, layers, work: Work::default(), parts: Parts::default(), overrides: Overrides::default() }
    }

    /// Sets how the values of the grid's cells are written, from the least up.
    #[must_use]
    pub fn symbols(mut self, symbols: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if let (Some(layer), Some(cell)) = (self.layers.first_mut(), self.model.cells().next()) {
            for (value, text) in self.model.domain(cell).iter().zip(symbols) {
                layer.set_text(value, text.into());
            }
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

    /// Adds to the parts of the picture that never change: regions, cages, clues in the margin.
    #[must_use]
    pub fn draw_clues(mut self, draw: impl Fn(&mut Picture) + Send + Sync + 'static) -> Self {
        self.parts.drawings.push(Drawing { condition: None, draw: Box::new(draw) });
        self
    }

    /// Sets how to draw the values known so far, in place of writing each one's symbol in its cell.
    #[must_use]
    pub fn draw_values(mut self, draw: impl Fn(&mut Picture, &Filling) + Send + Sync + 'static) -> Self {
        self.overrides.values = Some(Box::new(draw));
        self
    }

    /// Sets what else to say about a solution, or what to say in place of its grid.
    #[must_use]
    pub fn report(mut self, report: impl Fn(&mut Outcome, &Solution) + Send + Sync + 'static) -> Self {
        self.overrides.report = Some(Box::new(report));
        self
    }

    /// Sets the names, in hints and reports, of the model's cells that are not on the grid.
    #[must_use]
    pub fn name_cells(mut self, name: impl Fn(Cell) -> String + Send + Sync + 'static) -> Self {
        self.overrides.names = Some(Box::new(name));
        self
    }

    /// Sets which squares of the grid a hint marks for a cell of the model that is not on it: those beside an edge, or
    /// under a placement.
    #[must_use]
    pub fn locate_cells(mut self, squares: impl Fn(Cell) -> Vec<Cell> + Send + Sync + 'static) -> Self {
        self.overrides.squares = Some(Box::new(squares));
        self
    }

    /// Sets how hints speak of a cell's value where its symbol would read badly. The words follow "r1c1 is": "shaded".
    #[must_use]
    pub fn name_values(mut self, name: impl Fn(Cell, u32) -> String + Send + Sync + 'static) -> Self {
        self.overrides.words = Some(Box::new(name));
        self
    }

    /// The grid, if the puzzle has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    pub(crate) fn work(&self) -> &Work {
        &self.work
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn layer_of(&self, cell: Cell) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.holds(cell))
    }

    /// The grid, if the model's first cells are its squares.
    pub(crate) fn filled_grid(&self) -> Option<&Grid> {
        if self.layers.first()?.is_squares() { self.grid() } else { None }
    }

    /// Whether a cell of the model is a square of the grid.
    pub(crate) fn shows(&self, cell: Cell) -> bool {
        self.filled_grid().is_some_and(|grid| grid.contains(cell))
    }

    /// The layer of options, if that is what the model's cells are.
    pub(crate) fn options(&self) -> Option<(&Layer, &dyn Options)> {
        let layer = self.layers.first()?;
        if let Places::Options(options) = &layer.places { Some((layer, &**options)) } else { None }
    }

    /// The layers of squares that a player writes in.
    pub(crate) fn written_layers(&self) -> Vec<&Layer> {
        self.layers.iter().filter(|layer| layer.is_squares() && layer.role == LayerRole::Main).collect()
    }

    /// Those layers if there are several, and otherwise none.
    pub(crate) fn stacked_layers(&self) -> Vec<&Layer> {
        let layers = self.written_layers();
        if layers.len() < 2 { Vec::new() } else { layers }
    }

    /// The cells of the answer, without holes. Options are too many to list, and have none.
    pub(super) fn answer_cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        if self.options().is_none() {
            for layer in &self.layers {
                cells.extend(layer.cells().filter(|&cell| !self.is_hole(layer, cell)));
            }
        }
        cells
    }

    fn is_hole(&self, layer: &Layer, cell: Cell) -> bool {
        layer.is_squares() && self.grid().is_some_and(|grid| !grid.contains(layer.square_of(cell)))
    }

    /// Whether a kind writes its solutions in a way that cannot be read back.
    pub(super) fn has_own_report(&self) -> bool {
        self.overrides.report.is_some()
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("grid", &self.grid).field("model", &self.model).finish_non_exhaustive()
    }
}
