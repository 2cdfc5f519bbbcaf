//! Reads a block of consecutive lines by every grammar, and takes the one that fits it.
//!
//! Where none fits, the nearest says which row is at fault. Two that both find a puzzle must agree on it.

use std::cmp::Reverse;

use super::grid::{Found, MAX_SIDE, MIN_SIDE, Stated, WrittenCell};
use super::line::{self, Class, TextLine, is_plainly_cells};
use super::signs::is_blank;
use super::table::{self, Arrangement, Placed};
use crate::read::grammar::{Grammar, Numbered, Row, aligned, commonest, square_side, words};
use crate::read::labels;

/// The lines that could be rows. A line of one sign could, if that is the grid's blank.
pub(super) fn rows(block: &[TextLine]) -> Vec<&TextLine> {
    let mut signs: Vec<char> = block.iter().filter_map(TextLine::filler).collect();
    signs.sort_unstable();
    signs.dedup();
    let is_in_a_row = |sign: char| block.iter().any(|line| line.class == Class::Row && line.text.contains(sign));
    signs.retain(|&sign| sign == '.' || sign == ' ' || is_in_a_row(sign));
    let could_be_row =
        |line: &&TextLine| line.class == Class::Row || line.filler().is_some_and(|sign| signs.contains(&sign));
    block.iter().filter(could_be_row).collect()
}

/// How many rows a block seems to have, and how many cells in each.
pub(super) fn size(block: &[TextLine]) -> (usize, usize) {
    let widths: Vec<_> = rows(block).iter().map(|row| (row.class == Class::Row, line::width(&row.text))).collect();
    let written = widths.iter().filter(|&&(is_row, width)| is_row && width >= MIN_SIDE);
    let width = square_side(widths.iter().map(|&(_, width)| width))
        .filter(|&side| side >= MIN_SIDE)
        .or_else(|| commonest(written.map(|&(_, width)| width)))
        .or_else(|| commonest(widths.iter().map(|&(_, width)| width)))
        .unwrap_or(0);
    (widths.iter().filter(|&&(is_row, own)| is_row || own.abs_diff(width) <= 1).count(), width)
}

/// What one grammar makes of a block.
struct Parse {
    /// `None` if the cells were found by their positions.
    grammar: Option<Grammar>,
    found: Vec<Found>,
    /// How many rows are in sound puzzles.
    sound_rows: usize,
    /// How many rows have the commonest width. Among parses that fail, this picks the one whose error is shown.
    even_rows: usize,
    width: usize,
    /// Every row is in a sound puzzle.
    is_whole: bool,
}

impl Parse {
    fn puzzles(&self) -> Vec<&[WrittenCell]> {
        self.found.iter().filter_map(|found| Some(&found.layout.as_ref().ok()?.cells[..])).collect()
    }

    /// Whether `other`, which ranks no higher, fits as well and finds other puzzles.
    fn is_rivalled_by(&self, other: &Self) -> bool {
        let fits_as_well =
            other.is_whole || (!self.is_whole && other.sound_rows > 0 && other.sound_rows == self.sound_rows);
        fits_as_well && self.puzzles() != other.puzzles()
    }
}

/// The puzzles in a block, or what is wrong with them. It may be a list of small puzzles, unless it `is_one_grid`.
pub(super) fn read(block: &[TextLine], stated: &Stated, is_one_grid: bool) -> Vec<Found> {
    let lines = rows(block);
    let mut parses = parses(block, &lines, stated, is_one_grid);
    let width = if any_is_whole(&parses) { 0 } else { size(block).1 };
    parses
        .sort_by_cached_key(|parse| Reverse((parse.is_whole, parse.sound_rows, parse.even_rows, parse.width == width)));
    if let [first, second, ..] = &parses[..]
        && first.is_rivalled_by(second)
    {
        let [first, second] = [first, second].map(|parse| parse.grammar.map_or("aligned", Grammar::name));
        let message = format!("these rows fit as {first} and as {second} cells; say which with --layout");
        return vec![Found::fault(lines[0].number, message)];
    }
    parses.into_iter().next().map(|best| best.found).unwrap_or_default()
}

