//! Reads a block of consecutive lines by every grammar, and takes the one that fits it.
//!
//! Where none fits, the nearest says which row is at fault. Two that both find a puzzle must agree on it.

use super::grid::{Found, MAX_SIDE, MIN_SIDE, Stated};
use super::line::{self, Class, Line, is_plainly_cells};
use super::signs::is_blank;
use super::table::{self, Placed, Shape};
use crate::read::grammar::{Grammar, Numbered, Row, aligned, commonest, words};
use crate::read::labels;

/// The lines that could be rows. A line of one sign could, if that is the grid's blank.
pub(super) fn rows(block: &[Line]) -> Vec<&Line> {
    let mut signs: Vec<char> =
        block.iter().filter_map(|it| if let Class::Filler(sign) = it.class { Some(sign) } else { None }).collect();
    signs.sort_unstable();
    signs.dedup();
    signs.retain(|&sign| {
        sign == '.' || sign == ' ' || block.iter().any(|it| it.class == Class::Row && it.text.contains(sign))
    });
    block
        .iter()
        .filter(|it| it.class == Class::Row || matches!(it.class, Class::Filler(sign) if signs.contains(&sign)))
        .collect()
}

/// How many rows a block seems to have, and how many cells in each.
pub(super) fn size(block: &[Line]) -> (usize, usize) {
    let widths: Vec<_> = rows(block).iter().map(|it| (it.class == Class::Row, line::width(&it.text))).collect();
    let written = widths.iter().filter(|&&(is_row, width)| is_row && width >= MIN_SIDE);
    let width = commonest(written.map(|it| it.1)).or_else(|| commonest(widths.iter().map(|it| it.1))).unwrap_or(0);
    (widths.iter().filter(|&&(is_row, own)| is_row || own.abs_diff(width) <= 1).count(), width)
}

/// What one grammar makes of a block.
struct Reading {
    grammar: Option<Grammar>,
    found: Vec<Found>,
    /// How many rows are in sound puzzles, and for the sake of the message, how many rows are even, and how wide.
    merit: (usize, usize, usize),
    is_whole: bool,
}

/// The puzzles in a block, or what is wrong with them. It may be a list of small puzzles, unless it `is_one_grid`.
pub(super) fn read(block: &[Line], stated: &Stated, is_one_grid: bool) -> Vec<Found> {
    let lines = rows(block);
    let frames = frames(block, &lines);
    let numbered: Vec<Numbered> = lines.iter().map(|it| (it.number, it.text.as_str())).collect();
    let reading = |grammar: Option<Grammar>, skipped: usize, cut: Vec<Row>| {
        let rows = cut.into_iter().zip(&lines[skipped..]).zip(&frames[skipped..]).map(|((row, line), above)| {
            let is_spare = matches!(line.class, Class::Filler(sign) if sign != '.');
            Placed { row, above, is_spare, may_be_title: !is_plainly_cells(&line.text) }
        });
        judge(grammar, rows.collect(), stated, is_one_grid)
    };
    let mut readings: Vec<Reading> = Vec::new();
    for (skipped, lines) in variants(&numbered) {
        for grammar in Grammar::ALL.into_iter().filter(|&it| stated.grammar.is_none_or(|stated| stated == it)) {
            let is_packed =
                grammar == Grammar::Spaced && lines.iter().all(|(_, text)| words(text).all(|word| word.len() == 1));
            let Some(cut) = grammar.cut(&lines).filter(|_| !is_packed || stated.grammar.is_some()) else { continue };
            // No later grammar would see an empty cell.
            let has_gaps = cut
                .iter()
                .filter(|row| row.cells.len() >= MIN_SIDE)
                .any(|row| row.cells[1..row.cells.len() - 1].contains(&"".into()));
            readings.push(reading(Some(grammar), skipped, cut));
            if has_gaps && grammar == Grammar::Delimited {
                break;
            }
        }
        if !readings.iter().any(|it| it.is_whole) {
            readings.extend(by_position(&lines).map(|cut| reading(None, skipped, cut)));
        }
        if readings.iter().any(|it| it.is_whole) {
            break;
        }
    }
    let width = if readings.iter().any(|it| it.is_whole) { 0 } else { size(block).1 };
    readings.sort_by_key(|it| std::cmp::Reverse((it.is_whole, it.merit.0, it.merit.1, it.merit.2 == width)));
    let layouts = |it: &Reading| Vec::from_iter(it.found.iter().filter_map(|it| Some(it.layout.clone().ok()?.cells)));
    let is_rival = |first: &Reading, second: &Reading| {
        let fits_as_well =
            second.is_whole || (!first.is_whole && second.merit.0 > 0 && second.merit.0 == first.merit.0);
        fits_as_well && layouts(first) != layouts(second)
    };
    match &readings[..] {
        [first, second, ..] if is_rival(first, second) => {
            let [first, second] = [first, second].map(|it| it.grammar.map_or("aligned", Grammar::name));
            vec![Found::fault(
                numbered[0].0,
                format!("these rows fit as {first} and as {second} cells; say which with --layout"),
            )]
        }
        _ => readings.into_iter().next().map(|it| it.found).unwrap_or_default(),
    }
}

