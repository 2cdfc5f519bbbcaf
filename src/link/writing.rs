//! From a definition's keys to a link.

use std::collections::HashSet;

use serde_json::Value;

use super::fleet;
use super::order::{edges, flag_letter, margins};
use super::reading::read;
use crate::clues::{Code, KeySet, KeySpec, Place, Sheet};
use crate::grid::Grid;
use crate::read::{Keys, decode, listed};
use crate::{Error, ErrorKind};

/// The link is read again and compared, so that nothing can be lost in it.
pub(crate) fn write(keys: &KeySet, id: &str, values: &Keys) -> Result<String, Error> {
    let held = keys.iter().filter(|key| key.is_in_links());
    let held: Vec<&str> = held.flat_map(KeySpec::names).collect();
    let left_out: Vec<String> =
        values.keys().filter(|name| !held.contains(&name.as_str())).map(|name| format!("`{name}`")).collect();
    if !left_out.is_empty() {
        return Err(Error::unsupported(format!("a puzz.link link cannot hold {}", listed(left_out, "or"))));
    }
    let body = BodyWriter::of(keys, values)?;
    let width = body.sheet.frame.width().saturating_sub(keys.margin);
    let height = body.sheet.frame.height().saturating_sub(keys.margin);
    if width == 0 || height == 0 {
        return Err(Error::unsupported("a puzz.link link cannot hold a board that is all margin"));
    }
    let text = format!("{}{width}/{height}/{}", flags(keys, values), body.text().ok_or_else(misfit)?);
    match read(keys, id, &text).and_then(|(again, _)| BodyWriter::of(keys, &again)) {
        Ok(again) if again.is_like(&body, keys) => Ok(format!("https://puzz.link/p?{id}/{text}")),
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        _ => Err(misfit()),
    }
}

fn misfit() -> Error {
    Error::unsupported("a puzz.link link cannot hold one of this puzzle's clues")
}

/// The letters with a `/` after them, if there are any.
fn flags(keys: &KeySet, values: &Keys) -> String {
    let is_set = |key: &&KeySpec| {
        matches!(key.place, Place::LinkFlag { is_required: true, .. }) || values.get(&*key.name) == Some(&true.into())
    };
    let letters: String = keys.iter().filter(is_set).filter_map(flag_letter).collect();
    if letters.is_empty() { letters } else { letters + "/" }
}

/// Some items that one code writes, and the shape that they lie in.
struct Section {
    items: Vec<String>,
    code: Code,
    shape: Grid,
}

struct BodyWriter {
    sheet: Sheet,
    /// The settings, which come first, each with a `/` after it.
    numbers: Vec<String>,
    sections: Vec<Section>,
    /// The lengths of any ships, which come last.
    fleet: Option<Vec<usize>>,
}

impl BodyWriter {
    fn of(keys: &KeySet, values: &Keys) -> Result<Self, Error> {
        let sheet = if keys.iter().any(|key| key.place == Place::Runs) {
            let lines = |name| decode::<Vec<Vec<usize>>>(values.get(name).unwrap_or(&Value::Null));
            Sheet::blank(Grid::new(lines("rows")?.len(), lines("columns")?.len())?)
        } else {
            keys.read(values)?
        };
        let mut writer = Self { sheet, numbers: Vec::new(), sections: Vec::new(), fleet: None };
        // Optional keys can be left out only at the end.
        let is_written =
            |key: &KeySpec| flag_letter(key).is_none() && (!key.is_optional || values.contains_key(&*key.name));
        let end = keys.iter().rposition(is_written).map_or(0, |last| last + 1);
        for key in keys.iter().take(end) {
            writer.add_key(key, values);
        }
        Ok(writer)
    }

