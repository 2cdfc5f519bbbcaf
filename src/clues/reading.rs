//! From the values of a definition's keys to its clues.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;
use smallvec::{SmallVec, smallvec};

use super::clue::Origin;
use super::spec::{CAGE_CLUES, INNER_BORDERS, side_name};
use super::{Clue, KeySet, KeySpec, Layout, Look, Place, Rooms, Sheet, parse_steps, square_at, without_style};
use crate::Error;
use crate::engine::Cell;
use crate::grid::{Grid, Side};
use crate::read::{Keys, decode, decode_key};

const HOLE: &str = "#";

impl KeySet {
    pub fn read(&self, values: &Keys) -> Result<Sheet, Error> {
        self.read_on(self.frame(values)?, values)
    }

    /// The same, where the size is known. Any key may then be missing.
    pub fn read_on(&self, frame: Grid, values: &Keys) -> Result<Sheet, Error> {
        let mut sheet = Sheet::blank(frame);
        // Rooms are what the blocks leave, and their numbers need the rooms.
        let stage_of = |key: &KeySpec| match key.place {
            Place::Rooms => 1,
            Place::InRooms => 2,
            _ => 0,
        };
        for stage in 0..3 {
            for key in self.keys.iter().filter(|key| stage_of(key) == stage) {
                sheet.read_key(key, values)?;
            }
        }
        Ok(sheet)
    }

    /// The whole rectangle, by the first key that tells its size, or else by the lists of clues round it.
    fn frame(&self, values: &Keys) -> Result<Grid, Error> {
        let (name, (height, width)) = match self.keys_with_size().find(|key| values.contains_key(&*key.name)) {
            Some(key) => (&*key.name, board_size(key, &values[&*key.name])?),
            None => self.size_by_sides(values)?,
        };
        if height.max(width) > self.longest_side {
            let message = format!("the board has at most {} cells a side", self.longest_side);
            return Err(Error::limit(message).at_key(name));
        }
        Grid::new(height, width).map_err(|error| error.at_key(name))
    }

    fn keys_with_size(&self) -> impl Iterator<Item = &KeySpec> {
        self.iter().filter(|key| key.tells_size())
    }

    /// The rows and columns, with the key that tells the greater.
    fn size_by_sides(&self, values: &Keys) -> Result<(&str, (usize, usize)), Error> {
        let length = |names: [&'static str; 2]| {
            let list = names.into_iter().find_map(|name| Some((name, values.get(name)?.as_array()?.len())));
            list.ok_or_else(|| {
                let own = names.into_iter().find(|name| self.names().contains(name));
                let missing = self.keys_with_size().next().map(|key| &*key.name).or(own).unwrap_or("grid");
                Error::input(format!("missing key `{missing}`"))
            })
        };
        let (beside, height) = length(["left", "right"])?;
        let (above, width) = length(["top", "bottom"])?;
        Ok((if height > width { beside } else { above }, (height, width)))
    }
}

fn board_size(key: &KeySpec, value: &Value) -> Result<(usize, usize), Error> {
    if key.place == Place::Size {
        let side = decode_key(&key.name, value)?;
        return Ok((side, side));
    }
    let text: String = decode_key(&key.name, value)?;
    let layout = Layout::parse(&key.name, &text)?;
    let height = layout.grid().height();
    let width = layout.grid().width();
    match key.place {
        Place::Points => Ok((height - 1, width - 1)),
        Place::Halves if height % 2 == 0 || width % 2 == 0 => {
            let message = format!("this is {height} by {width}, and needs an odd number of rows and of columns");
            Err(Error::input(message + ", since dots lie between cells too").at_key(&key.name))
        }
        Place::Halves => Ok((height.div_ceil(2), width.div_ceil(2))),
        _ => Ok((height, width)),
    }
}

impl Sheet {
    fn read_key(&mut self, key: &Arc<KeySpec>, values: &Keys) -> Result<(), Error> {
        let name = &*key.name;
        let clues = match (key.place, values.get(name)) {
            (Place::Outside(_), _) => self.read_sides(key, values)?,
            (Place::Cells | Place::Points | Place::Halves | Place::InRooms, Some(value)) => {
                self.read_drawing(key, &decode_key::<String>(name, value)?)?
            }
            (place, Some(value)) if place.is_listed() => {
                self.read_listed(key, &decode_key::<Vec<String>>(name, value)?)?
            }
            (Place::Cages, Some(value)) => self.read_cages(key, &decode_key::<String>(name, value)?, values)?,
            _ => return self.read_key_without_clues(key, values),
        };
        self.sets.push((Arc::clone(key), clues));
        Ok(())
    }

