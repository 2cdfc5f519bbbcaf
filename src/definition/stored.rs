//! The solution that a file keeps beside its puzzle. If the rules that were read forbid it, they are not the setter's.

use serde_json::Value;

use super::{Context, Definition, Outcome};
use crate::analysis::any_solution;
use crate::engine::Cell;
use crate::read::grammar::is_gap;
use crate::{Error, ErrorKind};

/// The symbol in each cell, row after row, in any layout.
#[derive(Clone, Debug)]
pub(super) struct Stored {
    text: String,
    stored_as: StoredAs,
}

/// Whether `check` judges a stored solution. If it does, a wrong one is `invalid`, and casts no doubt on the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StoredAs {
    /// The file hides it from the player.
    Hidden,
    /// It is listed beside the puzzle as a solution, and is judged under the option `finished`.
    Listed,
    /// It is listed as an answer, and is always judged.
    Answer,
}

/// A table's field has to write a list or an object as text.
pub(super) fn as_answer(text: &str) -> Value {
    serde_json::from_str(text).ok().filter(|it: &Value| it.is_array() || it.is_object()).unwrap_or_else(|| text.into())
}

/// The words of a grid, a list or an array, without its brackets and frame.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_frame = |word: &str| word.chars().all(|c| matches!(c, '-' | '+' | '=' | '\u{2500}'..='\u{257f}'));
    text.split(|c| is_gap(c) || "[]{}()'".contains(c)).filter(move |word| !is_frame(word))
}

impl Stored {
    pub(super) fn new(text: impl Into<String>, stored_as: StoredAs) -> Self {
        Self { text: text.into(), stored_as }
    }

    pub(super) fn hidden(self) -> Self {
        Self { stored_as: StoredAs::Hidden, ..self }
    }

    /// The answer that `check` is to judge, if this is one.
    pub(super) fn to_judge(&self, context: &Context) -> Option<Value> {
        let is_judged = match self.stored_as {
            StoredAs::Hidden => false,
            StoredAs::Listed => context.is_on("finished"),
            StoredAs::Answer => true,
        };
        is_judged.then(|| as_answer(&self.text))
    }

    pub(super) fn is_given_by(&self, outcome: &Outcome) -> bool {
        let line = outcome.to_line();
        line == self.text || words(&line).flat_map(str::chars).eq(words(&self.text).flat_map(str::chars))
    }

    /// Whether no solution agrees with it. One that is in some other notation says nothing.
    pub(super) fn is_ruled_out(&self, definition: &Definition, context: &Context) -> Result<bool, Error> {
        // A player's mistake is no sign that the rules were misread.
        let unplayed = context.is_on("entries").then(|| context.clone().with_option("entries", "false"));
        let board = match definition.board(unplayed.as_ref().unwrap_or(context)) {
            Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(false),
            board => board?,
        };
        let Some(grid) = board.filled_grid() else { return Ok(false) };
        let cells: Vec<Cell> = grid.cells().collect();
        let Some(symbols) = self.symbols(cells.len()) else { return Ok(false) };
        let mut model = board.model().clone();
        for (cell, symbol) in cells.into_iter().zip(symbols) {
            match board.model().domain(cell).iter().find(|&value| board.symbol(value).eq_ignore_ascii_case(symbol)) {
                Some(value) => model.give(cell, value),
                None if matches!(symbol, "." | "?") => {}
                None => return Ok(false),
            }
        }
        Ok(any_solution(&model, context.limits())?.is_none())
    }

    /// Its words, or else their characters, if there is one for each cell.
    fn symbols(&self, cells: usize) -> Option<Vec<&str>> {
        let spaced: Vec<&str> = words(&self.text).take(cells + 1).collect();
        let packed: Vec<&str> =
            words(&self.text).flat_map(|word| word.split_inclusive(|_| true)).take(cells + 1).collect();
        [spaced, packed].into_iter().find(|symbols| symbols.len() == cells)
    }
}
