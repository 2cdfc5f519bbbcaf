//! Rules that read a group from one end to the other.

use schemars::JsonSchema;
use serde::Deserialize;

use super::super::keys::Symbol;
use super::{Figure, GridPuzzle, Group, Phrases, Target, Targets, pair_up};
use crate::Error;
use crate::constraints::{self, Automaton};
use crate::engine::Cell;

grid_rules!(Pattern = "pattern", Runs = "runs", Visible = "visible");

/// These rules cost the length of a line times the size of its clue.
const LONGEST_LINE: usize = 1000;

fn line(group: &Group) -> Result<Vec<Cell>, Error> {
    if group.cells().len() > LONGEST_LINE {
        return Err(Error::limit(format!("this rule reads at most {LONGEST_LINE} cells in a group")).at_key("over"));
    }
    Ok(group.cells().to_vec())
}

/// A group's symbols, in order, match a regular expression from end to end.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Pattern {
    over: Phrases,
    /// Spaces are ignored. Write the symbols `.` and `*` as `\.` and `\*`.
    regex: String,
}

impl Pattern {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let symbols: Option<Vec<(char, u32)>> =
            puzzle.symbols().map(|(text, value)| Some((text.parse().ok()?, value))).collect();
        let symbols = symbols.ok_or_else(|| Error::input("a pattern needs symbols of one character each"));
        let automaton = symbols.and_then(|symbols| Automaton::from_regex(&self.regex, symbols));
        let automaton = automaton.map_err(|error| error.at_key("regex"))?;
        // A few characters can make a large automaton, so each is charged as one.
        puzzle.spend(1 << 13)?;
        for group in puzzle.over(&self.over)? {
            puzzle.post(&group, "the pattern", automaton.along(line(&group)?));
        }
        puzzle.caption(format_args!("matches {}", self.regex), &self.over);
        Ok(())
    }
}

/// Along a group, the symbol forms runs of just these lengths, as in a nonogram.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Runs {
    over: Phrases,
    symbol: Symbol,
    /// For each group, a list of lengths, or "?" for no clue.
    lengths: Vec<Target<Vec<usize>>>,
}

impl Runs {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let value = puzzle.one(&self.symbol)?;
        for (group, lengths) in pair_up(puzzle.over(&self.over)?, "lengths", &self.lengths)? {
            puzzle.post(&group, "the runs", constraints::Runs::new(line(&group)?, value, lengths.iter().copied()));
            let texts = if lengths.is_empty() { &[0][..] } else { lengths }.iter().map(usize::to_string).collect();
            puzzle.draw(Figure::Margin { cells: line(&group)?, texts });
        }
        puzzle.caption(format_args!("the numbers are runs of {}", self.symbol.text()), &self.over);
        Ok(())
    }
}

/// So many cells of a group are greater than all before them, as in Skyscrapers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Visible {
    over: Phrases,
    total: Targets,
}

impl Visible {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        for (group, total) in puzzle.over_with(&self.over, "total", &self.total)? {
            puzzle.post(
                &group,
                format_args!("the {total} towers seen"),
                constraints::Visible::new(line(&group)?, total),
            );
            puzzle.draw_number(&group, total.to_string(), false);
        }
        puzzle.caption("the numbers count the visible towers", &self.over);
        Ok(())
    }
}
