//! The parts of a printed word search, found by looking ahead: a board's paragraph, its title, its list and its key.

use super::margins::{Form, could_be_row, has_small_letters, heads_key, heads_list, is_prose, is_title, width};
use crate::Error;
use crate::plugins::words::Letters;
use crate::read::fold::takes_a_cell;
use crate::read::grammar::Numbered;
use crate::read::limits::DOCUMENT_BYTES;
use crate::read::rectangle::unruled;
use crate::read::{Lines, arrays};

/// Lines with their numbers.
pub(super) type Paragraph = Vec<(usize, String)>;

/// Whether `letters` is `board` with some of its tiles left out.
pub(super) fn is_masked_copy(letters: &Letters, board: &Letters) -> bool {
    (letters.grid().height(), letters.grid().width()) == (board.grid().height(), board.grid().width())
        && letters.tiles().iter().zip(board.tiles().iter()).all(|(kept, tile)| kept.is_empty() || kept == tile)
        && letters != board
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

/// Whether a line that reads like words could be a row of the board below it.
pub(super) fn fits_next_line(lines: &mut Lines, text: &str) -> bool {
    let is_row = |next: &str| matches!(Form::of(next), Form::Run | Form::Tiles) && !is_title(next);
    !text.contains(':') && ahead(lines, 1).is_some_and(|next| is_row(&next) && could_be_row(text, &next))
}

/// Whether the line at `offset` ends its paragraph.
pub(super) fn is_alone(lines: &mut Lines, offset: usize) -> bool {
    ahead(lines, offset + 1).is_none_or(|next| is_blank(&next))
}

/// Whether the next line is alone above a board. Unless it reads as a title, that must be an array, or rows that are
/// not written like it.
pub(super) fn stands_above_more(lines: &mut Lines, is_title: bool) -> bool {
    let next = (1..4).map_while(|offset| Some((offset, ahead(lines, offset)?))).find(|(_, text)| !is_blank(text));
    let Some((offset, text)) = next else { return false };
    let is_other = |lines: &mut Lines| {
        lines.peek(0).is_some_and(|line| !are_alike(line, &text))
            && ahead(lines, offset + 1).is_some_and(|below| width(&below) == width(&text))
    };
    arrays::opens_at(lines, offset) && !heads_list(&text)
        || (is_title && is_slashed(&text))
        || (offset > 1 && (is_title || is_other(lines)))
}

/// Whether two lines have one width and, unless either is all holes, one form; and if they are packed, one case.
fn are_alike(text: &str, row: &str) -> bool {
    width(text) == width(row)
        && match (Form::of(text), Form::of(row)) {
            (Form::Bare, _) | (_, Form::Bare) => true,
            (Form::Run, Form::Run) => has_small_letters(text) == has_small_letters(row),
            (form, other) => form == other,
        }
}

/// The lines of one board: up to a heading, or a blank line that is more than a slip.
///
/// Rows of one width on both sides of a blank line are one board if they are double spaced, make a square together,
/// or are all but one row of tiles. They are two if they have one height, or either is a square. Anything else is refused.
pub(super) fn paragraph(lines: &mut Lines) -> Result<Paragraph, Error> {
    let mut rows = Paragraph::new();
    let mut gaps = 0;
    loop {
        rows.extend((lines.number()..).zip(lines.take_until(ends_rows)?.lines().map(str::to_owned)));
        let has_room = rows.len() < 1 << 12 && rows.iter().map(|(_, text)| text.len()).sum::<usize>() < DOCUMENT_BYTES;
        if !has_room {
            return Ok(rows);
        }
        let Some((_, last)) = rows.last() else { return Ok(rows) };
        let Some(more) = rows_after_a_gap(lines, last) else { return Ok(rows) };
        let side = width(last);
        let height = rows.iter().filter(|(_, text)| text.contains(char::is_alphanumeric) && !is_prose(text)).count();
        let is_double_spaced = more == 1 && (height <= 1 || gaps > 0);
        // A packed row on its own could as well be a title.
        let has_stray_row = (height <= 1 || more == 1) && Form::of(last) != Form::Run;
        if is_double_spaced || has_stray_row || height + more == side {
            gaps += 1;
            lines.advance(1);
        } else if height.min(more) > 1 && (height == more || height == side || more == side) {
            return Ok(rows);
        } else {
            let gap = lines.number();
            lines.advance(1);
            lines.take_until(ends_rows)?;
            let message =
                "the rows above and below this empty line could be one board or two; take it out, or add another";
            return Err(Error::input(message).at_line(gap));
        }
    }
}

/// The lines from `offset` to the end of their paragraph, without taking them.
pub(super) fn paragraph_ahead(lines: &mut Lines, offset: usize) -> Paragraph {
    let mut rows = Paragraph::new();
    while !lines.would_wait(offset + rows.len())
        && let Some(text) = lines.peek(offset + rows.len()).map(str::to_owned)
        && (rows.is_empty() || !ends_rows(&text))
    {
        rows.push((lines.number() + offset + rows.len(), text));
    }
    rows
}

/// Where the next line that is not blank is, from `offset` on.
pub(super) fn next_written(lines: &mut Lines, mut offset: usize) -> Option<usize> {
    while !lines.would_wait(offset) && is_blank(lines.peek(offset)?) {
        offset += 1;
    }
    (!lines.would_wait(offset)).then_some(offset)
}

fn ends_rows(text: &str) -> bool {
    is_blank(text)
        || (is_title(text) && (heads_list(text) || heads_key(text)))
        || arrays::opens(text)
        || is_slashed(text) && !is_prose(text)
}

/// How many lines follow one blank line, if they are all written like `row`. It counts up to a square's worth.
fn rows_after_a_gap(lines: &mut Lines, row: &str) -> Option<usize> {
    if lines.would_wait(0) || !is_blank(lines.peek(0)?) {
        return None;
    }
    let columns = width(row);
    let next = ahead(lines, 1)?;
    if ends_rows(&next) || is_title(&next) || heads_list(&next) || heads_key(&next) || !are_alike(&next, row) {
        return None;
    }
    let more = (1..=2 * columns + 2).map_while(|offset| ahead(lines, offset).filter(|text| !ends_rows(text)));
    let more: Vec<String> = more.collect();
    let more = unruled(more.iter().map(|text| (0, &**text)));
    let rows = more.iter().filter(|(_, text)| could_be_row(text, row));
    // Runs of several lengths are a list of words.
    rows.clone().all(|(_, text)| Form::of(row) != Form::Run || width(text) == columns).then(|| rows.count())
}

/// The text of a list, from its heading to the first blank line or sentence after a word. Above a board, words that
/// share the heading's line go on only after a comma.
pub(super) fn take_list(lines: &mut Lines, is_above: bool) -> String {
    let heading = ahead(lines, 0).unwrap_or_default();
    let mut list = heading.split_once([':', '=']).map_or("", |(_, rest)| rest).to_owned();
    let is_inline = !is_blank(&list);
    let mut has_words = list.contains(takes_a_cell);
    lines.advance(1);
    while let Some(text) = lines.peek(0)
        && list.len() <= DOCUMENT_BYTES
    {
        let is_over =
            is_blank(text) || (is_inline && (is_sentence(text) || (is_above && !list.trim_end().ends_with(','))));
        if (has_words && is_over) || (heads_key(text) && text.contains([':', ' '])) {
            break;
        }
        has_words |= text.contains(takes_a_cell);
        list.extend(["\n", text]);
        lines.advance(1);
    }
    list
}

/// Whether a line starts with a capital, has a word in small letters straight after another, and ends in a stop.
pub(super) fn is_sentence(text: &str) -> bool {
    let words: Vec<&str> = text.trim_matches([' ', '\t', ',', ';', '"', '*']).split(' ').collect();
    let runs_on = |pair: &[&str]| pair[0].ends_with(char::is_alphabetic) && pair[1].starts_with(char::is_lowercase);
    words[0].starts_with(char::is_uppercase)
        && words[words.len() - 1].ends_with(['.', '!', '?'])
        && words.windows(2).any(runs_on)
}

pub(super) fn numbered(paragraph: &[(usize, String)]) -> Vec<Numbered<'_>> {
    paragraph.iter().map(|(line, text)| (*line, text.as_str())).collect()
}
