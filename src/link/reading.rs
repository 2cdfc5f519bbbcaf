//! From a link to a definition's keys.

use foldhash::HashSet;
use serde_json::Value;

use super::order::{edges, flag_letter, margins};
use super::{LONGEST_SIDE, fleet};
use crate::Error;
use crate::clues::{self, Body, Code, KeySet, KeySpec, Place, Rooms, Text, drawing};
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::{Keys, excerpt};

/// What is wrong with the end of a link.
pub(crate) enum Flaw {
    EndsEarly,
    /// It goes on after the puzzle, with this.
    Tail(String),
}

/// Reads what follows a link's ID.
pub(crate) fn read(keys: &KeySet, id: &str, text: &str) -> Result<(Keys, Option<Flaw>), Error> {
    let (first, rest) = text.split_once('/').unwrap_or((text, ""));
    if let Some(variant) = first.strip_prefix("v:") {
        let named = if variant.is_empty() { String::new() } else { format!(" `{}`", excerpt(variant)) };
        return Err(Error::unsupported(format!("this is a variant{named}, whose extra rules the link does not hold")));
    }
    let (flags, text) = if first.starts_with(|c: char| c.is_ascii_alphabetic()) { (first, rest) } else { ("", text) };
    let mut fields = text.splitn(3, '/');
    let width = read_side(fields.next())?;
    let height = read_side(fields.next())?;
    let body = fields.next().unwrap_or_default().trim_end_matches('/');
    let mut reader = BodyReader {
        frame: Grid::new(height + keys.margin, width + keys.margin)?,
        body: Body::new(body),
        borders: HashSet::default(),
        rooms: Rooms::default(),
        values: read_flags(keys, id, flags)?,
    };
    for key in keys.iter() {
        reader.read(key)?;
    }
    reader.part_rooms_by_blocks(keys)?;
    if keys.iter().any(|key| key.code.is_for_dominoes()) && reader.rooms.iter().any(|room| room.len() != 2) {
        return Err(Error::unsupported("rooms that are not dominoes are a variant that is not read"));
    }
    // A link may end a sentence.
    let tail = reader.body.rest.trim_end_matches(['.', '!', '?', ':']);
    let flaw = if reader.body.is_cut && !body.is_empty() {
        Some(Flaw::EndsEarly)
    } else if !tail.is_empty() {
        Some(Flaw::Tail(excerpt(tail)))
    } else {
        None
    };
    Ok((reader.values, flaw))
}

fn read_side(field: Option<&str>) -> Result<usize, Error> {
    let digits = field.filter(|field| !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit()));
    match digits.map(str::parse::<usize>) {
        Some(Ok(side @ 1..=LONGEST_SIDE)) => Ok(side),
        None | Some(Ok(0)) => Err(Error::input("the link is damaged: it lacks the numbers of columns and rows")),
        _ => Err(Error::limit(format!("a puzz.link puzzle has at most {LONGEST_SIDE} cells a side"))),
    }
}

fn read_flags(keys: &KeySet, id: &str, flags: &str) -> Result<Keys, Error> {
    for key in keys.iter() {
        if let Place::LinkFlag { letter, is_required: true } = key.place
            && !flags.contains(letter)
        {
            return Err(Error::unsupported(format!("a {id} link without the flag `{letter}` is of an obsolete form")));
        }
    }
    let mut values = Keys::new();
    for flag in flags.chars() {
        let Some(key) = keys.iter().find(|key| flag_letter(key) == Some(flag)) else {
            let flag = flag.escape_debug();
            return Err(Error::unsupported(format!("the flag `{flag}` of {id} is a variant that is not read")));
        };
        if matches!(key.place, Place::Flag(_)) {
            values.insert(key.name.to_string(), true.into());
        }
    }
    Ok(values)
}

struct BodyReader<'a> {
    frame: Grid,
    body: Body<'a>,
    /// The borders between rooms.
    borders: HashSet<(Cell, Cell)>,
    rooms: Rooms,
    values: Keys,
}

