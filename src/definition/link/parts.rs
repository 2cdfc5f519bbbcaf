//! The body of a link: one part for each key, with nothing between them.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::{Body, Code};
use crate::Error;
use crate::definition::clues::{Key, Place, Rooms, Sheet, drawing};
use crate::definition::{Unread, document};
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::read::excerpt;

pub(super) struct Reading<'a> {
    frame: Grid,
    body: Body<'a>,
    is_blank: bool,
    borders: HashSet<(Cell, Cell)>,
    rooms: Rooms,
    values: Map<String, Value>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(frame: Grid, text: &'a str, values: Map<String, Value>) -> Self {
        let text = text.trim_end_matches('/');
        Self {
            frame,
            body: Body::new(text),
            is_blank: text.is_empty(),
            rooms: Rooms::default(),
            values,
            borders: HashSet::new(),
        }
    }

    pub(super) fn read(&mut self, key: &Key) -> Result<(), Error> {
        if key.is_optional && self.body.peek().is_none() {
            return Ok(());
        }
        let height = self.frame.height();
        let width = self.frame.width();
        let value = match key.place {
            Place::Flag(_) | Place::Letter(..) => return Ok(()),
            Place::Size if height != width => return Err(Error::input("a puzzle of this genre is square")),
            Place::Size => height.into(),
            Place::Number => self.body.decimal().ok_or_else(|| self.body.damage())?.into(),
            Place::Outside(_) | Place::Runs => return self.read_sides(key),
            Place::Borders => {
                let borders = read_borders(&mut self.body, &self.frame)?;
                self.list_borders(key.name, &borders);
                return Ok(());
            }
            Place::Rooms => {
                self.borders = read_borders(&mut self.body, &self.frame)?.into_iter().collect();
                self.draw_rooms(key, &self.frame.clone());
                return Ok(());
            }
            Place::InRooms => {
                let mut tokens = vec![".".to_owned(); self.frame.area()];
                let numbers = self.read_items(key, &Grid::new(1, self.rooms.len())?)?;
                for (room, number) in self.rooms.iter().zip(numbers) {
                    tokens[room[0].index()] = number;
                }
                drawn(&tokens, width)?
            }
            Place::Cells | Place::Points | Place::Halves => {
                let (height, width) = key.extent(height, width).unwrap_or_default();
                let tokens = self.read_items(key, &Grid::new(height, width)?)?;
                if key.is_optional && tokens.iter().all(|token| token == ".") {
                    return Ok(());
                } else {
                    drawn(&tokens, width)?
                }
            }
        };
        self.values.insert(key.name.to_owned(), value);
        Ok(())
    }

    fn read_items(&mut self, key: &Key, shape: &Grid) -> Result<Vec<String>, Error> {
        let items = key.code.read_over(&mut self.body, shape)?;
        match items.iter().find(|item| *item != "." && key.parse(item).is_none()) {
            Some(item) => {
                Err(Error::input(format!("the link has `{}`, which is no clue of this genre", excerpt(item))))
            }
            None => Ok(items),
        }
    }

    fn list_borders(&mut self, name: &str, borders: &[(Cell, Cell)]) {
        let names = borders.iter().map(|&(a, b)| format!("{}-{}", self.frame.name(a), self.frame.name(b)));
        match borders {
            [] => self.values.shift_remove(name),
            _ => self.values.insert(name.to_owned(), names.collect()),
        };
    }

    fn draw_rooms(&mut self, key: &Key, grid: &Grid) {
        self.rooms = Rooms::new(grid, |a, b| self.borders.contains(&(a, b)));
        self.values.insert(key.name.to_owned(), drawing(&self.rooms.letters(), grid.width()).into());
        let inner = self.rooms.borders().iter().filter(|&&(a, b)| self.rooms.place(a) == self.rooms.place(b));
        self.list_borders(Key::BORDERS.name, &inner.copied().collect::<Vec<_>>());
    }

    fn read_sides(&mut self, key: &Key) -> Result<(), Error> {
        let sides = sides(key, &self.frame);
        let items = self.read_items(key, &Grid::new(1, sides.iter().map(|side| side.1 * side.2).sum())?)?;
        let mut items = items.iter().map(|item| match item.parse::<usize>() {
            Ok(number) => Value::from(number),
            Err(_) => item.as_str().into(),
        });
        for (name, lines, slots) in sides {
            let line = |_| {
                let mut clues: Vec<Value> = items.by_ref().take(slots).filter(|item| item != ".").collect();
                clues.reverse();
                if key.place == Place::Runs { clues.into() } else { clues.pop().unwrap_or_else(|| key.blank()) }
            };
            self.values.insert(name.to_owned(), (0..lines).map(line).collect());
        }
        Ok(())
    }

    /// The keys, and what is wrong with the end of the link.
    pub(super) fn finish(mut self, keys: &[Key]) -> Result<(Map<String, Value>, Option<Unread>), Error> {
        // Blocks, which a link has after its borders, may part rooms too.
        if let Some(rooms) = keys.iter().find(|key| key.place == Place::Rooms)
            && keys.iter().any(|key| key.has_blocks() && self.values.contains_key(key.name))
        {
            self.draw_rooms(rooms, &Sheet::read(keys, &self.values, usize::MAX)?.grid);
        }
        // A link may end a sentence.
        let rest = self.body.rest.trim_end_matches(['.', '!', '?', ':']);
        let fault = if self.body.is_cut && !self.is_blank {
            Some(Unread::Change("the link ends early, so it may have been cut short".to_owned()))
        } else if !rest.is_empty() {
            // Every clue that puzz.link shows has been read, and some published links have such a tail.
            Some(Unread::Rule(format!("the link goes on after the puzzle, with `{}`", excerpt(rest))))
        } else {
            None
        };
        Ok((self.values, fault))
    }
}

