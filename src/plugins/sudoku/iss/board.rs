//! The items that shape the board, and the names of its cells.

use serde_json::{Map, Value, json};

use super::items::{Item, number};
use crate::Error;
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::plugins::sudoku::frame::boxes_of;
use crate::read::excerpt;

pub(super) const LONGEST_SIDE: usize = 16;
/// What the rows, the columns and the boxes of a doppelganger lack.
pub(super) const LACKING: [&str; 3] = ["DGC", "DGR", "DGB"];
const MOST_EXTRA_CELLS: usize = 1000;

/// The grid, its regions and its extra cells, as the items state them.
pub(super) struct Geometry {
    pub(super) grid: Grid,
    pub(super) digits: Values,
    pub(super) is_latin: bool,
    /// The shape of box, even if there are none.
    pub(super) box_shape: Option<(usize, usize)>,
    pub(super) has_boxes: bool,
    /// The size of a region, if it was stated.
    pub(super) region_size: Option<usize>,
    /// The regions of a jigsaw.
    pub(super) pieces: Vec<Vec<Cell>>,
    pub(super) is_chaos: bool,
    extra: Vec<ExtraGroup>,
}

/// Cells that lie outside the grid, and share a name.
struct ExtraGroup {
    name: String,
    count: usize,
    /// How many make a row, if that was stated.
    width: Option<usize>,
}

/// A cell of the grid, its region, or an extra cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Address {
    pub(super) section: Section,
    pub(super) index: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Section {
    Grid,
    Regions,
    Extra(usize),
}

impl Geometry {
    pub(super) fn new(items: &[Item<'_>]) -> Result<Self, Error> {
        let all = |class| items.iter().filter(move |item| item.class == class);
        let shape = all("Shape").next();
        if let Some(other) = all("Shape").find(|item| shape.is_some_and(|first| first.arguments != item.arguments)) {
            return Err(other.error("this puzzle has another shape already; put `---` between puzzles"));
        }
        let mut board = match shape {
            Some(item) => Self::shaped(item.from(0)).map_err(|error| item.locate(error))?,
            None => Self::shaped(&["9x9"])?,
        };
        if let Some(item) = all("RegionSize").next_back() {
            board.region_size = Some(number::<u8>(item.argument(0)).map_err(|error| item.locate(error))?.into());
        }
        board.box_shape = boxes_of(board.region_cells(), &board.grid);
        board.has_boxes = board.is_latin && board.box_shape.is_some() && all("NoBoxes").next().is_none();
        board.is_chaos = all("ChaosConstruction").next().is_some();
        for item in all("Jigsaw") {
            board.add_pieces(item).map_err(|error| item.locate(error))?;
        }
        for item in all("Var") {
            board.add_extra(item).map_err(|error| item.locate(error))?;
        }
        if let Some(item) = all("Doppelganger").next() {
            if !board.has_boxes && !board.pieces.is_empty() || board.is_chaos {
                return Err(
                    item.locate(Error::unsupported("its meaning with other regions than boxes is not established"))
                );
            }
            let box_width = board.box_shape.map(|(_, columns)| columns);
            for (&name, width) in board.lacking().iter().zip([None, None, box_width]) {
                board.extra.push(ExtraGroup { name: name.to_owned(), count: board.grid.width(), width });
            }
        }
        Ok(board)
    }

    fn shaped(arguments: &[&str]) -> Result<Self, Error> {
        let [sides, values, sort] = [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(""));
        let (rows, columns) = sides.split_once('x').ok_or_else(|| Error::input("write the sides like 9x9"))?;
        let rows: usize = number(rows)?;
        let columns: usize = number(columns)?;
        let (low, high): (u32, u32) = match values.split_once('-') {
            Some((low, high)) => (number(low)?, number(high)?),
            None if values.is_empty() => (1, rows.max(columns).min(LONGEST_SIDE) as u32),
            None => (1, number(values)?),
        };
        if rows.max(columns) > LONGEST_SIDE || high.saturating_sub(low) as usize >= LONGEST_SIDE {
            return Err(Error::limit(format!("ISS has at most {LONGEST_SIDE} cells a side, and as many values")));
        } else if low > 1 || high < 1 || !["", "Raw", "Sudoku"].contains(&sort) {
            return Err(Error::input("write a shape like 9x9, 6x6~9, 9x9~0-8 or 5x5~~Raw"));
        }
        Ok(Self {
            grid: Grid::new(rows, columns)?,
            digits: Values::between(low, high),
            is_latin: sort != "Raw",
            box_shape: None,
            has_boxes: false,
            region_size: None,
            pieces: Vec::new(),
            is_chaos: false,
            extra: Vec::new(),
        })
    }

    /// The groups of cells that hold what the houses of a doppelganger lack.
    pub(super) fn lacking(&self) -> &'static [&'static str] {
        &LACKING[..2 + usize::from(self.has_boxes)]
    }

