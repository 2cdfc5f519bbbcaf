//! Finds puzzles that are written on one line, among IDs, ratings, solutions and comments.

use super::classic::could_be_sukaku_row;
use super::grid::{Found, MAX_SIDE, MIN_SIDE, Stated, WrittenCell, WrittenGrid, check_count};
use super::maps;
use super::signs::{is_blank, is_candidate_run, is_digit_or_blank};
use super::symbols::{self, RawGrid};
use crate::Error;
use crate::read::grammar::words;
use crate::read::{Lines, cell_name, is_rounded, unquote};

/// A sukaku has a slot for each digit in each cell.
pub(super) const SUKAKU_SIDE: usize = 9;

/// The puzzles on a line that [`has_puzzle`]. A full grid beside a puzzle is its solution.
pub(super) fn read(number: usize, line: &str, stated: &Stated) -> Vec<Found> {
    if is_rounded(line) {
        let message = "a spreadsheet has rounded this puzzle as if it were a number; import the column as text";
        return vec![Found::fault(number, message)];
    }
    let mut fields = packed_puzzles(line, stated);
    if let Err(error) = check_count(fields.len()) {
        return vec![Found::new(number, Err(error))];
    }
    let is_alone = fields.len() == 1;
    let has_mask = !is_alone && fields.iter().any(|field| maps::is_mask(field));
    let has_map = !is_alone && fields.iter().any(|field| maps::is_map(field.as_bytes()));
    fields.retain(|field| is_alone || !(maps::is_mask(field) || maps::is_map(field.as_bytes())));
    let is_open = |field: &&str| field.chars().any(|c| is_blank(c) || matches!(c, '0' | 'X' | 'x'));
    let (mut puzzles, full): (Vec<&str>, Vec<&str>) = fields.into_iter().partition(is_open);
    let solution = if puzzles.len() == 1 { full.first().copied() } else { None };
    if puzzles.len() > 1 && !full.is_empty() && puzzles.len() != full.len() {
        return vec![Found::fault(
            number,
            "several fields could be the puzzle; add a header line, and name one with --field",
        )];
    } else if puzzles.is_empty() {
        let grid = match full.first() {
            Some(&grid) if !has_mask => grid,
            _ => return vec![Found::fault(number, "this line has a mask or a map, and no puzzle beside it")],
        };
        if let Some(fault) = lost_puzzle(line, grid) {
            return vec![Found::fault(number, fault)];
        }
        puzzles.push(grid);
    }
    let found = |field| Found {
        solution: solution.map(str::to_owned),
        unread: if has_map { vec![maps::unread(number)] } else { Vec::new() },
        ..Found::new(number, from_cells(characters(field), stated))
    };
    puzzles.into_iter().map(found).collect()
}

/// What follows the label on a line such as `Solution: 534678...`.
pub(super) fn labelled_solution(line: &str) -> Option<&str> {
    let (label, cells) = line.split_once([':', '='])?;
    let label = label.to_lowercase();
    (label.contains("solution") || label.contains("answer")).then_some(cells)
}

/// What has become of the puzzle, if the full `grid` on a line is only its solution.
fn lost_puzzle(line: &str, grid: &str) -> Option<&'static str> {
    let is_end_of_puzzle = |field: &str| {
        let is_given_or_blank = |(cell, digit): (char, char)| cell == digit || cell == '0';
        field.len() > grid.len().isqrt()
            && field.len() < grid.len()
            && field.contains('0')
            && field.chars().rev().zip(grid.chars().rev()).all(is_given_or_blank)
    };
    if fields(line).any(is_end_of_puzzle) {
        Some("the puzzle has too few cells; if it was saved as a number, it has lost its leading zeros")
    } else if follows_empty_field(line, grid) {
        Some("the field for the puzzle is empty, and the next holds a solution")
    } else {
        None
    }
}

fn follows_empty_field(line: &str, field: &str) -> bool {
    let before = line.split_once(field).map_or("", |(before, _)| before).replace(['"', ' '], "");
    before.strip_suffix([',', ';']).is_some_and(|before| before.is_empty() || before.ends_with([',', ';']))
}

