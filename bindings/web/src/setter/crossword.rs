//! A crossword is set by writing its solution, which a player does not see.

use gridwright::definition::{Context, Definition};
use serde_json::json;

use super::sheet::{Sheet, Table};

/// Once every square is filled in, gives each word an empty clue to type in, unless some are written already.
pub(super) fn list_clues(sheet: &mut Sheet, solution: &Table, context: &Context) {
    let is_written = |key: &str| {
        let clues = sheet.keys.get(key).and_then(|clues| clues.as_object());
        clues.is_some_and(|clues| clues.values().any(|clue| clue != ""))
    };
    if solution.tokens.iter().any(|token| token == ".") || is_written("across") || is_written("down") {
        return;
    }
    sheet.document.retain(|key, _| key != "across" && key != "down");
    let play = Definition::parse(&sheet.text(), context).and_then(|crossword| crossword.play(context));
    let places = json!(play.ok());
    for slot in places["slots"].as_array().into_iter().flatten() {
        // A word is named as in "1 Across".
        if let Some((number, way)) = slot["name"].as_str().and_then(|name| name.split_once(' ')) {
            sheet.document.entry(&way.to_lowercase()).or_insert_with(toml_edit::table)[number] = "".into();
        }
    }
}
