//! Takes off what a mail, a forum or a program puts around the cells of a line.

use std::borrow::Cow;

use super::row::words;
use super::scan::{is_blank, is_separator};
use super::{MAX_SIDE, MIN_SIDE};
use crate::read::{fold_width, untagged};

/// `line` without a mail quotation mark, markup, look-alike characters, the code around a string, or a comment.
pub(super) fn clean(line: &str) -> Cow<'_, str> {
    let line = untagged(line.strip_prefix('>').map_or(line, |quoted| quoted.trim_start_matches(['>', ' '])));
    if has_hashes_for_blanks(line) {
        return line.replace('#', ".").into();
    }
    let line = uncommented(line);
    if let Some(cells) = bracketed_cells(line) {
        return cells.into();
    }
    let text = fold_width(quoted_row(line).unwrap_or(line));
    // Word processors turn three dots into an ellipsis.
    if text.contains('…') { Cow::Owned(text.replace('…', "...")) } else { text }
}

fn uncommented(line: &str) -> &str {
    let comment = line.match_indices(['#', '/']).find(|&(at, sign)| {
        let starts_word = line[..at].chars().next_back().is_none_or(char::is_whitespace);
        let follows_puzzle = sign == "#" && at >= 81;
        follows_puzzle || (starts_word && (sign == "#" || line[at..].starts_with("//")))
    });
    comment.map_or(line, |(at, _)| line[..at].trim_end())
}

/// Whether the line is a row or the whole of a 9x9 with `#` for its blanks, and so no comment.
/// `### 123 ###` could be a row, but is more often a heading.
fn has_hashes_for_blanks(line: &str) -> bool {
    let is_heading = || words(line).count() == 3 && words(line).step_by(2).all(|word| word == "###");
    line.matches('#').nth(1).is_some()
        && line.contains(|c: char| c.is_ascii_digit())
        && line.chars().all(|c| matches!(c, '1'..='9' | '#') || is_separator(c))
        && matches!(words(line).map(str::len).sum(), 9 | 81)
        && words(line).map(str::len).min() == words(line).map(str::len).max()
        && !is_heading()
}

/// The cells of a line such as `[5][3][ ][ ]`.
fn bracketed_cells(line: &str) -> Option<String> {
    let (mut rest, mut cells) = (line.trim_start_matches(is_separator), String::new());
    while !rest.is_empty() {
        let (cell, after) = rest.strip_prefix('[')?.split_once(']')?;
        if cell.trim().chars().nth(1).is_some() {
            return None;
        }
        cells.push(cell.trim().chars().next().unwrap_or('.'));
        rest = after.trim_start_matches(is_separator);
    }
    (cells.len() >= MIN_SIDE).then_some(cells)
}

/// The row in a line such as `puzzle = "53..7...." +`. Strings in a list are left to the reader of arrays.
fn quoted_row(line: &str) -> Option<&str> {
    let (before, rest) = line.split_once(['"', '\''])?;
    let (row, after) = rest.split_once(['"', '\''])?;
    let lead = before.rsplit_once(" =").map_or(before, |(_, lead)| lead);
    let is_code = |text: &str| text.chars().all(|c| c.is_whitespace() || "+-(),;\\".contains(c));
    let is_row = (9..=MAX_SIDE).contains(&row.len()) && row.chars().all(|c| c.is_ascii_digit() || is_blank(c));
    (is_row && is_code(lead) && is_code(after) && !before.contains(['[', '{'])).then_some(row)
}

/// The rows without a bullet or a running label (`1.`, `2)`, `Row 3:`), if each has one.
pub(super) fn unlabelled<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut last = None;
    let unlabelled = |row: &&'a str| {
        let numbered = row.trim_start().trim_start_matches(char::is_alphabetic).trim_start_matches([' ', '_']);
        let (number, rest) = numbered.split_at(numbered.find(|c: char| !c.is_ascii_digit())?);
        let number: usize = number.parse().ok()?;
        // The numbers start again with each grid.
        let follows = number <= 1 || last == Some(number - 1);
        let is_repeat = last.replace(number) == Some(number);
        let rest = rest.trim_start().strip_prefix(['.', ')', ':', '='])?;
        rest.strip_prefix([' ', '\t']).filter(|_| follows && !is_repeat)
    };
    rows.iter().map(unlabelled).collect::<Option<_>>().or_else(|| rows.iter().copied().map(unbulleted).collect())
}

/// What follows a list's bullet. Where other dashes are blanks, the first is one too.
pub(super) fn unbulleted(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("- ").filter(|rest| !rest.contains('-'))
}