/// One more than the largest puzzle has is enough to refuse the text.
fn characters(text: &str) -> Vec<&str> {
    text.char_indices().take(MAX_SIDE * MAX_SIDE + 1).map(|(at, c)| &text[at..at + c.len_utf8()]).collect()
}

/// Reads text whose every character but the gaps is a cell of one puzzle.
pub(super) fn packed(text: &str, stated: &Stated) -> Result<WrittenGrid, Error> {
    from_cells(words(text).flat_map(characters).take(MAX_SIDE * MAX_SIDE + 1).collect(), stated)
}

/// Reads all the cells of one puzzle, given with no rows to shape them.
pub(super) fn from_cells(cells: Vec<&str>, stated: &Stated) -> Result<WrittenGrid, Error> {
    let is_digits = || cells.iter().all(|cell| cell.len() == 1 && cell.chars().all(is_digit_or_blank));
    if cells.len() == SUKAKU_SIDE.pow(3) && stated.side().is_none_or(|side| side == SUKAKU_SIDE) && is_digits() {
        return sukaku(&cells);
    }
    let side = stated.side().unwrap_or_else(|| nearest_side(cells.len()));
    if cells.len() > MAX_SIDE * MAX_SIDE {
        return Err(Error::limit(format!("there are more cells than the limit of {MAX_SIDE}x{MAX_SIDE}")));
    }
    if cells.len() != side * side {
        let found = cells.len();
        let wanted = side * side;
        return Err(Error::input(format!("found {found} cells, but a {side}x{side} sudoku has {wanted}")));
    }
    symbols::settle(RawGrid { side, cells, lines: Vec::new(), boxes: None }, stated)
}

/// The side that `cells` fill, or else the usual side that comes closest.
fn nearest_side(cells: usize) -> usize {
    let root = cells.isqrt();
    if root * root == cells && root >= MIN_SIDE {
        return root;
    }
    let distance = |side: &usize| cells.abs_diff(side * side);
    let small = [4, 6].into_iter().find(|side| distance(side) <= 2);
    small.or([9, 12, 16, 25, 36].into_iter().min_by_key(distance)).unwrap_or(root)
}

/// The next nine lines as one, if they are the rows of a sukaku. Each alone could pass for a sudoku.
pub(super) fn sukaku_rows(lines: &mut Lines) -> Option<String> {
    let row = |offset| {
        let row: String = lines.peek(offset)?.split_whitespace().take(SUKAKU_SIDE + 1).collect();
        (could_be_sukaku_row(row.as_bytes().try_into().ok()?) && row.chars().all(is_digit_or_blank)).then_some(row)
    };
    (0..SUKAKU_SIDE).map(row).collect()
}

fn sukaku(slots: &[&str]) -> Result<WrittenGrid, Error> {
    let symbols: Vec<_> = (1..=SUKAKU_SIDE).map(|digit| digit.to_string()).collect();
    let mut cells = Vec::new();
    for (index, slots) in slots.chunks(SUKAKU_SIDE).enumerate() {
        let mut values = Vec::new();
        for ((value, symbol), &slot) in (1..).zip(&symbols).zip(slots) {
            if slot == symbol {
                values.push(value);
            } else if slot != "0" && !slot.starts_with(is_blank) {
                let cell = cell_name(index, SUKAKU_SIDE);
                let message = format!("729 characters make a sukaku, but {cell} has {slot} in the slot for {symbol}");
                return Err(Error::input(message));
            }
        }
        cells.push(if let [value] = values[..] { WrittenCell::Given(value) } else { WrittenCell::Candidates(values) });
    }
    Ok(WrittenGrid { side: SUKAKU_SIDE, boxes: None, symbols, cells })
}

pub(super) fn has_puzzle(line: &str, stated: &Stated) -> bool {
    is_rounded(line) || !packed_puzzles(line, stated).is_empty()
}

/// The digits in a link are the business of that site's format, and are never taken for cells.
fn is_link(word: &str) -> bool {
    let is_path = word.starts_with(char::is_lowercase) && word.matches('/').nth(1).is_some();
    word.contains("://") || word.starts_with("www.") || is_path
}

