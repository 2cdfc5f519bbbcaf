//! The grammars that cut a block of lines into rows of cells. Each applies to a whole block or not at all.

use std::borrow::Cow;
use std::hash::Hash;

use unicode_segmentation::UnicodeSegmentation;

use super::plain::{excerpt, unquote};
use crate::Error;

/// A line with its number.
pub(crate) type Numbered<'a> = (usize, &'a str);

/// No row that draws boxes is longer, so the gaps of a vast board needn't be kept.
const MOST_GAPS: usize = 128;

/// One row of a grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    pub(crate) cells: Vec<Cow<'a, str>>,
    /// What lies to the left of each cell, where the grammar can draw boxes that way.
    pub(crate) gaps: Vec<&'a str>,
}

/// How the cells of a row are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grammar {
    /// As a spreadsheet saves them. A cell may be empty.
    Delimited,
    /// Each lies between walls, and may be empty.
    Framed,
    /// Each word is a cell.
    Spaced,
    /// Each character, with its accents, is a cell.
    Packed,
}

impl Grammar {
    pub(crate) const ALL: [Self; 4] = [Self::Delimited, Self::Framed, Self::Spaced, Self::Packed];

    /// What the option `layout` calls it.
    pub(crate) fn name(self) -> &'static str {
        ["delimited", "framed", "spaced", "packed"][self as usize]
    }

    pub(crate) fn named(name: Option<&str>) -> Result<Option<Self>, Error> {
        let Some(name) = name else { return Ok(None) };
        match Self::ALL.into_iter().find(|grammar| grammar.name() == name) {
            Some(grammar) => Ok(Some(grammar)),
            None => {
                Err(Error::input(format!("the layout is packed, spaced, delimited or framed, not {}", excerpt(name))))
            }
        }
    }

    /// The rows, unless the block lacks the signs that this grammar cuts at. They may differ in length.
    pub(crate) fn cut<'a>(self, lines: &[Numbered<'a>]) -> Option<Vec<Row<'a>>> {
        let rows = match self {
            Self::Delimited => delimited(lines)?,
            Self::Framed => framed(lines)?,
            Self::Spaced if lines.iter().all(|(_, text)| words(text).nth(1).is_none()) => return None,
            Self::Spaced | Self::Packed => return Some(lines.iter().map(|&line| self.row(line)).collect()),
        };
        // Tabs, commas and walls may also lie between boxes, or after a row. One odd cell beside empty ones is a slip.
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let slips = usize::from(self == Self::Delimited && cells().filter(|cell| cell.is_empty()).count() > rows.len());
        (cells().filter(|cell| words(cell).nth(1).is_some()).count() <= slips).then_some(rows)
    }

    /// A spaced row, or else a packed one.
    pub(crate) fn row(self, (line, text): Numbered<'_>) -> Row<'_> {
        let mut row = Row { line, ..Row::default() };
        let mut end = 0;
        let mut push = |cell| {
            let start = str::as_ptr(cell).addr() - text.as_ptr().addr();
            if row.cells.len() < MOST_GAPS {
                row.gaps.push(&text[end..start]);
            }
            row.cells.push(cell.into());
            end = start + cell.len();
        };
        for word in words(text) {
            if self == Self::Spaced {
                push(word);
            } else if word.is_ascii() {
                for at in 0..word.len() {
                    push(&word[at..=at]);
                }
            } else {
                for grapheme in word.graphemes(true) {
                    push(grapheme);
                }
            }
        }
        row
    }
}

/// An upright part of a frame.
pub(crate) fn is_wall(c: char) -> bool {
    matches!(c, '|' | '!' | ':' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// What may lie between the cells of a spaced or packed row.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || is_wall(c) || matches!(c, ',' | ';' | '"' | '/')
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// The first of the items that occur most often. Messages blame the row that differs from this.
pub(crate) fn commonest<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = indexmap::IndexMap::new();
    for item in items {
        *counts.entry(item).or_insert(0_usize) += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// The commonest of some rows' widths, if there are just so many rows. A nearly blank grid shows its side no other way.
pub(crate) fn square_side(widths: impl ExactSizeIterator<Item = usize>) -> Option<usize> {
    let rows = widths.len();
    commonest(widths).filter(|&width| width == rows)
}

/// The commonest of comma, semicolon and tab. Tabs that only indent or trail a row of text don't count.
pub(crate) fn delimiter(lines: &[Numbered]) -> Option<u8> {
    let count = |delimiter: u8, text: &str| {
        let only_pads = delimiter == b'\t' && !text.trim().contains('\t') && text.trim().chars().nth(2).is_some();
        if only_pads { 0 } else { memchr::memchr_iter(delimiter, text.as_bytes()).count() }
    };
    let total = |delimiter| (lines.iter().map(|(_, text)| count(delimiter, text)).sum::<usize>(), delimiter);
    b",;\t".map(total).into_iter().max().filter(|&(total, _)| total > 0).map(|(_, delimiter)| delimiter)
}

/// The first of tab, semicolon and comma that some line has. A field may hold a comma, so that is the last to be tried.
pub(crate) fn surest_delimiter(lines: &[Numbered]) -> Option<u8> {
    b"\t;,".iter().copied().find(|&delimiter| lines.iter().any(|(_, text)| text.contains(char::from(delimiter))))
}

/// The fields of one row of CSV.
pub(crate) fn csv_fields(row: &str, delimiter: u8) -> Vec<String> {
    let Some((_, record)) = records(row, delimiter).next() else { return Vec::new() };
    record.iter().map(str::to_owned).collect()
}

/// The records of CSV text, each with its line.
pub(crate) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Flexible records from valid text in memory cannot fail.
    reader.into_records().flatten().map(|record| (record.position().map_or(1, |at| at.line() as usize), record))
}

fn delimited<'a>(lines: &[Numbered<'a>]) -> Option<Vec<Row<'a>>> {
    let delimiter = delimiter(lines)?;
    let is_cell = |cell: &&str| cell.is_empty() || !cell.chars().all(is_wall);
    let row = |line, cells| Row { line, cells, gaps: Vec::new() };
    // Building a CSV reader takes longer than reading a small grid, and only quotes call for one.
    if !lines.iter().any(|(_, text)| text.contains('"')) {
        let cells =
            |text: &'a str| text.split(char::from(delimiter)).map(unquote).filter(is_cell).map(Cow::from).collect();
        return Some(lines.iter().map(|&(line, text)| row(line, cells(text))).collect());
    }
    let text: String = lines.iter().flat_map(|&(_, text)| [text, "\n"]).collect();
    let cells = |record: csv::StringRecord| {
        record.iter().map(unquote).filter(is_cell).map(|cell| cell.to_owned().into()).collect()
    };
    let rows: Vec<Row> =
        records(&text, delimiter).zip(lines).map(|((_, record), &(line, _))| row(line, cells(record))).collect();
    // A stray quote would join two lines.
    (rows.len() == lines.len()).then_some(rows)
}