    fn read_key_without_clues(&mut self, key: &KeySpec, values: &Keys) -> Result<(), Error> {
        let name = &*key.name;
        if key.place == Place::Rooms
            && !key.is_by_name
            && let Some(value) = values.get(INNER_BORDERS)
        {
            self.read_borders(INNER_BORDERS, value)?;
        }
        let Some(value) = values.get(name) else {
            self.settings.extend(key.default.map(|default| (key.name.clone(), vec![default])));
            return Ok(());
        };
        match key.place {
            Place::Rooms => self.read_rooms(key, &decode_key::<String>(name, value)?)?,
            Place::Borders => self.read_borders(name, value)?,
            Place::Number | Place::Numbers | Place::Fleet | Place::Pairs => {
                let mut numbers = Vec::new();
                read_numbers(key, value, &mut numbers).map_err(|error| error.at_key(name))?;
                self.settings.push((key.name.clone(), numbers));
            }
            Place::Flag(_) => self.settings.push((key.name.clone(), vec![decode_key::<bool>(name, value)?.into()])),
            _ => {}
        }
        Ok(())
    }

    fn read_rooms(&mut self, key: &KeySpec, text: &str) -> Result<(), Error> {
        let layout = Layout::parse_over(&self.frame, &key.name, text)?;
        self.cut_holes(key, &layout)?;
        let inner: HashSet<_> = self.borders.iter().collect();
        self.rooms = if key.is_by_name {
            Rooms::by_name(&self.grid, |cell| layout.token(cell))
        } else {
            Rooms::new(&self.grid, |a, b| layout.token(a) != layout.token(b) || inner.contains(&(a, b)))
        };
        if key.look == Look::Coloured {
            self.rooms.names = self.rooms.iter().map(|room| layout.token(room[0]).to_owned()).collect();
        }
        Ok(())
    }

    fn cut_holes(&mut self, key: &KeySpec, layout: &Layout<'_>) -> Result<(), Error> {
        if key.has_holes {
            let holes = || layout.grid().cells().filter(|&cell| layout.token(cell) == HOLE);
            if holes().count() == self.frame.area() {
                return Err(Error::input("every cell is a hole").at_key(&key.name));
            }
            self.grid = self.grid.clone().without(holes());
            self.outline = self.outline.clone().without(holes());
        }
        Ok(())
    }

    fn read_borders(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        for (index, text) in decode_key::<Vec<String>>(name, value)?.iter().enumerate() {
            let border = self.border(text).map_err(|error| error.at_key(format_args!("{name}[{index}]")))?;
            self.borders.push(border);
        }
        Ok(())
    }

    fn border(&self, text: &str) -> Result<(Cell, Cell), Error> {
        if let [ends] = parse_steps(text, &self.frame)?[..]
            && let [Some(a), Some(b)] = ends.map(|end| square_at(&self.frame, end))
        {
            return Ok((a, b));
        }
        Err(Error::input("a border lies between two cells that share a side"))
    }

    fn read_drawing(&mut self, key: &KeySpec, text: &str) -> Result<Vec<Clue>, Error> {
        let (height, width) = key.extent(self.frame.height(), self.frame.width()).unwrap_or_default();
        let layout = Layout::parse_over(&Grid::new(height, width)?, &key.name, text)?;
        self.cut_holes(key, &layout)?;
        let mut clues = Vec::new();
        let mut is_numbered = vec![false; self.rooms.len()];
        for spot in layout.grid().cells().filter(|&spot| layout.token(spot) != ".") {
            let token = layout.token(spot);
            let mut clue = key.parse(token).ok_or_else(|| layout.error(spot, key.misfit(token)))?;
            let (row, column) = layout.grid().position(spot);
            clue.origin = Origin::Line(layout.line_of(spot));
            clue.position = (row, column);
            clue.cells = match key.place {
                Place::Points => self.cells_within((row.saturating_sub(1), column.saturating_sub(1)), (row, column)),
                Place::Halves => self.cells_within((row / 2, column / 2), (row.div_ceil(2), column.div_ceil(2))),
                Place::InRooms => {
                    let Some(room) = self.rooms.place(spot).filter(|&room| !is_numbered[room]) else {
                        return Err(layout.error(spot, "a room has one number at most, and a hole none"));
                    };
                    is_numbered[room] = true;
                    self.rooms.of(spot).into()
                }
                _ => smallvec![spot],
            };
            clues.push(clue);
        }
        self.grid = self.grid.clone().without(clues.iter().filter(|clue| key.is_block(clue)).map(Clue::cell));
        Ok(clues)
    }

