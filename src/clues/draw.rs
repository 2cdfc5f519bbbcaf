//! How clues are drawn.

use super::clue::Origin;
use super::colours::{colours, paint};
use super::spec::side_named;
use super::{Clue, KeySpec, Look, Place, Sheet, without_style};
use crate::engine::Cell;
use crate::picture::{Colour, EdgeMark, Fill, Mark, Picture, Role, Stroke};

impl Sheet {
    pub fn draw(&self, picture: &mut Picture) {
        for room in self.rooms.iter() {
            picture.region(room.iter().copied());
        }
        if !self.rooms.names.is_empty() {
            self.colour_rooms(picture);
        }
        for &(a, b) in &self.borders {
            picture.border(a, b);
        }
        for (key, clues) in self.sets.iter().filter(|(key, _)| key.look != Look::Unseen) {
            if key.place == Place::Cages && key.look == Look::Coloured {
                draw_coloured_cages(clues, picture);
                continue;
            }
            let is_shown = |clue: &&Clue| key.look != Look::Given || !clue.sign().is_empty();
            for clue in clues.iter().filter(is_shown).filter(|clue| clue.sign() != "#" || !key.has_holes) {
                self.draw_clue(key, clue, picture);
            }
        }
    }

    fn draw_clue(&self, key: &KeySpec, clue: &Clue, picture: &mut Picture) {
        let (row, column) = clue.position();
        let (dot, dot_on_edge) = match clue.sign() {
            "x" => (Mark::BlackDot, EdgeMark::BlackDot),
            _ => (Mark::WhiteDot, EdgeMark::WhiteDot),
        };
        match (key.place, clue.cells()) {
            (Place::Outside(_), _) if let Some(side) = side_named(&clue.key) => {
                picture.outside(side, row + column, letter(key, clue).unwrap_or_else(|| clue.token()))
            }
            (Place::Points, _) => picture.point(row, column, Mark::Disc, clue.text().replace('?', "")),
            (Place::Halves, &[cell]) => picture.mark(cell, dot),
            (Place::Halves, &[a, b]) => picture.between(a, b, dot_on_edge, ""),
            (Place::Halves, _) => picture.point(row.div_ceil(2), column.div_ceil(2), dot, ""),
            (Place::Between | Place::Edges, &[a, b]) => match clue.sign() {
                ">" => picture.between(a, b, EdgeMark::Greater, ""),
                "|" => picture.between(a, b, EdgeMark::Bar, ""),
                "o" | "x" => picture.between(a, b, dot_on_edge, ""),
                sign => picture.between(a, b, EdgeMark::Text, sign),
            },
            (Place::Paths, cells) => {
                let stroke = match key.look {
                    Look::Thermometer => Stroke::Thermometer,
                    Look::Tube => Stroke::Tube,
                    _ => Stroke::Plain(Colour::Grey),
                };
                picture.line(stroke, clue.sign(), cells.iter().copied())
            }
            (Place::Cages, cells) => picture.labelled_region(cells.iter().copied(), clue.cage_text()),
            (Place::InRooms, _) => picture.note(self.cell_of(clue), clue.token()),
            _ => self.draw_in_cell(key, clue, self.cell_of(clue), picture),
        };
    }

    fn draw_in_cell<'a>(&self, key: &KeySpec, clue: &Clue, cell: Cell, picture: &'a mut Picture) -> &'a mut Picture {
        let sign = clue.sign();
        let text = clue.text();
        if let Some(letter) = letter(key, clue) {
            return picture.text(cell, letter, Role::Given);
        }
        if clue.arrow().is_some()
            && let Some(&(_, mark)) = key.marks.iter().find(|(token, _)| *token == clue.token())
        {
            return picture.mark(cell, mark);
        }
        if key.look == Look::Dotted {
            if let Some(next) = clue.arrow().and_then(|step| self.frame.step(cell, step)) {
                picture.between(cell, next, EdgeMark::BlackDot, "");
            }
            let number = clue.number().map(|number| number.to_string()).unwrap_or_default();
            return picture.mark(cell, Mark::Disc).text(cell, number, Role::Given);
        }
        if let Some((down, across)) = text.split_once('\\') {
            return picture.split(cell, down, across);
        }
        // A shape or a fill shows that there is a clue, so a lone `?` is left out of it.
        if draw_background(key, clue, cell, picture) {
            let text = if clue.numbers().len() == 1 { text.trim_start_matches('?') } else { &text };
            return picture.text(cell, text, Role::Given);
        }
        let text = if clue.arrow().is_some() { text.trim_start_matches('?') } else { &text };
        picture.text(cell, [sign, text].concat(), Role::Given)
    }
}

fn draw_coloured_cages(cages: &[Clue], picture: &mut Picture) {
    let names = cages.iter().map(|cage| if let Origin::Entry(name) = &cage.origin { without_style(name) } else { "." });
    for (cage, colour) in cages.iter().zip(colours(names)) {
        paint(cage.cells(), colour.map(Fill::Tint), picture);
        picture.badged_cage(cage.cells().iter().copied(), cage.cage_text(), colour.unwrap_or(Colour::Grey));
    }
}

/// Draws the shape or the fill that a clue is written on, and says whether it has one.
fn draw_background(key: &KeySpec, clue: &Clue, cell: Cell, picture: &mut Picture) -> bool {
    let mark = key.marks.iter().find(|(sign, _)| sign == clue.sign()).map(|&(_, mark)| mark);
    match (key.look, clue.sign(), mark) {
        (Look::Grey, "o", _) => picture.region([cell]),
        (Look::Grey, "x", _) | (_, "#", _) | (Look::Black, _, None) => picture.fill(cell, Fill::Blocked),
        (Look::Grey, ..) => picture.fill(cell, Fill::Grey),
        (.., Some(mark)) => picture.mark(cell, mark),
        (Look::Circled, "", None) if clue.numbers().len() > 0 => picture.mark(cell, Mark::Disc),
        (Look::Boxed, "", None) => picture.mark(cell, Mark::Tile),
        _ => return false,
    };
    true
}

fn letter(key: &KeySpec, clue: &Clue) -> Option<String> {
    key.letter(clue.number()?)
}
