//! Where a sheet's word list starts and ends, with a heading or without one.

use super::{WorksheetReader, numbered};
use crate::Error;
use crate::plugins::words::WordList;
use crate::plugins::words::read::margins::{heads_key, heads_list, is_tiled, is_title};
use crate::plugins::words::read::printout::{Paragraph, ahead, is_alone, next_written, paragraph_ahead, take_list};
use crate::plugins::words::read::unheaded;
use crate::read::Lines;

impl WorksheetReader {
    /// The list under a heading, with any further paragraphs that go on with it.
    pub(super) fn headed_list(&self, lines: &mut Lines) -> Result<WordList, Error> {
        let first = lines.number();
        let mut text = take_list(lines, self.sheet.letters.is_none());
        let parse = |text: &str| WordList::parse_as(text, self.format, None);
        let opening = parse(&text);
        while let (Some(settings), Ok(opening)) = (self.settings(), &opening)
            && let Some(start) = next_written(lines, 0)
            && let Some(more) = self.plain_paragraph(lines, start)
            && !unheaded::names_only(&numbered(&more), opening)
        {
            let goes_on = match self.board() {
                Some(board) => settings.is_list(&more, board)?,
                None => settings.cannot_be_board(&more) && next_written(lines, start + more.len()).is_some(),
            };
            if !goes_on {
                break;
            }
            text.extend(std::iter::repeat_n("\n", start));
            text.extend(more.iter().flat_map(|(_, line)| ["\n", line]));
            lines.advance(start + more.len());
        }
        parse(&text).map_err(|error| error.clone().at_line(first + error.line().map_or(0, |line| line - 1)))
    }

    /// The paragraph at `offset`, unless its first line shows that it is a board, an array, or under a heading.
    fn plain_paragraph(&self, lines: &mut Lines, offset: usize) -> Option<Paragraph> {
        let first = ahead(lines, offset)?;
        let is_other = is_tiled(&first)
            || heads_list(&first)
            || (heads_key(&first) && (is_title(&first) || is_alone(lines, offset)))
            || self.one_line(&first).is_some()
            || self.opens_statement(lines, offset);
        (!is_other).then(|| paragraph_ahead(lines, offset))
    }

    /// How many lines at `offset` are a list with no heading for the board above. If that has a list above it, one
    /// below it is for the next board, if there is one.
    pub(super) fn unheaded_below(&self, lines: &mut Lines, offset: usize) -> Result<Option<usize>, Error> {
        let (Some(settings), Some(board)) = (self.settings(), self.board()) else { return Ok(None) };
        let Some(paragraph) = self.plain_paragraph(lines, offset) else { return Ok(None) };
        if !settings.is_list(&paragraph, board)? {
            return Ok(None);
        }
        let is_last = next_written(lines, offset + paragraph.len()).is_none();
        Ok((is_last || !settings.holds_list(&self.sheet.writing[..self.sheet.above], board)).then_some(paragraph.len()))
    }

    /// If a paragraph that has been taken starts a list with no heading for the next board, how many lines come before
    /// that board.
    pub(super) fn unheaded_above(&mut self, paragraph: &Paragraph, lines: &mut Lines) -> Option<usize> {
        let settings = self.settings()?;
        if self.sheet.words.is_some()
            || lines.number() < self.looked_to
            || paragraph.iter().any(|(_, text)| is_tiled(text))
        {
            return None;
        }
        let mut offset = 0;
        loop {
            let start = next_written(lines, offset)?;
            self.looked_to = lines.number() + start;
            let next = paragraph_ahead(lines, start);
            if !settings.cannot_be_board(&next) {
                let board = settings.board(&next)?;
                let is_reverse =
                    settings.board(paragraph).is_some_and(|own| settings.is_list(&next, &own) != Ok(false));
                return (!is_reverse && settings.is_list(paragraph, &board) == Ok(true)).then_some(start);
            }
            self.plain_paragraph(lines, start)?;
            offset = start + next.len();
        }
    }
}
