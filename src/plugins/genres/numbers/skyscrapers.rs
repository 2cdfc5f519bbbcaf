//! Skyscrapers: a Latin square of heights, with how many can be seen from outside.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use gridwright::constraints::Visible;
use gridwright::definition::{Board, Context, Kind, Link, Recipe};
use gridwright::grid::Side;
use gridwright::rules::prelude::*;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Skyscrapers {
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
    const NAME: &str = "skyscrapers";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. They are the \
                         heights of towers: a clue counts those seen from its side, where a taller one hides any \
                         shorter behind it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/skyscrapers/five.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let puzzle = Puzzle::square(self.size, context).map_err(|error| error.at_key("size"))?;
        puzzle.numbers(1..=self.size).latin();
        let clues = self.clues()?;
        for &(side, index, seen) in &clues {
            let line = if matches!(side, Side::Top | Side::Bottom) { "column" } else { "row" };
            let visible = Visible::new(puzzle.grid().line_from(side, index), seen).up_to(self.size as u32);
            puzzle.named_clue(format!("the {seen} at the {side} of {line} {}", index + 1), visible.assuming_distinct());
        }
        puzzle
            .draw(move |picture| clues.iter().for_each(|&(side, index, seen)| _ = picture.outside(side, index, seen)));
        puzzle.board()?.read_givens("grid", self.grid.as_deref())?.read_entries("entries", self.entries.as_deref())
    }

    fn link() -> Option<Link> {
        const KEYS: &[Key] = &[Key::SIZE, Key::ALL_SIDES.between(1, usize::MAX), Key::SIZES.optional()];
        Some(Link::new(&["skyscrapers", "skyscraper", "building"], KEYS))
    }

    fn recipe() -> Option<Recipe> {
        Some(Setter::new(6, draft).square().up_to(9).recipe(Self::NAME))
    }

    fn schema() -> Option<String> {
        Some(schemars::schema_for!(Self).to_value().to_string())
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    draft.set("size", grid.width());
    let heights = draft.fill(100)?;
    draft.offer("grid", |cell| Some(heights.value(cell)));
    for side in Side::ALL {
        let seen = |line: Vec<Cell>| {
            (0..line.len())
                .filter(|&at| line[..at].iter().all(|&it| heights.value(it) < heights.value(line[at])))
                .count()
        };
        draft.offer_places(&side.to_string(), 0, (0..grid.width()).map(|index| seen(grid.line_from(side, index))));
    }
    Ok(())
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
