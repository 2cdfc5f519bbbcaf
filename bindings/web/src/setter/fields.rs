//! Clues that each have a place of their own: in a drawing, or beside the board.

use gridwright::Error;
use gridwright::definition::{CluePlace, Context};
use gridwright::grid::Side;
use serde_json::Value;

use super::sheet::{Sheet, value_of};
use super::tokens::{Tokens, token};
use super::tools::{Drawing, SOLUTION};
use super::{Spot, Stroke, crossword};

impl Drawing {
    /// Its rows and columns on a board of this size.
    pub fn extent(&self, (rows, columns): Spot) -> Spot {
        match self.place {
            CluePlace::Points => (rows + 1, columns + 1),
            CluePlace::Halves => (2 * rows - 1, 2 * columns - 1),
            _ => (rows, columns),
        }
    }
}

pub(super) fn write_in(
    sheet: &mut Sheet,
    drawing: &Drawing,
    tokens: &Tokens,
    stroke: &Stroke,
    context: &Context,
) -> Result<(), Error> {
    if stroke.key.is_none() && !tokens.cycles() {
        return Ok(());
    }
    let spots = match drawing.place {
        CluePlace::Points => stroke.spots(1.0, 0.0),
        CluePlace::Halves => stroke.spots(2.0, 0.5),
        _ => stroke.cells(),
    };
    let mut table = sheet.table(&drawing.key, drawing.extent((sheet.rows, sheet.columns)), drawing.blank)?;
    if let Some(clue) = spots.first().and_then(|&spot| table.at(spot)) {
        let next = tokens.after((clue != drawing.blank).then_some(clue), stroke.key.as_deref(), stroke.goes_on);
        *clue = next.unwrap_or_else(|| drawing.blank.to_owned());
        sheet.set_table(&drawing.key, &table);
        if drawing.key == SOLUTION && sheet.definition.kind() == "crossword" {
            crossword::list_clues(sheet, &table, context);
        }
    }
    Ok(())
}

/// The side that a stroke is beside, the row or column there, counted from 1, and how many of those there are.
pub(super) fn beside(sheet: &Sheet, stroke: &Stroke) -> Option<(Side, usize, usize)> {
    let (row, column) = *stroke.cells().first()?;
    match (sheet.has((row, 1)), sheet.has((1, column))) {
        (true, false) => Some((if column == 0 { Side::Left } else { Side::Right }, row, sheet.rows)),
        (false, true) => Some((if row == 0 { Side::Top } else { Side::Bottom }, column, sheet.columns)),
        _ => None,
    }
}

pub(super) fn write_beside(sheet: &mut Sheet, sides: &[(Side, String)], tokens: &Tokens, stroke: &Stroke) {
    let Some((side, index, length)) = beside(sheet, stroke) else { return };
    let (Some((_, key)), Some(pressed)) = (sides.iter().find(|(own, _)| *own == side), &stroke.key) else { return };
    let mut clues = sheet.list(key);
    clues.resize(length, ".".into());
    let next = tokens.after(Some(&token(&clues[index - 1])), Some(pressed), stroke.goes_on);
    clues[index - 1] = value_of(next.as_deref().unwrap_or("."));
    sheet.set(key, &Value::Array(clues));
}
