//! Light Up (Akari): bulbs that light every white cell and never each other.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::tatham::{self, Game};
use crate::Error;
use crate::constraints::{Clause, Comparison, Count};
use crate::definition::{Board, Context, Kind, Layout, schema_of};
use crate::engine::{Cell, Values};
use crate::grid::Step;
use crate::picture::{Fill, Mark, Role};

const BULB: u32 = 1;
/// Each cell's rule lists all that it sees, so this bounds the model.
const LONGEST_SIDE: usize = 128;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LightUp {
    /// The board: `.` white, `#` black, and `0` to `4` a numbered black cell.
    grid: String,
    /// What a player has marked: `*` a bulb, `.` no bulb, `?` unknown.
    entries: Option<String>,
}

impl Kind for LightUp {
    const NAME: &'static str = "light-up";
    const ABOUT: &'static str = "Bulbs light every white cell and never each other; a number counts those beside it";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let layout = Layout::parse("grid", &self.grid)?;
        let walls = layout.read("`.`, `#` or a number from 0 to 4", |token| match token {
            "#" => Some(None),
            _ => token.parse::<usize>().ok().filter(|&number| number <= 4).map(Some),
        })?;
        let grid = layout.grid().clone();
        if grid.height().max(grid.width()) > LONGEST_SIDE {
            return Err(Error::limit(format!("the board has at most {LONGEST_SIDE} cells a side")).at_key("grid"));
        }
        let white = grid.clone().without(walls.iter().map(|&(cell, _)| cell));
        let mut model = white.model(0..=BULB)?;
        let bulbs = |cells: &[Cell], is, count| Count::new(cells.iter().copied(), Values::only(BULB), is, count);
        let lines: Vec<Vec<Cell>> = grid.rows().chain(grid.columns()).collect();
        let stretches = lines.iter().flat_map(|line| line.split(|&cell| !white.contains(cell)));
        // For each white cell, the stretch of its row and then of its column.
        let mut in_sight: Vec<[&[Cell]; 2]> = vec![[&[], &[]]; grid.area()];
        for stretch in stretches.clone() {
            stretch.iter().for_each(|cell| in_sight[cell.index()] = [in_sight[cell.index()][1], stretch]);
        }
        let apart = stretches.filter(|stretch| stretch.len() > 1).map(|stretch| bulbs(stretch, Comparison::AtMost, 1));
        model.post(apart.collect::<Vec<_>>()).label("a line of sight");
        let lit = |cell: Cell| {
            let [across, down] = in_sight[cell.index()];
            Clause::new(across.iter().chain(down.iter().filter(|&&other| other != cell)).map(|cell| cell.is(BULB)))
        };
        for (row, number) in white.rows().zip(1..) {
            model.post(row.into_iter().map(lit).collect::<Vec<_>>()).label(format!("the light on row {number}"));
        }
        for (cell, number) in walls.iter().filter_map(|&(cell, number)| Some((cell, number?))) {
            let beside: Vec<Cell> = white.neighbours(cell, &Step::SIDES).collect();
            let label = format!("the {number} at {}", grid.name(cell));
            model.clue(label, |model| _ = model.post(bulbs(&beside, Comparison::Equal, number)));
        }
        let board = Board::new(grid, model).symbols([".", "*"]).draw_clues(move |picture| {
            for &(cell, number) in &walls {
                picture.fill(cell, Fill::Blocked);
                number.inspect(|number| _ = picture.text(cell, number, Role::Given));
            }
        });
        let board = board.name_values(|_, value| if value == BULB { "a bulb" } else { "not a bulb" }.to_owned());
        let board = board.draw_values(move |picture, filling| {
            for cell in white.cells().filter(|&cell| filling.value(cell) == Some(BULB)) {
                picture.mark(cell, Mark::Ring);
            }
        });
        board.read_entries("entries", self.entries.as_deref())
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

impl Game for LightUp {
    const GAME: &'static str = "lightup";

    fn decode(parameters: &str, description: &str) -> Result<Self, Error> {
        let (grid, _) = tatham::rectangle(parameters, "bsr0123456789")?;
        let wall = |clue: char| if clue == 'B' { Some('#') } else { clue.is_digit(5).then_some(clue) };
        let walls = tatham::sparse_characters(description, grid.area(), wall)?;
        Ok(Self { grid: tatham::draw(&grid, &walls, "."), entries: None })
    }
}
