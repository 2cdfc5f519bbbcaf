//! What a player has filled in.

use serde_json::{Map, Value};

use super::{Layers, Unknowns};
use crate::Error;
use crate::definition::{Layout, document};
use crate::engine::{Cell, Values};
use crate::read::excerpt;
use crate::rules::Puzzle;

/// The keys that every genre has for a player, with their help.
pub(in crate::rules) const PLAYER_KEYS: [(&str, &str); 3] = [
    (
        "entries",
        "Where cells are filled: what a player has put in them, with `?` where nothing is known, and pencil marks as `{136}`.",
    ),
    ("drawn", "Where lines or walls are drawn: those that a player has, such as \"r1c1-r1c4-r3c4\"."),
    ("crossed", "The lines or walls that a player has ruled out."),
];

/// A player's entries and pencil marks.
type Played = (Vec<(Cell, u32)>, Vec<(Cell, Values)>);

impl Puzzle {
    pub(in crate::rules) fn read_entries(&self, keys: &Map<String, Value>) -> Result<Played, Error> {
        let (layers, (mut entries, mut marks)) = (self.layers.borrow(), Played::default());
        if let Some(value) = keys.get("entries") {
            let text: String = document::decode(value).map_err(|error| error.at_key("entries"))?;
            self.read_squares(&layers, &Layout::parse_over(self.frame(), "entries", &text)?, &mut entries, &mut marks)?;
        }
        Ok((entries, marks))
    }

    /// A symbol of one layer leaves the others blank. A clue may be written again in its cell.
    fn read_squares(
        &self,
        layers: &Layers,
        layout: &Layout<'_>,
        entries: &mut Vec<(Cell, u32)>,
        marks: &mut Vec<(Cell, Values)>,
    ) -> Result<(), Error> {
        let squares = layers.list.iter().filter_map(|layer| match &layer.unknowns {
            Unknowns::Squares(symbols) => Some((layer.cells.start, symbols)),
            Unknowns::Strands { .. } => None,
        });
        let mut texts: Vec<&str> =
            squares.clone().flat_map(|it| it.1).map(|it| &*it.text).filter(|it| !it.is_empty()).collect();
        if texts.is_empty() {
            return Err(Error::input("nothing is written in this puzzle's cells; use `drawn`").at_key("entries"));
        }
        texts.sort_unstable();
        texts.dedup();
        for (cell, token) in self.frame().cells().map(|cell| (cell, layout.token(cell))).filter(|it| it.1 != "?") {
            let is_block = !self.grid().contains(cell) && matches!(token, "#" | ".");
            if texts.contains(&token) && !is_block {
                for (start, symbols) in squares.clone() {
                    let (cell, value) =
                        (Cell::new(start + cell.index()), |text| symbols.iter().position(|it| it.text == text));
                    let value = value(token).or_else(|| value(".")).map(|value| value as u32);
                    let is_meant = |&value: &u32| token != "." || self.store().model.domain(cell).contains(value);
                    entries.extend(value.filter(is_meant).map(|value| (cell, value)));
                }
            } else if let Some((start, symbols)) = squares.clone().next()
                && let Some(read) = layout.pencil_marks(cell, |text| {
                    Some(symbols.iter().position(|it| it.text == text && !text.is_empty())? as u32)
                })
            {
                marks.push((Cell::new(start + cell.index()), read?));
            } else if !is_block && token != "." && self.clue_at(cell).is_none_or(|clue| clue.token() != token) {
                return Err(layout
                    .error(cell, format_args!("`{}` is not a blank or one of {}", excerpt(token), texts.join(" "))));
            }
        }
        Ok(())
    }
}
