//! Finds puzzles that are written on one line, among IDs, ratings, solutions and comments.

use super::classic::could_be_sukaku_row;
use super::grid::{Layout, MAX_SIDE, MIN_SIDE, Mark, Stated, check_count};
use super::signs::{is_blank, is_candidate_run, is_digit_or_blank};
use super::symbols::{self, Draft};
use crate::Error;
use crate::read::grammar::{delimiter, records, words};
use crate::read::{Lines, unquote};

/// A sukaku has a slot for each digit in each cell.
pub(super) const SUKAKU_SIDE: usize = 9;

/// The puzzles on a line that [`has_puzzle`].
pub(super) fn read(line: &str, stated: &Stated) -> Vec<Result<Layout, Error>> {
    let mut fields = packed_puzzles(line, stated);
    if is_rounded(line) {
        return vec![Err(Error::input(
            "a spreadsheet has rounded this puzzle as if it were a number; import the column as text",
        ))];
    }
    if let Err(error) = check_count(fields.len()) {
        return vec![Err(error)];
    }
    // A full grid beside a puzzle is its solution.
    let is_open = |field: &&str| field.chars().any(|c| is_blank(c) || matches!(c, '0' | 'X' | 'x'));
    if fields.iter().any(is_open) {
        fields.retain(is_open);
    } else if follows_empty_field(line, fields[0]) {
        return vec![Err(Error::input("the field for the puzzle is empty, and the next holds a solution"))];
    } else {
        fields.truncate(1);
    }
    fields.into_iter().map(|field| from_cells(characters(field), stated)).collect()
}

fn follows_empty_field(line: &str, field: &str) -> bool {
    let before = line.split_once(field).map_or("", |(before, _)| before).replace(['"', ' '], "");
    before.strip_suffix([',', ';']).is_some_and(|before| before.is_empty() || before.ends_with([',', ';']))
}

