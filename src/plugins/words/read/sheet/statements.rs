//! The arrays of a coding problem or a JSON record, as a sheet's board and words.

use super::{Worksheet, WorksheetReader};
use crate::Error;
use crate::plugins::words::read::guesses::count_on_board;
use crate::plugins::words::read::margins::is_prose;
use crate::plugins::words::read::printout::{ahead, is_blank};
use crate::plugins::words::read::role::{ArrayRole, unread};
use crate::plugins::words::{Moves, WordList};
use crate::read::Lines;
use crate::read::arrays::{self, Array, ArrayShape};
use crate::read::fold::takes_a_cell;

impl WorksheetReader {
    /// Round an array, only two lines that look like rows start another board.
    pub(super) fn is_aside(&self, lines: &mut Lines, offset: usize) -> bool {
        let is_row = |text: String| {
            text.contains(takes_a_cell) && !is_prose(&text) && !text.contains(['(', '=', '<', '{', '}', '['])
        };
        self.shape.is_some() && !(offset..offset + 2).all(|offset| ahead(lines, offset).is_some_and(is_row))
    }

    /// An array, `word = "..."`, or a string alone below an array.
    pub(super) fn opens_statement(&self, lines: &mut Lines, offset: usize) -> bool {
        let Some(text) = lines.peek(offset).map(str::trim) else { return false };
        let is_string = |text: &str| text.trim_start().starts_with(['"', '\'']);
        let binds =
            text.split_once('=').is_some_and(|(_, value)| is_string(value) || value.trim_start().starts_with('['));
        binds
            || (is_string(text) && self.shape.is_some())
            || text.starts_with(['[', '{'])
            || arrays::opens_at(lines, offset)
    }

    /// What an array is by its name, or the line above it, or else by its shape and place.
    pub(super) fn role(&self, array: &Array, lead: Option<&str>) -> ArrayRole {
        let named = ArrayRole::named(array, lead);
        let is_listed = |word: &str| {
            self.last_words.as_ref().is_some_and(|list| list.entries().take(1 << 16).any(|entry| entry == word))
        };
        let is_even = array.cells().map(str::len).min() == array.cells().map(str::len).max()
            || array.strings().is_some_and(|rows| self.cutting.lines(&rows).is_ok());
        let has_board = self.sheet.letters.is_some();
        match (named, array.shape) {
            (Some(ArrayRole::Answer), _)
                if array.shape != ArrayShape::Table || has_board || self.last_board.is_some() =>
            {
                ArrayRole::Answer
            }
            _ if !array.is_quoted && array.cells().count() == 1 && named != Some(ArrayRole::Board) => ArrayRole::Other,
            (_, ArrayShape::Value) if !array.is_quoted => ArrayRole::Other,
            (Some(ArrayRole::Words), ArrayShape::Table) if !array.cells().all(|tile| tile.len() < 3) => {
                ArrayRole::Words
            }
            (Some(ArrayRole::Board), _) => ArrayRole::Board,
            (Some(ArrayRole::Words), ArrayShape::Value | ArrayShape::List) => ArrayRole::Words,
            _ if !array.is_quoted
                && !array.names.is_empty()
                && (self.shape.is_some() || !array.cells().any(|cell| cell.contains(char::is_alphabetic))) =>
            {
                ArrayRole::Other
            }
            (_, ArrayShape::Table) => ArrayRole::Board,
            (_, ArrayShape::Value) if has_board && self.sheet.words.is_none() && array.names.is_empty() => {
                ArrayRole::Words
            }
            (_, ArrayShape::Value) => ArrayRole::Other,
            _ if array.group > 0 && !array.names.is_empty() => ArrayRole::Other,
            _ if self.sheet.words.is_some() && has_board => ArrayRole::Answer,
            _ if !has_board && self.sheet.words.is_none() && array.cells().take(64).all(is_listed) => ArrayRole::Answer,
            _ if self.has_list && (is_even || !has_board) => ArrayRole::Board,
            _ if has_board || !is_even => ArrayRole::Words,
            _ => ArrayRole::Board,
        }
    }

    /// Whether the even strings that were taken for a board are rather the words for this one.
    pub(super) fn is_after_its_words(&self, array: &Array) -> bool {
        let is_alone = matches!(self.sheet, Worksheet { letters: Some(Ok(_)), words: None, .. });
        is_alone && !self.has_list && (self.shape, array.shape) == (Some(ArrayShape::List), ArrayShape::Table)
    }

    pub(super) fn statement(&mut self, lines: &mut Lines) {
        let first = lines.number();
        let (text, count) = arrays::statement(lines, 0);
        lines.advance(count);
        let arrays = match arrays::parse(&text, first) {
            Ok(arrays) => arrays,
            Err(error) => {
                self.sheet.letters = Some(Err(error));
                return;
            }
        };
        let lead = self.sheet.writing.iter().rev().find(|text| !is_blank(text)).cloned();
        for (index, array) in arrays.iter().enumerate() {
            let value = array.cells().next().unwrap_or_default();
            if array.is_id()
                && self.sheet.letters.is_some()
                && arrays[..index].last().is_some_and(|before| before.group < array.group)
            {
                self.finish();
            }
            let lead = if index == 0 { lead.as_deref() } else { None };
            match self.role(array, lead) {
                ArrayRole::Board => {
                    if self.is_after_its_words(array)
                        && let Some(Ok(list)) = self.sheet.letters.take()
                    {
                        self.sheet.words = Some(WordList::new(list.rows().map(|row| row.concat())));
                    } else if self.sheet.letters.is_some() {
                        self.finish();
                    }
                    self.sheet.letters = Some(self.cutting.array(array));
                    self.shape = Some(array.shape);
                    self.sheet.above = self.sheet.writing.len();
                }
                ArrayRole::Words if array.shape == ArrayShape::Value && array.is_named(&["words"]) => {
                    self.set_words(WordList::parse_as(value, self.format, None))
                }
                ArrayRole::Words => self.set_words(self.words_of(array).map_err(|error| error.at_line(array.line()))),
                ArrayRole::Answer => {
                    if array.is_quoted && array.shape == ArrayShape::List && self.sheet.letters.is_some() {
                        self.sheet.answers_at = Some(array.line());
                    }
                    continue;
                }
                ArrayRole::Other if array.is_id() => self.sheet.id = Some(value.to_owned()),
                ArrayRole::Other if array.names.last() == Some(&"title") => self.sheet.title = Some(value.to_owned()),
                ArrayRole::Other
                    if array.names.last() == Some(&"moves")
                        && let Ok(moves) = value.parse() =>
                {
                    self.sheet.moves = Some(moves);
                }
                ArrayRole::Other if self.sheet.unread.len() < 8 => self.sheet.unread.extend(unread(array)),
                ArrayRole::Other => {}
            }
            self.sheet.line.get_or_insert(array.line());
        }
        if self.sheet.letters.is_none() && self.sheet.words.is_none() {
            self.sheet.line = None;
        }
    }

    /// An array of words. One that has no name and the shape of the board must have a word that is on it.
    fn words_of(&self, array: &Array) -> Result<WordList, Error> {
        let list = WordList::new(array.cells())?;
        if array.names.is_empty()
            && self.shape == Some(ArrayShape::List)
            && let Some(board) = self.board()
            && let Some(rows) = array.strings()
            && self.cutting.lines(&rows).is_ok_and(|other| other.grid() == board.grid())
            && count_on_board(&list, board, Moves::King) == 0
        {
            return Err(Error::input(
                "this could be the words or another board; write `words =` before it, or name a list with --words",
            ));
        }
        Ok(list)
    }
}
