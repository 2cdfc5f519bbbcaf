//! Makes puzzles of any size and with any rules, on the general engine.

use super::Draft;
use crate::Error;
use crate::analysis::Random;
use crate::analysis::remove_givens;
use crate::engine::{Cell, End, Limits, Model};

/// The searches for a full grid. Each may guess half as often again as the one before.
const RESTARTS: usize = 24;

/// A random solution of the rules, for the first `cells` cells. A search that goes astray is started afresh.
pub(super) fn full_grid(rules: &Model, cells: usize, random: &mut Random, limits: &Limits) -> Result<Vec<u8>, Error> {
    let mut guesses = 2 * cells as u64;
    for _ in 0..RESTARTS {
        let mut model = rules.clone();
        model.shuffle(random.seed());
        let mut solutions = model.solutions_within(&limits.clone().solutions(1).guesses(guesses));
        if let Some(solution) = solutions.next() {
            return Ok(solution.values()[..cells].iter().map(|&digit| digit as u8).collect());
        }
        if solutions.end() == Some(End::Exhausted) {
            return Err(Error::input("no grid obeys these rules, so no puzzle can be made from them"));
        }
        limits.checkpoint()?;
        guesses += guesses / 2;
    }
    Err(Error::limit("no grid that obeys these rules was found in a long search; there may be none"))
}

/// Takes the draft's groups out in their order, wherever a search within the limits shows that one solution is left.
pub(super) fn dig(rules: &Model, draft: &mut Draft<'_>, limits: &Limits) -> Result<(), Error> {
    let mut model = rules.clone();
    for (cell, &digit) in draft.givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        model.give(Cell::new(cell), digit.into());
    }
    let groups = draft.order.iter().map(|group| group.iter().copied().map(Cell::new));
    let puzzle = remove_givens(&model, groups, limits)?;
    draft.givens.fill(0);
    for (cell, digit) in puzzle.givens() {
        draft.givens[cell.index()] = digit as u8;
    }
    Ok(())
}
