//! A short cut for the commonest line of all: 81 digits or dots, perhaps with an ID before and remarks after.
//!
//! Collections in this form run to millions of lines. Whatever is accepted here, the general steps read the same way.

use super::{Layout, Mark};
use crate::definition::reading::{Answers, Bulk};

const CELLS: usize = 81;
const LONGEST_ID: usize = 40;

/// After this many plain lines in a row, a block takes no other sort, and so needs no copying.
const PLAIN_RUN: usize = 64;

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// The cells of the one puzzle on `line`.
fn cells(line: &[u8]) -> Option<&[u8; CELLS]> {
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
    (is_plain && are_remarks && !could_be_sukaku_row(cells)).then_some(cells)
}

/// Whether every digit stands in its own slot of nine, as in one row of a sukaku. Next to no sudoku looks so.
#[inline]
pub(crate) fn could_be_sukaku_row(cells: &[u8; CELLS]) -> bool {
    const SLOTS: &[u8; CELLS] = b"123456789123456789123456789123456789123456789123456789123456789123456789123456789";
    let is_misplaced =
        cells.iter().zip(SLOTS).fold(false, |found, (&cell, &slot)| found | (cell > b'0') & (cell != slot));
    !is_misplaced && cells.chunks(9).all(|slots| slots.iter().any(|&slot| slot > b'0'))
}

pub(super) fn read(line: &str) -> Option<Layout> {
    let mark = |&cell: &u8| if cell > b'0' { Mark::Given((cell - b'0').into()) } else { Mark::Blank };
    let cells = cells(line.as_bytes())?.iter().map(mark).collect();
    Some(Layout { side: 9, boxes: None, symbols: ('1'..='9').map(String::from).collect(), cells })
}

/// Widens a bulk path for plain lines to lines with an ID or remarks.
pub(crate) fn with_remarks(plain: Box<dyn Bulk>) -> Box<dyn Bulk> {
    Box::new(WithRemarks(plain))
}

struct WithRemarks(Box<dyn Bulk>);

/// The first line of `input` without its end, and its length with it.
fn first_line(input: &[u8]) -> Option<(&[u8], usize)> {
    let line = &input[..memchr::memchr(b'\n', input)?];
    Some((line.strip_suffix(b"\r").unwrap_or(line), line.len() + 1))
}

/// Whether every line of a measured block is bare cells, all with the same line end.
fn is_bare(block: &[u8]) -> bool {
    let ends = |length: usize| block.chunks(length).map(|line| line.get(CELLS..));
    ends(CELLS + 1).all(|end| matches!(end, Some([b'\n'])))
        || ends(CELLS + 2).all(|end| matches!(end, Some([b'\r', b'\n'])))
}

impl Bulk for WithRemarks {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        first_line(input).filter(|(line, _)| cells(line).is_some()).map(|(_, length)| length)
    }

    fn measure(&self, input: &[u8]) -> (usize, usize) {
        Some(self.0.measure(input)).filter(|&(_, lines)| lines >= PLAIN_RUN).unwrap_or_else(|| self.measure_each(input))
    }

    fn answer(&self, mut block: &[u8], answers: &mut dyn Answers) {
        if is_bare(block) {
            return self.0.answer(block, answers);
        }
        let mut plain = Vec::with_capacity(block.len());
        while let Some((line, length)) = first_line(block) {
            plain.extend_from_slice(cells(line).map_or(line, |cells| cells));
            plain.push(b'\n');
            block = &block[length..];
        }
        self.0.answer(&plain, answers);
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Stated, one_line, trim};
    use super::*;

    #[test]
    fn the_short_cut_agrees_with_the_general_steps() {
        let (dots, zeros, full) = ("1.3".repeat(27), "103".repeat(27), "123".repeat(27));
        let fields =
            [&dots, &zeros, &full, &dots[1..], "", "7", "0a1b", "2.5", "# a", "4E+78", "ED=1/2", "1.....2..3.....4"];
        let mut taken = 0;
        for (first, second, third) in
            fields.iter().flat_map(|a| fields.iter().flat_map(move |b| fields.map(|c| (a, b, c))))
        {
            let line = format!("{first},{second} {third}");
            if let Some(layout) = read(&line) {
                assert_eq!(one_line::read(&trim::clean(&line), &Stated::default()), [Ok(layout)], "{line}");
                taken += 1;
            }
        }
        assert!(taken > 100);
    }
}
