//! Simple Sudoku's two ways of adding a player's progress to a grid: saved moves, and the clipboard's further grids.

use super::grid::{Layout, Mark};
use crate::Error;

/// Whether `line` is the top of a frame as Simple Sudoku draws it.
pub(super) fn is_starred(line: &str) -> bool {
    line.trim().starts_with("*---") && line.trim().ends_with("-*")
}

/// `I`, a cell and a digit enters it. `E` strikes out a pencil mark.
pub(super) fn play(layout: &mut Layout, text: &str) -> Result<(), Error> {
    let mark = text[1..3].parse().ok().and_then(|cell: usize| layout.cells.get_mut(cell)).filter(|_| layout.side == 9);
    let mark = mark.ok_or_else(|| Error::input(format!("the move {text} is not on this grid")))?;
    match (text.strip_prefix('I').and_then(|rest| rest[2..].parse().ok()), &*mark) {
        (Some(digit), Mark::Given(given)) if digit != *given => {
            return Err(Error::input(format!("the move {text} changes a given")));
        }
        (Some(_), Mark::Given(_)) => {}
        (Some(digit), _) => *mark = Mark::Entry(digit),
        (None, Mark::Blank) => *mark = Mark::Pencilled((1..=9).collect()),
        (None, _) => {}
    }
    if let (Some(struck), Mark::Pencilled(left)) = (text.strip_prefix('E').map(|rest| rest[2..].parse()), mark) {
        left.retain(|&digit| Ok(digit) != struck);
    }
    Ok(())
}

/// A game with the pencil marks of a grid of candidates, in which a cell with just one is not yet filled.
pub(super) fn pencilled(mut played: Layout, candidates: &Layout) -> Layout {
    for (mark, later) in played.cells.iter_mut().zip(&candidates.cells).filter(|(mark, _)| **mark == Mark::Blank) {
        match later {
            Mark::Candidates(values) => *mark = Mark::Pencilled(values.clone()),
            Mark::Given(value) => *mark = Mark::Pencilled(vec![*value]),
            _ => {}
        }
    }
    played
}

pub(super) fn has_candidates(layout: &Layout) -> bool {
    layout.cells.iter().any(|mark| matches!(mark, Mark::Candidates(_)))
}

/// Whether `later` has all the givens of `puzzle`.
pub(super) fn extends(later: &Layout, puzzle: &Layout) -> bool {
    let is_kept = |(before, after): (&Mark, &Mark)| before == after || !matches!(before, Mark::Given(_));
    later.side == puzzle.side && puzzle.cells.iter().zip(&later.cells).all(is_kept)
}
