//! What an editor needs to know of a genre's keys.

use super::{KeySet, KeySpec, Place, side_name};
use crate::grid::Side;

/// A key of a genre that says something about the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClueKey {
    /// Its name in a definition.
    pub name: String,
    /// Where its clues lie.
    pub place: CluePlace,
    /// How a clue may be written, as for [`Key::forms`](super::Key::forms).
    pub forms: Vec<String>,
    /// The least number that a clue may have.
    pub least: u64,
    /// The greatest.
    pub greatest: u64,
}

/// Where the clues of a [`ClueKey`] lie, and so how its value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CluePlace {
    /// A drawing of the cells.
    Cells,
    /// A drawing of the points where grid lines meet.
    Points,
    /// A drawing that goes by turns through the cells and between them.
    Halves,
    /// A drawing with a name for each cell's room.
    Rooms,
    /// The same, with each cage's clue under its name in the table `clues`.
    Cages,
    /// A list with a clue for each row or column.
    Beside(Side),
    /// A list such as `["r1c1-r1c2"]`.
    Edges,
    /// A list such as `["r1c1 > r1c2"]`.
    Signs,
    /// A list such as `["r1c1-r1c4-r2c4"]`.
    Paths,
    /// The number of cells a side.
    Size,
}

impl KeySet {
    pub fn described(&self) -> Vec<ClueKey> {
        self.iter().flat_map(KeySpec::described).collect()
    }
}

impl KeySpec {
    fn described(&self) -> Vec<ClueKey> {
        let key = |name: &str, place| ClueKey {
            name: name.to_owned(),
            place,
            forms: self.forms.iter().map(|form| form.to_string()).collect(),
            least: self.least,
            greatest: self.greatest_allowed(),
        };
        let place = match self.place {
            Place::Cells | Place::InRooms => CluePlace::Cells,
            Place::Points => CluePlace::Points,
            Place::Halves => CluePlace::Halves,
            Place::Rooms => CluePlace::Rooms,
            Place::Cages => CluePlace::Cages,
            Place::Borders | Place::Edges => CluePlace::Edges,
            Place::Between => CluePlace::Signs,
            Place::Paths => CluePlace::Paths,
            Place::Size => CluePlace::Size,
            _ => return self.place.sides().map(|side| key(side_name(side), CluePlace::Beside(side))).collect(),
        };
        vec![key(&self.name, place)]
    }
}
