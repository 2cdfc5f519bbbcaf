//! The binary puzzle: as many 0s as 1s in each line, and never three alike in a row.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::tatham::{self, Game};
use crate::Error;
use crate::constraints::{Automaton, Comparison, Count};
use crate::definition::{Board, Context, Kind, Layout, schema_of};
use crate::engine::{Cell, Conflict, Constraint, Values, from_fn};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Binary {
    /// Whether no two rows may be alike, nor two columns.
    #[serde(default)]
    distinct: bool,
    /// The givens: `0`, `1`, or `.` for a blank.
    grid: String,
    /// What a player has written.
    entries: Option<String>,
}

impl Kind for Binary {
    const NAME: &'static str = "binary";
    const ABOUT: &'static str = "Each row and column is half 0 and half 1, and never has three alike running";

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let grid = Layout::parse("grid", &self.grid)?.grid().clone();
        if [grid.height(), grid.width()].iter().any(|&side| side % 2 != 0 || side > 128) {
            return Err(Error::input("the height and the width must be even, and at most 128").at_key("grid"));
        }
        let mut model = grid.model(0..=1)?;
        // The state is the last digit and how many times it has run.
        let step = |&(last, run): &(u32, u32), digit| Some((digit, if digit == last { run + 1 } else { 1 }));
        let no_three = Automaton::new(0..=1, (0, 0), |state, digit| step(state, digit).filter(|s| s.1 < 3), |_| true)?;
        for (label, line) in grid.lines() {
            model.post(no_three.along(line.clone())).label(format!("no three alike in {label}"));
            let half = line.len() / 2;
            model
                .post(Count::new(line, Values::only(1), Comparison::Equal, half))
                .label(format!("the halves of {label}"));
        }
        if self.distinct {
            for (name, lines) in [("rows", grid.rows().collect::<Vec<_>>()), ("columns", grid.columns().collect())] {
                context.limits().checkpoint()?;
                for (a, b) in (0..lines.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
                    model.post(differ(&lines[a], &lines[b])).label(format!("{name} {} and {} differ", a + 1, b + 1));
                }
            }
        }
        Board::new(grid, model).read_givens("grid", Some(&self.grid))?.read_entries("entries", self.entries.as_deref())
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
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

impl Game for Binary {
    const GAME: &'static str = "unruly";

    fn decode(parameters: &str, description: &str) -> Result<Self, Error> {
        let (grid, flags) = tatham::rectangle(parameters, "u")?;
        let givens = tatham::sparse_bits(description, grid.area())?;
        Ok(Self { distinct: flags.contains('u'), grid: tatham::draw(&grid, &givens, "."), entries: None })
    }
}
