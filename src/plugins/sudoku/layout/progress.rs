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
        (None, _) => layout.had_notes = true,
    }
    Ok(())
}

pub(super) fn has_candidates(layout: &Layout) -> bool {
    layout.cells.iter().any(|mark| matches!(mark, Mark::Candidates(_)))
}

/// Whether `later` has all the givens of `puzzle`.
pub(super) fn extends(later: &Layout, puzzle: &Layout) -> bool {
    let is_kept = |(before, after): (&Mark, &Mark)| before == after || !matches!(before, Mark::Given(_));
    later.side == puzzle.side && puzzle.cells.iter().zip(&later.cells).all(is_kept)
}
