//! Rules about the shape that a symbol's cells make.

use gridwright_core::formula::Posting;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, GridPuzzle, Phrases};
use crate::Error;
use crate::constraints::{self, Clause, Placement, Route};
use crate::engine::{Cell, Literal, Values};
use crate::grid::{self, Step};
use crate::plugins::grid_kind::keys::{AnySymbol, Neighbourhood, WrittenSymbol};
use crate::rules::Condition;

grid_rules!(Connected = "connected", Shape = "shape", Loop = "loop" in "grid", Path = "path" in "grid", Outline = "outline" in "grid");

/// What a loop or path costs for each cell of the board, in added cells and clauses.
const ROUTE_COST: usize = 64;

/// The cells of a group that hold the symbol are all joined up.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Connected {
    #[serde(default)]
    over: Phrases,
    symbol: AnySymbol,
    #[serde(default)]
    moves: Neighbourhood,
}

impl Connected {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let values = puzzle.any_of(&self.symbol)?;
        let what = format!("the connected {}", self.symbol.describe());
        for group in puzzle.over(&self.over)? {
            let cells = group.cells().iter().copied();
            let steps = self.moves.steps();
            let links = cells.clone().flat_map(|a| puzzle.neighbours(a, steps).into_iter().map(move |b| (a, b)));
            let connected = constraints::Connected::new(cells, links.filter(|(a, b)| a < b), values);
            puzzle.post(&group, &what, connected);
        }
        puzzle.caption(what, &self.over);
        Ok(())
    }
}

/// The cells of a group that hold the symbol form one of the shapes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Shape {
    #[serde(default)]
    over: Phrases,
    symbol: WrittenSymbol,
    /// Drawings, with `#` for a square and `.` for a gap.
    shapes: Vec<String>,
    /// Whether a shape may be turned. By default it may.
    turns: Option<bool>,
    /// Whether a shape may be flipped over. By default it may.
    flips: Option<bool>,
}

impl Shape {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let value = puzzle.one(&self.symbol)?;
        let what = format!("the shape of {}", self.symbol.text());
        let mut shapes = Vec::new();
        for (index, drawing) in self.shapes.iter().enumerate() {
            let shape = grid::Shape::parse(drawing).map_err(|error| error.at_key(format_args!("shapes[{index}]")))?;
            puzzle.spend(shape.area() * 8)?;
            shapes.extend(shape.orientations(self.turns != Some(false), self.flips != Some(false)));
        }
        let squares: usize = shapes.iter().map(grid::Shape::area).sum();
        for group in puzzle.over(&self.over)? {
            if !group.cells().iter().all(|&cell| puzzle.grid().contains(cell)) {
                return Err(Error::input("the cells of a shape must be on the grid").at_key("over"));
            }
            puzzle.spend(squares.max(1).saturating_mul(puzzle.grid().area()))?;
            let placement = Placement::new(&puzzle.part(group.cells()), &shapes, value);
            puzzle.post(&group, &what, placement);
        }
        puzzle.caption(what, &self.over);
        Ok(())
    }
}

/// The cells that hold the symbol form one closed loop, side to side, that never touches itself along a side.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Loop {
    symbol: WrittenSymbol,
}

impl Loop {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let label = format!("{} forms one loop", self.symbol.text());
        let route = Route::cycle(links(puzzle, &self.symbol, &label)?);
        post_route(puzzle, route, label);
        Ok(())
    }
}

/// The cells that hold the symbol form one path, side to side, that never touches itself along a side.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Path {
    symbol: WrittenSymbol,
    /// The cell at one end.
    from: String,
    /// The cell at the other.
    to: String,
}

impl Path {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let end = |key, name| puzzle.grid().parse_cell(name).map_err(|error| error.at_key(key));
        let from = end("from", &self.from)?;
        let to = end("to", &self.to)?;
        if from == to {
            return Err(Error::input("a path's two ends must differ").at_key("to"));
        }
        let label = format!("{} forms one path from {} to {}", self.symbol.text(), self.from.trim(), self.to.trim());
        let route = Route::path(links(puzzle, &self.symbol, &label)?, from, to);
        post_route(puzzle, route, label);
        Ok(())
    }
}

/// The border round the cells that hold the symbol is one loop that never touches itself, as in Slitherlink.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Outline {
    symbol: WrittenSymbol,
}

impl Outline {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let grid = puzzle.grid().clone();
        let value = puzzle.one(&self.symbol)?;
        puzzle.spend(grid.area() * ROUTE_COST)?;
        let label = format!("one loop runs round {}", self.symbol.text());
        let inside = puzzle.holding(Values::only(value));
        let is_inside = |cell: Option<Cell>| Condition::from(cell.map(|cell| inside.at(cell)));
        let mut links = Vec::new();
        for edge in grid.edges() {
            let [a, b] = edge.cells().map(is_inside);
            links.push((puzzle.puzzle().literal(!a.iff(b)), edge.corners()));
        }
        puzzle.post_as(Posting::Rule, label.clone(), Route::cycle(links));
        puzzle.draw(Figure::Caption(label));
        Ok(())
    }
}

fn post_route(puzzle: &mut GridPuzzle, route: Route, label: String) {
    puzzle.post_as(Posting::Rule, label.clone(), route);
    puzzle.draw(Figure::Caption(label));
}

/// A link for each pair of neighbours, chosen when both hold the symbol. No cell holds it without a link.
fn links(puzzle: &mut GridPuzzle, symbol: &WrittenSymbol, label: &str) -> Result<Vec<(Literal, [Cell; 2])>, Error> {
    let grid = puzzle.grid().clone();
    let value = puzzle.one(symbol)?;
    puzzle.spend(grid.area() * ROUTE_COST)?;
    let mut links = Vec::new();
    let mut clauses = Vec::new();
    let mut ways_out = vec![Vec::new(); grid.area()];
    for (a, b) in grid.pairs(&Step::SIDES) {
        let link = puzzle.model_mut().add_cell(0..=1)?.is(1);
        clauses.push(Clause::implies([a.is(value), b.is(value)], link));
        for end in [a, b] {
            clauses.push(Clause::implies([link], end.is(value)));
            ways_out[end.index()].push(link);
        }
        links.push((link, [a, b]));
    }
    clauses.extend(
        grid.cells().map(|cell| Clause::new(ways_out[cell.index()].iter().copied().chain([cell.is_not(value)]))),
    );
    puzzle.post_as(Posting::Rule, label.to_owned(), clauses);
    Ok(links)
}