fn drawn(tokens: &[String], width: usize) -> Result<Value, Error> {
    if width == 1 && tokens.iter().any(|token| token.len() > 1) {
        return Err(Error::unsupported("a puzzle of one column can have only clues of one character"));
    }
    Ok(drawing(tokens, width).into())
}

/// Each side's key, its number of lines, and the slots that a link has for each of those.
fn sides(key: &Key, frame: &Grid) -> Vec<(&'static str, usize, usize)> {
    let side = |name| {
        let is_level = matches!(name, "top" | "bottom" | "columns");
        let (lines, length) = if is_level { (frame.width(), frame.height()) } else { (frame.height(), frame.width()) };
        (name, lines, if key.place == Place::Runs { length.div_ceil(2) } else { 1 })
    };
    key.names().into_iter().map(side).collect()
}

/// The inner edges: those between left and right neighbours, and those between upper and lower ones.
fn edges(frame: &Grid) -> [Vec<(Cell, Cell)>; 2] {
    [frame.pairs(&[Step::RIGHT]).collect(), frame.pairs(&[Step::DOWN]).collect()]
}

fn read_borders(body: &mut Body<'_>, frame: &Grid) -> Result<Vec<(Cell, Cell)>, Error> {
    let mut borders = Vec::new();
    for edges in edges(frame) {
        let bits = Code::MASK.read(body, edges.len())?;
        borders.extend(edges.into_iter().zip(bits).filter(|(_, bit)| bit != ".").map(|(edge, _)| edge));
    }
    Ok(borders)
}

/// A run of a link's items, the code that they are in, and their shape. With no code they are text.
type Part = (Vec<String>, Option<(Code, Grid)>);

