//! Futoshiki, a Latin square with inequalities between neighbours, and its form Adjacent, in which bars mark the
//! neighbours that differ by 1.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use gridwright::constraints::Relation;
use gridwright::definition::{Board, Context, Kind, Recipe};
use gridwright::picture::{EdgeMark, Ruling};
use gridwright::rules::prelude::*;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Futoshiki {
    /// The number of cells a side.
    size: usize,
    /// Inequalities between neighbours: "r1c1 > r1c2", "r2c1 < r3c1".
    signs: Option<Vec<String>>,
    /// Makes the puzzle Adjacent. These neighbours differ by 1, and no others do: "r1c1 | r1c2".
    bars: Option<Vec<String>>,
    /// Given digits.
    grid: Option<String>,
    /// What a player has written.
    entries: Option<String>,
}

impl Kind for Futoshiki {
    const NAME: &str = "futoshiki";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. A sign opens \
                         towards the greater number; if there are bars, they join all neighbours that differ by 1";
    const EXAMPLE: &str = include_str!("../../../../puzzles/futoshiki/five.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let puzzle = Puzzle::square(self.size, context).map_err(|error| error.at_key("size"))?;
        let grid = puzzle.grid().clone();
        puzzle.numbers(1..=self.size).latin();
        let signs = pairs(&grid, "signs", self.signs.iter().flatten(), &['>', '<'])?;
        let bars = pairs(&grid, "bars", self.bars.iter().flatten(), &['|'])?;
        let relation = |test: fn(u32, u32) -> bool| Relation::new(1..=self.size as u32, test);
        let greater = relation(|a, b| a > b);
        for &(a, b) in &signs {
            puzzle.named_clue(format!("{} > {}", grid.name(a), grid.name(b)), greater.between(a, b));
        }
        if self.bars.is_some() {
            let next = relation(|a, b| a.abs_diff(b) == 1);
            let apart = relation(|a, b| a.abs_diff(b) > 1);
            for (a, b) in grid.pairs(&Step::SIDES) {
                let (relation, mark) = if bars.contains(&(a, b)) { (&next, "bar") } else { (&apart, "gap") };
                let label = ["the ", mark, " between ", &grid.name(a), " and ", &grid.name(b)].concat();
                puzzle.require(label, relation.between(a, b));
            }
        }
        puzzle.draw(move |picture| {
            picture.ruling(Ruling::Apart);
            for (pairs, mark) in [(&signs, EdgeMark::Greater), (&bars, EdgeMark::Bar)] {
                for &(a, b) in pairs.iter() {
                    picture.between(a, b, mark, "");
                }
            }
        });
        puzzle.board()?.read_givens("grid", self.grid.as_deref())?.read_entries("entries", self.entries.as_deref())
    }

    fn recipe() -> Option<Recipe> {
        Some(Setter::new(6, draft).square().up_to(12).recipe(Self::NAME))
    }

    fn schema() -> Option<String> {
        Some(schemars::schema_for!(Self).to_value().to_string())
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    draft.set("size", grid.width());
    let digits = draft.fill(100)?;
    let sign = |a, b| if digits.value(a) > digits.value(b) { '>' } else { '<' };
    draft.offer("grid", |cell| Some(digits.value(cell)));
    draft.offer_list(
        "signs",
        grid.pairs(&Step::SIDES).map(|(a, b)| format!("{} {} {}", grid.name(a), sign(a, b), grid.name(b))),
    );
    Ok(())
}

/// Pairs of neighbours with one of `marks` between them: the greater first, or for a bar the earlier.
fn pairs<'a>(
    grid: &Grid,
    key: &str,
    texts: impl Iterator<Item = &'a String>,
    marks: &[char],
) -> Result<IndexSet<(Cell, Cell)>, Error> {
    let pair = |text: &str| {
        let malformed = || Error::input(format!("write this like \"r1c1 {} r1c2\"", marks[0]));
        let (first, second) = text.split_once(marks).ok_or_else(malformed)?;
        let a = grid.parse_cell(first)?;
        let b = grid.parse_cell(second)?;
        if !grid.neighbours(a, &Step::SIDES).any(|neighbour| neighbour == b) {
            return Err(Error::input(format!("{} and {} do not share a side", grid.name(a), grid.name(b))));
        }
        Ok(if text.contains('<') || text.contains('|') && a > b { (b, a) } else { (a, b) })
    };
    texts.enumerate().map(|(index, text)| pair(text).map_err(|error| error.at_key(format!("{key}[{index}]")))).collect()
}
