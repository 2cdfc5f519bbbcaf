//! The binary puzzle: as many 0s as 1s in each line, and never three alike in a row.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use gridwright::definition::{Board, Context, Kind, Layout, Recipe};
use gridwright::engine::{Conflict, Constraint, Inference, Setup, Values, View, from_fn};
use gridwright::rules::prelude::*;

/// A word has a bit for each number of 1s in half a line.
const LONGEST_SIDE: usize = 126;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Binary {
    /// Whether no two rows may be alike, nor two columns.
    #[serde(default)]
    distinct: bool,
    /// The givens: `0`, `1`, or `.` for a blank.
    grid: String,
    /// What a player has written.
    entries: Option<String>,
}

impl Kind for Binary {
    const NAME: &str = "binary";
    const ABOUT: &str = "Fill the grid with 0s and 1s, so that each row and column has as many of each, and never \
        three alike running";
    const EXAMPLE: &str = include_str!("../../../../puzzles/binary/eight.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let grid = Layout::parse("grid", &self.grid)?.grid().clone();
        if grid.height().max(grid.width()) > LONGEST_SIDE {
            return Err(Error::limit(format!("the board has at most {LONGEST_SIDE} cells a side")).at_key("grid"));
        } else if grid.height() % 2 != 0 || grid.width() % 2 != 0 {
            return Err(Error::input("each side must be even").at_key("grid"));
        }
        let puzzle = Puzzle::new(grid.clone(), context)?;
        let digits = puzzle.numbers(0..=1);
        puzzle.each_line(|line| Balanced(digits.cells(line)));
        if self.distinct {
            for (name, lines) in [("rows", grid.rows().collect::<Vec<_>>()), ("columns", grid.columns().collect())] {
                context.limits().checkpoint()?;
                for (a, b) in (0..lines.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
                    puzzle.require(format!("{name} {} and {} differ", a + 1, b + 1), differ(&lines[a], &lines[b]));
                }
            }
        }
        puzzle.board()?.read_givens("grid", Some(&self.grid))?.read_entries("entries", self.entries.as_deref())
    }

    fn recipe() -> Option<Recipe> {
        Some(Setter::new(10, draft).up_to(20).recipe(Self::NAME))
    }

    fn schema() -> Option<String> {
        Some(schemars::schema_for!(Self).to_value().to_string())
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |_| None::<char>);
    let digits = draft.fill(50)?;
    draft.offer("grid", |cell| Some(digits.value(cell)));
    Ok(())
}

/// A line is half 1s and has no three alike running. Taken together the two rules prune fully, which leaves little to
/// search.
struct Balanced(Vec<Cell>);

impl Constraint for Balanced {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0.iter().copied());
        setup.idempotent();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mask = |view: &View<'_>, cell, digit| u64::from(view.allows(cell, digit)).wrapping_neg();
        // For a line that so far ends in 0, 00, 1 and 11: the numbers of 1s that it can have.
        let mut ends = [[0; 4]; LONGEST_SIDE];
        let mut state = [0, 1, 0, 1];
        for (&cell, after) in self.0.iter().zip(&mut ends) {
            let zero = mask(view, cell, 0);
            let one = mask(view, cell, 1);
            state =
                [(state[2] | state[3]) & zero, state[0] & zero, (state[0] | state[1]) << 1 & one, state[2] << 1 & one];
            *after = state;
        }
        let mut wanted = [1 << (self.0.len() / 2); 4];
        for (&cell, after) in self.0.iter().zip(&ends).rev() {
            let live: [u64; 4] = std::array::from_fn(|end| after[end] & wanted[end]);
            let only = |digit, counts: u64| if counts == 0 { Values::NONE } else { Values::only(digit) };
            view.keep(cell, only(0, live[0] | live[1]) | only(1, live[2] | live[3]))?;
            wanted = [live[1] | live[2] >> 1, live[2] >> 1, live[0] | live[3] >> 1, live[0]];
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        Some(inference.or_else("a line would have three alike running, or more than half of one digit"))
    }
}

/// Two lines differ somewhere.
fn differ(first: &[Cell], second: &[Cell]) -> Box<dyn Constraint> {
    let pairs: Vec<(Cell, Cell)> = first.iter().copied().zip(second.iter().copied()).collect();
    from_fn([first, second].concat(), move |view| {
        let mut places = pairs.iter().filter(|&&(a, b)| view.value(a).is_none() || view.value(a) != view.value(b));
        match (places.next(), places.next()) {
            (None, _) => Err(Conflict::new()),
            (Some(&(a, b)), None) => [(a, b), (b, a)]
                .into_iter()
                .try_for_each(|(known, other)| view.value(known).map_or(Ok(()), |digit| view.remove(other, digit))),
            _ => Ok(()),
        }
    })
}
