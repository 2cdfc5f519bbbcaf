//! The clues of one puzzle, read from its keys and checked.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::{Clue, Key, Place, Rooms, chains};
use crate::Error;
use crate::definition::{Layout, document};
use crate::engine::Cell;
use crate::grid::{Grid, Side};
use crate::read::excerpt;

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// The whole rectangle, and what is left of it without the blocks.
    pub(crate) frame: Grid,
    pub(crate) grid: Grid,
    /// Each key that holds clues, with those in reading order.
    pub(crate) sets: Vec<(Key, Vec<Clue>)>,
    pub(crate) rooms: Rooms,
    pub(crate) borders: Vec<(Cell, Cell)>,
    /// The numbers, and the flags that are set.
    pub(crate) settings: Vec<(&'static str, usize)>,
}

impl Sheet {
    /// A board with no clues.
    pub(crate) fn blank(grid: Grid) -> Self {
        let frame = Grid::new(grid.height(), grid.width()).unwrap_or_else(|_| grid.clone());
        Self { frame, grid, sets: Vec::new(), rooms: Rooms::default(), borders: Vec::new(), settings: Vec::new() }
    }

    /// Fails if a key is missing or is of the wrong type, which needs no reading.
    pub(crate) fn check_types(keys: &[Key], values: &Map<String, Value>) -> Result<(), Error> {
        for (name, key) in keys.iter().flat_map(Key::parts) {
            match (key.place, values.get(name)) {
                (_, None) if key.is_needed() => return Err(Error::input(format!("missing key `{name}`"))),
                (_, None) => {}
                (Place::Size | Place::Number, Some(value)) => _ = decode::<usize>(name, value)?,
                (Place::Flag(_), Some(value)) => _ = decode::<bool>(name, value)?,
                (Place::Borders | Place::Outside(_) | Place::Runs, Some(value)) => {
                    _ = decode::<Vec<Value>>(name, value)?
                }
                (_, Some(value)) => _ = decode::<String>(name, value)?,
            }
        }
        Ok(())
    }

    pub(crate) fn read(keys: &[Key], values: &Map<String, Value>, longest_side: usize) -> Result<Self, Error> {
        let mut sheet = Self::blank(frame(keys, values, longest_side)?);
        // Rooms are what the blocks leave, and their numbers need the rooms.
        let order = |key: &Key| [Place::Rooms, Place::InRooms].iter().position(|&place| place == key.place);
        for stage in [None, Some(0), Some(1)] {
            keys.iter().filter(|key| order(key) == stage).try_for_each(|key| sheet.read_key(key, values))?;
        }
        Ok(sheet)
    }

    pub(crate) fn clues(&self, name: &str) -> &[Clue] {
        self.sets.iter().find(|(key, _)| key.name == name).map_or(&[], |(_, clues)| clues)
    }

    fn read_key(&mut self, key: &Key, values: &Map<String, Value>) -> Result<(), Error> {
        if key.place == Place::Rooms {
            self.read_key(&Key::BORDERS, values)?;
        }
        match (key.place, values.get(key.name)) {
            (Place::Outside(_), _) => self.read_sides(key, values)?,
            (Place::Size | Place::Runs | Place::Letter(..), _) | (_, None) => {}
            (Place::Number, Some(value)) => self.settings.push((key.name, whole_number(key, value)?)),
            (Place::Flag(_), Some(value)) => {
                self.settings.extend(decode::<bool>(key.name, value)?.then_some((key.name, 1)))
            }
            (Place::Borders, Some(value)) => self.read_borders(key.name, value)?,
            (_, Some(value)) => self.read_drawing(key, &decode::<String>(key.name, value)?)?,
        }
        Ok(())
    }

    fn read_drawing(&mut self, key: &Key, text: &str) -> Result<(), Error> {
        let (height, width) = key.extent(self.frame.height(), self.frame.width()).unwrap_or_default();
        let layout = Layout::parse_over(&Grid::new(height, width)?, key.name, text)?;
        if key.place == Place::Rooms {
            let inner: HashSet<_> = self.borders.iter().collect();
            self.rooms = Rooms::new(&self.grid, |a, b| layout.token(a) != layout.token(b) || inner.contains(&(a, b)));
            return Ok(());
        }
        let mut clues = layout.read(key.expected(), |token| key.parse(token))?;
        let mut is_numbered = vec![false; self.rooms.len()];
        for (spot, clue) in &mut clues {
            let (row, column) = layout.grid().position(*spot);
            let touched = |rows: [usize; 2], columns: [usize; 2]| {
                let near = |[a, b]: [usize; 2]| [a].into_iter().chain((a != b).then_some(b));
                near(rows)
                    .flat_map(|row| near(columns).map(move |column| (row, column)))
                    .filter_map(|(row, column)| self.frame.cell(row, column))
                    .collect()
            };
            clue.position = (row, column);
            clue.cells = match (key.place, self.rooms.place(*spot)) {
                (Place::Points, _) => touched([row.wrapping_sub(1), row], [column.wrapping_sub(1), column]),
                (Place::Halves, _) => touched([row / 2, row.div_ceil(2)], [column / 2, column.div_ceil(2)]),
                (Place::InRooms, Some(room)) if !std::mem::replace(&mut is_numbered[room], true) => {
                    self.rooms.of(*spot).into()
                }
                (Place::InRooms, _) => {
                    return Err(layout.error(*spot, "a room has one number at most, and a hole none"));
                }
                _ => [*spot].into_iter().collect(),
            };
        }
        let blocks = clues.iter().filter(|(_, clue)| key.is_block(clue)).map(|&(cell, _)| cell);
        self.grid = self.grid.clone().without(blocks);
        self.sets.push((*key, clues.into_iter().map(|(_, clue)| clue).collect()));
        Ok(())
    }