/// The frame of a puzzle, and the parts of its link.
fn parts(keys: &[Key], values: &Map<String, Value>) -> Result<(Grid, Vec<Part>), Error> {
    let runs = |name| document::decode::<Vec<Vec<usize>>>(values.get(name).unwrap_or(&Value::Null));
    let sheet = match keys.iter().any(|key| key.place == Place::Runs) {
        true => Sheet::blank(Grid::new(runs("rows")?.len(), runs("columns")?.len())?),
        false => Sheet::read(keys, values, super::LONGEST_SIDE + 1)?,
    };
    let frame = &sheet.frame;
    let mut parts = Vec::new();
    let mut add = |items: Vec<String>, code: Code, shape: Option<Grid>| {
        let shape = shape.or_else(|| Grid::new(1, items.len()).ok());
        parts.extend(shape.map(|shape| (items, Some((code, shape)))));
    };
    let mut numbers = Vec::new();
    let has_part = |key: &Key| !matches!(key.place, Place::Flag(_) | Place::Letter(..));
    let last = keys.iter().rposition(|key| has_part(key) && (!key.is_optional || values.contains_key(key.name)));
    for key in &keys[..last.map_or(0, |last| last + 1)] {
        let clues = sheet.clues(key.name);
        let blank = || ".".to_owned();
        match key.place {
            Place::Flag(_) | Place::Letter(..) | Place::Size => {}
            Place::Number => numbers.push((vec![format!("{}/", values[key.name])], None)),
            Place::Rooms | Place::Borders => {
                let borders: HashSet<_> = sheet.borders.iter().collect();
                let parts =
                    |&(a, b): &(Cell, Cell)| borders.contains(&(a, b)) || sheet.rooms.place(a) != sheet.rooms.place(b);
                for edges in edges(frame) {
                    add(
                        edges.iter().map(|edge| if parts(edge) { "#" } else { "." }.to_owned()).collect(),
                        Code::MASK,
                        None,
                    );
                }
            }
            Place::InRooms => {
                let mut items = vec![blank(); sheet.rooms.len()];
                for clue in clues.iter() {
                    items[sheet.rooms.place(clue.cell()).unwrap_or_default()] = clue.token();
                }
                add(items, key.code, None);
            }
            Place::Outside(_) | Place::Runs => {
                let mut items = Vec::new();
                for (name, lines, slots) in sides(key, frame) {
                    for line in (0..lines).map(|line| values.get(name).map_or(&Value::Null, |side| &side[line])) {
                        let clues = line.as_array().map_or(std::slice::from_ref(line), Vec::as_slice).iter().rev();
                        let is_clue = |clue: &&Value| {
                            !clue.is_null() && **clue != key.blank() && (key.place != Place::Runs || **clue != 0)
                        };
                        let tokens =
                            clues.filter(is_clue).map(|clue| clue.as_str().map_or(clue.to_string(), str::to_owned));
                        let mut tokens: Vec<String> = tokens.collect();
                        tokens.resize(slots.max(tokens.len()), blank());
                        items.append(&mut tokens);
                    }
                }
                add(items, key.code, None);
            }
            Place::Cells | Place::Points | Place::Halves => {
                let (height, width) = key.extent(frame.height(), frame.width()).unwrap_or_default();
                let mut items = vec![blank(); height * width];
                for clue in clues.iter() {
                    items[clue.position().0 * width + clue.position().1] = clue.token();
                }
                add(items, key.code, Grid::new(height, width).ok());
            }
        }
    }
    numbers.append(&mut parts);
    Ok((sheet.frame, numbers))
}

/// All that a link would hold of a puzzle, to compare. Parts with nothing in them count only before others.
pub(super) fn items(keys: &[Key], values: &Map<String, Value>) -> Result<Vec<String>, Error> {
    let mut items: Vec<String> = parts(keys, values)?.1.into_iter().flat_map(|part| part.0).collect();
    items.truncate(items.iter().rposition(|item| item != ".").map_or(0, |last| last + 1));
    Ok(items)
}

/// The frame of a puzzle, and the body of its link.
pub(super) fn write(keys: &[Key], values: &Map<String, Value>) -> Result<(Grid, String), Error> {
    let (frame, parts) = parts(keys, values)?;
    let text = |(items, code): &Part| {
        code.as_ref().map_or(Some(items.concat()), |(code, shape)| code.write_over(items, shape))
    };
    Ok((frame, parts.iter().map(text).collect::<Option<_>>().ok_or_else(misfit)?))
}

pub(super) fn misfit() -> Error {
    Error::unsupported("a puzz.link link cannot hold one of this puzzle's clues")
}
