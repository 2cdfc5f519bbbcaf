//! Cuts the rows of a grid into cells.

use std::ops::Range;

use super::scan::{is_blank, is_separator, is_wall};
use super::{MAX_SIDE, MIN_SIDE};
use crate::read::fields::Spacing;

/// One row of a grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) cells: Vec<&'a str>,
    /// What lies to the left of each cell, where the layout can draw boxes that way.
    pub(super) gaps: Vec<&'a str>,
    /// The kinds of frame character and empty line between this row and the last.
    pub(super) above: String,
    /// It has no symbols, and so could be a margin or a divider instead.
    pub(super) is_spare: bool,
}

/// A way to find the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Each character is a cell.
    Packed,
    /// Each word is a cell.
    Spaced,
    /// Each field of a spreadsheet is a cell.
    Delimited(u8),
}

impl Cut {
    /// The cut that most of `lines` call for.
    pub(super) fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        commonest(lines.into_iter().filter_map(Self::called_for)).unwrap_or(Self::Packed)
    }

    fn called_for(line: &str) -> Option<Self> {
        if let spacing @ Spacing::Delimited(delimiter) = Spacing::of(line) {
            let fields = spacing.split(line);
            // Tabs may also lie between boxes, or before a row.
            if fields.len() >= MIN_SIDE && !fields.iter().any(|field| is_several_cells(field)) {
                return Some(Self::Delimited(delimiter));
            }
        }
        let is_tight =
            || line.split('|').all(|field| field.len() <= 2 && field.bytes().all(|c| c.is_ascii_alphanumeric()));
        if line.contains("||") && line.matches('|').count() >= MIN_SIDE - 1 && !line.contains("|0|") && is_tight() {
            return Some(Self::Delimited(b'|'));
        }
        let count = words(line).count();
        if words(line).all(|word| word.chars().nth(1).is_none()) {
            return None;
        }
        let is_one_cell = |word: &str| {
            let word = word.strip_prefix('u').filter(|entry| !entry.is_empty()).unwrap_or(word);
            let is_number = count > 9 && word.len() <= 2 && word.parse::<usize>().is_ok();
            let is_in_range =
                count > 9 || word.chars().all(|c| c.to_digit(10).is_some_and(|d| d as usize <= count + 1));
            let is_padded_blank = count > 9 && is_blank_word(word);
            word.chars().nth(1).is_none() || is_number || is_padded_blank || (is_candidate_run(word) && is_in_range)
        };
        let first_length = words(line).next().map(str::len);
        let is_uneven = count >= 9 && !words(line).all(|word| Some(word.len()) == first_length);
        Some(if count >= MIN_SIDE && (is_uneven || words(line).all(is_one_cell)) { Self::Spaced } else { Self::Packed })
    }

    pub(super) fn cells(self, line: &str) -> Vec<&str> {
        self.row(line).cells
    }

    pub(super) fn row(self, line: &str) -> Row<'_> {
        if let Self::Delimited(delimiter) = self {
            let mut cells = Spacing::Delimited(delimiter).split(line);
            cells.retain(|cell| !cell.starts_with(is_wall));
            return Row { cells, ..Row::default() };
        }
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (at, c) in line.char_indices().filter(|&(_, c)| !is_separator(c)) {
            // More cells than the largest puzzle has are enough to refuse the line.
            let is_full = spans.len() > (MAX_SIDE + 1).pow(2);
            match spans.last_mut() {
                Some(span) if self == Self::Spaced && span.end == at => span.end += c.len_utf8(),
                _ if is_full => break,
                _ => spans.push(at..at + c.len_utf8()),
            }
        }
        let ends = std::iter::once(0).chain(spans.iter().map(|span| span.end));
        let gaps = ends.zip(&spans).map(|(end, span)| &line[end..span.start]).collect();
        Row { cells: spans.into_iter().map(|span| &line[span]).collect(), gaps, ..Row::default() }
    }
}

fn is_several_cells(field: &str) -> bool {
    field.contains(' ') || (field.len() > 2 && field.contains(is_blank) && !field.ends_with(".0"))
}

/// The first of the items that occur most often.
pub(super) fn commonest<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut tally: Vec<(T, usize)> = Vec::new();
    for item in items {
        match tally.iter_mut().find(|(seen, _)| *seen == item) {
            Some((_, count)) => *count += 1,
            None => tally.push((item, 1)),
        }
    }
    tally.into_iter().rev().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a whole field stands for an empty cell.
