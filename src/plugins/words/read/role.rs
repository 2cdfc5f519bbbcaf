//! What the arrays of a coding problem are for, by their names.

use crate::definition::Unread;
use crate::read::arrays::Array;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ArrayRole {
    Board,
    Words,
    Answer,
    Other,
}

impl ArrayRole {
    /// By the last name that tells. An array with none may have a heading on the line above, which is `lead`.
    pub(super) fn named(array: &Array, lead: Option<&str>) -> Option<Self> {
        let lead = lead.filter(|lead| array.names.is_empty() && (lead.ends_with(':') || !lead.trim().contains(' ')));
        array.names.iter().copied().chain(lead).rev().find_map(Self::of_name)
    }

    fn of_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace([' ', '_'], "");
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        if has(&["answer", "solution", "output", "expect", "result", "return", "found"]) {
            Some(Self::Answer)
        } else if has(&["board", "grid", "matrix", "puzzle", "letters", "wordsearch"]) {
            Some(Self::Board)
        } else if has(&["word", "dict", "target"]) {
            Some(Self::Words)
        } else {
            None
        }
    }
}

/// What leaving out an array of no known role comes to. It could hold the words, or say that they wrap round the board.
pub(super) fn unread(array: &Array) -> Option<Unread> {
    const DESCRIPTIONS: [&str; 17] = [
        "m",
        "n",
        "size",
        "rows",
        "cols",
        "columns",
        "width",
        "height",
        "index",
        "number",
        "category",
        "theme",
        "topic",
        "language",
        "lang",
        "description",
        "score",
    ];
    let name = array.names.last()?.to_lowercase();
    if DESCRIPTIONS.contains(&name.as_str()) { None } else { array.warning_if_unread().map(Unread::Change) }
}
