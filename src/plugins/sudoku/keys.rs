//! The keys of a sudoku definition, and their translation to and from a [`Sheet`].

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::houses::{self, Division};
use super::layout::{Layout, Stated};
use super::sheet::{self, Sheet};
use crate::Error;
use crate::definition::RuleTable;
use crate::engine::{Cell, Values};

/// A sudoku: each row, column and region holds each digit once.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    /// The number of cells a side. A grid, boxes or symbols imply it, and it is otherwise 9.
    size: Option<usize>,
    /// The rows and columns of one box, such as "2x3".
    boxes: Option<String>,
    /// How the digits are written, from 1 up.
    symbols: Option<Vec<String>>,
    /// The givens, with `.` for a blank.
    grid: Option<String>,
    /// A grid of names for irregular regions, in place of boxes. `.` is a cell in no region.
    regions: Option<String>,
    /// A grid of what a player has written.
    entries: Option<String>,
    /// For some cells, the only digits that they may hold: `r1c1 = [1, 2]`.
    candidates: Option<IndexMap<String, Vec<u32>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub(super) rules: Vec<RuleTable>,
}

impl Keys {
    const USUAL_SIZE: usize = 9;

    pub(super) fn sheet(&self) -> Result<Sheet, Error> {
        let mut stated = self.stated()?;
        let regions = self.regions.as_deref().map(read_regions).transpose().map_err(|error| error.at_key("regions"))?;
        let mut sheet = match &self.grid {
            Some(text) => Layout::parse(text, &stated).map_err(|error| error.at_key("grid"))?,
            None => {
                let by_boxes = stated.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
                let others = [by_boxes, self.symbols.as_ref().map(Vec::len), regions.as_ref().map(Vec::len)];
                let size = self.size.or(others.into_iter().flatten().next()).unwrap_or(Self::USUAL_SIZE);
                stated.side = Some(size);
                let grid = houses::square(size).map_err(|error| error.at_key("size"))?;
                let blanks = grid.rows().map(|row| vec!["."; row.len()].join(" ") + "\n").collect::<String>();
                Layout::parse(&blanks, &stated).map_err(|error| Error::input(error.message()))?
            }
        }
        .into();
        if let Some(rows) = regions {
            set_regions(&mut sheet, rows).map_err(|error| error.at_key("regions"))?;
        }
        self.add_entries(&mut sheet).map_err(|error| error.at_key("entries"))?;
        for (name, digits) in self.candidates.iter().flatten() {
            let limit = read_candidates(name, digits, sheet.size);
            let (cell, digits) = limit.map_err(|error| error.at_key(name).at_key("candidates"))?;
            *sheet.candidates.entry(cell).or_insert(digits) &= digits;
        }
        Ok(sheet)
    }

    fn stated(&self) -> Result<Stated, Error> {
        if self.boxes.is_some() && self.regions.is_some() {
            return Err(Error::input("regions take the place of boxes, so give only one of the two").at_key("boxes"));
        }
        let boxes = self.boxes.as_deref().map(|text| {
            let sides = text.split_once('x').and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
            sides.ok_or_else(|| Error::input("write a box's rows and columns like \"2x3\"").at_key("boxes"))
        });
        Ok(Stated { side: self.size, boxes: boxes.transpose()?, symbols: self.symbols.clone(), grammar: None })
    }

    /// The grid of entries may repeat the givens.
    fn add_entries(&self, sheet: &mut Sheet) -> Result<(), Error> {
        let Some(text) = &self.entries else { return Ok(()) };
        let symbols = (1..=sheet.size as u32).map(|digit| sheet.symbol(digit)).collect();
        let played = Sheet::from(Layout::parse(text, &Stated { symbols: Some(symbols), ..Stated::default() })?);
        if !played.candidates.is_empty() {
            return Err(Error::input("an entry is one digit; a cell's candidates go under `candidates`"));
        }
        let written: IndexMap<Cell, u32> = sheet.clues(true).collect();
        for (cell, digit) in played.clues(true) {
            match written.get(&cell) {
                None => sheet.entries.push((cell, digit)),
                Some(&same) if same == digit => {}
                Some(_) => {
                    let name = houses::square(sheet.size)?.name(cell);
                    return Err(Error::input(format!("{name} holds another digit in `grid`")));
                }
            }
        }
        Ok(())
    }

    pub(super) fn new(sheet: &Sheet) -> Result<Self, Error> {
        let grid = houses::square(sheet.size)?;
        let written = |digits: &[(Cell, u32)]| write_rows(&sheet.rows(digits));
        let candidates = &sheet.candidates;
        let named = candidates.iter().map(|(&cell, digits)| (grid.name(cell), digits.iter().collect()));
        let mut keys = Self {
            size: (sheet.size != Self::USUAL_SIZE).then_some(sheet.size),
            symbols: (!sheet.symbols.is_empty()).then(|| sheet.symbols.clone()),
            grid: Some(written(&sheet.givens)),
            entries: (!sheet.entries.is_empty()).then(|| written(&sheet.entries)),
            candidates: (!candidates.is_empty()).then(|| named.collect()),
            ..Self::default()
        };
        match sheet.division()? {
            Division::Boxes(rows, columns) if rows == columns && rows > 1 => {}
            Division::Boxes(rows, columns) => keys.boxes = Some(format!("{rows}x{columns}")),
            Division::Regions(names) => {
                let names: Vec<String> = names.into_iter().map(|name| name.unwrap_or_else(|| ".".to_owned())).collect();
                keys.regions = Some(write_rows(&names.chunks(sheet.size).map(<[String]>::to_vec).collect::<Vec<_>>()));
            }
        }
        Ok(keys)
    }
}

/// Packs the cells together if each is one character, and otherwise sets them in columns.
fn write_rows(rows: &[Vec<String>]) -> String {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let write = |row: &Vec<String>| row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>();
    rows.iter().map(|row| write(row).join(if width > 1 { " " } else { "" }) + "\n").collect()
}

/// The names in each row: its words if it has several, and otherwise its characters.
fn read_regions(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let lines = || text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let size = houses::square(lines().count())?.width();
    let read = |(line, number)| {
        let line: &str = line;
        let mut names: Vec<&str> = line.split_whitespace().collect();
        if names.len() != size {
            names = names.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
        let ragged = || Error::input(format!("each of the {size} rows needs {size} names")).at_line(number);
        (names.len() == size).then_some(names).ok_or_else(ragged)
    };
    lines().map(read).collect()
}

fn set_regions(sheet: &mut Sheet, rows: Vec<Vec<&str>>) -> Result<(), Error> {
    if rows.len() != sheet.size {
        return Err(Error::input(format!("there are {} rows here, and {} in the grid", rows.len(), sheet.size)));
    }
    let names = rows.into_iter().flatten().map(|name| (name != ".").then(|| name.to_owned()));
    sheet.division.insert(Division::Regions(names.collect())).check(sheet.size)
}

fn read_candidates(name: &str, digits: &[u32], size: usize) -> Result<(Cell, Values), Error> {
    let cell = houses::square(size)?.parse_cell(name)?;
    Ok((cell, digits.iter().map(|&number| sheet::digit(number, size)).collect::<Result<_, _>>()?))
}