    fn read_sides(&mut self, key: &Key, values: &Map<String, Value>) -> Result<(), Error> {
        let mut clues = Vec::new();
        for name in key.names() {
            let (Some(value), Some(side)) = (values.get(name), side_named(name)) else { continue };
            let items = decode::<Vec<Value>>(name, value)?;
            let is_level = matches!(side, Side::Top | Side::Bottom);
            let length = if is_level { self.frame.width() } else { self.frame.height() };
            if items.len() != length {
                return Err(Error::input(format!("this side has {length} places, not {}", items.len())).at_key(name));
            }
            for (index, item) in items.iter().enumerate() {
                let token = item.as_str().map_or_else(|| item.to_string(), str::to_owned);
                if token != "." && (token != "0" || key.range.0 == 0) {
                    let misfit = || Error::input(format!("`{}` is not {}", excerpt(&token), key.expected()));
                    let clue = key.parse(&token).ok_or_else(|| misfit().at_key(format!("{name}[{index}]")))?;
                    let mut clue = Clue { key: name, position: if is_level { (0, index) } else { (index, 0) }, ..clue };
                    clue.cells = self.frame.line_from(side, index).into();
                    clues.push(clue);
                }
            }
        }
        self.sets.push((*key, clues));
        Ok(())
    }

    fn read_borders(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        for (index, text) in decode::<Vec<String>>(name, value)?.iter().enumerate() {
            let cell = |(row, column): (usize, usize)| self.frame.cell(row.wrapping_sub(1), column.wrapping_sub(1));
            let edge = chains(text, &self.frame).and_then(|steps| match steps[..] {
                [[a, b]] if let Some(cells) = cell(a).zip(cell(b)) => Ok(cells),
                _ => Err(Error::input("a border lies between two cells that share a side")),
            });
            self.borders.push(edge.map_err(|error| error.at_key(format!("{name}[{index}]")))?);
        }
        Ok(())
    }

    /// What hints and reports call a clue: "the 3 at r1c2".
    pub(crate) fn label(&self, clue: &Clue) -> String {
        self.label_as(clue, &clue.token())
    }

    /// What it would be called if it were written as `token`.
    pub(crate) fn label_as(&self, clue: &Clue, token: &str) -> String {
        let place = self.key_of(clue).map(|key| key.place);
        let names = || crate::read::listed(clue.cells().iter().map(|&cell| self.frame.name(cell)), "and");
        let (row, column) = clue.position();
        let what = match (token, place) {
            ("#", _) if self.is_block(clue) => "block",
            ("o" | "x", Some(Place::Halves)) => "dot",
            ("o", _) => "white circle",
            ("x", _) => "black circle",
            (token, _) => token,
        };
        match (side_named(clue.key), place) {
            (Some(side @ (Side::Top | Side::Bottom)), _) => {
                format!("the {what} at the {side} of column {}", column + 1)
            }
            (Some(side), _) => format!("the {what} at the {side} of row {}", row + 1),
            (None, Some(Place::Halves)) if clue.cells().len() == 1 => format!("the {what} at {}", names()),
            (None, Some(Place::Points | Place::Halves)) => format!("the {what} that touches {}", names()),
            (None, _) => format!("the {what} at r{}c{}", row + 1, column + 1),
        }
    }

    fn key_of(&self, clue: &Clue) -> Option<&Key> {
        let is_outside = side_named(clue.key).is_some();
        let holds = |key: &&Key| key.name == clue.key || (is_outside && matches!(key.place, Place::Outside(_)));
        self.sets.iter().map(|(key, _)| key).find(holds)
    }

    pub(crate) fn is_block(&self, clue: &Clue) -> bool {
        self.key_of(clue).is_some_and(|key| key.is_block(clue))
    }

