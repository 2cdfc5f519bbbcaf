//! Simple Sudoku's two ways of adding a player's progress to a grid: saved moves, and the clipboard's further grids.

use super::block;
use super::gather::gather;
use super::grid::{Found, Stated, WrittenCell, WrittenGrid};
use super::line::{Class, TextLine};
use crate::Error;
use crate::read::Lines;

/// Takes the moves or further grids that follow a puzzle, whose first line was `top`, and adds them to it.
pub(super) fn add_following(
    mut puzzle: WrittenGrid,
    top: &str,
    lines: &mut Lines,
    stated: &Stated,
) -> Result<WrittenGrid, Error> {
    let is_starred = is_starred(top);
    while let Some((at, line)) = next_line(lines, 0, is_starred, stated)
        && line.class == Class::Move
    {
        lines.advance(at + 1);
        play(&mut puzzle, line.text.trim()).map_err(|error| error.at_line(line.number))?;
    }
    if !is_starred || has_candidates(&puzzle) {
        return Ok(puzzle);
    }
    // The clipboard has the puzzle, perhaps the game so far, and then the candidates.
    let mut from = 0;
    let mut played = puzzle.clone();
    for _ in 0..2 {
        let Some((at, _)) = next_line(lines, from, is_starred, stated) else { break };
        let block = gather(lines, at, stated);
        let [Found { layout: Ok(later), .. }] = &block::read(&block, stated, true)[..] else { break };
        from = at + block.len();
        if !extends(later, &puzzle) {
            break;
        } else if has_candidates(later) {
            lines.advance(from);
            return Ok(pencilled(played, later));
        }
        played = later.progress_on(&puzzle).unwrap_or(played);
    }
    Ok(puzzle)
}

/// The next line that is not empty, and its offset. Only Simple Sudoku's own frame is a reason to read further input.
fn next_line(lines: &mut Lines, from: usize, is_starred: bool, stated: &Stated) -> Option<(usize, TextLine)> {
    for at in from..from + 8 {
        if !(lines.is_at_hand(at) || (is_starred && !lines.would_wait(at))) {
            return None;
        }
        let line = TextLine::at(lines, at, stated)?;
        if line.class != Class::Gap {
            return Some((at, line));
        }
    }
    None
}

/// Whether `line` is the top of a frame as Simple Sudoku draws it.
fn is_starred(line: &str) -> bool {
    line.trim().starts_with("*---") && line.trim().ends_with("-*")
}

/// `I`, a cell and a digit enters it. `E` strikes out a pencil mark.
fn play(layout: &mut WrittenGrid, text: &str) -> Result<(), Error> {
    let mark = match text[1..3].parse::<usize>() {
        Ok(cell) if layout.side == 9 && cell < layout.cells.len() => &mut layout.cells[cell],
        _ => return Err(Error::input(format!("the move {text} is not on this grid"))),
    };
    match (text.strip_prefix('I').and_then(|rest| rest[2..].parse().ok()), &*mark) {
        (Some(digit), WrittenCell::Given(given)) if digit != *given => {
            return Err(Error::input(format!("the move {text} changes a given")));
        }
        (Some(_), WrittenCell::Given(_)) => {}
        (Some(digit), _) => *mark = WrittenCell::Entry(digit),
        (None, WrittenCell::Blank) => *mark = WrittenCell::Pencilled((1..=9).collect()),
        (None, _) => {}
    }
    if let (Some(struck), WrittenCell::Pencilled(left)) = (text.strip_prefix('E').map(|rest| rest[2..].parse()), mark) {
        left.retain(|&digit| Ok(digit) != struck);
    }
    Ok(())
}

/// A game with the pencil marks of a grid of candidates, in which a cell with just one is not yet filled.
fn pencilled(mut played: WrittenGrid, candidates: &WrittenGrid) -> WrittenGrid {
    for (mark, later) in played.cells.iter_mut().zip(&candidates.cells).filter(|(mark, _)| **mark == WrittenCell::Blank)
    {
        match later {
            WrittenCell::Candidates(values) => *mark = WrittenCell::Pencilled(values.clone()),
            WrittenCell::Given(value) => *mark = WrittenCell::Pencilled(vec![*value]),
            _ => {}
        }
    }
    played
}

fn has_candidates(layout: &WrittenGrid) -> bool {
    layout.cells.iter().any(|mark| matches!(mark, WrittenCell::Candidates(_)))
}

/// Whether `later` has all the givens of `puzzle`.
pub(super) fn extends(later: &WrittenGrid, puzzle: &WrittenGrid) -> bool {
    let is_kept =
        |(before, after): (&WrittenCell, &WrittenCell)| before == after || !matches!(before, WrittenCell::Given(_));
    later.side == puzzle.side && puzzle.cells.iter().zip(&later.cells).all(is_kept)
}
