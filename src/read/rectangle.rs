//! Reads a block as a rectangle of any size, by the first grammar that fits it.

use super::arrays;
use super::grammar::{Grammar, Numbered, Row, aligned, commonest, words};
use super::plain::fold_width;
use crate::Error;

/// The rows of tokens in a grid that is packed, spaced, delimited, framed, or an array from JSON or code. An empty
/// field is an empty token.
pub(crate) fn table(text: &str) -> Result<Vec<Vec<String>>, Error> {
    let text = fold_width(text);
    let owned = |rows: Vec<Row>| {
        check_even(&rows)?;
        Ok(rows.into_iter().map(|row| row.cells.into_iter().map(String::from).collect()).collect())
    };
    if !arrays::opens(&text) {
        return owned(rows(&unruled((1..).zip(text.lines())), None));
    }
    let array = arrays::only(&text)?;
    owned(array.strings().map_or_else(|| array.rows.clone(), |lines| rows(&lines, None)))
}

/// The lines that are neither empty nor the rules of a frame or a Markdown table.
pub(crate) fn unruled<'a>(lines: impl IntoIterator<Item = Numbered<'a>>) -> Vec<Numbered<'a>> {
    let draws = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}') && !matches!(c, '│' | '┃' | '║');
    let is_rule = |index: usize, text: &str| {
        // Under its header, a Markdown table may have just one dash for each column.
        let is_dashed = text.contains('|') && (text.contains("--") || (index == 1 && text.contains("|-")));
        text.chars().all(|c| draws(c) || c.is_whitespace() || "-:|│┃║".contains(c))
            && (is_dashed || text.contains(draws))
    };
    let written = lines.into_iter().filter(|(_, text)| !text.trim().is_empty()).enumerate();
    written.filter(|&(index, (_, text))| !is_rule(index, text)).map(|(_, line)| line).collect()
}

/// The grammar that one line shows.
pub(crate) fn shown(text: &str) -> Grammar {
    match words(text).nth(1) {
        _ if super::grammar::delimiter(&[(0, text)]).is_some() => Grammar::Delimited,
        Some(_) => Grammar::Spaced,
        None => Grammar::Packed,
    }
}

/// The rows by the first grammar that makes them even. Failing that, packed if one is and none has more than a stray gap.
pub(crate) fn rows<'a>(lines: &[Numbered<'a>], stated: Option<Grammar>) -> Vec<Row<'a>> {
    let cut = |grammar: Grammar| grammar.cut(lines).map(without_margins);
    let packed = || lines.iter().map(|&line| Grammar::Packed.row(line)).collect();
    for grammar in [Grammar::Delimited, Grammar::Framed, Grammar::Spaced] {
        if stated.is_some_and(|stated| stated != grammar) {
            continue;
        }
        match cut(grammar) {
            // No later grammar would see an empty cell.
            Some(rows) if is_even(&rows) || rows.iter().any(|row| row.cells.contains(&"".into())) => return rows,
            Some(rows) if stated.is_some() => return rows,
            _ => {}
        }
    }
    if stated.is_some() {
        return packed();
    }
    let is_packed = lines.iter().any(|(_, text)| shown(text) == Grammar::Packed)
        && lines.iter().all(|(_, text)| words(text).nth(2).is_none());
    let spaced = if is_packed { None } else { cut(Grammar::Spaced) };
    shaped(lines).or(spaced).unwrap_or_else(packed)
}

/// A shape whose holes are blanks: several rows are indented, and the cells stand in every second column.
fn shaped<'a>(lines: &[Numbered<'a>]) -> Option<Vec<Row<'a>>> {
    let indent = |(_, text): &Numbered| text.len() - text.trim_start_matches(' ').len();
    let margin = lines.iter().map(indent).min()?;
    if lines.iter().filter(|line| indent(line) > margin).count() < 2 {
        return None;
    }
    let lines: Vec<_> = lines.iter().map(|&(line, text)| (line, text[margin..].trim_end())).collect();
    let width = |&(_, text): &Numbered| Grammar::Packed.row((0, text)).cells.len() + text.matches(' ').count();
    let columns = lines.iter().map(width).max()?.div_ceil(2);
    // One long line among many short ones must not cost their product.
    let is_dense = columns.saturating_mul(lines.len()) <= 4 * lines.iter().map(|(_, text)| text.len()).sum::<usize>();
    if is_dense { aligned(&lines, columns) } else { None }
}

/// Drops the empty columns that a spreadsheet saves on either side.
fn without_margins(mut rows: Vec<Row>) -> Vec<Row> {
    let is_filled = |cell: &std::borrow::Cow<str>| !cell.is_empty();
    let start = rows.iter().filter_map(|row| row.cells.iter().position(is_filled)).min().unwrap_or(0);
    let last = rows.iter().filter_map(|row| row.cells.iter().rposition(is_filled)).max().unwrap_or(0);
    for row in &mut rows {
        row.cells.truncate(last + 1);
        row.cells.drain(..start.min(row.cells.len()));
    }
    rows
}

pub(crate) fn is_even(rows: &[Row]) -> bool {
    rows.windows(2).all(|pair| pair[0].cells.len() == pair[1].cells.len())
}

/// The row at fault is the one that differs from most, which may be the first.
pub(crate) fn check_even(rows: &[Row]) -> Result<(), Error> {
    let width = commonest(rows.iter().map(|row| row.cells.len())).ok_or_else(|| Error::input("there are no rows"))?;
    match rows.iter().find(|row| row.cells.len() != width) {
        Some(row) => Err(uneven_row(row.cells.len(), width).at_line(row.line)),
        None => Ok(()),
    }
}

pub(crate) fn uneven_row(width: usize, usual: usize) -> Error {
    let cells = if width == 1 { "cell" } else { "cells" };
    Error::input(format!("this row has {width} {cells} where the others have {usual}; write . for a hole"))
}
