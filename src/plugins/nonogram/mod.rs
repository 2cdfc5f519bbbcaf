//! Nonograms: shade cells so that each row and column has the runs that its clue lists.

mod non;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use non::NonFile;

use crate::Error;
use crate::analysis::Difficulty;
use crate::constraints::Runs;
use crate::definition::{Board, Context, Definition, Key, Kind, Link, Recipe, schema_of};
use crate::engine::Cell;
use crate::grid::{Grid, Side, Step};
use crate::rules::{Draft, Puzzle, Setter};

const LINK: Link = Link::new(&[Nonogram::NAME], &[Key::RUNS]);
const SHADED: u32 = 1;
const LONGEST_SIDE: usize = 1000;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Nonogram {
    /// For each row from the top, the lengths of its runs from the left.
    rows: Vec<Vec<usize>>,
    /// For each column from the left, the lengths of its runs from the top.
    columns: Vec<Vec<usize>>,
    /// Given cells: `#` shaded, `.` white, `?` unknown.
    grid: Option<String>,
}

impl Kind for Nonogram {
    const NAME: &'static str = "nonogram";
    const ABOUT: &'static str = "Shade cells so that each row and column has runs of the lengths that it lists, in that \
        order, with a gap between each two";
    const EXAMPLE: &'static str = include_str!("../../../puzzles/nonogram/boat.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let puzzle = Puzzle::new(self.outline()?, context)?;
        puzzle.shading();
        for ((label, line), runs) in puzzle.grid().lines().zip(self.rows.iter().chain(&self.columns)) {
            puzzle.named_clue(label, Runs::new(line, SHADED, runs.iter().copied()));
        }
        let margins = [(Side::Left, self.rows.clone()), (Side::Top, self.columns.clone())];
        puzzle.draw(move |picture| {
            picture.boxes(5, 5);
            for (side, clues) in &margins {
                for (index, runs) in clues.iter().enumerate() {
                    let runs = if runs.is_empty() { &[0][..] } else { runs };
                    for run in runs.iter() {
                        picture.outside(*side, index, run);
                    }
                }
            }
        });
        puzzle.board()?.read_givens("grid", self.grid.as_deref())
    }

    fn export(&self, format: &str, envelope: &Definition, _: &Context) -> Result<String, Error> {
        match format {
            "non" => non::write(self, envelope),
            "puzzlink" => envelope.export_link(format, Some(Self::NAME), &LINK.key_set()),
            _ => Err(Error::unsupported(format!(
                "a nonogram can be written as toml, json, non or puzzlink, not as {format}"
            ))),
        }
    }

    fn link() -> Option<Link> {
        Some(LINK)
    }

    fn recipe() -> Option<Recipe> {
        Some(Setter::new(15, draft).up_to(40).recipe(Self::NAME))
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

/// The picture is blurred noise. The less it is blurred, the shorter its runs, and the harder it is.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let own = if draft.difficulty() > Some(Difficulty::Easy) { 6 } else { 2 };
    let noise: Vec<usize> = grid.cells().map(|cell| draft.roll(cell, 100)).collect();
    let is_shaded = |cell: Cell| {
        let around = Step::SIDES.map(|step| noise[grid.step(cell, step).unwrap_or(cell).index()]);
        own * noise[cell.index()] + around.iter().sum::<usize>() < 51 * (own + 4)
    };
    let runs = |line: Vec<Cell>| {
        Vec::from_iter(line.split(|&cell| !is_shaded(cell)).map(<[Cell]>::len).filter(|&run| run > 0))
    };
    draft.set("rows", Vec::from_iter(grid.rows().map(runs)));
    draft.set("columns", Vec::from_iter(grid.columns().map(runs)));
    Ok(())
}

impl Nonogram {
    /// The empty grid, once it is known that each clue fits its line.
    fn outline(&self) -> Result<Grid, Error> {
        for (key, clues, length) in
            [("rows", &self.rows, self.columns.len()), ("columns", &self.columns, self.rows.len())]
        {
            if clues.len() > LONGEST_SIDE {
                return Err(Error::limit(format!("a nonogram has at most {LONGEST_SIDE} {key}")).at_key(key));
            }
            let span = |runs: &[usize]| runs.iter().filter(|&&run| run > 0).map(|&run| run as u128 + 1).sum::<u128>();
            if let Some(index) = clues.iter().position(|runs| span(runs) > length as u128 + 1) {
                let message = format!("these runs need {} cells, and the line has {length}", span(&clues[index]) - 1);
                return Err(Error::input(message).at_key(format!("{key}[{index}]")));
            }
        }
        Grid::new(self.rows.len(), self.columns.len()).map_err(|error| error.at_key("rows"))
    }
}
