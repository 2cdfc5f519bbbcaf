//! The parts of a printed word search, found by looking ahead: a board's paragraph, its title, its list and its key.

use super::margins::{heads_key, heads_list, is_prose, is_title, width};
use crate::Error;
use crate::plugins::words::fold::takes_a_cell;
use crate::plugins::words::{Letters, WordList};
use crate::read::grammar::{Grammar, Numbered};
use crate::read::limits::DOCUMENT_BYTES;
use crate::read::rectangle::{shown, unruled};
use crate::read::{Lines, arrays};

/// Why these may not be the rows that were meant.
pub(super) fn doubt(rows: &[Numbered], letters: &Letters, lines: &mut Lines) -> Option<String> {
    let [_, .., (_, last)] = *rows else { return None };
    let titles: Vec<_> =
        rows.iter().filter(|(_, text)| is_title(text) && !text.trim_start().starts_with("Qu")).collect();
    if let [(line, _), ..] = titles[..]
        && 2 * titles.len() <= rows.len()
    {
        return Some(format!("line {line} is read as a row; if it is writing, set it apart with an empty line"));
    }
    let is_uneven = rows_after_a_gap(lines, last)? < rows.len() && rows.len() != letters.grid().width();
    is_uneven.then(|| format!("the rows from line {} on are read as another board", lines.number() + 1))
}

/// Whether `letters` is `board` with only the hidden words left in.
pub(super) fn is_key(letters: &Letters, board: &Letters) -> bool {
    let tiles = || letters.tiles().iter().zip(board.tiles().iter());
    (letters.grid().height(), letters.grid().width()) == (board.grid().height(), board.grid().width())
        && tiles().all(|(kept, tile)| kept.is_empty() || kept == tile)
        && tiles().filter(|(kept, tile)| kept != tile).count() >= board.grid().width()
}

/// A line ahead, unless a person has yet to type it.
pub(super) fn ahead(lines: &mut Lines, offset: usize) -> Option<String> {
    if offset > 0 && lines.would_wait(offset) { None } else { lines.peek(offset).map(str::to_owned) }
}

/// A spreadsheet saves an empty row as its delimiters.
pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

pub(super) fn is_slashed(text: &str) -> bool {
    text.contains('/') && !text.trim_start().starts_with("//") && !text.contains(':')
}

/// A packed row with a stray space reads like words, but has as many letters as the row below.
pub(super) fn fits_next_line(lines: &mut Lines, text: &str) -> bool {
    let cells = Grammar::Packed.row((0, text)).cells.len();
    ahead(lines, 1)
        .is_some_and(|next| shown(&next) == Grammar::Packed && cells.abs_diff(width(&next)) <= 1 && !text.contains(':'))
}

/// Whether the next line is alone above a board. Unless it reads as a title, that must be an array, or rows of another
/// width.
pub(super) fn stands_above_more(lines: &mut Lines, is_title: bool) -> bool {
    let next = (1..4).map_while(|offset| Some((offset, ahead(lines, offset)?))).find(|(_, text)| !is_blank(text));
    let Some((offset, text)) = next else { return false };
    let is_other = |lines: &mut Lines| {
        lines.peek(0).map(width) != Some(width(&text))
            && ahead(lines, offset + 1).is_some_and(|it| width(&it) == width(&text))
    };
    arrays::opens_at(lines, offset) && !heads_list(&text)
        || (is_title && is_slashed(&text))
        || (offset > 1 && (is_title || is_other(lines)))
}

/// The lines of one board: up to a heading, or a blank line that is more than a slip.
pub(super) fn paragraph(lines: &mut Lines) -> Result<Vec<(usize, String)>, Error> {
    let mut rows: Vec<(usize, String)> = Vec::new();
    loop {
        rows.extend((lines.number()..).zip(lines.take_until(ends_rows)?.lines().map(str::to_owned)));
        let has_room = rows.len() < 1 << 12 && rows.iter().map(|(_, text)| text.len()).sum::<usize>() < DOCUMENT_BYTES;
        let Some((_, last)) = rows.last().filter(|_| has_room) else { return Ok(rows) };
        // A stray line, or double spacing, leaves a row on its own or cuts a square in two.
        let height = rows.iter().filter(|(_, text)| text.contains(char::is_alphanumeric)).count();
        match rows_after_a_gap(lines, last) {
            Some(more) if more == 1 || (rows.len() == 1 && more != width(last)) || height + more == width(last) => {
                lines.advance(1)
            }
            _ => return Ok(rows),
        }
    }
}

fn ends_rows(text: &str) -> bool {
    is_blank(text)
        || (is_title(text) && (heads_list(text) || heads_key(text)))
        || arrays::opens(text)
        || is_slashed(text) && !is_prose(text)
}

/// How many lines follow one blank line, if the first of them is as wide as `row`. It counts up to a square's worth.
fn rows_after_a_gap(lines: &mut Lines, row: &str) -> Option<usize> {
    if lines.would_wait(0) || !is_blank(lines.peek(0)?) {
        return None;
    }
    ahead(lines, 1).filter(|next| {
        !ends_rows(next) && !is_title(next) && !heads_list(next) && !heads_key(next) && width(next) == width(row)
    })?;
    let more = (1..=2 * width(row) + 2).map_while(|offset| ahead(lines, offset).filter(|text| !ends_rows(text)));
    Some(unruled(more.collect::<Vec<_>>().iter().map(|text| (0, &**text))).len())
}

/// From a heading to the first blank line or sentence after a word. Above a board, words that share the heading's line
/// go on only after a comma.
pub(super) fn read_list(lines: &mut Lines, is_above: bool) -> Result<WordList, Error> {
    let first = lines.number();
    let heading = ahead(lines, 0).unwrap_or_default();
    let mut list = heading.split_once([':', '=']).map_or("", |(_, rest)| rest).to_owned();
    let is_inline = !is_blank(&list);
    lines.advance(1);
    while let Some(text) = lines.peek(0).filter(|_| list.len() <= DOCUMENT_BYTES) {
        let is_sentence = text.trim_end().ends_with(['.', '!']) && text.split_whitespace().nth(4).is_some();
        let is_over = is_blank(text) || (is_inline && (is_sentence || (is_above && !list.trim_end().ends_with(','))));
        if (list.contains(takes_a_cell) && is_over) || (heads_key(text) && text.contains([':', ' '])) {
            break;
        }
        list.extend(["\n", text]);
        lines.advance(1);
    }
    list.parse().map_err(|error: Error| error.clone().at_line(first + error.line().map_or(0, |line| line - 1)))
}
