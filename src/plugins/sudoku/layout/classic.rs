//! A short cut for the commonest line of all: 81 digits or dots, perhaps with an ID before and remarks after.
//!
//! Collections in this form run to millions of lines. Whatever is accepted here, the general steps read the same way.

use super::grid::{WrittenCell, WrittenGrid};

const CELLS: usize = 81;
const LONGEST_ID: usize = 40;

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// The cells of the one puzzle on `line`.
pub(crate) fn plain_cells(line: &[u8]) -> Option<&[u8; CELLS]> {
    plain_parts(line).map(|parts| parts.cells)
}

/// A line of one puzzle, from its cells on.
pub(crate) struct Parts<'a> {
    pub(crate) cells: &'a [u8; CELLS],
    remarks: &'a [u8],
}

impl<'a> Parts<'a> {
    /// The remarks, from the first field with a letter to the last.
    pub(crate) fn words(&self) -> &'a [u8] {
        // No early exit, so that this is a few vector instructions.
        if !self.remarks.iter().fold(false, |found, byte| found | byte.is_ascii_alphabetic()) {
            return &[];
        }
        let remarks = self.remarks;
        let first = remarks.iter().position(u8::is_ascii_alphabetic).unwrap_or(0);
        let last = remarks.iter().rposition(u8::is_ascii_alphabetic).unwrap_or(0);
        let start = remarks[..first].iter().rposition(is_separator).unwrap_or(0);
        &remarks[start..remarks[last..].iter().position(is_separator).map_or(remarks.len(), |end| last + end)]
    }

    /// The full grid among the remarks, if there is one.
    pub(crate) fn solution(&self) -> Option<&'a [u8; CELLS]> {
        let first = self.remarks.get(1..).filter(|rest| rest.len() == CELLS && rest[CELLS - 1].is_ascii_digit());
        let whole = first.filter(|field| !field.iter().fold(false, |found, byte| found | is_separator(byte)));
        whole.or_else(|| self.remarks.split(is_separator).find(|field| field.len() == CELLS))?.try_into().ok()
    }
}

/// Whether a grid of the digits 1 to 9 is a solution of the classic sudoku `cells`.
pub(crate) fn solves(grid: &[u8; CELLS], cells: &[u8; CELLS]) -> bool {
    let mut houses = [0_u16; 27];
    for (index, &digit) in grid.iter().enumerate() {
        let row = index / 9;
        let column = index % 9;
        for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
            houses[house] |= 1 << (digit & 15);
        }
    }
    let differs = grid.iter().zip(cells).fold(false, |found, (&digit, &cell)| found | (cell > b'0') & (cell != digit));
    !differs && houses == [0b11_1111_1110; 27]
}

pub(crate) fn plain_parts(line: &[u8]) -> Option<Parts<'_>> {
    let id =
        line.iter().take(LONGEST_ID).position(|byte| !byte.is_ascii_hexdigit()).filter(|&end| is_separator(&line[end]));
    let (cells, remarks) = line[id.map_or(0, |end| end + 1)..].split_first_chunk::<CELLS>()?;
    // No early exits, so that each is a few vector instructions.
    let any = |bytes: &[u8], test: fn(u8) -> bool| bytes.iter().fold(false, |found, &byte| found | test(byte));
    // Zeros beside dots may be values, and a full grid may be the solution of a later field.
    let has_one_blank = any(cells, |cell| cell == b'0') != any(cells, |cell| cell == b'.');
    let is_plain = has_one_blank && !any(cells, |cell| !cell.is_ascii_digit() && cell != b'.');
    let is_remark = |field: &[u8]| {
        field.len() <= LONGEST_ID || (field.len() == CELLS && !any(field, |cell| !(b'1'..=b'9').contains(&cell)))
    };
    let are_remarks = remarks.first().is_none_or(is_separator)
        && !any(remarks, |byte| byte == b'+' || byte == b'\r' || !byte.is_ascii())
        && (remarks.len() <= LONGEST_ID || is_remark(&remarks[1..]) || remarks.split(is_separator).all(is_remark));
    (is_plain && are_remarks && !could_be_sukaku_row(cells)).then_some(Parts { cells, remarks })
}

/// Whether every digit stands in its own slot of nine, as in one row of a sukaku. Next to no sudoku looks so.
#[inline]
pub(crate) fn could_be_sukaku_row(cells: &[u8; CELLS]) -> bool {
    const SLOTS: &[u8; CELLS] = b"123456789123456789123456789123456789123456789123456789123456789123456789123456789";
    let is_misplaced =
        cells.iter().zip(SLOTS).fold(false, |found, (&cell, &slot)| found | (cell > b'0') & (cell != slot));
    !is_misplaced && cells.chunks(9).all(|slots| slots.iter().any(|&slot| slot > b'0'))
}

pub(super) fn read(line: &str) -> Option<WrittenGrid> {
    let mark = |&cell: &u8| if cell > b'0' { WrittenCell::Given((cell - b'0').into()) } else { WrittenCell::Blank };
    let cells = plain_cells(line.as_bytes())?.iter().map(mark).collect();
    Some(WrittenGrid { side: 9, boxes: None, symbols: ('1'..='9').map(String::from).collect(), cells })
}

pub(super) fn solution(line: &str) -> Option<String> {
    Some(String::from_utf8_lossy(plain_parts(line.as_bytes())?.solution()?).into_owned())
}

/// Whether a line has short fields beside its cells, which only a table's header could name.
pub(crate) fn has_columns(line: &[u8]) -> bool {
    line.len() > CELLS && line.split(|byte| matches!(byte, b'\t' | b',' | b';')).any(|field| field.len() < CELLS)
}