pub(super) fn is_blank_word(word: &str) -> bool {
    let is_signs = word.chars().all(|c| c == ' ' || is_blank(c)) && word.chars().nth(2).is_none();
    is_signs || ["-1", "none", "null", "nil", "nan"].iter().any(|blank| word.eq_ignore_ascii_case(blank))
}

/// Pencil marks are written in rising order.
pub(super) fn is_candidate_run(word: &str) -> bool {
    word.bytes().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase()) && word.as_bytes().is_sorted_by(|a, b| a < b)
}

/// Reads a grid whose empty cells are just spaces, from where each symbol sits between the walls.
/// `None` unless every line agrees on where the cells are.
pub(super) fn by_position<'a>(lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
    let is_framed =
        lines.iter().all(|line| line.trim_start().starts_with(is_wall) && line.trim_end().ends_with(is_wall));
    let walled: Vec<_> = lines.iter().map(|line| compartments(line, is_framed)).collect();
    let count = walled.first()?.len();
    if walled.iter().any(|row| row.len() != count) || count == 0 {
        return None;
    }
    let is_one_to_a_cell = count >= MIN_SIDE && walled.iter().flatten().all(|(_, text)| words(text).nth(1).is_none());
    if is_one_to_a_cell && (count > 8 || lines.len() < 2 * count) {
        let row = |row: &Vec<(&'a str, &'a str)>| {
            let (gaps, cells) = row.iter().map(|&(wall, text)| (wall, text.trim())).unzip();
            Row { cells, gaps, ..Row::default() }
        };
        return Some(walled.iter().map(row).collect());
    }
    let side = lines.len();
    let has_blank_signs = lines.iter().any(|line| line.contains(|c| is_blank(c) || matches!(c, ',' | ';' | '\t')));
    let zeros: usize = lines.iter().map(|line| line.matches('0').count()).sum();
    if has_blank_signs
        || (zeros > 0 && (side <= 9 || zeros > side))
        || !(MIN_SIDE..=MAX_SIDE).contains(&side)
        || !side.is_multiple_of(count)
    {
        return None;
    }
    spread(&walled, side / count, is_framed)
}

/// The stretches of `line` between walls, each with the wall before it.
fn compartments(line: &str, is_framed: bool) -> Vec<(&str, &str)> {
    let mut rest = if is_framed { line.trim() } else { line };
    let mut found = Vec::new();
    while !rest.is_empty() && found.len() <= MAX_SIDE {
        let (wall, after) = rest.split_at(rest.find(|c| !is_wall(c)).unwrap_or(rest.len()));
        let (text, after) = after.split_at(after.find(is_wall).unwrap_or(after.len()));
        if !(is_framed && text.is_empty()) {
            found.push((wall, text));
        }
        rest = after;
    }
    found
}

/// Shares each compartment among `cells` cells of one character.
fn spread<'a>(walled: &[Vec<(&'a str, &'a str)>], cells: usize, is_framed: bool) -> Option<Vec<Row<'a>>> {
    let length = |text: &str| text.chars().count();
    let count = walled[0].len();
    let inner = usize::from(count > 2);
    let width = walled.iter().map(|row| length(row[inner].1)).max()?;
    if width != cells && !(2 * cells - 1..=4 * cells).contains(&width) {
        return None;
    }
    let mut columns = vec![None; count * cells];
    let (mut rows, mut is_trimmed) = (Vec::new(), false);
    for compartments in walled {
        let mut row = Row { cells: vec![""; columns.len()], gaps: vec![""; columns.len()], ..Row::default() };
        for (index, &(wall, text)) in compartments.iter().enumerate() {
            let is_edge = !is_framed && (index == 0 || index + 1 == count);
            if length(text) != width && !is_edge {
                return None;
            }
            is_trimmed |= length(text) < width;
            row.gaps[index * cells] = wall;
            let indent = if index == 0 && count > 1 { width as isize - length(text) as isize } else { 0 };
            for (offset, (at, c)) in text.char_indices().enumerate().filter(|(_, (_, c))| *c != ' ') {
                let position = offset.checked_add_signed(indent).filter(|&position| position < width)?;
                let column = index * cells + position * cells / width;
                if *columns[column].get_or_insert(position) != position {
                    return None;
                }
                row.cells[column] = &text[at..at + c.len_utf8()];
            }
        }
        rows.push(row);
    }
    // A full grid with a short row is a slip, not a puzzle whose trailing spaces were trimmed.
    let blanks = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_empty()).count();
    (blanks > 0 && (blanks >= rows.len() || !is_trimmed)).then_some(rows)
}