/// The fields of a line, but for those in its links.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;|\"'`()[]{}<>".contains(c)).filter(|word| !is_link(word));
    words.flat_map(|word| word.split([':', '=', '&', '/'])).filter(|field| !field.is_empty())
}

/// The fields of `line` that are whole puzzles, a character to a cell.
fn packed_puzzles<'a>(line: &'a str, stated: &Stated) -> Vec<&'a str> {
    let fields = || fields(line);
    let long: Vec<_> = fields().filter(|field| is_long_puzzle(field, stated)).collect();
    if !long.is_empty() {
        return long;
    }
    // Alone on its line, a small puzzle can't be told from a row of a large grid.
    if fields().nth(1).is_some() && fields().all(|field| is_small_puzzle(field) || field.len() < MIN_SIDE.pow(2)) {
        let small: Vec<_> = fields().filter(|field| is_small_puzzle(field)).collect();
        if !small.is_empty() {
            return small;
        }
    }
    with_spaces_for_blanks(line).into_iter().collect()
}

/// Longer than any row, and cells rather than a word or a rule: it has as many as a grid, or blanks that stand
/// together, or no more than one slip among digits.
fn is_long_puzzle(field: &str, stated: &Stated) -> bool {
    let length = field.chars().count();
    if length <= MAX_SIDE || !field.chars().any(|c| c != '-' && is_digit_or_blank(c)) {
        return false;
    }
    let is_rule =
        !field.chars().any(char::is_alphanumeric) && !field.chars().all(|c| c == '.') && stated.symbols.is_none();
    let is_empty_cell = |c: &char| is_blank(*c) || matches!(c, '0' | 'X' | 'x');
    let has_run_of_blanks = field.chars().zip(field.chars().skip(1)).any(|(a, b)| a == b && is_empty_cell(&a));
    let slips = field.chars().filter(|&c| !is_digit_or_blank(c)).count();
    !is_rule && (length.isqrt().pow(2) == length || has_run_of_blanks || slips <= 1)
}

/// A 4x4 to 8x8 puzzle in digits.
fn is_small_puzzle(field: &str) -> bool {
    let side = field.len().isqrt();
    let fits =
        |c: char| is_blank(c) || matches!(c, 'X' | 'x') || c.to_digit(10).is_some_and(|digit| digit as usize <= side);
    side >= MIN_SIDE
        && side * side == field.len()
        && field.chars().all(fits)
        && field.contains(|c: char| c.is_ascii_digit())
}

/// 81 digits and spaces, perhaps with a label after them.
fn with_spaces_for_blanks(line: &str) -> Option<&str> {
    let (cells, label) = line.split_at_checked(81)?;
    let is_label = label.starts_with(char::is_whitespace) && label.contains(|c: char| c != ' ' && !c.is_ascii_digit());
    let is_cells = cells.chars().all(|c| matches!(c, ' ' | '1'..='9')) && !cells.trim().is_empty();
    let is_padded_row = || words(cells).count() <= 9 && words(cells).all(is_candidate_run);
    (is_cells && (label.is_empty() || is_label) && !is_padded_row()).then_some(cells)
}

/// The ID on a line of one puzzle, which stands before its cells.
pub(super) fn id(line: &str, stated: &Stated) -> Option<String> {
    if line.bytes().take(MAX_SIDE + 1).filter(|&byte| is_digit_or_blank(byte.into())).count() > MAX_SIDE {
        return None;
    }
    let before = line.split_once(packed_puzzles(line, stated).first()?)?.0;
    let first = before.split([',', ';', '\t', '|']).next()?;
    // "Puzzle:" is only a label, and 2.5 a rating.
    let is_id = first.contains(|c: char| c.is_ascii_digit()) || first.len() < before.len();
    let first = unquote(first.trim_end_matches([' ', ':', '.', ')']));
    let is_rating = first.contains('.') && first.parse::<f32>().is_ok();
    (is_id && !is_rating && !first.is_empty() && !first.contains(['=', '[', '{', '<', '/', '"']))
        .then(|| first.to_owned())
}