    /// The cells of the frame from one row and column to another.
    fn cells_within(&self, (top, left): (usize, usize), (bottom, right): (usize, usize)) -> SmallVec<[Cell; 4]> {
        let mut cells = SmallVec::new();
        for row in top..=bottom {
            cells.extend((left..=right).filter_map(|column| self.frame.cell(row, column)));
        }
        cells
    }

    fn read_sides(&self, key: &KeySpec, values: &Keys) -> Result<Vec<Clue>, Error> {
        let mut clues = Vec::new();
        for side in key.place.sides() {
            let name = side_name(side);
            let Some(value) = values.get(name) else { continue };
            let items: Vec<Value> = decode_key(name, value)?;
            let is_level = matches!(side, Side::Top | Side::Bottom);
            let length = if is_level { self.frame.width() } else { self.frame.height() };
            if items.len() != length {
                return Err(Error::input(format!("this side has {length} places, not {}", items.len())).at_key(name));
            }
            for (index, item) in items.iter().enumerate() {
                let token = item.as_str().map_or_else(|| item.to_string(), str::to_owned);
                if token == "." || (token == "0" && key.least > 0) {
                    continue;
                }
                let misfit = || Error::input(key.misfit(&token)).at_key(format_args!("{name}[{index}]"));
                let mut clue = key.parse(&token).ok_or_else(misfit)?;
                clue.key = name.into();
                clue.origin = Origin::Item(index);
                clue.position = if is_level { (0, index) } else { (index, 0) };
                clue.cells = self.frame.line_from(side, index).into();
                clues.push(clue);
            }
        }
        Ok(clues)
    }

    /// Pairs each drawn cage with its clue.
    fn read_cages(&mut self, key: &KeySpec, text: &str, values: &Keys) -> Result<Vec<Clue>, Error> {
        let layout = Layout::parse_over(&self.frame, &key.name, text)?;
        let mut drawn: IndexMap<&str, Vec<Cell>> = layout.groups().into_iter().collect();
        self.cut_holes(key, &layout)?;
        drawn.retain(|&name, _| name != HOLE || !key.has_holes);
        let written: IndexMap<String, String> = match values.get(CAGE_CLUES) {
            Some(table) => decode_key(CAGE_CLUES, table)?,
            None => IndexMap::new(),
        };
        let mut clues = Vec::new();
        for (name, text) in written {
            let fault = |message: String| Error::input(message).at_key(&name).at_key(CAGE_CLUES);
            let cells = drawn.swap_remove(without_style(&name));
            let cells = cells.ok_or_else(|| fault(format!("no such {} is drawn", key.cage_noun())))?;
            let misfit = || {
                if key.has_operations() {
                    fault("a clue is a number and then +, -, x or /, such as \"12x\"".to_owned())
                } else {
                    fault(key.misfit(&text))
                }
            };
            let mut clue = key.parse(&cage_token(&text)).ok_or_else(misfit)?;
            clue.key = CAGE_CLUES.into();
            clue.origin = Origin::Entry(name.into());
            clue.position = self.frame.position(cells[0]);
            clue.cells = cells.into();
            clues.push(clue);
        }
        match drawn.values().min() {
            Some(cells) => Err(layout.error(cells[0], format_args!("this {} has no clue", key.cage_noun()))),
            None => Ok(clues),
        }
    }
}

/// People write a space between a sign and its number, and have several signs for a product.
fn cage_token(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut token = String::new();
    for word in text.split_whitespace() {
        if token.ends_with(is_digit) && word.starts_with(is_digit) {
            token.push(' ');
        }
        token += word;
    }
    if token.starts_with(is_digit) { token.replace(['X', '*'], "x") } else { token }
}

/// Adds a number, or all those in a list.
fn read_numbers(key: &KeySpec, value: &Value, numbers: &mut Vec<usize>) -> Result<(), Error> {
    if let Some(items) = value.as_array() {
        for (index, item) in items.iter().enumerate() {
            read_numbers(key, item, numbers).map_err(|error| error.at_key(format_args!("[{index}]")))?;
        }
        return Ok(());
    }
    let number: usize = decode(value)?;
    let greatest = key.greatest_allowed();
    if !(key.least..=greatest).contains(&(number as u64)) {
        return Err(Error::input(format!("this must be {}", key.range_in_words(Some(greatest)))));
    }
    numbers.push(number);
    Ok(())
}
