//! Tells f-puzzles from other text, and hands it to [`read`]. A bare payload may turn out to be SudokuMaker's.

use super::{link, read};
use crate::Error;
use crate::definition::{Context, Definition, Kind, Reader};
use crate::plugins::sudoku::kind::Sudoku;
use crate::plugins::sudoku::sudokumaker;

/// Reads f-puzzles as JSON, as a compressed string, or in a link.
pub(crate) struct Fpuzzles;

impl Reader for Fpuzzles {
    fn kind(&self) -> &str {
        Sudoku::NAME
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        if text.starts_with('{') { has_grid_of_objects(text) } else { link::find(text).is_some() }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let document = if text.starts_with('{') {
            let broken = |error: serde_json::Error| Error::input(format!("broken JSON: {error}")).at_line(error.line());
            serde_json::from_str(text).map_err(broken)?
        } else {
            link::open(link::find(text).unwrap_or(text))?
        };
        if sudokumaker::owns(&document) {
            return sudokumaker::definition(document, context);
        }
        read::definition(&document, context)
    }
}

fn has_grid_of_objects(json: &str) -> bool {
    json.split("\"grid\"").skip(1).any(|rest| rest.chars().filter(|c| !c.is_whitespace()).take(4).eq(":[[{".chars()))
}
