//! Rules about the drawn `clues`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, GridPuzzle, Phrases};
use crate::Error;
use crate::constraints::{Comparison, Count};
use crate::engine::Cell;
use crate::plugins::grid_kind::keys::AnySymbol;
use crate::rules::Requirement;

grid_rules!(GroupSize = "group-size" in "grid", DistinctClues = "distinct-clues" in "grid");

/// Each clue's cell holds the symbol, and the clue is the size of the group of such cells that it is in.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct GroupSize {
    symbol: AnySymbol,
    /// Whether each group of the symbol must hold exactly one clue.
    #[serde(default)]
    one_each: bool,
}

impl GroupSize {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let values = puzzle.any_of(&self.symbol)?;
        let symbols = self.symbol.describe();
        let mut sizes = Vec::new();
        for cell in puzzle.clue_cells()? {
            sizes.push((cell, puzzle.clue_number(cell)?.map(|size| size as usize)));
        }
        let area = puzzle.holding(values);
        let caption;
        let mut rule = Vec::new();
        if self.one_each {
            caption = format!("one number gives the size of each group of \"{symbols}\"");
            rule.push(area.islands_of(sizes));
        } else {
            caption = format!("a number is the size of its group of \"{symbols}\"");
            for (cell, size) in sizes {
                rule.extend(size.map(|size| area.group_size(cell, size)));
                rule.push(area.at(cell).into());
            }
        }
        puzzle.puzzle().rule(&caption, Requirement::from_iter(rule));
        puzzle.draw(Figure::Caption(caption));
        Ok(())
    }
}

/// Among the cells of a group that hold the symbol, no clue comes twice.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DistinctClues {
    over: Phrases,
    symbol: AnySymbol,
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
