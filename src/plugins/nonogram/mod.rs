//! Nonograms: shade cells so that each row and column has the runs that its clue lists.

mod bitmap;
mod figure;
mod non;
mod retouching;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use non::NonFile;

use crate::Error;
use crate::constraints::Runs;
use crate::definition::{Board, Context, Definition, Flag, Key, Kind, Link, Recipe, schema_of};
use crate::grid::{Grid, Side};
use crate::rules::{Puzzle, Setter};

const LINK: Link = Link::new(&[Nonogram::NAME], &[Key::RUNS]);
const SHADED: u32 = 1;
const LONGEST_SIDE: usize = 1000;
/// The same, for one that is generated.
const LONGEST_MADE: usize = 50;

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
        let figures = Setter::new(15, figure::draft).up_to(LONGEST_MADE).recipe(Self::NAME);
        let help = if cfg!(feature = "png") {
            "A PNG, or a drawing in text, to make the puzzle from. --size and --difficulty are then limits"
        } else {
            "A drawing in text to make the puzzle from. --size and --difficulty are then limits"
        };
        Some(figures.unless(Flag::file("picture", help), retouching::prepare))
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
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
