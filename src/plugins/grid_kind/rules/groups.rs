//! Rules that compare groups with each other, or count the different symbols in one.

use gridwright_core::formula::Posting;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{GridPuzzle, Group, Phrases};
use crate::Error;
use crate::constraints::{self, Comparison, DistinctCount, Relation, Sum};
use crate::engine::{Cell, Values};

grid_rules!(EqualSums = "equal-sums", SameValues = "same-values", CountDistinct = "count-distinct");

/// The groups all add up to the same total.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EqualSums {
    over: Phrases,
}

impl EqualSums {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        puzzle.require_numbers()?;
        let (label, groups) = compared(puzzle, "the equal sums", &self.over)?;
        let equations = equal_sums(groups);
        puzzle.spend(equations.iter().map(Vec::len).sum())?;
        let sums: Vec<Sum> = equations.into_iter().map(|terms| Sum::weighted(terms, Comparison::Equal, 0)).collect();
        puzzle.post_as(Posting::Clue, label, sums);
        puzzle.caption("equal sums", &self.over);
        Ok(())
    }
}

/// Lists of terms that each add up to 0 when the pieces all have one sum.
pub(crate) fn equal_sums(mut pieces: Vec<Vec<Cell>>) -> Vec<Vec<(Cell, i32)>> {
    /// Up to this many pieces, each is compared with every other, which prunes more than comparing it with one.
    const MOST_PIECES_TO_PAIR: usize = 6;
    pieces.sort_by_key(Vec::len);
    // A single cell holds the sum itself, so nothing is lost by going through it.
    let through_first = pieces.len() > MOST_PIECES_TO_PAIR || pieces.first().is_some_and(|piece| piece.len() == 1);
    let hubs = pieces.iter().enumerate().take(if through_first { 1 } else { pieces.len() });
    let pairs = hubs.flat_map(|(index, hub)| pieces[index + 1..].iter().map(move |piece| (hub, piece)));
    let terms = |(hub, piece): (&Vec<Cell>, &Vec<Cell>)| {
        piece.iter().map(|&cell| (cell, 1)).chain(hub.iter().map(|&cell| (cell, -1))).collect()
    };
    pairs.map(terms).collect()
}

/// A label for a rule on two or more groups, and their cells.
fn compared(puzzle: &mut GridPuzzle, what: &str, over: &Phrases) -> Result<(String, Vec<Vec<Cell>>), Error> {
    let groups = puzzle.over(over)?;
    let label = match &groups[..] {
        [first, second] => format!("{what} of {} and {}", first.label(), second.label()),
        [first, _, ..] => format!("{what} of {} and {} more", first.label(), groups.len() - 1),
        _ => return Err(Error::input("this rule compares groups, so it needs a list of two or more").at_key("over")),
    };
    Ok((label, groups.iter().map(|group| group.cells().to_vec()).collect()))
}

/// The groups all hold the same symbols, each as often, in any order.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SameValues {
    over: Phrases,
}

impl SameValues {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let (label, groups) = compared(puzzle, "the shared values", &self.over)?;
        if groups.iter().any(|group| group.len() != groups[0].len()) {
            return Err(Error::input("the groups must be of one size").at_key("over"));
        }
        if groups[0].len() == 1 {
            puzzle.post_as(Posting::Clue, label, Relation::new(puzzle.values(), |a, b| a == b).along(groups.concat()));
        } else {
            puzzle.post_as(Posting::Clue, label, constraints::SameValues(groups));
        }
        puzzle.caption("the same values", &self.over);
        Ok(())
    }
}

/// A group holds so many different symbols.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CountDistinct {
    over: Phrases,
    /// If this is left out, each group's first cell holds the count for the rest.
    total: Option<u32>,
}

impl CountDistinct {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        for group in puzzle.over(&self.over)? {
            let rule = self.rule(puzzle, &group)?;
            puzzle.post(&group, "the count of different values", rule);
        }
        let total = self.total.map_or_else(|| "the first cell counts the".to_owned(), |total| total.to_string());
        puzzle.caption(format_args!("{total} different values"), &self.over);
        Ok(())
    }

    fn rule(&self, puzzle: &mut GridPuzzle, group: &Group) -> Result<DistinctCount, Error> {
        let (count, cells) = match self.total {
            Some(total) => (puzzle.constant(total).map_err(|error| error.at_key("total"))?, group.cells()),
            None => {
                puzzle.require_numbers()?;
                (group.cells()[0], &group.cells()[1..])
            }
        };
        puzzle.spend(Values::LIMIT as usize)?;
        Ok(DistinctCount { cells: cells.to_vec(), count })
    }
}
