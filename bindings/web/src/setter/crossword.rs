//! A crossword is set by writing its solution, which a player does not see.

use toml_edit::Item;

use super::sheet::{Sheet, Table};

/// Once every square is filled in, gives each word an empty clue to type in, unless some are written already.
pub(super) fn list_clues(sheet: &mut Sheet, solution: &Table) {
    let is_written = |key: &str| {
        let clues = sheet.keys.get(key).and_then(|clues| clues.as_object());
        clues.is_some_and(|clues| clues.values().any(|clue| clue != ""))
    };
    if solution.tokens.iter().any(|token| token == ".") || is_written("across") || is_written("down") {
        return;
    }
    let Table { tokens, width } = solution;
    let is_white = |index: usize| tokens.get(index).is_some_and(|token| token != "#");
    let mut lists = [toml_edit::Table::new(), toml_edit::Table::new()];
    let mut number = 0;
    for index in (0..tokens.len()).filter(|&index| is_white(index)) {
        let column = index % width;
        let starts_across = (column == 0 || !is_white(index - 1)) && column + 1 < *width && is_white(index + 1);
        let starts_down = (index < *width || !is_white(index - width)) && is_white(index + width);
        number += usize::from(starts_across || starts_down);
        for (list, starts) in lists.iter_mut().zip([starts_across, starts_down]) {
            if starts {
                list.insert(&number.to_string(), "".into());
            }
        }
    }
    for (key, list) in ["across", "down"].into_iter().zip(lists) {
        sheet.document.insert(key, Item::Table(list));
    }
}
