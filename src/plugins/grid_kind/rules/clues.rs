//! Rules about the drawn `clues`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::super::keys::AnyOf;
use super::{Figure, GridPuzzle, Phrases};
use crate::Error;
use crate::constraints::{Comparison, Count};
use crate::engine::Cell;
use crate::rules::Requirement;

grid_rules!(GroupSize = "group-size" in "grid", DistinctClues = "distinct-clues" in "grid");

/// Each clue's cell holds the symbol, and the clue is the size of the group of such cells that it is in.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct GroupSize {
    symbol: AnyOf,
    /// Whether each group of the symbol must hold exactly one clue.
    #[serde(default)]
    one_each: bool,
}

impl GroupSize {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let values = puzzle.any_of(&self.symbol)?;
        let symbols = self.symbol.describe();
        let sizes =
            puzzle.clue_cells()?.into_iter().map(|cell| Ok((cell, puzzle.clue_number(cell)?.map(|it| it as usize))));
        let sizes: Vec<(Cell, Option<usize>)> = sizes.collect::<Result<_, Error>>()?;
        let caption = format!(
            "{} group of \"{symbols}\"",
            if self.one_each { "one number gives the size of each" } else { "a number is the size of its" }
        );
        puzzle.state(&format!("the rule that {caption}"), |rules| {
            let area = rules.holding(values);
            let alone = |&(cell, size): &(Cell, Option<usize>)| {
                let sized: Requirement<'_> = size.map(|size| area.group_size(cell, size)).into_iter().collect();
                sized.and(area.at(cell))
            };
            if self.one_each { area.islands_of(sizes) } else { sizes.iter().map(alone).collect() }
        })?;
        puzzle.draw(Figure::Caption(caption));
        Ok(())
    }
}

/// Among the cells of a group that hold the symbol, no clue comes twice.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DistinctClues {
    over: Phrases,
    symbol: AnyOf,
}

impl DistinctClues {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let values = puzzle.any_of(&self.symbol)?;
        puzzle.clue_cells()?;
        for group in puzzle.over(&self.over)? {
            let mut alike: IndexMap<&str, Vec<Cell>> = IndexMap::new();
            for (cell, clue) in group.cells().iter().filter_map(|&cell| Some((cell, puzzle.clues.get(&cell)?))) {
                alike.entry(clue).or_default().push(cell);
            }
            let repeats = alike.into_iter().filter(|(clue, cells)| *clue != "?" && cells.len() > 1);
            let counts: Vec<Count> =
                repeats.map(|(_, cells)| Count::new(cells, values, Comparison::AtMost, 1)).collect();
            if !counts.is_empty() {
                puzzle.post(&group, "the equal clues", counts);
            }
        }
        puzzle.caption(
            format_args!("no clue comes twice among the cells with \"{}\"", self.symbol.describe()),
            &self.over,
        );
        Ok(())
    }
}