    fn add_key(&mut self, key: &KeySpec, values: &Keys) {
        let clues = self.sheet.clues(&key.name).unwrap_or_default();
        match key.place {
            Place::Number => self.numbers.push(format!("{}/", self.sheet.setting(&key.name).unwrap_or(0))),
            Place::Rooms | Place::Borders => self.add_borders(),
            Place::Fleet => self.fleet = Some(self.sheet.list(&key.name).to_vec()),
            Place::Outside(_) | Place::Runs => {
                let items = margin_items(key, &self.sheet.frame, values);
                if let Ok(shape) = key.code.shape_of_sides(&self.sheet.frame, items.len()) {
                    self.sections.push(Section { items, code: key.code, shape });
                }
            }
            Place::InRooms => {
                let mut items = vec![".".to_owned(); self.sheet.rooms.len()];
                for clue in clues {
                    items[self.sheet.rooms.place(clue.cell()).unwrap_or_default()] = clue.token();
                }
                self.add_row(items, key.code);
            }
            Place::Cells | Place::Points | Place::Halves => {
                let frame = &self.sheet.frame;
                let (height, width) = key.extent(frame.height(), frame.width()).unwrap_or_default();
                let mut items = vec![".".to_owned(); height * width];
                for clue in clues {
                    let (row, column) = clue.position();
                    items[row * width + column] = clue.token();
                }
                self.add(items, key.code, height, width);
            }
            _ => {}
        }
    }

    fn add_borders(&mut self) {
        let given: HashSet<_> = self.sheet.borders.iter().copied().collect();
        for edges in edges(&self.sheet.frame) {
            let rooms = &self.sheet.rooms;
            let bit = |&(a, b)| if given.contains(&(a, b)) || rooms.place(a) != rooms.place(b) { "#" } else { "." };
            self.add_row(edges.iter().map(|edge| bit(edge).to_owned()).collect(), Code::MASK);
        }
    }

    fn add_row(&mut self, items: Vec<String>, code: Code) {
        let width = items.len();
        self.add(items, code, 1, width);
    }

    /// A section with no items is left out.
    fn add(&mut self, items: Vec<String>, code: Code, height: usize, width: usize) {
        if let Ok(shape) = Grid::new(height, width) {
            self.sections.push(Section { items, code, shape });
        }
    }

    /// `None` if a code cannot hold one of its items.
    fn text(&self) -> Option<String> {
        let mut text = self.numbers.concat();
        for section in &self.sections {
            text += &section.code.write_over(&section.items, &section.shape)?;
        }
        if let Some(lengths) = &self.fleet {
            text += &fleet::write(lengths)?;
        }
        Some(text)
    }

    /// Whether two hold the same, but for blanks at the end.
    fn is_like(&self, other: &Self, keys: &KeySet) -> bool {
        let is_set = |body: &Self, flag: &KeySpec| body.sheet.setting(&flag.name) == Some(1);
        let mut flags = keys.iter().filter(|key| matches!(key.place, Place::Flag(_)));
        let fleet = |body: &Self| body.fleet.as_deref().and_then(fleet::write);
        flags.all(|flag| is_set(self, flag) == is_set(other, flag))
            && self.numbers == other.numbers
            && self.items() == other.items()
            && fleet(self) == fleet(other)
    }

    fn items(&self) -> Vec<&String> {
        let mut items = Vec::from_iter(self.sections.iter().flat_map(|section| &section.items));
        while items.pop_if(|item| *item == ".").is_some() {}
        items
    }
}

/// Each line's clues from the board outwards, with blanks up to the margin's depth.
fn margin_items(key: &KeySpec, frame: &Grid, values: &Keys) -> Vec<String> {
    let is_clue = |clue: &&Value| !clue.is_null() && **clue != key.blank() && (key.place != Place::Runs || **clue != 0);
    let mut items = Vec::new();
    for margin in margins(key, frame) {
        for index in 0..margin.lines {
            let line = values.get(margin.name).map_or(&Value::Null, |side| &side[index]);
            let clues = line.as_array().map_or(std::slice::from_ref(line), Vec::as_slice);
            let end = items.len() + margin.depth;
            for clue in clues.iter().rev().filter(is_clue) {
                items.push(clue.as_str().map_or_else(|| clue.to_string(), str::to_owned));
            }
            items.resize(end.max(items.len()), ".".to_owned());
        }
    }
    items
}
