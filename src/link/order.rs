//! The order in which a link has its edges, its sides and its flags.

use crate::clues::{KeySpec, Place};
use crate::engine::Cell;
use crate::grid::{Grid, Step};

/// The clues beside one side of the board.
pub(super) struct Margin<'a> {
    pub name: &'a str,
    pub lines: usize,
    /// How many items a link has for each line.
    pub depth: usize,
}

pub(super) fn margins<'a>(key: &'a KeySpec, frame: &Grid) -> Vec<Margin<'a>> {
    let margin = |name| {
        let is_level = matches!(name, "top" | "bottom" | "columns");
        let (lines, length) = if is_level { (frame.width(), frame.height()) } else { (frame.height(), frame.width()) };
        Margin { name, lines, depth: if key.place == Place::Runs { length.div_ceil(2) } else { 1 } }
    };
    key.names().into_iter().map(margin).collect()
}

/// The inner edges: those between left and right neighbours, and those between upper and lower ones.
pub(super) fn edges(frame: &Grid) -> [Vec<(Cell, Cell)>; 2] {
    [[Step::RIGHT], [Step::DOWN]].map(|step| frame.pairs(&step).collect())
}

/// The letter of a key that is one of a link's flags.
pub(super) fn flag_letter(key: &KeySpec) -> Option<char> {
    match key.place {
        Place::Flag(letter) | Place::LinkFlag { letter, .. } => Some(letter),
        _ => None,
    }
}
