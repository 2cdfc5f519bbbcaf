//! What hints and reports call the clues of a puzzle.

use super::spec::side_named;
use super::{Clue, Place, Sheet};
use crate::grid::Side;
use crate::read::listed;

impl Sheet {
    /// A clue in words: "the 3 at r1c2".
    pub fn label(&self, clue: &Clue) -> String {
        self.label_as(clue, &clue.token())
    }

    /// What it would be called if it were written as `token`.
    pub fn label_as(&self, clue: &Clue, token: &str) -> String {
        let key = self.key_of(clue);
        let place = key.map_or(Place::Cells, |key| key.place);
        let (row, column) = clue.position();
        let names = || listed(clue.cells().iter().map(|&cell| self.frame.name(cell)), "and");
        let letter = key.zip(token.parse().ok()).and_then(|(key, number)| key.letter(number));
        let what = match token {
            _ if let Some(letter) = letter.as_deref() => letter,
            _ if let Some((_, noun)) = key.and_then(|key| key.nouns.iter().find(|(own, _)| own == token)) => noun,
            "#" if self.is_block(clue) => "block",
            "o" | "x" if matches!(place, Place::Halves | Place::Edges) => "dot",
            "o" => "white circle",
            "x" => "black circle",
            other => other,
        };
        match (place, side_named(&clue.key)) {
            (_, Some(side @ (Side::Top | Side::Bottom))) => {
                format!("the {what} at the {side} of column {}", column + 1)
            }
            (_, Some(side)) => format!("the {what} at the {side} of row {}", row + 1),
            (Place::Between, _) => self.sign_text(clue),
            (Place::Edges, _) => format!("the {what} between {}", names()),
            (Place::Paths, _) => format!("the {what} from {}", self.frame.name(clue.cell())),
            (Place::Cages, _) if let Some(key) = key => {
                format!("the {} {} at {}", clue.cage_text(), key.cage_noun(), self.frame.name(clue.cell()))
            }
            (Place::Halves, _) if clue.cells().len() == 1 => format!("the {what} at {}", names()),
            (Place::Points | Place::Halves, _) => format!("the {what} that touches {}", names()),
            _ => ["the ", what, " at ", &self.frame.name(self.cell_of(clue))].concat(),
        }
    }

    /// The name of each clue in the margins, with its place as JSON has it: `r0c3` is above the third column.
    pub fn margins(&self) -> impl Iterator<Item = (String, String)> {
        self.outside_clues().iter().filter_map(|clue| {
            let (row, column) = clue.position();
            let (row, column) = match side_named(&clue.key)? {
                Side::Top => (0, column + 1),
                Side::Bottom => (self.frame.height() + 1, column + 1),
                Side::Left => (row + 1, 0),
                Side::Right => (row + 1, self.frame.width() + 1),
            };
            Some((self.label(clue), format!("r{row}c{column}")))
        })
    }

    /// "r1c1 > r1c2".
    fn sign_text(&self, clue: &Clue) -> String {
        format!("{} {} {}", self.frame.name(clue.cells[0]), clue.sign(), self.frame.name(clue.cells[1]))
    }
}