    /// The `?` or `#` that says no more than where a clue is, if it can be written so and is not already.
    pub(crate) fn plain(&self, clue: &Clue) -> Option<&'static str> {
        let key = self.key_of(clue)?;
        let is_alike = |token: &&str| key.parse(token).is_some_and(|plain| key.is_block(&plain) == key.is_block(clue));
        ["#", "?"].into_iter().find(is_alike).filter(|&token| token != clue.token())
    }

    /// The clue that is written in each cell.
    pub(crate) fn tokens_in_cells(&self) -> HashMap<Cell, String> {
        let sets = self.sets.iter().filter(|(key, _)| matches!(key.place, Place::Cells | Place::InRooms));
        let written = |clue: &Clue| Some((self.frame.cell(clue.position.0, clue.position.1)?, clue.token()));
        sets.flat_map(|(_, clues)| clues).filter_map(written).collect()
    }

    /// Writes a token in place of each clue, in the order of `sets`.
    pub(crate) fn rewrite(&self, tokens: &[String], values: &mut Map<String, Value>) {
        let mut tokens = tokens.iter().cloned();
        for (key, clues) in &self.sets {
            let written = clues.iter().zip(tokens.by_ref());
            if let Some((height, width)) = key.extent(self.frame.height(), self.frame.width()) {
                let mut drawn = vec![".".to_owned(); height * width];
                for (clue, token) in written {
                    drawn[clue.position.0 * width + clue.position.1] = token;
                }
                values[key.name] = drawing(&drawn, width).into();
            } else {
                for (clue, token) in written {
                    values[clue.key][clue.position.0 + clue.position.1] = token.into();
                }
            }
        }
    }
}

impl Key {
    pub(crate) fn parse(&self, token: &str) -> Option<Clue> {
        let clue = Clue::parse(token, self.forms)?;
        let is_in_range = clue.numbers().flatten().all(|number| (self.range.0..=self.range.1).contains(&number));
        is_in_range.then_some(Clue { key: self.name, ..clue })
    }

    /// How a definition's list of clues outside the grid says that there is none.
    pub(crate) fn blank(&self) -> Value {
        if self.range.0 > 0 { 0.into() } else { ".".into() }
    }

    fn is_block(&self, clue: &Clue) -> bool {
        self.place == Place::Cells
            && (self.blocks.is_some_and(|free| !free.contains(&clue.sign())) || clue.sign() == "#")
    }
}

pub(super) fn side_named(name: &str) -> Option<Side> {
    Side::ALL.into_iter().zip(["top", "bottom", "left", "right"]).find(|side| side.1 == name).map(|side| side.0)
}

fn decode<T: serde::de::DeserializeOwned>(name: &str, value: &Value) -> Result<T, Error> {
    document::decode(value).map_err(|error| error.at_key(name))
}

fn whole_number(key: &Key, value: &Value) -> Result<usize, Error> {
    let number = decode::<usize>(key.name, value)?;
    let misfit =
        || Error::input(format!("this must be {}", key.expected().trim_start_matches("`.` or "))).at_key(key.name);
    key.parse(&number.to_string()).map(|_| number).ok_or_else(misfit)
}

/// The rectangle, by the first key that tells its size.
fn frame(keys: &[Key], values: &Map<String, Value>, longest_side: usize) -> Result<Grid, Error> {
    let tells_size = |key: &&Key| key.place == Place::Size || key.extent(1, 1).is_some();
    let missing =
        || Error::input(format!("missing key `{}`", keys.iter().find(tells_size).map_or("grid", |key| key.name)));
    let (key, value) =
        keys.iter().filter(tells_size).find_map(|key| Some((key, values.get(key.name)?))).ok_or_else(missing)?;
    let (height, width) = if key.place == Place::Size {
        decode::<usize>(key.name, value).map(|side| (side, side))?
    } else {
        let drawn = Layout::parse(key.name, &decode::<String>(key.name, value)?)?.grid().clone();
        match (key.place, drawn.height(), drawn.width()) {
            (Place::Points, height, width) => (height - 1, width - 1),
            (Place::Halves, height, width) if height % 2 == 0 || width % 2 == 0 => {
                let message = format!("this is {height} by {width}, and needs an odd number of rows and of columns");
                return Err(Error::input(message + ", since dots lie between cells too").at_key(key.name));
            }
            (Place::Halves, height, width) => (height.div_ceil(2), width.div_ceil(2)),
            (_, height, width) => (height, width),
        }
    };
    if height.max(width) > longest_side {
        return Err(Error::limit(format!("the board has at most {longest_side} cells a side")).at_key(key.name));
    }
    Grid::new(height, width).map_err(|error| error.at_key(key.name))
}

/// Tokens as a [`Layout`]: packed if each is one character, and otherwise in columns.
pub(crate) fn drawing(tokens: &[String], width: usize) -> String {
    let widest = tokens.iter().map(|token| token.chars().count()).max().unwrap_or(1);
    let mut text = String::new();
    for row in tokens.chunks(width) {
        for (column, token) in row.iter().enumerate() {
            text.extend(std::iter::repeat_n(
                ' ',
                widest - token.chars().count() + usize::from(widest > 1 && column > 0),
            ));
            text += token;
        }
        text.push('\n');
    }
    text
}
