//! Grids that stand beside a puzzle and are no puzzles themselves: masks of its givens, and maps of its regions or cages.

use super::grid::MIN_SIDE;
use crate::definition::Unread;
use crate::grid::{Grid, Step};
use crate::read::Lines;

/// How many lines of frame, gap or label may lie between a puzzle and its map.
const LINES_BETWEEN: usize = 4;

/// What is recorded of a puzzle that has a map beside it.
pub(super) fn unread(line: usize) -> Unread {
    Unread::Change(format!("the map of regions or cages on line {line} is not read"))
}

/// Whether cells are all 0 or 1, with more 1s than a sudoku has room for.
pub(super) fn is_mask(cells: &str) -> bool {
    cells.bytes().all(|byte| matches!(byte, b'0' | b'1')) && cells.matches('1').count() > cells.len().isqrt()
}

/// Whether the cells of each symbol hang together, as regions do. In a sudoku no two that are alike share a side.
pub(super) fn is_map(cells: &[u8]) -> bool {
    let side = cells.len().isqrt();
    if side < MIN_SIDE || side * side != cells.len() || !cells.iter().all(u8::is_ascii_alphanumeric) {
        return false;
    }
    let mut symbols = cells.to_vec();
    symbols.sort_unstable();
    let sizes: Vec<usize> = symbols.chunk_by(u8::eq).map(<[u8]>::len).collect();
    // No region or cage is larger than a row, though the blanks of a sparse puzzle hang together too.
    if sizes.iter().any(|&size| size > side) || sizes.len() == cells.len() {
        return false;
    }
    let Ok(grid) = Grid::new(side, side) else { return false };
    let alike = grid.pairs(&[Step::RIGHT, Step::DOWN]).filter(|(a, b)| cells[a.index()] == cells[b.index()]);
    grid.joined(alike).len() == sizes.len()
}

/// Takes the map that follows a puzzle of this side, if one does, and gives its first line.
pub(super) fn take_below(lines: &mut Lines, side: usize) -> Option<usize> {
    let mut cells = Vec::new();
    let mut first = None;
    let mut offset = 0;
    while cells.len() < side * side && lines.is_at_hand(offset) {
        let text = lines.peek(offset)?;
        let row: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).take(side + 1).collect();
        let is_label = text.trim_end().ends_with(':');
        if row.len() == side && !is_label {
            first.get_or_insert(offset);
            cells.extend(row);
        } else if offset >= LINES_BETWEEN + 2 * cells.len() / side
            || text.contains("..")
            || (first.is_some() && !row.is_empty())
        {
            return None;
        }
        offset += 1;
    }
    let line = lines.number() + first?;
    is_map(&cells).then(|| lines.advance(offset)).map(|()| line)
}
