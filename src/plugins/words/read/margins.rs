//! Tells a board's rows from what people write round them: titles, notes, its size, and labels.

use unicode_segmentation::UnicodeSegmentation;

use super::entries::names_words;
use crate::plugins::words::fold::takes_a_cell;
use crate::read::grammar::{Grammar, Numbered, commonest};
use crate::read::labels;
use crate::read::rectangle::{self, shown};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.strip_prefix("Row ").unwrap_or(text).split(|c| !takes_a_cell(c)).filter(|word| !word.is_empty())
}

fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).count() }
}

/// A word with a capital and two small letters after it, which no tile has.
fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && word.chars().count() > 2 && letters.all(char::is_lowercase)
}

/// Whether a line could only be writing, whatever board it stands by.
pub(super) fn is_prose(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let (count, letters) = words(text).fold((0, 0), |(count, letters), word| (count + 1, letters + length(word)));
    let is_wordy = 2 * letters > 5 * count;
    let is_ragged = words(text).any(|word| Some(length(word)) != words(text).next().map(length));
    let parts = || text.split([' ', ',', ';', '\t']);
    let is_phrase = is_ragged && parts().filter(|part| part.contains(char::is_alphabetic)).nth(1).is_some();
    let has_marks = text.contains([':', '!', '(', '=']) || text.starts_with("# ") || text.starts_with("//");
    is_wordy && (has_marks || is_phrase || (parts().nth(1).is_some() && words(text).any(is_capitalised)))
}

/// Whether a line that stands alone above a board is its title.
pub(super) fn is_title(text: &str) -> bool {
    is_prose(text) || !text.contains('/') && words(text).any(is_capitalised)
}

/// What stands before the colon or equals sign of a line, and whether there is one.
fn label(text: &str) -> (&str, bool) {
    let text = text.trim().trim_end_matches([',', ';']);
    text.split_once([':', '=']).map_or((text, false), |(label, _)| (label, true))
}

/// `Words:`, `Word bank`: but not a bare "word" or "find", which could be a row.
pub(super) fn heads_list(text: &str) -> bool {
    let (label, is_marked) = label(text);
    names_words(label)
        && (is_marked || is_title(text) || label.trim().contains(' ') && words(label).all(|word| word.len() > 1))
}

/// `Answer key`, `Solution:`, `Output: true`.
pub(super) fn heads_key(text: &str) -> bool {
    let last = words(label(text).0).last().unwrap_or_default().to_lowercase();
    ["answer", "answers", "key", "solution", "solutions", "output", "expected"].contains(&&*last)
}

/// How many tiles a line would have as a row.
pub(super) fn width(text: &str) -> usize {
    rectangle::rows(&[(0, text)], Some(shown(text))).first().map_or(0, |row| row.cells.len())
}

/// Takes the writing off the top and bottom of a paragraph, and returns it. A line that might be a mistyped row stays,
/// so that it is reported.
pub(super) fn take_writing<'a>(lines: &mut Vec<Numbered<'a>>) -> Vec<Numbered<'a>> {
    let rows: Vec<&str> = lines.iter().map(|line| line.1).filter(|text| !is_prose(text)).take(25).collect();
    let is_packed = commonest(rows.iter().map(|text| shown(text))) == Some(Grammar::Packed);
    let usual = commonest(rows.iter().map(|text| width(text))).unwrap_or(0);
    let in_capitals =
        2 * rows.iter().filter(|text| text.replace("Qu", "").contains(char::is_lowercase)).count() < rows.len();

    let is_writing = |&&(_, text): &&Numbered| {
        let cells = Grammar::Packed.row((0, text)).cells.len();
        match words(text).take(2).collect::<Vec<_>>()[..] {
            [] => width(text) != usual && text.contains("---"),
            _ if in_capitals && words(text).any(is_capitalised) => true,

            _ if is_packed => is_title(text) && cells.abs_diff(usual) > 1,
            [word] if usual > 2 => length(word) > 3 && (shown(text) != Grammar::Packed || cells.abs_diff(usual) > 1),
            _ => is_prose(text),
        }
    };
    let top = lines.iter().take_while(is_writing).count();
    let below = lines.split_off(lines.len() - lines[top..].iter().rev().take_while(is_writing).count());
    lines.drain(..top).chain(below).collect()
}

/// The rows without their bullets, or a line that gives their size, or labels. Numbers are such only if the board has
/// no digits of its own, and letters only across from numbers.
pub(super) fn unlabelled<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    let [(_, first), body @ ..] = lines else { return Vec::new() };
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let fits = |rows: &[Numbered]| !rows.is_empty() && !rows.iter().any(|(_, text)| has_digit(text));
    let labelled =
        labels::unlabelled(body).filter(|(rows, are_numbers)| fits(rows) && (*are_numbers || has_digit(first)));
    let size: Option<Vec<usize>> =
        first.split([' ', ',', '\t', 'x', 'X', '×']).filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect();
    let is_top = |rows: &[Numbered], may_be_letters: bool| {
        let (height, width) = (rows.len(), width(rows[0].1));
        (labels::heading(first) == Some(width) && (may_be_letters || has_digit(first)))
            || size
                .as_ref()
                .is_some_and(|size| [&[height][..], &[height, width], &[width, height]].contains(&&size[..]))
    };
    // Before spaced tiles, a dash is a hole.
    let unbulleted = |&(line, text): &Numbered<'a>| {
        Some((line, labels::unbulleted(text).filter(|row| length(row) > 2 && !row.trim().contains(' '))?))
    };
    match (labelled, labels::unlabelled(lines)) {
        (Some((rows, are_numbers)), _) if is_top(&rows, are_numbers) => rows,
        _ if fits(body) && is_top(body, false) => body.to_vec(),
        (_, Some((rows, true))) if fits(&rows) => rows,
        _ => lines.iter().map(unbulleted).collect::<Option<_>>().unwrap_or_else(|| lines.to_vec()),
    }
}
