//! Tells a board's rows from what people write round them: titles, notes, its size, and labels.
//!
//! A paragraph is some writing, then rows, then some writing. A line is writing only if it could not be a row, even one
//! with a slip of the hand in it. A line that could be either is never guessed at.

use unicode_segmentation::UnicodeSegmentation;

use super::markers::unbulleted;
use super::vocabulary::names_words;
use crate::Error;
use crate::read::fold::takes_a_cell;
use crate::read::grammar::{self, Grammar, Numbered, is_gap};
use crate::read::rectangle::{self, shown};
use crate::read::{excerpt, labels};

/// What a line is made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// No letter or digit: an underline, or a row of holes.
    Bare,
    /// One unbroken run: a packed row, or a word.
    Run,
    /// Tiles that are set apart.
    Tiles,
    /// Words that are too long for tiles.
    Words,
}

impl Form {
    pub(super) fn of(text: &str) -> Self {
        if !text.contains(takes_a_cell) {
            Self::Bare
        } else if grammar::words(text).nth(1).is_none() && !has_marks(text) {
            Self::Run
        } else if is_wordy(text) {
            Self::Words
        } else {
            Self::Tiles
        }
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.strip_prefix("Row ").unwrap_or(text).split(|c| !takes_a_cell(c)).filter(|word| !word.is_empty())
}

fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).count() }
}

/// Longer than the tiles "Qu" and "LL".
pub(super) fn is_long(word: &str) -> bool {
    word.graphemes(true).nth(2).is_some()
}

pub(super) fn is_lone_letter(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.graphemes(true).nth(1).is_none()
}

/// A word with a capital and two small letters after it, which no tile has.
fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && word.chars().count() > 2 && letters.all(char::is_lowercase)
}

pub(super) fn has_small_letters(text: &str) -> bool {
    text.replace("Qu", "").contains(char::is_lowercase)
}

fn has_marks(text: &str) -> bool {
    text.contains([':', '!', '(', '=']) || text.starts_with("# ") || text.starts_with("//")
}

/// A line without the `3.` or `Row 3:` that it starts with.
fn after_number(text: &str) -> &str {
    let number = text.strip_prefix("Row ").unwrap_or(text).trim_start();
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == number.len() {
        return text;
    }
    let rest = rest.trim_start_matches(['.', ':', ')']);
    if rest.starts_with(is_gap) { rest } else { text }
}

/// Whether a line has a long word, and is not a row that has one among its tiles or beside them. Such a row starts with
/// two lone letters, or is all in one case and has two side by side.
fn is_wordy(text: &str) -> bool {
    if !words(text).any(is_long) {
        return false;
    }
    let parts: Vec<&str> = grammar::words(after_number(text)).collect();
    let is_in_one_case = !has_small_letters(text) || !text.contains(char::is_uppercase);
    match parts.windows(2).position(|pair| is_lone_letter(pair[0]) && is_lone_letter(pair[1])) {
        Some(0) => false,
        Some(_) => !is_in_one_case || has_marks(text),
        None => true,
    }
}

/// Whether a line is a row of tiles that no list of words would have.
pub(super) fn is_tiled(text: &str) -> bool {
    Form::of(text) == Form::Tiles && grammar::words(text).any(is_lone_letter)
}

/// Whether a line could only be writing, whatever board it stands by. Groups of one length could be a row.
pub(super) fn is_prose(text: &str) -> bool {
    let text = after_number(text.trim().trim_end_matches([',', ';'])).trim_start();
    let first = words(text).next().map(length);
    let is_ragged = words(text).any(|word| Some(length(word)) != first);
    let parts = || text.split([' ', ',', ';', '\t']);
    let is_phrase = is_ragged && parts().filter(|part| part.contains(char::is_alphabetic)).nth(1).is_some();
    (has_marks(text) || is_phrase || (parts().nth(1).is_some() && words(text).any(is_capitalised))) && is_wordy(text)
}

/// Whether a line that stands alone above a board is its title.
pub(super) fn is_title(text: &str) -> bool {
    is_prose(text) || !text.contains('/') && words(text).any(is_capitalised)
}

