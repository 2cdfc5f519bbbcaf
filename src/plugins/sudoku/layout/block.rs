//! Turns a block of consecutive lines into rows, telling the frame from the cells.

use super::row::{self, Cut, Row, commonest};
use super::scan::{Class, is_blank, is_separator};
use super::{MIN_SIDE, Stated, trim};

/// A cleaned line with its class.
#[derive(Clone, Debug)]
pub(super) struct Scanned {
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) class: Class,
}

/// The rows among `lines`.
pub(super) fn rows<'a>(lines: &'a [Scanned], stated: &Stated) -> Vec<Row<'a>> {
    let has_symbols = |line: &&Scanned| line.class == Class::Row;
    let is_used = |sign: char| lines.iter().filter(has_symbols).any(|line| line.text.contains(sign));
    let uses = |sign: char| sign == '.' || sign == ' ' || is_used(sign);
    let mut signs: Vec<char> = Vec::new();
    for line in lines {
        if let Class::Filler(sign) = line.class
            && !signs.contains(&sign)
        {
            signs.push(sign);
        }
    }
    signs.retain(|&sign| uses(sign));
    let may_be_row =
        |line: &&Scanned| has_symbols(line) || matches!(line.class, Class::Filler(sign) if signs.contains(&sign));
    let candidates: Vec<&Scanned> = lines.iter().filter(may_be_row).collect();
    let mut rows = cut(&candidates, stated);
    let mut frame = lines.iter().filter(|line| !has_symbols(line)).peekable();
    for row in &mut rows {
        while let Some(line) = frame.next_if(|line| line.number <= row.line) {
            if line.number < row.line {
                row.above.extend(if line.class == Class::Gap { vec!['\n'] } else { kinds_of_character(&line.text) });
            }
        }
    }
    rows
}

fn kinds_of_character(text: &str) -> Vec<char> {
    let mut kinds: Vec<char> = text.chars().collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// Cuts every line into cells, and drops the fillers that turn out to be dividers.
fn cut<'a>(lines: &[&'a Scanned], stated: &Stated) -> Vec<Row<'a>> {
    let number = |(row, line): (Row<'a>, &&Scanned)| {
        let is_spare = matches!(line.class, Class::Filler(sign) if sign != '.');
        Row { line: line.number, is_spare, ..row }
    };
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let has_long_symbols = stated.symbols.iter().flatten().any(|symbol| symbol.chars().nth(1).is_some());
    let voters = lines.iter().filter(|line| matches!(line.class, Class::Row | Class::Filler(' ')));
    let cut = match Cut::of(voters.map(|line| line.text.as_str())) {
        Cut::Packed if has_long_symbols => Cut::Spaced,
        cut => cut,
    };
    let mut rows: Vec<Row> = texts.iter().map(|text| cut.row(text)).zip(lines).map(number).collect();
    let is_square = rows.iter().all(|row| row.cells.len() == rows.len());
    if !is_square && let Some(bare) = trim::unlabelled(&texts) {
        let cut = Cut::of(bare.iter().copied());
        let rows: Vec<Row> = bare.iter().map(|text| cut.row(text)).zip(lines).map(number).collect();
        if width(&rows) >= MIN_SIDE && rows.len().is_multiple_of(width(&rows)) {
            return rows;
        }
    }
    if !is_square
        && !matches!(cut, Cut::Delimited(_))
        && let Some(placed) = row::by_position(&texts)
    {
        return placed.into_iter().zip(lines).map(number).collect();
    }
    let width = width(&rows);
    rows.retain(|row| {
        let is_dots = row.cells.iter().all(|&cell| cell == ".");
        let slack = if row.is_spare { usize::from(row.cells.iter().all(|cell| !cell.is_empty())) } else { 2 };
        !(row.is_spare || is_dots) || row.cells.len().abs_diff(width) <= slack
    });
    rows
}

/// The number of cells that most rows have.
pub(super) fn width(rows: &[Row]) -> usize {
    let widths = || rows.iter().filter(|row| !row.is_spare).map(|row| row.cells.len());
    let spare = || rows.iter().map(|row| row.cells.len());
    commonest(widths().filter(|&width| width >= MIN_SIDE)).or_else(|| commonest(spare())).unwrap_or(0)
}

/// Whether the rows are really small puzzles, one to a line. Sixteen lines of sixteen could be either, and the
/// symbols decide; a slip or two in a long list doesn't make it a large grid.
pub(super) fn is_list(rows: &[Row], stated: &Stated) -> bool {
    let width = width(rows);
    if let Some(side) = stated.side() {
        return width == side * side;
    }
    let side = width.isqrt();
    if side < MIN_SIDE || side * side != width {
        return false;
    }
    let is_symbol = |cell: &&&str| !row::is_blank_word(cell) && !matches!(**cell, "0" | "X" | "x");
    let is_small = |cell: &&str| match cell.parse::<usize>() {
        Ok(number) => number <= side,
        Err(_) => {
            matches!(cell.as_bytes(), [letter] if usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A')) < side)
        }
    };
    let filled = || rows.iter().filter(|row| row.cells.len() == width && row.cells.iter().any(|cell| is_symbol(&cell)));
    let large = filled().filter(|row| !row.cells.iter().filter(is_symbol).all(is_small)).count();
    match filled().count() {
        0 => rows.len() != width,
        _ if rows.len() < side => large < rows.len(),
        count => large * 4 < count || (large == 1 && rows.len() != width),
    }
}

/// Whether lines that make no grid were meant as one, and so deserve an error rather than being skipped as prose.
pub(super) fn is_attempt(lines: &[Scanned], rows: &[Row]) -> bool {
    let width = width(rows);
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_digit() || is_blank(c) || is_separator(c));
    let is_alike =
        |line: &&Scanned| line.class != Class::Rule && Cut::of([&*line.text]).cells(&line.text).len() == width;
    let alike = rows.iter().filter(|row| row.cells.len() == width).count().max(lines.iter().filter(is_alike).count());
    let texts = || lines.iter().filter(|line| line.class == Class::Row).map(|line| line.text.as_str());
    let is_plainly_cells = |text: &str| {
        let cells = Cut::of([text]).cells(text).len();
        let is_date = text.contains(['-', ':', '/']) && cells < 20;
        (cells >= MIN_SIDE && text.contains("..") && !text.trim_end().ends_with("..."))
            || (cells >= 9 && is_plain(text) && !is_date)
    };
    let is_many_dots = rows.iter().any(|row| !row.is_spare && row.cells.len() >= 20);
    (width >= MIN_SIDE && alike >= 3 && texts().next().is_some())
        || texts().count() >= 6
        || texts().any(is_plainly_cells)
        || is_many_dots
}
