//! Two unusual codes for the clues beside a board. Their items come side by side: the top, the bottom, the left, the right.

use super::{Body, Code};
use crate::Error;
use crate::grid::Grid;

/// Magnets has both clues of each column and then of each row, with that of the bottom or the right first. This is the
/// place of each among the items.
fn paired_places(board: &Grid) -> impl Iterator<Item = usize> {
    let pairs = |first: usize, lines: usize| (first..first + lines).flat_map(move |near| [near + lines, near]);
    pairs(0, board.width()).chain(pairs(2 * board.width(), board.height()))
}

pub(super) fn read_paired(body: &mut Body<'_>, board: &Grid) -> Result<Vec<String>, Error> {
    let written = Code::NUMBERS.read(body, 2 * (board.width() + board.height()))?;
    let mut items = written.clone();
    for (place, item) in paired_places(board).zip(written) {
        items[place] = item;
    }
    Ok(items)
}

pub(super) fn write_paired(items: &[String], board: &Grid) -> Option<String> {
    Code::NUMBERS.write(&paired_places(board).map(|place| items.get(place).cloned()).collect::<Option<Vec<_>>>()?)
}

/// Tilepaint has its cells first, which may hold clues too, and writes `.` for a line with none.
const WITHOUT_GAPS: Code = Code::items(' ', Code::read_number, Code::write_number).naming(&[("?", ".")]);

pub(super) fn read_after_cells(body: &mut Body<'_>, board: &Grid) -> Result<Vec<String>, Error> {
    if !Code::NUMBERS.read(body, board.area()).is_ok_and(|cells| cells.iter().all(|cell| cell == ".")) {
        return Err(Error::unsupported("clues inside the board are a variant that is not read"));
    }
    WITHOUT_GAPS.read(body, board.width() + board.height())
}

pub(super) fn write_after_cells(items: &[String], board: &Grid) -> Option<String> {
    Some(Code::NUMBERS.write(&vec![".".to_owned(); board.area()])? + &WITHOUT_GAPS.write(items)?)
}