/// Whether a line that stands alone below a board is a number, a date or the like, rather than a board of one row.
pub(super) fn is_caption(text: &str) -> bool {
    !is_tiled(text) && text.trim().contains(|c: char| c.is_ascii() && !c.is_ascii_alphabetic() && c != '/')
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

/// How many tiles a line would have as a packed row.
fn packed_width(text: &str) -> usize {
    Grammar::Packed.row((0, text)).cells.len()
}

/// Whether `text` could be a row of the board that has the row `model`, perhaps with one slip in it.
pub(super) fn could_be_row(text: &str, model: &str) -> bool {
    let columns = width(model);
    let is_in_its_case = has_small_letters(text) == has_small_letters(model);
    let fills_a_row = is_in_its_case && packed_width(text) == columns;
    match (Form::of(model), Form::of(text)) {
        (_, Form::Tiles) => true,
        (_, Form::Bare) => width(text) == columns || !text.contains("---"),
        (Form::Tiles, Form::Run) => fills_a_row || !words(text).any(is_long),
        (Form::Tiles, Form::Words) => {
            // A few games have a tile such as "ING".
            let has_long_tile = width(text) == columns && words(text).all(|word| length(word) <= 3);
            words(text).any(is_lone_letter) && (fills_a_row || has_long_tile)
        }
        (Form::Run, Form::Run) if words(text).any(is_capitalised) => {
            is_title(model) || (is_in_its_case && packed_width(text).abs_diff(columns) <= 1)
        }
        (Form::Run, Form::Run) => true,
        (Form::Run, Form::Words) => {
            let has_marker = after_number(text) != text || unbulleted(text) != text;
            fills_a_row && !has_marker && text.trim().chars().all(|c| c == ' ' || !is_gap(c))
        }
        (Form::Bare | Form::Words, _) => !is_title(text),
    }
}

/// A line that is surely a row: the first that has another of its form below it.
fn model_row<'a>(lines: &[Numbered<'a>]) -> Option<&'a str> {
    let first_of_two = |is_row: &dyn Fn(&str) -> bool| {
        lines.windows(2).find(|pair| is_row(pair[0].1) && is_row(pair[1].1)).map(|pair| pair[0].1)
    };
    first_of_two(&is_tiled)
        .or_else(|| first_of_two(&|text| Form::of(text) == Form::Run && !is_title(text)))
        .or_else(|| first_of_two(&|text| Form::of(text) == Form::Tiles))
        .or_else(|| first_of_two(&|text| Form::of(text) == Form::Run))
}

/// A paragraph, divided.
pub(super) struct Margins<'a> {
    pub above: Vec<Numbered<'a>>,
    /// A line that might be a mistyped row is among these, so that it is reported.
    pub rows: Vec<Numbered<'a>>,
    /// What stands to the right of the rows, and then what stands under them.
    pub below: Vec<Numbered<'a>>,
}

impl<'a> Margins<'a> {
    pub(super) fn of(mut lines: Vec<Numbered<'a>>) -> Self {
        if lines.len() < 2 {
            return Self { above: Vec::new(), rows: lines, below: Vec::new() };
        }
        let model = model_row(&lines);
        let is_writing = |(_, text): &&Numbered| match model {
            Some(model) => !could_be_row(text, beside(model).map_or(model, |(row, _)| row)),
            None => is_title(text),
        };
        let top = lines.iter().take_while(is_writing).count();
        let bottom = lines.len() - lines[top..].iter().rev().take_while(is_writing).count();
        let under = lines.split_off(bottom);
        let mut rows = lines.split_off(top);
        let mut below = Vec::new();
        if model.is_some_and(is_tiled) && rows.iter().filter_map(|(_, text)| beside(text)).nth(1).is_some() {
            for (line, text) in &mut rows {
                if let Some((row, words)) = beside(text) {
                    *text = row;
                    below.push((*line, words));
                }
            }
        }
        below.extend(under);
        Self { above: lines, rows, below }
    }
}

