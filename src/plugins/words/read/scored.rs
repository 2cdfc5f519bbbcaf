//! The grammar of crossword constructors' lists: `WORD;50`, perhaps with a further `;` and a remark.

use super::fields::{fields, has_delimiter};
use super::noted::{NotedList, score};
use super::vocabulary::names_entries;
use crate::Error;
use crate::read::excerpt;
use crate::read::fold::takes_a_cell;

/// How many lines are looked at to recognise it.
const OPENING_LINES: usize = 200;

/// The word and the score of a line that has both.
#[inline]
fn cut(line: &str) -> Option<(&str, &str)> {
    let mark = |text: &str| text.bytes().position(|byte| byte == b';');
    let (word, rest) = line.split_at(mark(line)?);
    let rest = &rest[1..];
    let note = rest[..mark(rest).unwrap_or(rest.len())].trim_ascii();
    score(note).map(|_| (word.trim_ascii(), note))
}

#[inline]
fn is_idle(line: &str) -> bool {
    match line.as_bytes() {
        [first, ..] if first.is_ascii_alphabetic() => false,
        [b'#', ..] | [b'/', b'/', ..] => true,
        _ => !line.contains(takes_a_cell),
    }
}

/// Whether more of the first lines have a score than have fields of another sort. A header names a table's columns.
pub(super) fn fits(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !is_idle(line)).take(OPENING_LINES);
    let is_scored = |line: &&str| cut(line).is_some_and(|(word, _)| word.contains(char::is_alphabetic));
    let is_other = |line: &&str| cut(line).is_none() && has_delimiter(line.trim_end().trim_end_matches(';'));
    let is_header = |line: &str| is_other(&line) && fields(line).any(names_entries);
    let scored = lines().filter(is_scored).count();
    scored > lines().filter(is_other).count().max(1) && !lines().take(1).any(is_header)
}

/// A line with no score is a word too.
pub(super) fn read(text: &str, list: &mut NotedList) -> Result<(), Error> {
    let mut start = 0;
    // With lines this short, `str::lines` would take as long as all the rest.
    for (line, end) in (1..).zip(memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()])) {
        let text = &text[std::mem::replace(&mut start, end + 1)..end];
        if is_idle(text) {
            continue;
        }
        let (word, score) = match cut(text) {
            Some(parts) => parts,
            None if !text.trim_end().trim_end_matches(';').contains(';') => (text.trim().trim_end_matches(';'), ""),
            None => {
                let message = format!("`{}` has no number as its score; write `WORD;50`", excerpt(text));
                return Err(Error::input(message).at_line(line));
            }
        };
        list.push_from_line(word, score, line)?;
    }
    Ok(())
}
