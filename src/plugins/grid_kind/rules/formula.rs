//! Rules of a puzzle's own, in the language of genre files.

use gridwright_core::formula::Posting;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, GridPuzzle};
use crate::Error;
use crate::picture::capitalised;
use crate::read::OneOrMore;
use crate::rules::Compiler;

/// The steps of evaluation that count as one cell of a rule, so that all of a puzzle's formulas share one limit.
pub(super) const STEPS_TO_A_CELL: usize = 8;

grid_rules!(Formulas = "formula");

/// Rules that are stated as formulas on `digits`, or on `symbols` if those are not all numbers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Formulas {
    /// Names for values, and helpers such as "worth(cell)". Each may use those above it.
    #[serde(default, rename = "let")]
    names: IndexMap<String, String>,
    /// Each rule in words that hints can quote, with its formula.
    require: IndexMap<String, String>,
    /// What is added to the picture.
    #[serde(default)]
    draw: OneOrMore,
}

impl Formulas {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let mut compiler = Compiler::for_rule(puzzle.has_numbers());
        compiler.define_all("let", &self.names)?;
        compiler.add_rules("require", &self.require, Posting::Clue)?;
        compiler.add_drawings("draw", &self.draw)?;
        let symbols = puzzle.symbols().map(|(symbol, _)| symbol.to_owned()).collect();
        let regions = puzzle.named.values().take(puzzle.region_count).cloned().collect();
        let steps = compiler.finish().apply_to(puzzle.layer(), symbols, regions)?;
        for words in self.require.keys() {
            puzzle.draw(Figure::Caption(capitalised(words)));
        }
        puzzle.spend(steps / STEPS_TO_A_CELL)
    }
}
