//! Finds the next board in a stream of lines, with its title and any word list below it.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::list::{is_fence, names_words};
use super::margins::{check_labels, is_prose, is_title, take_labels, take_size, take_surroundings, take_writing};
use super::rows::{Qu, array_board, array_rows, board, opens_array, unframed, whole_board};
use crate::Error;
use crate::plugins::words::fold::takes_a_cell;
use crate::plugins::words::{Letters, WordList};
use crate::read::fields::Spacing;
use crate::read::limits::{DOCUMENT_BYTES, too_large};
use crate::read::{Line, Lines, arrays, fold_width, untagged};

/// A board as it was found.
pub(crate) struct Sheet {
    pub letters: Letters,
    /// The lines of writing round it. The first is its title.
    pub writing: Vec<String>,
    pub words: Option<WordList>,
    /// Why it may not be the board that was meant.
    pub doubt: Option<String>,
}

impl Sheet {
    fn bare(letters: Letters) -> Self {
        Self { letters, writing: Vec::new(), words: None, doubt: None }
    }
}

/// Reads the next board, and says on which line it starts. It takes at least one line, and gives `None` if what it took
/// was only blank lines, or a JSON object that is a definition.
pub(crate) fn next_sheet(lines: &mut Lines<'_>, qu: Qu) -> Option<(usize, Result<Sheet, Error>)> {
    skip_blanks(lines);
    let first = lines.peek(0)?.number;
    let sheet = if plain(lines, 0)?.trim_start().starts_with('{') && is_keyed(lines) {
        read_record(lines, qu).transpose()?
    } else {
        read_sheet(lines, qu)
    };
    Some((first, sheet.map_err(|error| if error.line().is_none() { error.at_line(first) } else { error })))
}

/// The length, with its LF, and the width of the board that `input` starts with, if it is a line of ASCII letters in
/// even rows between slashes. A batch has millions of those.
#[inline]
pub(crate) fn plain_line(input: &[u8]) -> Option<(usize, usize)> {
    let line = &input[..memchr::memchr(b'\n', input)?];
    let text = line.strip_suffix(b"\r").unwrap_or(line);
    let width = text.iter().position(|&byte| byte == b'/').filter(|&width| width > 0)?;
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let slashes = text.iter().skip(width).step_by(width + 1).take_while(|&&byte| byte == b'/').count();
    (letters + slashes == text.len() && letters == width * (slashes + 1)).then_some((line.len() + 1, width))
}

fn is_keyed(lines: &mut Lines<'_>) -> bool {
    (0..2).any(|offset| plain(lines, offset).is_some_and(|text| text.contains("\":")))
}

/// A JSON object with a `board`, and perhaps `words` and a `title`.
fn read_record(lines: &mut Lines<'_>, qu: Qu) -> Result<Option<Sheet>, Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Record {
        board: Value,
        words: Option<Vec<String>>,
        title: Option<String>,
    }
    let Ok(record) = serde_json::from_str::<Record>(&take_bracketed(lines)?) else { return Ok(None) };
    let text = record.board.as_str().map_or_else(|| record.board.to_string(), str::to_owned);
    let letters = whole_board(&text, qu).map_err(Error::without_line)?;
    Ok(Some(Sheet {
        writing: record.title.into_iter().collect(),
        words: record.words.map(WordList::new).transpose()?,
        ..Sheet::bare(letters)
    }))
}

fn take_bracketed(lines: &mut Lines<'_>) -> Result<String, Error> {
    let mut depth = 0;
    lines.take_through(|line| {
        depth += arrays::depth_change(&fold_width(line));
        Some(depth <= 0)
    })
}

fn read_sheet(lines: &mut Lines<'_>, qu: Qu) -> Result<Sheet, Error> {
    let mut writing = Vec::new();
    let mut sheet = loop {
        skip_blanks(lines);
        let Some(text) = plain(lines, 0) else { return Err(Error::input("there is no board of letters here")) };
        if opens_array(&text) {
            break read_array(lines, qu)?;
        }
        if is_prose(&text) && !is_one_line_board(&text, qu) && !fits_next_line(lines)
            || is_title(&text) && stands_above_more(lines)
        {
            writing.extend(lines.next().map(|line| line.text));
        } else {
            break read_rows(lines, qu)?;
        }
    };
    sheet.writing.splice(0..0, writing);
    read_footer(lines, &mut sheet, qu)?;
    sheet.writing.retain(|text| text.contains(takes_a_cell) && !text.starts_with("sep="));
    Ok(sheet)
}

