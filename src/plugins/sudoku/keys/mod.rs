//! The keys of a sudoku definition, and their translation to a [`SudokuSheet`].

mod cages;
mod plain;
mod write;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::frame::{Frame, Size, digit_among};
use super::houses::{self, Division};
use super::layout::{Stated, WrittenGrid};
use super::sheet::SudokuSheet;
use crate::Error;
use crate::definition::{Panel, RuleTable};
use crate::engine::{Cell, Values};
use cages::DrawnCages;
pub(super) use write::draw;

/// A sudoku: each row, column and region holds each digit once.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Keys {
    /// The number of cells a side, or the rows and columns. A grid, boxes or symbols imply it, and it is otherwise 9.
    size: Option<Size>,
    /// The digits, such as "0-8", if they are not from 1 to the longer side.
    digits: Option<String>,
    /// Whether the rows and columns have no repeats. By default they have none.
    latin: Option<bool>,
    /// The rows and columns of one box, such as "2x3", or "none".
    boxes: Option<String>,
    /// How the digits are written, from the least up.
    symbols: Option<Vec<String>>,
    /// The givens, with `.` for a blank.
    grid: Option<String>,
    /// A grid of names for irregular regions, in place of boxes. `.` is a cell in no region. Or "chaos", for regions
    /// that are to be found.
    regions: Option<String>,
    /// The cells in each region, if not as many as in the longer side, or "any".
    region_size: Option<RegionSize>,
    /// A grid of names for a killer's cages. `.` is a cell in none.
    cages: Option<String>,
    /// The sum of each of those cages, or "?" for none: `a = 12`.
    clues: Option<IndexMap<String, Value>>,
    /// Groups of cells outside the grid, each with a number of cells or its rows and columns: `{ key = 3 }`.
    extra: Option<IndexMap<String, Size>>,
    /// A grid of what a player has written, with pencil marks as `{136}`.
    entries: Option<String>,
    /// For some cells, the only digits that they may hold: `r1c1 = [1, 2]`.
    candidates: Option<IndexMap<String, Vec<u32>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub(super) rules: Vec<RuleTable>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of cells, or \"any\"")]
enum RegionSize {
    Cells(usize),
    Any(Any),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Any {
    Any,
}

impl Keys {
    const USUAL_SIZE: usize = 9;

    pub(super) fn sheet(&self) -> Result<SudokuSheet, Error> {
        let others = [self.digits.is_some(), self.latin.is_some(), self.region_size.is_some(), self.extra.is_some()];
        let has_no_division = self.boxes.as_deref() == Some("none") || self.is_chaos();
        let is_unusual = others.contains(&true) || has_no_division || matches!(self.size, Some(Size::Sides(_)));
        let size_of_cages = self.drawn_cages()?.map(|cages| cages.size);
        let mut sheet = match self.size {
            _ if is_unusual => self.plain_sheet()?,
            // A plain drawing means the same to both, and is read in a fraction of the time.
            Some(Size::Cells(side @ 4..))
                if self.symbols.is_none() && self.boxes()?.is_none_or(|(a, b)| a.checked_mul(b) == Some(side)) =>
            {
                self.plain_sheet().or_else(|_| self.usual_sheet(size_of_cages))?
            }
            _ => self.usual_sheet(size_of_cages)?,
        };
        let frame = sheet.frame()?;
        if let Some((height, width)) = size_of_cages
            && (height, width) != (frame.grid.height(), frame.grid.width())
        {
            let message = format!(
                "this is {height} by {width}, and the puzzle is {} by {}",
                frame.grid.height(),
                frame.grid.width()
            );
            return Err(Error::input(message).at_key("cages"));
        }
        for (name, digits) in self.candidates.iter().flatten() {
            let limit = read_candidates(name, digits, &frame);
            let (cell, digits) = limit.map_err(|error| error.at_key(name).at_key("candidates"))?;
            *sheet.candidates.entry(cell).or_insert(digits) &= digits;
        }
        Ok(sheet)
    }

    fn drawn_cages(&self) -> Result<Option<DrawnCages>, Error> {
        match &self.cages {
            Some(drawing) => DrawnCages::read(drawing, self.clues.as_ref()).map(Some),
            None if self.clues.is_some() => Err(Error::input("these sums need a drawing of `cages`").at_key("clues")),
            None => Ok(None),
        }
    }

    /// A rule for each cage that is drawn. Any mistake in those is left for [`sheet`](Self::sheet) to point at.
    pub(super) fn cage_rules(&self) -> Vec<RuleTable> {
        self.drawn_cages().ok().flatten().map(|cages| cages.rules).unwrap_or_default()
    }

    fn is_chaos(&self) -> bool {
        self.regions.as_deref().is_some_and(|regions| regions.trim().eq_ignore_ascii_case("chaos"))
    }