/// What each grammar makes of the block's rows, `lines`, for each of their [`variants`] until one is read whole.
fn parses(block: &[TextLine], lines: &[&TextLine], stated: &Stated, is_one_grid: bool) -> Vec<Parse> {
    let frames = frames(block, lines);
    let numbered: Vec<Numbered> = lines.iter().map(|line| (line.number, line.text.as_str())).collect();
    let parse = |grammar: Option<Grammar>, skipped: usize, cut: Vec<Row>| {
        let mut rows = Vec::with_capacity(cut.len());
        for ((row, line), above) in cut.into_iter().zip(&lines[skipped..]).zip(&frames[skipped..]) {
            let is_spare = matches!(line.class, Class::Filler(sign) if sign != '.');
            rows.push(Placed { row, above, is_spare, may_be_title: !is_plainly_cells(&line.text) });
        }
        judge(grammar, rows, stated, is_one_grid)
    };
    let mut parses = Vec::new();
    for (skipped, lines) in variants(&numbered) {
        for grammar in Grammar::ALL {
            let is_wanted = match stated.grammar {
                Some(stated) => stated == grammar,
                // The packed grammar reads lone characters the same way.
                None => grammar != Grammar::Spaced || !lines.iter().all(|(_, text)| has_only_lone_characters(text)),
            };
            if !is_wanted {
                continue;
            }
            let Some(cut) = grammar.cut(&lines) else { continue };
            // No later grammar would see an empty cell.
            let is_last = grammar == Grammar::Delimited && cut.iter().any(has_empty_inner_cell);
            parses.push(parse(Some(grammar), skipped, cut));
            if is_last {
                break;
            }
        }
        if !any_is_whole(&parses)
            && let Some(cut) = by_position(&lines)
        {
            parses.push(parse(None, skipped, cut));
        }
        if any_is_whole(&parses) {
            break;
        }
    }
    parses
}

fn any_is_whole(parses: &[Parse]) -> bool {
    parses.iter().any(|parse| parse.is_whole)
}

fn has_only_lone_characters(text: &str) -> bool {
    words(text).all(|word| word.len() == 1)
}

fn has_empty_inner_cell(row: &Row) -> bool {
    row.cells.len() >= MIN_SIDE && row.cells[1..row.cells.len() - 1].contains(&"".into())
}

/// Whether a row is a filler of the wrong length.
fn is_divider(placed: &Placed, width: usize) -> bool {
    let cells = &placed.row.cells;
    let slack = if placed.is_spare {
        usize::from(cells.iter().all(|cell| !cell.is_empty()))
    } else if cells.iter().all(|cell| cell == ".") {
        2
    } else {
        return false;
    };
    cells.len().abs_diff(width) > slack
}

fn judge(grammar: Option<Grammar>, mut rows: Vec<Placed>, stated: &Stated, is_one_grid: bool) -> Parse {
    let width = table::width(&rows);
    rows.retain(|row| !is_divider(row, width));
    let even_rows = rows.iter().filter(|row| row.len() == width && width >= MIN_SIDE).count();
    let arrangement =
        if is_one_grid && rows.len() > 1 { Arrangement::Grids } else { table::arrangement(&rows, stated) };
    let written = rows.iter().filter(|row| !row.is_spare).count();
    let found = table::read(arrangement, rows, stated);
    let mut sound_rows = 0;
    for layout in found.iter().flat_map(|found| &found.layout) {
        sound_rows += if arrangement == Arrangement::List { 1 } else { layout.side };
    }
    let is_whole = sound_rows >= written.max(1) && found.iter().all(|found| found.layout.is_ok());
    Parse { grammar, found, sound_rows, even_rows, width, is_whole }
}

/// For each row, the kinds of character in the frame above it.
fn frames(block: &[TextLine], rows: &[&TextLine]) -> Vec<String> {
    let mut frame = block.iter().filter(|line| line.class != Class::Row).peekable();
    let mut frames = Vec::with_capacity(rows.len());
    for row in rows {
        let mut kinds = Vec::new();
        while let Some(line) = frame.next_if(|line| line.number <= row.number) {
            if line.number < row.number {
                let text = if line.class == Class::Gap { "\n" } else { &line.text };
                kinds.extend(text.chars());
            }
        }
        kinds.sort_unstable();
        kinds.dedup();
        frames.push(kinds.into_iter().collect());
    }
    frames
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
    let side = lines.len();
    if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
        return None;
    }
    let has_blank_signs = lines.iter().any(|(_, text)| text.contains(|c| is_blank(c) || matches!(c, ',' | ';' | '\t')));
    let zeros: usize = lines.iter().map(|(_, text)| text.matches('0').count()).sum();
    let most_zeros = if side <= 9 { 0 } else { side };
    if has_blank_signs || zeros > most_zeros {
        return None;
    }
    let rows = aligned(lines, side)?;
    // A full grid with a short row is a slip, not a puzzle whose trailing spaces were trimmed.
    let blanks = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_empty()).count();
    let is_trimmed = lines.iter().any(|(_, text)| text.chars().count() != lines[0].1.chars().count());
    (blanks >= if is_trimmed { side } else { 1 }).then_some(rows)
}

/// Whether lines that make no grid were meant as one, and so deserve an error rather than being skipped as prose.
pub(super) fn is_attempt(block: &[TextLine]) -> bool {
    let width = size(block).1;
    let texts = || block.iter().filter(|line| line.class == Class::Row).map(|row| row.text.as_str());
    let alike = block.iter().filter(|line| line.class != Class::Rule && line::width(&line.text) == width).count();
    let is_many_dots = block.iter().any(|line| line.filler() == Some('.') && line.text.matches('.').count() >= 20);
    (width >= MIN_SIDE && alike >= 3 && texts().next().is_some())
        || texts().count() >= 6
        || texts().any(is_plainly_cells)
        || (is_many_dots && block.len() == 1)
        || (width > MAX_SIDE && texts().next().is_some())
}
