//! A definition that is being set: its text, its keys, and the size of its board.

use gridwright::Error;
use gridwright::definition::{CluePlace, Context, Definition, Layout};
use gridwright::picture::Picture;
use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item};

use super::Spot;
use super::tokens::token;
use super::tools::{self, Job, Tool};

/// That of a blank board.
pub(super) const LONGEST_SIDE: usize = 64;

pub(super) struct Sheet {
    pub document: DocumentMut,
    pub definition: Definition,
    /// As they were read.
    pub keys: Map<String, Value>,
    /// `None` while the puzzle makes no sense.
    pub picture: Option<Picture>,
    pub rows: usize,
    pub columns: usize,
    pub tools: Vec<Tool>,
}

/// The tokens of a drawing.
pub(super) struct Table {
    pub tokens: Vec<String>,
    pub width: usize,
}

impl Table {
    pub fn parse(key: &str, text: &str) -> Result<Self, Error> {
        let layout = Layout::parse(key, text)?;
        let tokens = layout.grid().cells().map(|cell| layout.token(cell).to_owned()).collect();
        Ok(Self { tokens, width: layout.grid().width() })
    }

    pub fn filled((rows, width): Spot, token: &str) -> Self {
        Self { tokens: vec![token.to_owned(); rows * width], width }
    }

    pub fn size(&self) -> Spot {
        (self.tokens.len() / self.width, self.width)
    }

    pub fn at(&mut self, (row, column): Spot) -> Option<&mut String> {
        if row == 0 || !(1..=self.width).contains(&column) {
            return None;
        }
        self.tokens.get_mut((row - 1).checked_mul(self.width)?.checked_add(column - 1)?)
    }
}

impl Sheet {
    /// A text that is not TOML is written as that.
    pub fn read(source: &str, context: &Context) -> Result<Self, Error> {
        let definition = Definition::read(source, context)?;
        let document = match source.parse::<DocumentMut>() {
            Ok(document) if !document.is_empty() => document,
            _ => parse(&definition.export("toml", context)?)?,
        };
        let keys = keys_of(&definition, context)?;
        let picture = definition.picture(context).ok();
        let clue_keys = definition.clue_keys(context);
        let tools_for = |side| tools::of(definition.kind(), &clue_keys, &keys, side);
        let size = picture.as_ref().map(|picture| (picture.grid().height(), picture.grid().width()));
        let size = size.or_else(|| board_size(&keys, &tools_for(9)));
        let (rows, columns) = size.ok_or_else(|| Error::input("the size of the board is not known"))?;
        Ok(Self { tools: tools_for(rows.max(columns)), document, definition, keys, picture, rows, columns })
    }

    pub fn text(&self) -> String {
        self.document.to_string()
    }

    pub fn has(&self, (row, column): Spot) -> bool {
        (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column)
    }

    /// The drawing under a key, which is of this size. One that is not there is all `blank`.
    pub fn table(&self, key: &str, size: Spot, blank: &str) -> Result<Table, Error> {
        let refusal = || Error::input("to set this by pointing, write it as text with a line for each row").at_key(key);
        let text = match self.keys.get(key) {
            None | Some(Value::Null) => return Ok(Table::filled(size, blank)),
            Some(value) => value.as_str().ok_or_else(refusal)?,
        };
        // A sudoku may have frames, or be on one line, and a word board may have strokes between its rows.
        let is_frame = |c: char| "|/".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
        let is_rule = |line: &&str| line.contains("--") && !line.contains(|c: char| c.is_alphanumeric() || c == '.');
        let bare = Vec::from_iter(text.lines().filter(|line| !is_rule(line)).map(|line| line.replace(is_frame, "")))
            .join("\n");
        let packed = bare.replace(char::is_whitespace, "");
        let mut readings = [text, &bare, &packed].into_iter().filter_map(|text| Table::parse(key, text).ok());
        let table = readings.find(|table| table.tokens.len() == size.0 * size.1).ok_or_else(refusal)?;
        Ok(Table { width: size.1, ..table })
    }

    pub fn set_table(&mut self, key: &str, table: &Table) {
        self.set(key, &Layout::write(&table.tokens, table.width).into());
    }

    /// The comments round the key stay.
    pub fn set(&mut self, key: &str, value: &Value) {
        let mut written = to_toml(value);
        if let Some(old) = self.document.get(key).and_then(Item::as_value) {
            *written.decor_mut() = old.decor().clone();
        }
        self.document[key] = written.into();
    }

    pub fn list(&self, key: &str) -> Vec<Value> {
        self.keys.get(key).and_then(Value::as_array).cloned().unwrap_or_default()
    }
}

/// The size of the board that some keys are written for, where the puzzle has no picture to tell it.
fn board_size(keys: &Map<String, Value>, tools: &[Tool]) -> Option<Spot> {
    let drawn = |key: &str| Some(Table::parse(key, keys.get(key)?.as_str()?).ok()?.size());
    let listed = |names: &[&str]| names.iter().find_map(|&name| Some(keys.get(name)?.as_array()?.len()));
    let by_drawing = tools.iter().find_map(|tool| match &tool.job {
        Job::Drawing(drawing) => drawn(&drawing.key).map(|(rows, columns)| match drawing.place {
            CluePlace::Points => (rows - 1, columns - 1),
            CluePlace::Halves => (rows.div_ceil(2), columns.div_ceil(2)),
            _ => (rows, columns),
        }),
        Job::Rooms(key) | Job::Cages(key) => drawn(key),
        _ => None,
    });
    let size = by_drawing.or_else(|| listed(&["left", "right", "rows"]).zip(listed(&["top", "bottom", "columns"])));
    let side = keys.get("size").and_then(Value::as_u64).filter(|&side| side <= LONGEST_SIDE as u64);
    size.or(side.map(|side| (side as usize, side as usize))).filter(|&(rows, columns)| rows > 0 && columns > 0)
}

pub(super) fn parse(text: &str) -> Result<DocumentMut, Error> {
    text.parse().map_err(|error: toml_edit::TomlError| Error::input(error.message()))
}

pub(crate) fn keys_of(definition: &Definition, context: &Context) -> Result<Map<String, Value>, Error> {
    Ok(serde_json::from_str(&definition.export("json", context)?).unwrap_or_default())
}

/// Keys hold only texts, whole numbers and lists of those.
pub(super) fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(to_toml).collect(),
        _ => value.as_i64().map_or_else(|| token(value).into(), Into::into),
    }
}

/// A number is written without quotes.
pub(super) fn value_of(token: &str) -> Value {
    token.parse::<u32>().map_or_else(|_| token.into(), Value::from)
}

pub(super) fn cell_name((row, column): Spot) -> String {
    format!("r{row}c{column}")
}

/// The cells that a text such as `r1c1-r1c4` or `r1c1 > r1c2` goes through. Of a sign, the greater comes first.
pub(super) fn cells_in(text: &str) -> Vec<Spot> {
    let numbers: Vec<usize> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u8>().ok()).map(usize::from).collect();
    let towards = |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
    let mut cells: Vec<Spot> = Vec::new();
    for &[row, column] in numbers.as_chunks().0 {
        let mut last = cells.last().copied();
        while last != Some((row, column)) {
            let next = last.map_or((row, column), |last| (towards(last.0, row), towards(last.1, column)));
            cells.push(next);
            last = Some(next);
        }
    }
    if text.contains('<') {
        cells.reverse();
    }
    cells
}
