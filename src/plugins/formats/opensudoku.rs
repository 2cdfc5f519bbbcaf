//! OpenSudoku's XML collections.

use roxmltree::Node;
use serde_json::json;

use super::keys::{Puzzles, define, draw, draw_any, scan_file};
use crate::Error;
use crate::definition::reading::only;
use crate::definition::{Context, Definition, Extent, Reader, Scan};
use crate::plugins::sudoku::Sudoku;
use crate::read::{Lines, xml};

pub(super) struct OpenSudoku;

impl Reader for OpenSudoku {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        xml::root(text) == Some("opensudoku")
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        only(games(text, context)?)
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        scan_file(lines, scan, |text| games(text, context));
    }
}

fn games(text: &str, context: &Context) -> Result<Puzzles, Error> {
    xml::each(text, "game", |game: Node| game_data(game.attribute("data").unwrap_or_default().trim(), context))
}

/// Either plain digits, or a version and then `value|notes|editable|` for each cell.
fn game_data(data: &str, context: &Context) -> Result<Definition, Error> {
    if !data.contains('|') {
        return data.parse::<Sudoku>().map(Definition::new);
    }
    let cells =
        data.strip_prefix("version:").map_or(data, |rest| rest.trim_start().trim_start_matches(char::is_numeric));
    let fields: Vec<&str> = cells.trim().trim_end_matches('|').split('|').map(str::trim).collect();
    let (cells, extra) = fields.as_chunks::<3>();
    if !extra.is_empty() || cells.len() != 81 || cells.iter().any(|[_, _, editable]| !matches!(*editable, "0" | "1")) {
        return Err(Error::input("each of the 81 cells of a saved game should be `value|notes|editable|`"));
    }
    let values = |wanted| -> Vec<_> {
        cells.iter().map(|&[value, _, editable]| (editable == wanted && value != "0").then_some(value)).collect()
    };
    define(json!({ "kind": "sudoku", "grid": draw(&values("0")), "entries": draw_any(&values("1")) }), context)
}