    /// Its grids may be in any layout.
    fn usual_sheet(&self, size_of_cages: Option<(usize, usize)>) -> Result<SudokuSheet, Error> {
        let mut stated = self.stated()?;
        let regions = self.regions.as_deref().map(read_regions).transpose().map_err(|error| error.at_key("regions"))?;
        let mut sheet = match &self.grid {
            Some(text) => WrittenGrid::parse(text, &stated).map_err(|error| error.at_key("grid"))?,
            None => {
                let by_boxes = stated.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
                let by_cages = size_of_cages.map(|(height, _)| height);
                let others = [by_boxes, self.symbols.as_ref().map(Vec::len), regions.as_ref().map(Vec::len), by_cages];
                let size = stated.side.or(others.into_iter().flatten().next()).unwrap_or(Self::USUAL_SIZE);
                stated.side = Some(size);
                let grid = houses::square(size).map_err(|error| error.at_key("size"))?;
                let blanks = grid.rows().map(|row| vec!["."; row.len()].join(" ") + "\n").collect::<String>();
                WrittenGrid::parse(&blanks, &stated).map_err(|error| Error::input(error.message()))?
            }
        }
        .into();
        if let Some(rows) = regions {
            set_regions(&mut sheet, rows).map_err(|error| error.at_key("regions"))?;
        }
        self.add_entries(&mut sheet)?;
        Ok(sheet)
    }

    fn stated(&self) -> Result<Stated, Error> {
        let side = if let Some(Size::Cells(side)) = self.size { Some(side) } else { None };
        Ok(Stated { side, boxes: self.boxes()?, symbols: self.symbols.clone(), grammar: None })
    }

    fn boxes(&self) -> Result<Option<(usize, usize)>, Error> {
        if self.boxes.is_some() && self.regions.is_some() {
            return Err(Error::input("regions take the place of boxes, so give only one of the two").at_key("boxes"));
        }
        let boxes = self.boxes.as_deref().filter(|&text| text != "none").map(|text| {
            let sides = text.split_once('x').and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
            sides.ok_or_else(|| Error::input("write a box's rows and columns like \"2x3\"").at_key("boxes"))
        });
        boxes.transpose()
    }

    fn add_entries(&self, sheet: &mut SudokuSheet) -> Result<(), Error> {
        let Some(text) = &self.entries else { return Ok(()) };
        // Rows may be pasted from code, in braces of their own.
        if let Ok(drawn) = crate::definition::Layout::parse_over(&sheet.frame()?.grid, "entries", text)
            && drawn.grid().cells().any(|cell| drawn.token(cell).starts_with('{') && drawn.token(cell).ends_with('}'))
        {
            return plain::read_entries(sheet, &drawn);
        }
        let symbols = (1..=sheet.size as u32).map(|digit| sheet.symbol(digit)).collect();
        let played = WrittenGrid::parse(text, &Stated { symbols: Some(symbols), ..Stated::default() });
        let played = SudokuSheet::from(played.map_err(|error| error.at_key("entries"))?);
        sheet.pencil_marks.extend(played.candidates.iter().chain(&played.pencil_marks));
        add_entries(sheet, played.clues(true))
    }
}

/// The entries may repeat the givens.
fn add_entries(sheet: &mut SudokuSheet, entries: impl IntoIterator<Item = (Cell, u32)>) -> Result<(), Error> {
    let written: IndexMap<Cell, u32> = sheet.clues(true).collect();
    for (cell, digit) in entries {
        match written.get(&cell) {
            None => sheet.entries.push((cell, digit)),
            Some(&same) if same == digit => {}
            Some(_) => {
                let name = sheet.frame()?.grid.name(cell);
                return Err(Error::input(format!("{name} holds another digit in `grid`")).at_key("entries"));
            }
        }
    }
    Ok(())
}

/// The names in each row: its words if it has several, and otherwise its characters.
fn read_regions(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let lines = || text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let size = houses::square(lines().count())?.width();
    let read = |(line, number)| {
        let line: &str = line;
        let mut names: Vec<&str> = line.split_whitespace().collect();
        if names.len() != size {
            names = names.iter().flat_map(|word| word.graphemes(true)).collect();
        }
        let names = Vec::from_iter(names.into_iter().map(crate::clues::without_style));
        let ragged = || Error::input(format!("each of the {size} rows needs {size} names")).at_line(number);
        (names.len() == size).then_some(names).ok_or_else(ragged)
    };
    lines().map(read).collect()
}

fn set_regions(sheet: &mut SudokuSheet, rows: Vec<Vec<&str>>) -> Result<(), Error> {
    if rows.len() != sheet.size {
        return Err(Error::input(format!("there are {} rows here, and {} in the grid", rows.len(), sheet.size)));
    }
    let names = rows.into_iter().flatten().map(|name| (name != ".").then(|| name.to_owned()));
    sheet.division.insert(Division::Regions(names.collect())).check(sheet.size)
}

fn read_candidates(name: &str, digits: &[u32], frame: &Frame) -> Result<(Cell, Values), Error> {
    let cell = Panel::find_among(&frame.extra, name).map_or_else(|| frame.grid.parse_cell(name), Ok)?;
    Ok((cell, digits.iter().map(|&number| digit_among(number, frame.digits)).collect::<Result<_, _>>()?))
}
