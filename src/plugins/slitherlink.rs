//! Slitherlink: one loop along the cells' sides, with numbers that count their cell's sides on it.
//!
//! The grid's cells say what is inside the loop, and an added cell for each edge says whether the loop runs there.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::tatham::{self, Game};
use crate::Error;
use crate::constraints::{Clause, Comparison, Count, Route};
use crate::definition::{Board, Context, Kind, Layout, schema_of};
use crate::engine::{Literal, Model};
use crate::grid::{Edge, Grid, Side};
use crate::picture::{Role, Ruling};

const INSIDE: u32 = 1;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Slitherlink {
    /// The clues: `0` to `4`, or `.` for none.
    grid: String,
    /// What a player has marked: `#` inside the loop, `.` outside, `?` unknown.
    entries: Option<String>,
}

impl Kind for Slitherlink {
    const NAME: &'static str = "slitherlink";
    const ABOUT: &'static str = "Draw one loop along the cells' sides; a number counts its cell's sides on the loop";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let layout = Layout::parse("grid", &self.grid)?;
        let clues =
            layout.read("`.` or a number from 0 to 4", |token| token.parse::<usize>().ok().filter(|&n| n <= 4))?;
        let grid = layout.grid().clone();
        let mut model = grid.model(0..=INSIDE)?;
        let on_loop = outline(&grid, &mut model, INSIDE)?;
        model.post(Route::cycle(grid.edges().map(|edge| (on_loop[edge.index()], edge.corners()))));
        for &(cell, number) in &clues {
            let sides = Side::ALL.map(|side| on_loop[grid.edge(cell, side).index()]);
            let label = format!("the {number} at {}", grid.name(cell));
            model.clue(label, |model| _ = model.post(Count::literals(sides, Comparison::Equal, number)));
        }
        let board = name_edges(Board::new(grid.clone(), model).symbols([".", "#"]), &grid);
        let board = board.draw_clues(move |picture| {
            picture.ruling(Ruling::Dots);
            clues.iter().for_each(|&(cell, number)| _ = picture.text(cell, number, Role::Given));
        });
        let board = board.draw_values(move |picture, filling| {
            for (cell, side) in grid.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
                let edge = grid.edge(cell, side);
                let [a, b] = edge.cells().map(|cell| cell.map_or(Some(0), |cell| filling.value(cell)));
                if filling.value(on_loop[edge.index()].cell()) == Some(1) || a.zip(b).is_some_and(|(a, b)| a != b) {
                    picture.wall(cell, side);
                }
            }
        });
        board.read_entries("entries", self.entries.as_deref())
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

/// For each edge, a new statement that is true when just one of the cells beside it holds `inside`.
pub(super) fn outline(grid: &Grid, model: &mut Model, inside: u32) -> Result<Vec<Literal>, Error> {
    let (mut on_loop, mut clauses) = (Vec::new(), Vec::with_capacity(8 * grid.area()));
    for edge in grid.edges() {
        let on = model.add_cell(0..=1)?.is(1);
        match edge.cells().map(|cell| cell.map(|cell| cell.is(inside))) {
            [Some(a), Some(b)] => {
                clauses.extend([[a, b, !on], [!a, !b, !on], [a, !b, on], [!a, b, on]].map(Clause::new));
            }
            [Some(a), None] | [None, Some(a)] => clauses.extend([[a, !on], [!a, on]].map(Clause::new)),
            [None, None] => clauses.push(Clause::new([!on])),
        }
        on_loop.push(on);
    }
    model.post(clauses).label("the inside and outside of the loop");
    Ok(on_loop)
}

/// Lets hints speak of an edge's cell, by a square of the grid that it borders.
fn name_edges(board: Board, grid: &Grid) -> Board {
    let (grid, area) = (grid.clone(), grid.area());
    let edges: Arc<[Edge]> = grid.edges().collect();
    let to_locate = edges.clone();
    board
        .name_cells(move |cell| {
            let edge = edges[cell.index() - area];
            let mut sides = edge.cells().into_iter().flatten().flat_map(|square| Side::ALL.map(|side| (square, side)));
            let found = sides.find(|&(square, side)| grid.edge(square, side) == edge);
            found.map(|(square, side)| format!("the {side} side of {}", grid.name(square))).unwrap_or_default()
        })
        .locate_cells(move |cell| to_locate[cell.index() - area].cells().into_iter().flatten().collect())
        .name_values(move |cell, value| {
            let words = if cell.index() < area { ["outside", "inside"] } else { ["off", "on"] };
            format!("{} the loop", words[usize::from(value == 1)])
        })
}

impl Game for Slitherlink {
    const GAME: &'static str = "loopy";

    fn decode(parameters: &str, description: &str) -> Result<Self, Error> {
        let (grid, flags) = tatham::rectangle(parameters, "t0123456789")?;
        if !matches!(flags.as_str(), "" | "t0") {
            return Err(Error::unsupported("only Loopy's square grid, t0, can be read"));
        }
        let clues = tatham::sparse_characters(description, grid.area(), |clue| clue.to_digit(5))?;
        Ok(Self { grid: tatham::draw(&grid, &clues, "."), entries: None })
    }
}