fn judge(grammar: Option<Grammar>, mut rows: Vec<Placed>, stated: &Stated, is_one_grid: bool) -> Reading {
    let width = table::width(&rows);
    // A filler of the wrong length is a divider.
    rows.retain(|it| {
        let slack = if it.is_spare { usize::from(it.row.cells.iter().all(|cell| !cell.is_empty())) } else { 2 };
        !(it.is_spare || it.row.cells.iter().all(|cell| cell == ".")) || it.len().abs_diff(width) <= slack
    });
    let even = rows.iter().filter(|row| row.len() == width && width >= MIN_SIDE).count();
    let shape = if is_one_grid && rows.len() > 1 { Shape::Grids } else { table::shape(&rows, stated) };
    let is_list = shape == Shape::List;
    let written = rows.iter().filter(|row| !row.is_spare).count();
    let found = table::read(shape, rows, stated);
    let sound = found.iter().filter_map(|it| it.layout.as_ref().ok()).map(|it| if is_list { 1 } else { it.side }).sum();
    let is_whole = sound >= written.max(1) && found.iter().all(|it| it.layout.is_ok());
    Reading { grammar, found, merit: (sound, even, width), is_whole }
}

/// For each row, the kinds of character in the frame above it.
fn frames(block: &[Line], rows: &[&Line]) -> Vec<String> {
    let mut frame = block.iter().filter(|it| it.class != Class::Row).peekable();
    let above = |row: &&Line| {
        let lines =
            std::iter::from_fn(|| frame.next_if(|it| it.number <= row.number)).filter(|it| it.number < row.number);
        let mut kinds: Vec<char> =
            lines.flat_map(|it| if it.class == Class::Gap { "\n" } else { &it.text }.chars()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds.into_iter().collect()
    };
    rows.iter().map(above).collect()
}

/// The block without what could be labels, and as it stands, the likeliest first. Each comes with its offset, since a
/// labelled grid may have titles round it.
fn variants<'a>(lines: &[Numbered<'a>]) -> Vec<(usize, Vec<Numbered<'a>>)> {
    let may_go = |(_, text): &&Numbered| !is_plainly_cells(text) || !text.contains(char::is_alphanumeric);
    let top = lines.iter().take(3).take_while(may_go).count();
    let bottom = lines.iter().rev().take(3).take_while(may_go).count();
    let spans = (0..=top).flat_map(|start| (0..=bottom).map(move |below| (start, lines.len() - below)));
    let mut headed = Vec::new();
    let mut labelled = Vec::new();
    for (start, end) in spans.filter(|&(start, end)| start + MIN_SIDE <= end) {
        // A Markdown table's heading is underlined.
        let below = start + 1 + usize::from(lines[start + 1].1.contains("|--") && lines[start].1.contains(" | "));
        let all = &lines[start..end];
        let body = &lines[below..end];
        if labels::heading(all[0].1) == Some(body.len()) {
            headed.extend(labels::unlabelled(body).map(|(rows, _)| (below, rows)));
            headed.push((below, body.to_vec()));
        }
        let unbulleted = || all.iter().map(|&(line, text)| Some((line, labels::unbulleted(text)?))).collect();
        labelled.extend(labels::unlabelled(all).map(|(rows, _)| rows).or_else(unbulleted).map(|rows| (start, rows)));
    }
    [headed, vec![(0, lines.to_vec())], labelled].concat()
}

/// Reads a grid whose empty cells are only spaces.
fn by_position<'a>(lines: &[Numbered<'a>]) -> Option<Vec<Row<'a>>> {
    let side = Some(lines.len()).filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side))?;
    let has_blank_signs = lines.iter().any(|(_, text)| text.contains(|c| is_blank(c) || matches!(c, ',' | ';' | '\t')));
    let zeros: usize = lines.iter().map(|(_, text)| text.matches('0').count()).sum();
    let rows = aligned(lines, side).filter(|_| !has_blank_signs && zeros <= if side <= 9 { 0 } else { side })?;
    // A full grid with a short row is a slip, not a puzzle whose trailing spaces were trimmed.
    let blanks = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_empty()).count();
    let is_trimmed = lines.iter().any(|(_, text)| text.chars().count() != lines[0].1.chars().count());
    (blanks >= if is_trimmed { side } else { 1 }).then_some(rows)
}

/// Whether lines that make no grid were meant as one, and so deserve an error rather than being skipped as prose.
pub(super) fn is_attempt(block: &[Line]) -> bool {
    let width = size(block).1;
    let texts = || block.iter().filter(|it| it.class == Class::Row).map(|it| it.text.as_str());
    let alike = block.iter().filter(|it| it.class != Class::Rule && line::width(&it.text) == width).count();
    let is_many_dots = block.iter().any(|it| it.class == Class::Filler('.') && it.text.matches('.').count() >= 20);
    (width >= MIN_SIDE && alike >= 3 && texts().next().is_some())
        || texts().count() >= 6
        || texts().any(is_plainly_cells)
        || (is_many_dots && block.len() == 1)
        || width > MAX_SIDE && texts().next().is_some()
}