/// A line ahead, in ordinary characters.
fn plain(lines: &mut Lines<'_>, offset: usize) -> Option<String> {
    if offset > 0 && lines.would_wait(offset) { None } else { Some(bare(&lines.peek(offset)?.text)) }
}

fn bare(text: &str) -> String {
    fold_width(untagged(text)).into_owned()
}

/// A spreadsheet saves an empty row as its delimiters, and a Markdown fence stands for nothing either.
fn is_blank(text: &str) -> bool {
    is_fence(text) || fold_width(untagged(text)).chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

fn skip_blanks(lines: &mut Lines<'_>) {
    while lines.peek(0).is_some_and(|line| is_blank(&line.text)) {
        lines.advance(1);
    }
}

fn width(text: &str) -> usize {
    Spacing::of(text).split(text).len()
}

/// A packed row with a stray space reads like words, but has as many letters as the row below.
fn fits_next_line(lines: &mut Lines<'_>) -> bool {
    let pair = plain(lines, 0).zip(plain(lines, 1));
    pair.is_some_and(|(text, next)| {
        Spacing::of(&next) == Spacing::Packed && Spacing::Packed.split(&text).len().abs_diff(width(&next)) <= 1
    })
}

fn stands_above_more(lines: &mut Lines<'_>) -> bool {
    let next =
        (1..4).map_while(|offset| plain(lines, offset).map(|text| (offset, text))).find(|(_, text)| !is_blank(text));
    next.is_some_and(|(offset, text)| offset > 1 || opens_array(&text) || is_slashed(&text))
}

fn is_slashed(text: &str) -> bool {
    untagged(text).contains('/') && !text.trim_start().starts_with("//") && !text.contains(':')
}

/// The rows of a Boggle board that is typed on one line without slashes: 16 or 25 letters, packed or in rows.
fn square_rows(text: &str, qu: Qu) -> Option<String> {
    let letters: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
    let side = [4, 5].into_iter().find(|side| side * side == letters.len())?;
    let in_rows = text.split_whitespace().all(|part| part.len() == side || part.len() == side * side);
    let rows = letters.chunks(side).map(String::from_iter).collect::<Vec<_>>();
    (qu == Qu::Always && in_rows && letters.iter().all(char::is_ascii_alphabetic)).then(|| rows.join("/"))
}

fn is_one_line_board(text: &str, qu: Qu) -> bool {
    is_slashed(text) && text.split('/').all(|row| !is_prose(row)) || square_rows(text, qu).is_some()
}

/// One flat list of tiles, such as `[C, A, T]`.
fn is_list_of_letters(text: &str) -> bool {
    let inside = text.trim().trim_end_matches(',').strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_tile =
        |item: &str| item.trim_matches(['"', '\'']).graphemes(true).nth(1).is_none() && !item.contains(['[', ']']);
    inside.is_some_and(|inside| inside.split([',', ' ']).all(is_tile))
}

fn read_array(lines: &mut Lines<'_>, qu: Qu) -> Result<Sheet, Error> {
    let first = lines.number();
    let is_row = |lines: &mut Lines<'_>, offset| plain(lines, offset).is_some_and(|text| is_list_of_letters(&text));
    // Code that prints a board row by row puts no brackets round the whole.
    let text = if is_row(lines, 0) && is_row(lines, 1) {
        format!("[{}]", lines.take_until(|line| !is_list_of_letters(&fold_width(line)))?)
    } else {
        take_bracketed(lines)?
    };
    let text = fold_width(&text);
    let rows = array_rows(&text, first)?;
    // A list that nothing encloses is a whole board.
    let in_one_table = rows.iter().take_while(|row| row.table == rows[0].table && row.table != 0).count();
    let board_rows = in_one_table.max(1).min(rows.len());
    let words = match &rows[board_rows..] {
        [] => None,
        [list] => Some(WordList::new(&list.fields)?),
        [extra, ..] => {
            return Err(
                Error::input("this array holds more than one board; put each on a line of its own").at_line(extra.line)
            );
        }
    };
    Ok(Sheet { words, ..Sheet::bare(array_board(&rows[..board_rows], qu)?) })
}

fn read_rows(lines: &mut Lines<'_>, qu: Qu) -> Result<Sheet, Error> {
    let mut rows = take_paragraph(lines, qu)?;
    take_surroundings(&mut rows);
    let mut rows = unframed(rows);
    let writing = if rows.len() > 1 { take_writing(&mut rows) } else { Vec::new() };
    take_size(&mut rows);
    let header = take_labels(&mut rows);
    let letters = board(&rows, qu)?;
    check_labels(header, letters.grid().width())?;
    let more = rows.last().filter(|_| rows.len() > 1).and_then(|last| rows_after_a_gap(lines, &last.text));
    let doubt = if letters.tiles().iter().all(|tile| tile.graphemes(true).nth(2).is_some()) {
        Some("each group of letters is read as one tile; put each row on a line of its own".to_owned())
    } else {
        let is_uneven = more.is_some_and(|more| more < rows.len() && rows.len() != letters.grid().width());
        is_uneven.then(|| format!("the rows from line {} on are read as another board", lines.number() + 1))
    };
    Ok(Sheet { writing: writing.into_iter().map(|line| line.text).collect(), doubt, ..Sheet::bare(letters) })
}

/// The lines of one board: up to a word list, or a blank line that is more than a slip.
fn take_paragraph(lines: &mut Lines<'_>, qu: Qu) -> Result<Vec<Line>, Error> {
    let (number, text) = (lines.number(), plain(lines, 0).unwrap_or_default());
    if is_one_line_board(&text, qu) {
        lines.advance(1);
        return Ok(vec![Line { number, text: square_rows(&text, qu).unwrap_or(text) }]);
    }
    let (mut rows, mut bytes) = (Vec::new(), 0);
    loop {
        let (number, mut is_first) = (lines.number(), true);
        let text = lines.take_until(|line| !std::mem::take(&mut is_first) && ends_rows(line))?;
        rows.extend((number..).zip(text.lines()).map(|(number, text)| Line { number, text: bare(text) }));
        bytes += text.len();
        if bytes > DOCUMENT_BYTES {
            return Err(too_large("the board", DOCUMENT_BYTES));
        }
        // A stray line, or double spacing, leaves a row on its own or cuts a square in two.
        match rows.last().and_then(|last| Some((rows_after_a_gap(lines, &last.text)?, width(&last.text)))) {
            Some((more, width)) if more == 1 || (rows.len() == 1 && more != width) || rows.len() + more == width => {
                lines.advance(1)
            }
            _ => return Ok(rows),
        }
    }
}

fn ends_rows(text: &str) -> bool {
    is_blank(text) || heads_list(text) || is_slashed(text) && !is_prose(text)
}

/// How many lines follow one blank line, if the first of them is as wide as `row`. It counts up to a square's worth.
fn rows_after_a_gap(lines: &mut Lines<'_>, row: &str) -> Option<usize> {
    if lines.would_wait(0) || !is_blank(&lines.peek(0)?.text) {
        return None;
    }
    plain(lines, 1)
        .filter(|next| !ends_rows(next) && !is_title(next) && !opens_array(next) && width(next) == width(row))?;
    Some((1..=width(row) + 1).take_while(|&offset| plain(lines, offset).is_some_and(|text| !ends_rows(&text))).count())
}

/// `Words:`, `Word bank`, `words = [`: but not a bare "word" or "find", which could be a row.
fn heads_list(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let label = text.split([':', '=', '：']).next().unwrap_or(text);
    names_words(label) && (label.len() < text.len() || is_title(text))
}

/// Takes the word list below a board, and any writing that no other board follows.
fn read_footer(lines: &mut Lines<'_>, sheet: &mut Sheet, qu: Qu) -> Result<(), Error> {
    const LONGEST_FOOTER: usize = 40;
    for offset in 0..LONGEST_FOOTER {
        if lines.would_wait(offset) {
            break;
        }
        match plain(lines, offset) {
            Some(text) if heads_list(&text) => {
                sheet.writing.extend(lines.take(offset).map(|line| line.text));
                return read_list(lines).map(|words| sheet.words = Some(words));
            }
            Some(text)
                if is_blank(&text) || is_title(&text) && !opens_array(&text) && !is_one_line_board(&text, qu) => {}
            Some(_) => break,
            None => {
                sheet.writing.extend(lines.take(offset).map(|line| line.text));
                break;
            }
        }
    }
    Ok(())
}

/// From a heading to the first blank line after a word.
fn read_list(lines: &mut Lines<'_>) -> Result<WordList, Error> {
    let (first, heading) = (lines.number(), lines.next().map(|line| line.text).unwrap_or_default());
    let opening = heading.split_once([':', '=', '：']).map_or("", |(_, rest)| rest);
    let mut has_words = !is_blank(opening);
    let rest = lines.take_until(|line| std::mem::replace(&mut has_words, !is_blank(line)) && is_blank(line))?;
    let list = format!("{opening}\n{rest}").parse();
    list.map_err(|error: Error| error.clone().at_line(first + error.line().map_or(0, |line| line - 1)))
}

impl FromStr for Letters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        whole_board(text, Qu::WhenMarked)
    }
}
