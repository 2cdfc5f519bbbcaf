//! Setting a puzzle by pointing at its board. Each stroke of a tool is a change to the definition's text.
//!
//! A puzzle makes no sense for most of the time that it is being set, so this works on the keys as they are written.

mod blank;
mod crossword;
mod fields;
mod lists;
mod picture;
mod rooms;
mod runs;
mod sheet;
mod tokens;
mod tools;

use gridwright::Error;
use gridwright::definition::Context;
use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use blank::blank;
use sheet::Sheet;
pub(crate) use sheet::keys_of;
use tools::Job;

/// A row and a column, counted from 1. Those just outside the board have one too.
type Spot = (usize, usize);

/// One use of a tool.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stroke {
    /// Its place among the tools.
    tool: usize,
    /// Where it was used, in squares from the board's top left corner.
    points: Vec<[f64; 2]>,
    /// A key that was pressed there, which is empty for Erase. There is none for a tap or a drag.
    key: Option<String>,
    /// Whether the key follows others at the same place.
    #[serde(default)]
    goes_on: bool,
}

impl Stroke {
    /// The places in a drawing that has so many to a square, the first of which is at `origin`.
    fn spots(&self, density: f64, origin: f64) -> Vec<Spot> {
        let index = |length: f64| ((length - origin) * density + 1.0).round() as usize;
        self.points.iter().map(|&[x, y]| (index(y), index(x))).collect()
    }

    fn cells(&self) -> Vec<Spot> {
        self.spots(1.0, 0.5)
    }

    fn erases(&self) -> bool {
        self.key.as_deref() == Some("")
    }
}

/// The tools for a definition and its board, or null if there are none. It has a picture if the puzzle's own will not do.
pub(crate) fn sketch(source: &str, context: &Context) -> Result<Value, Error> {
    let sheet = Sheet::read(source, context).ok().filter(|sheet| !sheet.tools.is_empty());
    Ok(json!(sheet.map(|sheet| {
        json!({ "rows": sheet.rows, "columns": sheet.columns, "tools": sheet.tools, "picture": picture::draw(&sheet) })
    })))
}

/// The text after a stroke. What the stroke does not change stays as it was written.
pub(crate) fn set(source: &str, stroke: &Stroke, context: &Context) -> Result<String, Error> {
    let mut sheet = Sheet::read(source, context)?;
    let tool = sheet.tools.get(stroke.tool).cloned().ok_or_else(|| Error::input("there is no such tool"))?;
    match &tool.job {
        Job::Drawing(drawing) => fields::write_in(&mut sheet, drawing, &tool.tokens, stroke, context)?,
        Job::Sides(sides) => fields::write_beside(&mut sheet, sides, &tool.tokens, stroke),
        Job::Rooms(key) => rooms::make_room(&mut sheet, key, stroke)?,
        Job::Cages(key) => rooms::make_cage(&mut sheet, key, &tool.tokens, stroke)?,
        Job::List(list) => lists::toggle_item(&mut sheet, list, stroke)?,
        Job::Rule(rule) => lists::toggle_rule(&mut sheet, rule, &tool.tokens, stroke)?,
        Job::SideRule(rule) => lists::write_side_rule(&mut sheet, rule, &tool.tokens, stroke)?,
        Job::Runs => runs::shade(&mut sheet, stroke, context)?,
    }
    Ok(sheet.text())
}
