//! The grammar of crossword constructors' lists: `WORD;50`, perhaps with a further `;` and a remark.

use super::fields::has_delimiter;
use super::noted::NotedList;
use crate::Error;
use crate::read::excerpt;
use crate::read::fold::takes_a_cell;

/// How many lines are looked at to recognise it.
const OPENING_LINES: usize = 200;

/// The word and the score of a line that has both.
fn cut(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = line.split_at(line.bytes().position(|byte| byte == b';')?);
    let score = rest[1..].split(';').next()?.trim();
    let digits = score.strip_prefix('-').unwrap_or(score);
    let is_score = (1..=18).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_score.then(|| (word.trim(), score))
}

fn is_idle(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//") || !line.contains(takes_a_cell)
}

/// Whether more of the first lines have a score than have fields of another sort. A header names a table's columns.
pub(super) fn fits(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !is_idle(line)).take(OPENING_LINES);
    let is_scored = |line: &&str| cut(line).is_some_and(|(word, _)| word.contains(char::is_alphabetic));
    let is_other = |line: &&str| cut(line).is_none() && has_delimiter(line);
    let scored = lines().filter(is_scored).count();
    scored > lines().filter(is_other).count().max(1) && !lines().take(1).any(|line| is_other(&line))
}

/// A line with no score is a word too.
pub(super) fn read(text: &str, list: &mut NotedList) -> Result<(), Error> {
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !is_idle(text)) {
        let (word, score) = match cut(text) {
            Some(parts) => parts,
            None if !text.trim_end().trim_end_matches(';').contains(';') => (text.trim().trim_end_matches(';'), ""),
            None => {
                let message = format!("`{}` has no whole number as its score; write `WORD;50`", excerpt(text));
                return Err(Error::input(message).at_line(line));
            }
        };
        super::entries::push(list, word, score, line)?;
    }
    Ok(())
}