/// Fails if the first or last of some packed rows would do as well for a title.
pub(super) fn check_edges(rows: &[Numbered]) -> Result<(), Error> {
    let Some(model) = model_row(rows).filter(|model| Form::of(model) == Form::Run && !is_title(model)) else {
        return Ok(());
    };
    let is_in_doubt = |&&(line, text): &&Numbered| {
        let has_qu_tile = text.trim_start().starts_with("Qu") && packed_width(text) > width(model);
        let others = || rows.iter().filter(|&&(other, _)| other != line).map(|&(_, text)| text);
        let is_in_its_own_case = others().nth(1).is_some() && others().all(|other| are_in_opposite_cases(text, other));
        Form::of(text) == Form::Words || (is_title(text) && !has_qu_tile) || is_in_its_own_case
    };
    match [rows.first(), rows.last()].into_iter().flatten().find(is_in_doubt) {
        Some(&(line, text)) => Err(Error::input(format!(
            "`{}` could be a row or writing; give --layout packed if it is a row, or else set it apart with an \
                 empty line",
            excerpt(text.trim())
        ))
        .at_line(line)),
        None => Ok(()),
    }
}

fn are_in_opposite_cases(a: &str, b: &str) -> bool {
    let is_small = |text: &str| text.contains(char::is_lowercase) && !text.contains(char::is_uppercase);
    let is_capital = |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
    (is_small(a) && is_capital(b)) || (is_capital(a) && is_small(b))
}

/// A row of tiles and the words to its right, if they stand further from it than its tiles do from each other.
fn beside(text: &str) -> Option<(&str, &str)> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let parts: Vec<&str> = grammar::words(text).collect();
    let word = parts.iter().position(|part| is_long(part)).filter(|&word| word >= 2)?;
    let gap_before = |part: usize| offset(parts[part]) - offset(parts[part - 1]) - parts[part - 1].len();
    let narrowest = (1..word).map(gap_before).min()?;
    // The word may have a number or a bullet before it.
    let start =
        [word, word - 1].into_iter().find(|&part| gap_before(part) > narrowest && !is_lone_letter(parts[part]))?;
    let (row, words) = text.split_at(offset(parts[start]));
    (!is_tiled(words)).then(|| (row.strip_suffix('"').unwrap_or(row), words.trim_end_matches(is_gap)))
}

/// The rows without their bullets, or a line that gives their size, or labels. Numbers are such only if the board has
/// no digits of its own, and letters only across from numbers.
pub(super) fn unlabelled<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    let [(_, first), body @ ..] = lines else { return Vec::new() };
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let fits = |rows: &[Numbered]| !rows.is_empty() && !rows.iter().any(|(_, text)| has_digit(text));
    let labelled =
        labels::unlabelled(body).filter(|(rows, are_numbers)| fits(rows) && (*are_numbers || has_digit(first)));
    let size: Option<Vec<usize>> = first
        .split([' ', ',', '\t', 'x', 'X', '×'])
        .filter(|number| !number.is_empty())
        .map(|number| number.parse().ok())
        .collect();
    let is_top = |rows: &[Numbered], may_be_letters: bool| {
        let height = rows.len();
        let width = width(rows[0].1);
        (labels::heading(first) == Some(width) && (may_be_letters || has_digit(first)))
            || size
                .as_ref()
                .is_some_and(|size| [&[height][..], &[height, width], &[width, height]].contains(&&size[..]))
    };
    // Before spaced tiles, a dash is a hole.
    let without_bullet = |&(line, text): &Numbered<'a>| {
        Some((line, labels::unbulleted(text).filter(|row| length(row) > 2 && !row.trim().contains(' '))?))
    };
    match (labelled, labels::unlabelled(lines)) {
        (Some((rows, are_numbers)), _) if is_top(&rows, are_numbers) => rows,
        _ if fits(body) && is_top(body, false) => body.to_vec(),
        (_, Some((rows, true))) if fits(&rows) => rows,
        _ => lines.iter().map(without_bullet).collect::<Option<_>>().unwrap_or_else(|| lines.to_vec()),
    }
}
