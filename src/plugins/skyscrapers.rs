//! Skyscrapers: a Latin square of heights, with how many can be seen from outside.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::latin::latin_square;
use super::tatham::{self, Game};
use crate::Error;
use crate::constraints::Visible;
use crate::definition::{Board, Context, Kind, schema_of};
use crate::grid::Side;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Skyscrapers {
    /// The number of cells a side.
    size: usize,
    /// The clues above the columns, from the left. 0 is no clue.
    top: Option<Vec<usize>>,
    /// The clues below the columns, from the left.
    bottom: Option<Vec<usize>>,
    /// The clues before the rows, from the top.
    left: Option<Vec<usize>>,
    /// The clues after the rows, from the top.
    right: Option<Vec<usize>>,
    /// Given heights.
    grid: Option<String>,
    /// What a player has written.
    entries: Option<String>,
}

impl Kind for Skyscrapers {
    const NAME: &'static str = "skyscrapers";
    const ABOUT: &'static str = "A Latin square of heights; a clue counts the towers that can be seen from its side";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let (grid, mut model) = latin_square(self.size).map_err(|error| error.at_key("size"))?;
        let clues = self.clues()?;
        for &(side, index, seen) in &clues {
            let line = if matches!(side, Side::Top | Side::Bottom) { "column" } else { "row" };
            model.clue(format!("the {seen} at the {side} of {line} {}", index + 1), |model| {
                model.post(Visible::new(grid.line_from(side, index), seen).up_to(self.size as u32).assuming_distinct());
            });
        }
        let board = Board::new(grid, model).draw_clues(move |picture| {
            for &(side, index, seen) in &clues {
                picture.outside(side, index, seen);
            }
        });
        board.read_givens("grid", self.grid.as_deref())?.read_entries("entries", self.entries.as_deref())
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

impl Skyscrapers {
    /// Each clue with its side and its place along it.
    fn clues(&self) -> Result<Vec<(Side, usize, usize)>, Error> {
        let mut clues = Vec::new();
        for (side, list) in Side::ALL.into_iter().zip([&self.top, &self.bottom, &self.left, &self.right]) {
            let Some(list) = list else { continue };
            if list.len() != self.size || list.iter().any(|&seen| seen > self.size) {
                let message = format!("a side has {0} clues, each from 1 to {0}, or 0 for none", self.size);
                return Err(Error::input(message).at_key(side));
            }
            clues.extend(list.iter().enumerate().filter(|&(_, &seen)| seen > 0).map(|(at, &seen)| (side, at, seen)));
        }
        Ok(clues)
    }
}

impl Game for Skyscrapers {
    const GAME: &'static str = "towers";

    fn decode(parameters: &str, description: &str) -> Result<Self, Error> {
        let (square, _) = tatham::square(parameters, "")?;
        let (size, (clues, givens)) = (square.width(), description.split_once(',').unwrap_or((description, "")));
        let clues = clues.split('/').map(|clue| if clue.is_empty() { Ok(0) } else { tatham::whole_number(clue) });
        let clues: Vec<usize> = clues.collect::<Result<_, _>>()?;
        tatham::expect_count(clues.len(), 4 * size, "clues")?;
        let [top, bottom, left, right] = [0, 1, 2, 3].map(|side| Some(clues[side * size..][..size].to_vec()));
        let givens = (!givens.is_empty()).then(|| tatham::sparse_numbers(givens, square.area())).transpose()?;
        let grid = givens.map(|givens| tatham::draw(&square, &givens, "."));
        Ok(Self { size, top, bottom, left, right, grid, entries: None })
    }
}