    fn longer_side(&self) -> usize {
        self.grid.height().max(self.grid.width())
    }

    fn region_cells(&self) -> usize {
        self.region_size.unwrap_or(self.longer_side())
    }

    fn add_pieces(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let layout: Vec<char> = item.arguments.last().map_or("", |layout| layout).chars().collect();
        if layout.len() != self.grid.area() {
            return Err(Error::input(format!(
                "it names {} cells, and the grid has {}",
                layout.len(),
                self.grid.area()
            )));
        }
        let groups = self.grid.regions(|row, column| layout[row * self.grid.width() + column]);
        let (pieces, others): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|group| group.len() == self.region_cells());
        let is_near_miss = |group: &Vec<Cell>| (self.longer_side()..=self.digits.len()).contains(&group.len());
        if others.len() > 1 || others.iter().any(is_near_miss) {
            return Err(Error::input(format!("each region needs {} cells", self.region_cells())));
        }
        self.pieces.extend(pieces);
        Ok(())
    }

    fn add_extra(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let name = format!("V{}", item.argument(0));
        if name.len() == 1 || !name.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err(Error::input("extra cells are named with capital letters"));
        }
        let (count, width) = match item.argument(2).split_once('x') {
            Some((rows, columns)) => (number::<usize>(rows)?.saturating_mul(number(columns)?), Some(number(columns)?)),
            None if item.argument(2).is_empty() => (1, None),
            None => (number(item.argument(2))?, None),
        };
        self.extra.retain(|group| group.name != name);
        let total = self.extra.iter().fold(count, |total, group| total.saturating_add(group.count));
        if count == 0 || total > MOST_EXTRA_CELLS {
            return Err(Error::limit(format!("there are from 1 to {MOST_EXTRA_CELLS} extra cells")));
        }
        self.extra.push(ExtraGroup { name, count, width });
        Ok(())
    }

    pub(super) fn boxes(&self) -> Vec<Vec<Cell>> {
        let boxes = |(rows, columns): (usize, usize)| self.grid.regions(|row, column| (row / rows, column / columns));
        self.box_shape.map(boxes).unwrap_or_default()
    }

    /// Whether the pieces become the puzzle's `regions`.
    fn is_jigsaw(&self) -> bool {
        let mut cells = self.pieces.concat();
        cells.sort_unstable();
        !self.has_boxes && !self.is_chaos && !cells.is_empty() && cells.array_windows().all(|[a, b]| a != b)
    }

    /// The boxes and pieces that the keys cannot hold.
    pub(super) fn further_regions(&self) -> Vec<Vec<Cell>> {
        let mut regions = if self.has_boxes && self.is_chaos { self.boxes() } else { Vec::new() };
        if !self.is_jigsaw() {
            regions.extend_from_slice(&self.pieces);
        }
        regions
    }

    pub(super) fn keys(&self) -> Map<String, Value> {
        let rows = self.grid.height();
        let columns = self.grid.width();
        let side = self.longer_side();
        let size = if rows == columns { json!(side) } else { json!([rows, columns]) };
        let mut keys = Map::from_iter([("kind".into(), "sudoku".into()), ("size".into(), size)]);
        let mut set = |key: &str, value: Value| _ = keys.insert(key.to_owned(), value);
        let is_box_of_a_row = !self.has_boxes || self.region_cells() == side;
        if self.digits != Values::between(1, side as u32) || side < 4 || !is_box_of_a_row {
            set("digits", format!("{}-{}", self.digits.min().unwrap_or(0), self.digits.max().unwrap_or(0)).into());
        }
        if !self.is_latin {
            set("latin", false.into());
        }
        if self.is_chaos || self.is_jigsaw() {
            let region = |cell| self.pieces.iter().position(|piece| piece.contains(&cell)).map(|index| index + 1);
            set("regions", if self.is_chaos { "chaos".into() } else { self.draw(region).into() });
            if let Some(size) = self.region_size.filter(|&size| size != side) {
                set("region-size", size.into());
            }
        } else {
            let boxes = match self.box_shape {
                Some((rows, columns)) if self.has_boxes => format!("{rows}x{columns}"),
                _ => "none".to_owned(),
            };
            set("boxes", boxes.into());
        }
        if !self.extra.is_empty() {
            let mut sizes = Map::new();
            for group in &self.extra {
                let size = match group.width {
                    Some(width) => json!([group.count / width, width]),
                    None => json!(group.count),
                };
                sizes.insert(group.name.clone(), size);
            }
            set("extra", sizes.into());
        }
        keys
    }

    pub(super) fn draw<T: ToString>(&self, symbol: impl Fn(Cell) -> Option<T>) -> String {
        crate::plugins::sudoku::keys::draw(&self.grid, symbol)
    }

    pub(super) fn place(&self, name: &str) -> Result<Address, Error> {
        let (letters, figures) = name.split_at(name.bytes().take_while(u8::is_ascii_uppercase).count());
        let numbered = |section| {
            let count = self.count(section);
            let number = if figures.is_empty() && count == 1 { 1 } else { figures.parse().ok()? };
            (1..=count).contains(&number).then(|| Address { section, index: number - 1 })
        };
        let coordinate = |byte: u8| (char::from(byte).to_digit(17)? as usize).checked_sub(1);
        let place = match name.as_bytes() {
            &[b'R' | b'r', row, b'C' | b'c', column] => {
                let cell =
                    coordinate(row).zip(coordinate(column)).and_then(|(row, column)| self.grid.cell(row, column));
                cell.map(Address::from)
            }
            _ if letters == "CC" && self.is_chaos => numbered(Section::Regions),
            _ => self.extra.iter().position(|group| group.name == letters).map(Section::Extra).and_then(numbered),
        };
        place.ok_or_else(|| Error::input(format!("this puzzle has no cell `{}`", excerpt(name))))
    }

    /// What a definition calls it.
    pub(super) fn name(&self, place: Address) -> String {
        match place.section {
            Section::Grid => self.grid.name(Cell::new(place.index)),
            Section::Regions => format!("@{}", self.grid.name(Cell::new(place.index))),
            Section::Extra(group) if self.extra[group].count == 1 => self.extra[group].name.clone(),
            Section::Extra(group) => format!("{}{}", self.extra[group].name, place.index + 1),
        }
    }

    pub(super) fn has_group(&self, name: &str) -> bool {
        self.extra.iter().any(|group| group.name == name)
    }

    /// How many cells a section has.
    pub(super) fn count(&self, section: Section) -> usize {
        match section {
            Section::Extra(group) => self.extra[group].count,
            _ => self.grid.area(),
        }
    }

    /// How many cells make a row of a section.
    pub(super) fn width(&self, section: Section) -> usize {
        match section {
            Section::Extra(group) => self.extra[group].width.unwrap_or(self.grid.width()),
            _ => self.grid.width(),
        }
    }

    /// `place`, moved as far as from `origin` to `target`.
    pub(super) fn moved(&self, place: Address, origin: Address, target: Address) -> Option<Address> {
        let count = self.count(place.section);
        let width = self.width(place.section);
        let row = (place.index / width + target.index / width).checked_sub(origin.index / width)?;
        let column = (place.index % width + target.index % width).checked_sub(origin.index % width)?;
        let index = row * width + column;
        (place.section == origin.section && column < width && index < count).then_some(Address { index, ..place })
    }

    pub(super) fn share_a_side(&self, a: Address, b: Address) -> bool {
        let width = self.width(a.section);
        a.section == b.section
            && (a.index / width).abs_diff(b.index / width) + (a.index % width).abs_diff(b.index % width) == 1
    }
}

impl From<Cell> for Address {
    fn from(cell: Cell) -> Self {
        Self { section: Section::Grid, index: cell.index() }
    }
}
