//! Rules that do arithmetic on the symbols, or compare them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::super::keys::Moves;
use super::{Figure, GridPuzzle, Phrases, Targets, written};
use crate::Error;
use crate::constraints::{self, Clause, Comparison, Relation};

grid_rules!(Sum = "sum", Product = "product", Order = "order", Difference = "difference", Chain = "chain");

/// A group's cells add up to the total.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Sum {
    over: Phrases,
    /// How the sum stands to the total, if not equal.
    #[serde(default)]
    #[schemars(schema_with = "super::comparisons")]
    is: Comparison,
    total: Targets,
    /// What each cell of a group is multiplied by, if not 1.
    weights: Option<Vec<i32>>,
    /// Whether a group's cells must all differ.
    #[serde(default)]
    distinct: bool,
}

impl Sum {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        puzzle.require_numbers()?;
        for (group, total) in puzzle.over_with(&self.over, "total", &self.total)? {
            let weights = self.weights.clone().unwrap_or_else(|| vec![1; group.cells().len()]);
            if weights.len() != group.cells().len() {
                let message =
                    format!("there are {} for the {} cells of {}", weights.len(), group.cells().len(), group.label());
                return Err(Error::input(message).at_key("weights"));
            }
            let sum = constraints::Sum::weighted(group.cells().iter().copied().zip(weights), self.is, total);
            let sum = if self.distinct { sum.distinct() } else { sum };
            puzzle.post(&group, format_args!("the sum {}", written(self.is, total)), sum);
            if group.is_clue {
                puzzle.draw_number(&group, written(self.is, total), true);
            }
        }
        let weighted = self.weights.as_ref().map_or_else(String::new, |weights| format!(" with weights {weights:?}"));
        let distinct = if self.distinct { ", no repeats" } else { "" };
        puzzle.caption(format_args!("sum{weighted} {}{distinct}", self.total.describe(self.is)), &self.over);
        Ok(())
    }
}

/// A group's cells multiply to the total.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Product {
    over: Phrases,
    total: Targets,
}

impl Product {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        puzzle.require_numbers()?;
        for (group, total) in puzzle.over_with(&self.over, "total", &self.total)? {
            puzzle.post(
                &group,
                format_args!("the product {total}"),
                constraints::Product::new(group.cells().to_vec(), total),
            );
            puzzle.draw_number(&group, format!("{total}×"), false);
        }
        Ok(())
    }
}

/// Each cell of a group stands so to the next.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Order {
    over: Phrases,
    #[schemars(schema_with = "super::comparisons")]
    is: Comparison,
}

impl Order {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        along(puzzle, &self.over, format!("each {} the next", self.is), |a, b| self.is.holds(a, b))
    }
}

/// Each cell of a group differs from the next by the total.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Difference {
    over: Phrases,
    /// How the difference stands to the total, if not equal.
    #[serde(default)]
    #[schemars(schema_with = "super::comparisons")]
    is: Comparison,
    total: u32,
}

impl Difference {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        puzzle.require_numbers()?;
        let what = format!("difference {}", written(self.is, self.total));
        along(puzzle, &self.over, what, |a, b| self.is.holds(a.abs_diff(b), self.total))
    }
}

fn along(
    puzzle: &mut GridPuzzle,
    over: &Phrases,
    what: String,
    related: impl Fn(u32, u32) -> bool,
) -> Result<(), Error> {
    puzzle.spend(puzzle.values().max().unwrap_or(0) as usize * 16)?;
    let relation = Relation::new(puzzle.values(), related);
    for group in puzzle.over(over)? {
        puzzle.post(&group, "the steps", relation.along(group.cells().to_vec()));
    }
    puzzle.caption(what, over);
    Ok(())
}

/// Each symbol has the one before it and the one after it among its neighbours, as in Numbrix.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Chain {
    #[serde(default)]
    moves: Moves,
}

impl Chain {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let (grid, values, steps) = (puzzle.grid().clone(), Vec::from_iter(puzzle.values()), self.moves.steps());
        puzzle.spend(grid.area() * values.len() * 2 * steps.len())?;
        for cell in grid.cells() {
            let next_to =
                |own, other| Clause::new(grid.neighbours(cell, steps).map(|it| it.is(other)).chain([cell.is_not(own)]));
            let clauses: Vec<Clause> =
                values.array_windows().flat_map(|&[a, b]| [next_to(a, b), next_to(b, a)]).collect();
            if !clauses.is_empty() {
                puzzle.model_mut().post(clauses).label(format!("the neighbours of {}", grid.name(cell)));
            }
        }
        puzzle.draw(Figure::Caption("consecutive symbols are neighbours".to_owned()));
        Ok(())
    }
}
