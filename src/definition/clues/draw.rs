//! How clues are drawn.

use super::sheet::side_named;
use super::{Clue, Key, Look, Place, Sheet};
use crate::engine::Cell;
use crate::picture::{EdgeMark, Fill, Mark, Picture, Role};

impl Sheet {
    pub(crate) fn draw(&self, picture: &mut Picture) {
        for room in self.rooms.iter() {
            picture.region(room.iter().copied());
        }
        for &(a, b) in self.borders.iter() {
            picture.border(a, b);
        }
        for (key, clues) in self.sets.iter().filter(|(key, _)| key.look != Look::Unseen) {
            for clue in clues.iter() {
                self.draw_clue(key, clue, picture);
            }
        }
    }

    fn draw_clue(&self, key: &Key, clue: &Clue, picture: &mut Picture) {
        let (row, column) = clue.position();
        let (dot, on_edge) = match clue.sign() {
            "x" => (Mark::BlackDot, EdgeMark::BlackDot),
            _ => (Mark::WhiteDot, EdgeMark::WhiteDot),
        };
        let letter = clue.number().and_then(|number| ('A'..='Z').nth(number.checked_sub(1)?));
        let letter = letter.filter(|_| key.look == Look::Lettered);
        match (key.place, side_named(clue.key), clue.cells()) {
            (Place::Outside(_), Some(side), _) if let Some(letter) = letter => {
                picture.outside(side, row + column, letter)
            }
            (Place::Cells, ..) if let Some(letter) = letter => picture.text(clue.cell(), letter, Role::Given),
            (Place::Outside(_), Some(side), _) => picture.outside(side, row + column, clue.token()),
            (Place::Points, ..) => picture.point(row, column, Mark::Disc, clue.text().replace('?', "")),
            (Place::Halves, _, &[cell]) => picture.mark(cell, dot),
            (Place::Halves, _, &[a, b]) => picture.between(a, b, on_edge, ""),
            (Place::Halves, ..) => picture.point(row.div_ceil(2), column.div_ceil(2), dot, ""),
            (Place::InRooms, ..) => picture.note(Cell::new(row * self.frame.width() + column), clue.token()),
            (Place::Cells, _, &[cell]) if key.look == Look::Dotted => {
                let next = clue.arrow().and_then(|step| self.frame.step(cell, step));
                next.inspect(|&next| _ = picture.between(cell, next, EdgeMark::BlackDot, ""));
                picture.mark(cell, Mark::Disc).text(
                    cell,
                    clue.number().map(|it| it.to_string()).unwrap_or_default(),
                    Role::Given,
                )
            }
            _ => in_cell(key, clue, Cell::new(row * self.frame.width() + column), picture),
        };
    }
}

fn in_cell<'a>(key: &Key, clue: &Clue, cell: Cell, picture: &'a mut Picture) -> &'a mut Picture {
    let sign = clue.sign();
    let text = clue.text();
    let bare = if clue.numbers().len() == 1 { text.trim_start_matches('?') } else { &text };
    if let Some((down, across)) = text.split_once('\\') {
        return picture.split(cell, down, across);
    }
    let text = match (key.marks.iter().find(|mark| mark.0 == sign), key.look, sign) {
        (_, Look::Grey, "o") => return picture.region([cell]).text(cell, bare, Role::Given),
        (_, Look::Grey, "x") | (_, _, "#") | (None, Look::Black, _) => {
            return picture.fill(cell, Fill::Blocked).text(cell, bare, Role::Given);
        }
        (_, Look::Grey, _) => return picture.fill(cell, Fill::Grey).text(cell, bare, Role::Given),
        (Some(&(_, mark)), ..) => return picture.mark(cell, mark).text(cell, bare, Role::Given),
        (None, Look::Circled, "") if clue.numbers().len() > 0 => {
            return picture.mark(cell, Mark::Disc).text(cell, bare, Role::Given);
        }
        (None, Look::Boxed, "") => return picture.mark(cell, Mark::Tile).text(cell, bare, Role::Given),
        _ if clue.arrow().is_some() => [sign, text.trim_start_matches('?')].concat(),
        _ => [sign, &text].concat(),
    };
    picture.text(cell, text, Role::Given)
}
