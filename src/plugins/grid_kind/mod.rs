//! The `grid` kind: a puzzle written as data alone, from a shape, symbols, regions and `[[rules]]`.
//!
//! A rule type of your own is a [`Rule`](crate::definition::Rule) whose host is [`GridPuzzle`]. A sudoku
//! takes it too.
//!
//! ```
//! use gridwright::Error;
//! use gridwright::constraints::Relation;
//! use gridwright::definition::{Context, Definition, Registry, Rule, Task};
//! use gridwright::grid_kind::{GridPuzzle, Selection};
//!
//! #[derive(serde::Deserialize)]
//! struct Doubling {
//!     over: Selection,
//! }
//!
//! impl Rule for Doubling {
//!     type Host = GridPuzzle;
//!     const TYPE: &'static str = "doubling";
//!
//!     fn apply(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
//!         let double = Relation::new(puzzle.values(), |a, b| b == 2 * a);
//!         for group in puzzle.select(&self.over).map_err(|error| error.at_key("over"))? {
//!             puzzle.post(&group, "doubling", double.along(group.cells().to_vec()));
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let context = Context::new(Registry::standard().with_rule::<Doubling>());
//! let text = "kind = 'grid'\nsymbols = '1-9'\ngrid = '....'\nrules = [{ type = 'doubling', over = 'rows' }]";
//! assert_eq!(Definition::parse(text, &context)?.run(Task::Solve, &context)?.to_line(), "1248");
//! # Ok::<(), Error>(())
//! ```

mod extra;
mod figure;
mod keys;
mod puzzle;
mod rules;
mod selection;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use puzzle::GridPuzzle;
pub(crate) use rules::{Nesting, all_pairs, equal_sums, register_nesting};
pub use selection::{Group, Selection};

use crate::Error;
use crate::definition::{Board, Context, Kind, Layout, Outcome, Registry, RuleTable, Task, schema_of};
use crate::grid::Grid;
use keys::Symbols;

pub(super) fn register(registry: Registry) -> Registry {
    rules::register(registry.with_kind::<GridKind>())
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GridKind {
    /// The number of rows and of columns. It may be left out when something is drawn.
    size: Option<[u8; 2]>,
    /// The board: `#` for a cell, `.` for a hole.
    shape: Option<String>,
    /// What a cell can hold: a range such as "1-9" or "A-Z", or a list such as [".", "Q"].
    symbols: Symbols,
    /// Each cell's region, named by a letter or a word, or `.` for none.
    regions: Option<String>,
    /// Clues that are printed in the cells, for the rules to refer to, with `.` for none.
    clues: Option<String>,
    /// The givens.
    grid: Option<String>,
    /// Names for groups of cells, which may overlap: { centre = "r4c4-r6c6" }.
    areas: Option<IndexMap<String, String>>,
    #[serde(default)]
    #[schemars(skip)]
    rules: Vec<RuleTable>,
}

impl Kind for GridKind {
    const NAME: &'static str = "grid";
    const ABOUT: &'static str = "Fill a grid of any shape with symbols, so that the rules listed with it hold";
    const EXAMPLE: &'static str = include_str!("../../../puzzles/grid/queens.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let symbols = self.symbols.list().map_err(|error| error.at_key("symbols"))?;
        let grid = self.outline()?;
        let model = grid.model(symbols.values().copied())?;
        let mut puzzle = GridPuzzle::new(grid, model, symbols, &[], context);
        if let Some(regions) = &self.regions {
            let layout = Layout::parse_over(puzzle.grid(), "regions", regions)?;
            for (name, cells) in layout.groups() {
                let first = cells[0];
                puzzle.add_region(name, cells).map_err(|error| layout.error(first, error.message()))?;
            }
        }
        if let Some(clues) = &self.clues {
            let clues =
                Layout::parse_over(puzzle.grid(), "clues", clues)?.read("a clue", |token| Some(token.to_owned()))?;
            puzzle.add_clues(clues).map_err(|error| error.at_key("clues"))?;
        }
        for (name, cells) in self.areas.iter().flatten() {
            puzzle.add_area(name, cells).map_err(|error| error.at_key(name).at_key("areas"))?;
        }
        puzzle.apply_all(&self.rules)?;
        puzzle.into_board()?.read_givens("grid", self.grid.as_deref())
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let mut outcome = self.board(context)?.answer(task, context)?;
        let listed = ["spare", "contradiction"].iter().find_map(|field| outcome.field::<Vec<String>>(field));
        if self.clues.is_some() && listed.is_some_and(|names| !names.is_empty()) {
            outcome.set_message("A number in `clues` is taken out by writing `?`, since rules may speak of its cell.");
        }
        Ok(outcome)
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

impl GridKind {
    /// The board, by the first key that tells its size.
    fn outline(&self) -> Result<Grid, Error> {
        let drawings =
            [("shape", &self.shape), ("regions", &self.regions), ("clues", &self.clues), ("grid", &self.grid)];
        let rectangle = match (self.size, drawings.into_iter().find_map(|(key, text)| Some((key, text.as_ref()?)))) {
            (Some([height, width]), _) => Grid::new(height.into(), width.into()).map_err(|e| e.at_key("size"))?,
            (None, Some((key, text))) => Layout::parse(key, text)?.grid().clone(),
            (None, None) => {
                return Err(Error::input("a grid needs a `size`, a `shape`, `regions`, `clues` or a `grid`"));
            }
        };
        self.shape
            .as_ref()
            .map_or(Ok(rectangle.clone()), |shape| Layout::parse_over(&rectangle, "shape", shape)?.shape())
    }
}
