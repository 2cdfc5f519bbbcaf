//! Rules about which symbols appear.

use gridwright_core::formula::Posting;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, GridPuzzle, Phrases, Targets, written};
use crate::Error;
use crate::constraints::{self, Comparison};
use crate::engine::{Literal, Values};
use crate::plugins::grid_kind::keys::{AnySymbol, WrittenSymbol};
use crate::read::excerpt;

grid_rules!(
    AllDifferent = "all-different",
    Permutation = "permutation",
    Only = "only",
    Count = "count",
    Table = "table",
    Clause = "clause"
);

/// No symbol comes twice in a group.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AllDifferent {
    over: Phrases,
}

impl AllDifferent {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        for group in puzzle.over_several(&self.over, false)? {
            puzzle.post(&group, "", constraints::AllDifferent::new(group.cells().to_vec()));
        }
        puzzle.caption("no repeats", &self.over);
        Ok(())
    }
}

/// A group of n cells holds the first n symbols, once each.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Permutation {
    over: Phrases,
}

impl Permutation {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        for group in puzzle.over(&self.over)? {
            let cells = group.cells();
            let values: Values = puzzle.values().iter().take(cells.len()).collect();
            if values.len() < cells.len() {
                return Err(
                    Error::input(format!("{} has more cells than there are symbols", group.label())).at_key("over")
                );
            }
            if values == puzzle.values() {
                puzzle.post(&group, "", constraints::AllDifferent::new(cells.to_vec()));
                continue;
            }
            let once_each = constraints::Cardinality::new(cells.to_vec(), values.iter().map(|value| (value, 1..=1)));
            let within = constraints::Count::new(cells.to_vec(), values, Comparison::Equal, cells.len());
            let rule = (constraints::AllDifferent::new(cells.to_vec()), (within, once_each));
            puzzle.post(&group, "", rule);
        }
        puzzle.caption("n cells hold the first n symbols", &self.over);
        Ok(())
    }
}

/// The cells hold only these symbols.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Only {
    over: Phrases,
    symbol: AnySymbol,
}

impl Only {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let values = puzzle.any_of(&self.symbol)?;
        let what = format!("only {}", self.symbol.describe());
        for group in puzzle.over(&self.over)? {
            let cells = group.cells();
            puzzle.post(
                &group,
                "the allowed symbols",
                constraints::Count::new(cells.to_vec(), values, Comparison::Equal, cells.len()),
            );
        }
        puzzle.caption(what, &self.over);
        Ok(())
    }
}

/// So many cells of a group hold the symbol.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Count {
    over: Phrases,
    symbol: AnySymbol,
    /// How the count stands to the total, if not equal.
    #[serde(default)]
    #[schemars(schema_with = "super::comparisons")]
    is: Comparison,
    total: Targets,
}

impl Count {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let values = puzzle.any_of(&self.symbol)?;
        let symbols = self.symbol.describe();
        for (group, total) in puzzle.over_with(&self.over, "total", &self.total)? {
            let count = constraints::Count::new(group.cells().to_vec(), values, self.is, total);
            puzzle.post(&group, format_args!("the count of {symbols}"), count);
            if group.is_clue {
                puzzle.draw_number(&group, written(self.is, total), false);
            }
        }
        puzzle.caption(format_args!("count of {symbols} {}", self.total.describe(self.is)), &self.over);
        Ok(())
    }
}

/// A group's cells, in order, hold one of the listed rows.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Table {
    over: Phrases,
    /// The rows, each a list of symbols.
    allow: Vec<Vec<WrittenSymbol>>,
}

impl Table {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let rows = self.allow.iter().enumerate().map(|(index, row)| {
            let values: Result<Vec<u32>, _> = row.iter().map(|symbol| puzzle.value(&symbol.text())).collect();
            values.map_err(|error| error.at_key(format_args!("allow[{index}]")))
        });
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        for group in puzzle.over(&self.over)? {
            puzzle.spend((rows.len() + Values::LIMIT as usize).saturating_mul(group.cells().len()) / 8)?;
            let table =
                constraints::Table::new(group.cells().to_vec(), &rows).map_err(|error| error.at_key("allow"))?;
            puzzle.post(&group, "the table", table);
        }
        puzzle.caption(format_args!("one of {} listed fillings", rows.len()), &self.over);
        Ok(())
    }
}

/// Where all the `if` statements are true, at least one of the `any` statements is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Clause {
    /// Statements such as "r1c1 = 3" or "r2c2 != Q".
    #[serde(default, rename = "if")]
    conditions: Vec<String>,
    any: Vec<String>,
}

impl Clause {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let conditions = statements(puzzle, "if", &self.conditions)?.into_iter().map(|condition| !condition);
        let clause = constraints::Clause::new(conditions.chain(statements(puzzle, "any", &self.any)?));
        let conditions = self.conditions.join(" and ");
        let any = self.any.join(" or ");
        let label = match (conditions.is_empty(), any.is_empty()) {
            (true, _) => any,
            (false, true) => format!("not {conditions}"),
            (false, false) => format!("if {conditions} then {any}"),
        };
        puzzle.post_as(Posting::Clue, label.clone(), clause);
        puzzle.draw(Figure::Caption(label));
        Ok(())
    }
}

fn statements(puzzle: &GridPuzzle, key: &str, texts: &[String]) -> Result<Vec<Literal>, Error> {
    let statement = |text: &str| {
        let malformed = || Error::input(format!("`{}` should look like \"r1c1 = 3\" or \"r1c1 != 3\"", excerpt(text)));
        let (cell, symbol) = text.split_once('=').ok_or_else(malformed)?;
        let literal = puzzle.cell(cell.strip_suffix('!').unwrap_or(cell))?.is(puzzle.value(symbol.trim())?);
        Ok(if cell.ends_with('!') { !literal } else { literal })
    };
    let locate = |index| move |error: Error| error.at_key(format_args!("{key}[{index}]"));
    texts.iter().enumerate().map(|(index, text)| statement(text).map_err(locate(index))).collect()
}
