//! Decides which lines belong to one grid, or to grids that touch, before their cells are read.

use super::block;
use super::grid::{MAX_SIDE, Stated};
use super::line::{self, Class, TextLine};
use crate::read::Lines;

/// How many touching lines are judged together, and so how far a missing row can be traced.
pub(super) const WINDOW_LINES: usize = 2000;
pub(super) const WINDOW_BYTES: usize = 1 << 20;

/// The lines of the grid or touching grids from `offset` on. Empty lines may set bands apart, but a paragraph
/// joins only if it fits, so that a short grid never borrows from the next.
pub(super) fn gather(lines: &mut Lines, offset: usize, stated: &Stated) -> Vec<TextLine> {
    let mut block = paragraph(lines, offset, stated);
    let (mut height, width) = block::size(&block);
    let is_banded = height > 1;
    let mut widest_gap = 3;
    while height > 0 && height < width && width <= MAX_SIDE && block.len() < WINDOW_LINES {
        let start = offset + block.len();
        let mut gap = Vec::new();
        while gap.len() <= widest_gap
            && let Some(line) = TextLine::at(lines, start + gap.len(), stated)
            && line.class == Class::Gap
        {
            gap.push(line);
        }
        if gap.is_empty() || gap.len() > widest_gap {
            break;
        }
        let next = paragraph(lines, start + gap.len(), stated);
        let (rows, cells) = block::size(&next);
        if next.is_empty() || (rows > 0 && cells.abs_diff(width) > 1) || height + rows > width {
            break;
        }
        height += rows;
        if is_banded {
            widest_gap = gap.len();
        }
        block.extend(gap);
        block.extend(next);
    }
    block
}

/// The rows and frame lines from `offset` on, up to an empty line or the place where two frames touch.
fn paragraph(lines: &mut Lines, offset: usize, stated: &Stated) -> Vec<TextLine> {
    let mut paragraph = Vec::<TextLine>::new();
    let mut bytes = 0;
    let is_whole = |paragraph: &[TextLine]| matches!(block::size(paragraph), (height @ 1.., width) if height == width);
    while !(lines.would_wait(offset + paragraph.len()) && is_whole(&paragraph)) {
        let Some(line) = TextLine::at(lines, offset + paragraph.len(), stated) else { break };
        let frames_touch = line.class == Class::Rule && paragraph.last().is_some_and(|last| last.class == Class::Rule);
        let is_part =
            matches!(line.class, Class::Row | Class::Filler(_) | Class::Rule) && line.text.len() <= WINDOW_BYTES;
        if !is_part || (frames_touch && paragraph.iter().any(|line| line.class == Class::Row)) {
            break;
        }
        // A whole puzzle with gaps between its cells stands alone.
        if line.class == Class::Row && line.text.len() > MAX_SIDE && line::width(&line.text) > MAX_SIDE {
            if paragraph.is_empty() {
                paragraph.push(line);
            }
            break;
        }
        bytes += line.text.len();
        paragraph.push(line);
        if paragraph.len() == WINDOW_LINES || bytes > WINDOW_BYTES {
            cut_back(&mut paragraph);
            break;
        }
    }
    paragraph
}

/// Cuts a full window back to the end of a grid, but not so far that the same lines are judged over and over.
fn cut_back(paragraph: &mut Vec<TextLine>) {
    let (_, width) = block::size(paragraph);
    let width = width.max(1);
    let rows = block::rows(paragraph).into_iter().filter(|row| line::width(&row.text) == width);
    let Some(last) = rows.skip(width - 1).step_by(width).last() else { return };
    let end = last.number + 1 - paragraph[0].number;
    if 2 * end >= paragraph.len() {
        paragraph.truncate(end);
    }
}
