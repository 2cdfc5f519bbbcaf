//! The colours of rooms and cages.

use super::Sheet;
use crate::engine::Cell;
use crate::grid::Step;
use crate::picture::{Colour, Fill, Picture};

/// The squares, circles and hearts that stand for each colour. White is no colour.
const EMOJI: [(&str, Option<Colour>); 9] = [
    ("🟥🔴❤", Some(Colour::Red)),
    ("🟧🟠🧡", Some(Colour::Orange)),
    ("🟨🟡💛", Some(Colour::Yellow)),
    ("🟩🟢💚", Some(Colour::Green)),
    ("🟦🔵💙", Some(Colour::Blue)),
    ("🟪🟣💜", Some(Colour::Purple)),
    ("🟫🟤🤎", Some(Colour::Brown)),
    ("⬛⚫🖤", Some(Colour::Grey)),
    ("⬜⚪🤍", None),
];

/// A colour for each name. An emoji has its own, and the others share out the rest.
pub(super) fn colours<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<Option<Colour>> {
    let own = |name: &str| EMOJI.iter().find(|(emoji, _)| emoji.contains(name)).map(|&(_, colour)| colour);
    let taken: Vec<Colour> = names.clone().filter_map(own).flatten().collect();
    let mut others = Colour::FOR_ROOMS.into_iter().filter(|colour| !taken.contains(colour)).cycle();
    names.map(|name| own(name).unwrap_or_else(|| others.next())).collect()
}

impl Sheet {
    /// Without colour, the borders still tell the rooms apart, unless a room is in parts. So each such part gets a letter.
    pub(super) fn colour_rooms(&self, picture: &mut Picture) {
        let names = &self.rooms.names;
        let colours = colours(names.iter().map(String::as_str));
        for (room, colour) in self.rooms.iter().zip(colours) {
            paint(room, colour.map(Fill::Paint), picture);
        }
        let parts = self.grid.joined(self.grid.pairs(&Step::SIDES).filter(|&(a, b)| !self.rooms.are_parted(a, b)));
        let are_typed = names.iter().all(|name| name.is_ascii() && name != ".");
        for part in parts.iter().filter(|part| self.rooms.of(part[0]).len() > part.len()) {
            let room = self.rooms.place(part[0]).unwrap_or_default();
            if are_typed {
                picture.note(part[0], &names[room]);
            } else if let Some(letter) = ('A'..='Z').nth(room) {
                picture.note(part[0], letter);
            } else {
                picture.note(part[0], room + 1);
            }
        }
    }
}

pub(super) fn paint(cells: &[Cell], fill: Option<Fill>, picture: &mut Picture) {
    if let Some(fill) = fill {
        for &cell in cells {
            picture.fill(cell, fill);
        }
    }
}
