//! Grids that stand beside a puzzle and are no puzzles themselves: masks, maps of regions or cages, and solutions.

use super::grid::{Found, MAX_SIDE, MIN_SIDE, WrittenCell};
use super::signs::is_digit_or_blank;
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

/// A grid with a letter or digit in every cell, as far as its characters alone show.
pub(super) struct Filled {
    /// The line of its first row.
    pub(super) line: usize,
    /// The offset of the line after it.
    pub(super) end: usize,
    pub(super) cells: String,
}

/// The filled grid of this side that comes next, past a label, a frame or a gap. No input is waited for.
pub(super) fn filled_below(lines: &mut Lines, side: usize) -> Option<Filled> {
    let mut cells = String::new();
    let mut first = None;
    let mut offset = 0;
    while cells.len() < side * side {
        if !lines.is_at_hand(offset) {
            return None;
        }
        let text = lines.peek(offset)?;
        let row: String = text.chars().filter(char::is_ascii_alphanumeric).take(side + 1).collect();
        let is_label = text.trim_end().ends_with(':');
        let is_past_gap = offset >= LINES_BETWEEN + 2 * cells.len() / side;
        if row.len() == side && !is_label {
            first.get_or_insert(offset);
            cells += &row;
        } else if is_past_gap || text.contains("..") || (first.is_some() && !row.is_empty()) {
            return None;
        }
        offset += 1;
    }
    Some(Filled { line: lines.number() + first?, end: offset, cells })
}

/// Takes the map that starts on the next line, if a grid follows it, and gives that line's number.
pub(super) fn take_above(lines: &mut Lines) -> Option<usize> {
    let side = lines.peek(0)?.chars().filter(char::is_ascii_alphanumeric).take(MAX_SIDE + 1).count();
    if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
        return None;
    }
    let map = filled_below(lines, side)?;
    let has_blanks =
        |line: &str| line.chars().filter(|&c| is_digit_or_blank(c)).count() == side && line.contains(['.', '0', '_']);
    let is_above_puzzle = is_map(map.cells.as_bytes())
        && (map.end..map.end + LINES_BETWEEN).any(|at| lines.is_at_hand(at) && lines.peek(at).is_some_and(has_blanks));
    if !is_above_puzzle {
        return None;
    }
    lines.advance(map.end);
    Some(map.line)
}

/// Looks at the grid below a puzzle. A map or a mask is taken, and a solution is noted and left where it is.
pub(super) fn account_below(found: &mut Found, lines: &mut Lines, notes_solution: bool) {
    let Ok(layout) = &found.layout else { return };
    let Some(below) = filled_below(lines, layout.side) else { return };
    let pairs = || layout.cells.iter().zip(below.cells.chars());
    let marks_givens_by =
        |sign: char| pairs().all(|(mark, cell)| matches!(mark, WrittenCell::Given(_)) == (cell == sign));
    let is_kept = |(mark, cell): (&WrittenCell, char)| match mark {
        WrittenCell::Given(value) => layout.symbols[*value as usize - 1].starts_with(cell),
        _ => layout.symbols.iter().any(|symbol| symbol.starts_with(cell)),
    };
    let has_givens = layout.cells.iter().any(|mark| matches!(mark, WrittenCell::Given(_)));
    if is_map(below.cells.as_bytes()) {
        found.unread.push(unread(below.line));
        lines.advance(below.end);
    } else if is_mask(&below.cells) && (marks_givens_by('0') || marks_givens_by('1')) {
        lines.advance(below.end);
    } else if notes_solution && has_givens && !layout.is_full() && pairs().all(is_kept) {
        found.solution = Some(below.cells);
    }
}
