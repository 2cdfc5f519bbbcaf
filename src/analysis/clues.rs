//! Which clues a puzzle needs.

use std::collections::HashSet;

use super::{any_solution, first_solutions};
use crate::engine::{Cell, Clue, Limits, Model, Values};
use crate::{Error, ErrorKind};

/// Takes givens out of a puzzle with one solution for as long as it keeps to one, and returns the model that is left.
///
/// Each group of cells is tried once, in order, and goes or stays as a whole: pass single cells in a random order for a
/// minimal puzzle, or mirrored pairs for a symmetric one. A limit on guesses applies to each trial, and a group whose
/// trial reaches it stays.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::{Limits, Model};
///
/// let mut model = Model::new(3, 1..=3)?;
/// model.post(AllDifferent::new(model.cells()));
/// model.cells().zip(1..).for_each(|(cell, value)| model.give(cell, value));
/// let puzzle = gridwright::analysis::remove_givens(&model, model.cells().map(|cell| [cell]), &Limits::new())?;
/// assert_eq!(puzzle.givens().count(), 2);
/// # Ok::<(), gridwright::Error>(())
/// ```
///
/// # Errors
/// If the puzzle does not start with exactly one solution, or on a time-out or cancellation.
pub fn remove_givens<G>(model: &Model, groups: impl IntoIterator<Item = G>, limits: &Limits) -> Result<Model, Error>
where
    G: IntoIterator<Item = Cell>,
{
    let limits = limits.started();
    if first_solutions(model, 2, &limits)?.len() != 1 {
        return Err(Error::input("givens can be removed only from a puzzle with exactly one solution"));
    }
    let mut model = model.clone();
    for group in groups {
        let group: Vec<Cell> = group.into_iter().collect();
        match are_spare(&model, &group, &limits) {
            Ok(true) => model = without_givens(&model, &group),
            Ok(false) => {}
            Err(error) if error.kind() == ErrorKind::Stopped => limits.checkpoint()?,
            Err(error) => return Err(error),
        }
    }
    Ok(model)
}

/// The clues that could each be taken out of a puzzle with one solution, and leave it with only that one.
pub(crate) fn spare_clues(model: &Model, limits: &Limits) -> Result<Vec<Clue>, Error> {
    let (solution, mut spare) = (first_solutions(model, 1, limits)?, Vec::new());
    for clue in model.clues() {
        let is_spare = match clue {
            Clue::Given(cell) => are_spare(model, &[cell], limits)?,
            Clue::Rule(rule) => first_solutions(&model.erasing(rule), 2, limits)? == solution,
        };
        spare.extend(is_spare.then_some(clue));
    }
    Ok(spare)
}

/// Clues of a puzzle with no solution that have none by themselves, but have one if any of them is left out.
pub(crate) fn contradiction(model: &Model, limits: &Limits) -> Result<Vec<Clue>, Error> {
    // Givens are dropped first, while the rules are all there and each trial is quick.
    let clues = model.clues();
    let mut kept: HashSet<Clue> = clues.iter().copied().collect();
    for clue in &clues {
        kept.remove(clue);
        if any_solution(&model.retaining(|clue| kept.contains(&clue)), limits)?.is_some() {
            kept.insert(*clue);
        }
    }
    Ok(clues.into_iter().filter(|clue| kept.contains(clue)).collect())
}

/// A second solution must differ from the first in one of the cells that were freed, so only that is searched.
fn are_spare(model: &Model, cells: &[Cell], limits: &Limits) -> Result<bool, Error> {
    let mut freed = without_givens(model, cells);
    for (cell, value) in model.givens().filter(|(cell, _)| cells.contains(cell)) {
        let mut trial = freed.clone();
        trial.restrict(cell, Values::ALL - Values::only(value));
        if any_solution(&trial, limits)?.is_some() {
            return Ok(false);
        }
        freed.give(cell, value);
    }
    Ok(true)
}

fn without_givens(model: &Model, cells: &[Cell]) -> Model {
    model.retaining(|clue| !matches!(clue, Clue::Given(cell) if cells.contains(&cell)))
}