impl BodyReader<'_> {
    fn read(&mut self, key: &KeySpec) -> Result<(), Error> {
        if key.is_optional && self.body.peek().is_none() {
            return Ok(());
        }
        match key.place {
            Place::Size if self.frame.height() != self.frame.width() => {
                return Err(Error::input("a puzzle of this genre is square"));
            }
            Place::Size => self.set(&key.name, self.frame.height()),
            Place::Number => {
                let number = self.body.decimal().ok_or_else(|| self.body.damage())?;
                self.set(&key.name, number);
            }
            Place::Fleet if self.body.peek().is_none() => self.body.is_cut = true,
            Place::Fleet => {
                let lengths = fleet::read(&mut self.body)?;
                self.set(&key.name, lengths);
            }
            Place::Outside(_) | Place::Runs => self.read_margins(key)?,
            Place::Borders => {
                let borders = self.read_borders()?;
                self.list_borders(&key.name, &borders);
            }
            Place::Rooms => {
                self.borders = self.read_borders()?.into_iter().collect();
                self.draw_rooms(key, &self.frame.clone());
            }
            Place::InRooms => {
                let numbers = self.read_items(key, &Grid::new(1, self.rooms.len())?)?;
                let mut tokens = vec![Text::Borrowed("."); self.frame.area()];
                for (room, number) in self.rooms.iter().zip(numbers) {
                    tokens[room[0].index()] = number;
                }
                self.draw(key, &tokens, self.frame.width())?;
            }
            Place::Cells | Place::Points | Place::Halves => {
                let (height, width) = key.extent(self.frame.height(), self.frame.width()).unwrap_or_default();
                let tokens = self.read_items(key, &Grid::new(height, width)?)?;
                if !key.is_optional || tokens.iter().any(|token| token != ".") {
                    self.draw(key, &tokens, width)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.values.insert(name.to_owned(), value.into());
    }

    fn draw(&mut self, key: &KeySpec, tokens: &[Text], width: usize) -> Result<(), Error> {
        if width == 1 && tokens.iter().any(|token| token.len() > 1) {
            return Err(Error::unsupported("a puzzle of one column can have only clues of one character"));
        }
        self.set(&key.name, drawing(tokens, width));
        Ok(())
    }

    fn read_items(&mut self, key: &KeySpec, shape: &Grid) -> Result<Vec<Text>, Error> {
        let items = key.code.read_over(&mut self.body, shape)?;
        if let Some(item) = items.iter().find(|item| *item != "." && key.parse(item).is_none()) {
            return Err(Error::input(format!("the link has `{}`, which is no clue of this genre", excerpt(item))));
        }
        Ok(items)
    }

    fn read_borders(&mut self) -> Result<Vec<(Cell, Cell)>, Error> {
        let mut borders = Vec::new();
        for edges in edges(&self.frame) {
            let Ok(row) = Grid::new(1, edges.len()) else { continue };
            let bits = Code::MASK.read_over(&mut self.body, &row)?;
            borders.extend(edges.into_iter().zip(bits).filter(|(_, bit)| bit != ".").map(|(edge, _)| edge));
        }
        Ok(borders)
    }

    fn list_borders(&mut self, name: &str, borders: &[(Cell, Cell)]) {
        if borders.is_empty() {
            self.values.shift_remove(name);
        } else {
            let names = borders.iter().map(|&(a, b)| format!("{}-{}", self.frame.name(a), self.frame.name(b)));
            self.set(name, Value::from_iter(names));
        }
    }

    fn draw_rooms(&mut self, key: &KeySpec, grid: &Grid) {
        self.rooms = Rooms::new(grid, |a, b| self.borders.contains(&(a, b)));
        self.set(&key.name, drawing(&self.rooms.letters(), grid.width()));
        let mut inner = self.rooms.borders().to_vec();
        inner.retain(|&(a, b)| self.rooms.place(a) == self.rooms.place(b));
        self.list_borders("borders", &inner);
    }

    /// Blocks, which a link has after its borders, may part rooms too.
    fn part_rooms_by_blocks(&mut self, keys: &KeySet) -> Result<(), Error> {
        if let Some(rooms) = keys.iter().find(|key| key.place == Place::Rooms)
            && keys.iter().any(|key| key.has_blocks() && self.values.contains_key(&*key.name))
        {
            self.draw_rooms(rooms, &keys.read(&self.values)?.grid);
        }
        Ok(())
    }

    /// A link has each line's clues from the board outwards.
    fn read_margins(&mut self, key: &KeySpec) -> Result<(), Error> {
        let margins = margins(key, &self.frame);
        let count = margins.iter().map(|margin| margin.lines * margin.depth).sum();
        let mut items = self.read_items(key, &key.code.shape_of_sides(&self.frame, count)?)?;
        items.resize(count, ".".into());
        let mut rest = &items[..];
        for margin in margins {
            let (own, later) = rest.split_at(margin.lines * margin.depth);
            rest = later;
            self.set(margin.name, Value::from_iter(own.chunks(margin.depth).map(|line| line_value(key, line))));
        }
        Ok(())
    }
}

/// One line's clues, as a definition has them.
fn line_value(key: &KeySpec, items: &[Text]) -> Value {
    let mut clues = Vec::new();
    for item in items.iter().rev().filter(|item| *item != ".") {
        clues.push(clues::item(item));
    }
    if key.place == Place::Runs { clues.into() } else { clues.pop().unwrap_or_else(|| key.blank()) }
}
