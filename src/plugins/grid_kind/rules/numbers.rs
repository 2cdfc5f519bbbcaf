//! Rules that do arithmetic on the symbols, or compare them.

use gridwright_core::formula::Posting;
use schemars::JsonSchema;
use serde::Deserialize;

use super::formula::STEPS_TO_A_CELL;
use super::{Figure, GridPuzzle, Phrases, Targets, written};
use crate::Error;
use crate::constraints::{self, Clause, Comparison, Relation, Table};
use crate::engine::{Cell, Values};
use crate::plugins::grid_kind::keys::{Neighbourhood, WrittenSymbol};
use crate::rules::PairTest;

grid_rules!(
    Sum = "sum",
    Product = "product",
    Order = "order",
    Difference = "difference",
    Related = "relation",
    Chain = "chain" in "grid"
);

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
        along(puzzle, &self.over, format!("each {} the next", self.is), Pairing::Steps, &|a, b| self.is.holds(a, b))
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
        along(puzzle, &self.over, what, Pairing::Steps, &|a, b| self.is.holds(a.abs_diff(b), self.total))
    }
}

/// Each cell of a group, `a`, goes with the next, `b`, by a list or by a formula.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Related {
    over: Phrases,
    /// The pairs of symbols that go together.
    allow: Option<Vec<[WrittenSymbol; 2]>>,
    /// A test such as "abs(a - b) >= 2 and (a + b) % 2 == 1".
    formula: Option<String>,
    /// Whether `b` is every later cell of the group, and not only the next.
    #[serde(default)]
    all_pairs: bool,
}

impl Related {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let (pairing, which) =
            if self.all_pairs { (Pairing::All, "each two cells") } else { (Pairing::Next, "each cell and the next") };
        match (&self.allow, &self.formula) {
            (Some(pairs), None) => {
                let mut partners = [Values::NONE; Values::LIMIT as usize];
                for (index, pair) in pairs.iter().enumerate() {
                    let place = |error: Error| error.at_key(format_args!("allow[{index}]"));
                    let [a, b] = pair.each_ref().map(|symbol| puzzle.value(&symbol.text()).map_err(place));
                    partners[a? as usize] |= Values::only(b?);
                }
                let what = format!("{which} are one of {} listed pairs", pairs.len());
                along(puzzle, &self.over, what, pairing, &|a, b| partners[a as usize].contains(b))
            }
            (None, Some(text)) => {
                puzzle.require_numbers()?;
                let (partners, steps) = PairTest::new("formula", text)?.partners(puzzle.values(), puzzle.puzzle())?;
                puzzle.spend(steps / STEPS_TO_A_CELL)?;
                along(puzzle, &self.over, format!("{text} for {which}"), pairing, &|a, b| {
                    partners[a as usize].contains(b)
                })
            }
            _ => Err(Error::input("a relation needs just one of `allow` and `formula`")),
        }
    }
}

/// Which cells of a group a rule compares.
#[derive(Clone, Copy, PartialEq)]
enum Pairing {
    /// Each and the next, for `order` and `difference`.
    Steps,
    /// The same for a `relation`, which has another label and always refuses groups of one cell.
    Next,
    /// Each and every later one.
    All,
}

/// Posts a test on two values over each group, and states it as `what` under the picture.
fn along(
    puzzle: &mut GridPuzzle,
    over: &Phrases,
    what: String,
    pairing: Pairing,
    holds: &dyn Fn(u32, u32) -> bool,
) -> Result<(), Error> {
    puzzle.spend(puzzle.values().max().unwrap_or(0) as usize * 16)?;
    let relation = Relation::new(puzzle.values(), holds);
    for group in puzzle.over_several(over, pairing != Pairing::Steps)? {
        let cells = group.cells();
        if pairing == Pairing::All {
            puzzle.spend(cells.len().saturating_pow(2).saturating_mul(8))?;
            let related: Vec<_> = all_pairs(cells).map(|(a, b)| relation.between(a, b)).collect();
            if !related.is_empty() {
                puzzle.post(&group, "the relation", related);
            }
            if let Some(table) = all_pairs_table(cells, puzzle.values(), holds) {
                puzzle.spend(1 << 10)?;
                puzzle.post_as(Posting::Implied, "the relation", table);
            }
        } else {
            let name = if pairing == Pairing::Steps { "the steps" } else { "the relation" };
            puzzle.post(&group, name, relation.along(cells.to_vec()));
        }
    }
    puzzle.caption(what, over);
    Ok(())
}

/// Each two of the cells, with the earlier first.
pub(crate) fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    (1..cells.len()).flat_map(move |later| cells[..later].iter().map(move |&earlier| (earlier, cells[later])))
}

/// The fillings in which each cell goes with every later one, if they are few. They prune more than the pairs do.
fn all_pairs_table(cells: &[Cell], values: Values, holds: impl Fn(u32, u32) -> bool) -> Option<Table> {
    const MOST_ROWS: usize = 1 << 10;
    if !(3..=8).contains(&cells.len()) {
        return None;
    }
    let mut rows: Vec<Vec<u32>> = vec![Vec::new()];
    for _ in cells {
        let mut longer = Vec::new();
        for row in &rows {
            for value in values.iter().filter(|&value| row.iter().all(|&earlier| holds(earlier, value))) {
                longer.push([row, &[value][..]].concat());
            }
            if longer.len() > MOST_ROWS {
                return None;
            }
        }
        rows = longer;
    }
    Table::new(cells.iter().copied(), rows).ok()
}

/// Each symbol has the one before it and the one after it among its neighbours, as in Numbrix.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Chain {
    #[serde(default)]
    moves: Neighbourhood,
}

impl Chain {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let grid = puzzle.grid().clone();
        let values = Vec::from_iter(puzzle.values());
        let steps = self.moves.steps();
        puzzle.spend(grid.area().saturating_mul(values.len() * 2).saturating_mul(steps.len()))?;
        for cell in grid.cells() {
            let next_to = |own, other| {
                Clause::new(grid.neighbours(cell, steps).map(|next| next.is(other)).chain([cell.is_not(own)]))
            };
            let clauses: Vec<Clause> =
                values.array_windows().flat_map(|&[a, b]| [next_to(a, b), next_to(b, a)]).collect();
            if !clauses.is_empty() {
                puzzle.post_as(Posting::Rule, format!("the neighbours of {}", grid.name(cell)), clauses);
            }
        }
        puzzle.draw(Figure::Caption("consecutive symbols are neighbours".to_owned()));
        Ok(())
    }
}