fn has_frame(lines: &[Numbered]) -> bool {
    lines.iter().all(|(_, text)| text.trim_start().starts_with(is_wall) && text.trim_end().ends_with(is_wall))
}

/// The stretches of `line` between walls, each with the wall before it. `||` is one wall where cells are padded.
fn compartments(line: &str, has_frame: bool, is_padded: bool) -> Vec<(&str, &str)> {
    let mut rest = if has_frame { line.trim() } else { line };
    let mut found = Vec::new();
    let mut wall = "";
    loop {
        let (text, after) = rest.split_at(rest.find(is_wall).unwrap_or(rest.len()));
        let is_outside = has_frame && (wall.is_empty() || after.is_empty());
        if !is_outside {
            found.push((wall, text));
        }
        let Some(first) = after.chars().next() else { return found };
        let thickness = if is_padded { after.find(|c| !is_wall(c)).unwrap_or(after.len()) } else { first.len_utf8() };
        (wall, rest) = after.split_at(thickness);
    }
}

fn framed<'a>(lines: &[Numbered<'a>]) -> Option<Vec<Row<'a>>> {
    let has_frame = has_frame(lines);
    let is_padded = lines.iter().any(|(_, text)| text.trim().contains(' '));
    let row = |&(line, text): &Numbered<'a>| {
        let walled = compartments(text, has_frame, is_padded).into_iter();
        let (gaps, cells) = walled.map(|(wall, cell)| (wall, cell.trim().into())).unzip();
        Row { line, cells, gaps }
    };
    let rows: Vec<Row> = lines.iter().map(row).collect();
    rows.iter().any(|row| row.cells.len() > 1).then_some(rows)
}

/// Reads `columns` cells of one character by where they stand, since the empty ones are only spaces. `None` unless
/// every line agrees on where the cells are.
pub(crate) fn aligned<'a>(lines: &[Numbered<'a>], columns: usize) -> Option<Vec<Row<'a>>> {
    let has_frame = has_frame(lines);
    let walled: Vec<_> = lines.iter().map(|(_, text)| compartments(text, has_frame, true)).collect();
    let count = walled.first()?.len();
    if walled.iter().any(|row| row.len() != count) || count == 0 || !columns.is_multiple_of(count) {
        return None;
    }
    let length = |text: &str| text.graphemes(true).count();
    let cells = columns / count;
    let width = walled.iter().map(|row| length(row[usize::from(count > 2)].1)).max()?;
    if cells == 0 || (width != cells && !(2 * cells - 1..=4 * cells).contains(&width)) {
        return None;
    }
    // Where each column's cells stand within their compartment, once one has been seen.
    let mut positions = vec![None; columns];
    let mut rows = Vec::with_capacity(lines.len());
    for (compartments, &(line, _)) in walled.iter().zip(lines) {
        let mut row = Row { line, cells: vec![Cow::from(""); columns], gaps: vec![""; columns] };
        for (index, &(wall, text)) in compartments.iter().enumerate() {
            let is_edge = !has_frame && (index == 0 || index + 1 == count);
            if length(text) != width && !is_edge {
                return None;
            }
            row.gaps[index * cells] = wall;
            let indent = if index == 0 && count > 1 { width as isize - length(text) as isize } else { 0 };
            for (offset, symbol) in text.graphemes(true).enumerate().filter(|&(_, symbol)| symbol != " ") {
                let position = offset.checked_add_signed(indent).filter(|&position| position < width)?;
                let column = index * cells + position * cells / width;
                if *positions[column].get_or_insert(position) != position {
                    return None;
                }
                row.cells[column] = symbol.into();
            }
        }
        rows.push(row);
    }
    Some(rows)
}