/// Whether the line has something like `4.3002E+78`, which is all that a spreadsheet keeps of 81 digits.
fn is_rounded(line: &str) -> bool {
    line.as_bytes().windows(5).any(|end| matches!(end, [b'0'..=b'9', b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9']))
}

/// One more than the largest puzzle has is enough to refuse the text.
fn characters(text: &str) -> Vec<&str> {
    text.char_indices().take(MAX_SIDE * MAX_SIDE + 1).map(|(at, c)| &text[at..at + c.len_utf8()]).collect()
}

/// Reads text whose every character but the gaps is a cell of one puzzle.
pub(super) fn packed(text: &str, stated: &Stated) -> Result<Layout, Error> {
    from_cells(words(text).flat_map(characters).take(MAX_SIDE * MAX_SIDE + 1).collect(), stated)
}

/// Reads all the cells of one puzzle, given with no rows to shape them.
pub(super) fn from_cells(cells: Vec<&str>, stated: &Stated) -> Result<Layout, Error> {
    let is_digits = || cells.iter().all(|cell| cell.len() == 1 && cell.chars().all(is_digit_or_blank));
    if cells.len() == SUKAKU_SIDE.pow(3) && stated.side().is_none_or(|side| side == SUKAKU_SIDE) && is_digits() {
        return sukaku(&cells);
    }
    let side = stated.side().unwrap_or_else(|| nearest_side(cells.len()));
    if cells.len() > MAX_SIDE * MAX_SIDE {
        return Err(Error::limit(format!("there are more cells than the limit of {MAX_SIDE}x{MAX_SIDE}")));
    }
    if cells.len() != side * side {
        let (found, wanted) = (cells.len(), side * side);
        return Err(Error::input(format!("found {found} cells, but a {side}x{side} sudoku has {wanted}")));
    }
    symbols::settle(Draft { side, cells, lines: Vec::new(), boxes: None }, stated)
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

fn sukaku(slots: &[&str]) -> Result<Layout, Error> {
    let symbols: Vec<_> = (1..=SUKAKU_SIDE).map(|digit| digit.to_string()).collect();
    let cell = |(index, slots): (usize, &[&str])| {
        let mut values = Vec::new();
        for ((value, symbol), &slot) in (1..).zip(&symbols).zip(slots) {
            if slot == symbol {
                values.push(value);
            } else if slot != "0" && !slot.starts_with(is_blank) {
                let cell = symbols::cell_name(index, SUKAKU_SIDE);
                return Err(Error::input(format!(
                    "729 characters make a sukaku, but {cell} has {slot} in the slot for {symbol}"
                )));
            }
        }
        Ok(if let [value] = values[..] { Mark::Given(value) } else { Mark::Candidates(values) })
    };
    let cells = slots.chunks(SUKAKU_SIDE).enumerate().map(cell).collect::<Result<_, _>>()?;
    Ok(Layout { side: SUKAKU_SIDE, boxes: None, symbols, cells })
}

pub(super) fn has_puzzle(line: &str, stated: &Stated) -> bool {
    is_rounded(line) || !packed_puzzles(line, stated).is_empty()
}

/// The fields of `line` that are whole puzzles, a character to a cell.
fn packed_puzzles<'a>(line: &'a str, stated: &Stated) -> Vec<&'a str> {
    let ends_field =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | ':' | '=' | '"' | '\'' | '`' | '&' | '/');
    let fields = || line.split(move |c| ends_field(c) || "()[]{}<>".contains(c)).filter(|field| !field.is_empty());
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

/// Longer than any row, and made of cells rather than words or a rule.
fn is_long_puzzle(field: &str, stated: &Stated) -> bool {
    let length = field.chars().count();
    if length <= MAX_SIDE {
        return false;
    }
    let is_rule =
        !field.chars().any(char::is_alphanumeric) && !field.chars().all(|c| c == '.') && stated.symbols.is_none();
    let plain = field.chars().filter(|&c| is_digit_or_blank(c) || c == 'X' || c == 'x').count();
    !is_rule && plain * 4 >= length && field.chars().any(|c| c != '-' && is_digit_or_blank(c))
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

/// Whether `line` is the header of a table of puzzles, and if so, which column holds their IDs.
pub(super) fn header(line: &str) -> Option<Option<usize>> {
    let names: Vec<String> = line.split([',', ';', '\t']).map(|name| unquote(name).to_lowercase()).collect();
    let is_puzzle =
        |name: &String| ["puzzle", "quiz", "sudoku", "grid", "board", "question"].iter().any(|it| name.contains(it));
    let is_id = |name: &String| {
        ["id", "uid", "uuid", "puzzleid", "no", "number", "index", "key", "hash", ""].contains(&&**name)
            || name.ends_with("_id")
            || name.ends_with(" id")
    };
    let id = names[..names.len() - usize::from(line.ends_with([',', ';']))].iter().position(is_id);
    let is_header = names.iter().filter(|name| !name.is_empty()).count() > 1 && names.iter().any(is_puzzle);
    (is_header && !line.contains(". ")).then(|| id.or(names.iter().position(|name| name == "name")))
}

/// The ID on a line of one puzzle: in the column that a header names, or else what stands before the cells.
pub(super) fn id(line: &str, header: Option<Option<usize>>, stated: &Stated) -> Option<String> {
    let id = match header.zip(delimiter(&[(0, line)])) {
        Some((column, delimiter)) if line.contains('"') => records(line, delimiter).next()?.1.get(column?)?.to_owned(),
        Some((column, delimiter)) => line.split(char::from(delimiter)).nth(column?)?.to_owned(),
        None if line.bytes().take(65).filter(|&byte| is_digit_or_blank(byte.into())).count() == 65 => return None,
        None => {
            let before = line.split_once(packed_puzzles(line, stated).first()?)?.0;
            let first = before.split([',', ';', '\t', '|']).next()?;
            // "Puzzle:" is only a label, and 2.5 a rating.
            let is_id = first.contains(|c: char| c.is_ascii_digit()) || first.len() < before.len();
            let first = unquote(first.trim_end_matches([' ', ':', '.', ')']));
            let is_rating = first.contains('.') && first.parse::<f32>().is_ok();
            (is_id && !is_rating && !first.contains(['=', '[', '{', '<', '/', '"'])).then_some(first)?.to_owned()
        }
    };
    Some(unquote(&id).to_owned()).filter(|id| !id.is_empty())
}
