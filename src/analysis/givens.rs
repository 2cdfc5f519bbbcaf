//! Taking givens out of a puzzle for as long as it keeps one solution.

use std::collections::HashSet;

use super::first_solutions;
use crate::engine::{Cell, Clue, Inquiry, Limits, Literal, Model};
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
/// for (cell, value) in model.cells().zip(1..) {
///     model.give(cell, value);
/// }
/// let puzzle = gridwright::analysis::remove_givens(&model, model.cells().map(|cell| [cell]), &Limits::new())?;
/// assert_eq!(puzzle.givens().count(), 2);
/// # Ok::<(), gridwright::Error>(())
/// ```
///
/// # Errors
/// If the model is not [valid](Model::validate) or does not start with exactly one solution, or on a time-out or
/// cancellation.
pub fn remove_givens<G>(model: &Model, groups: impl IntoIterator<Item = G>, limits: &Limits) -> Result<Model, Error>
where
    G: IntoIterator<Item = Cell>,
{
    let limits = limits.started();
    model.validate(&limits)?;
    if first_solutions(model, 2, &limits)?.len() != 1 {
        return Err(Error::input("givens can be removed only from a puzzle with exactly one solution"));
    }
    let mut givens = Givens::new(model, &limits)?;
    for group in groups {
        let group: Vec<Cell> = group.into_iter().collect();
        match givens.are_spare(&group) {
            Ok(true) => givens.kept.retain(|given| !group.contains(&given.cell())),
            Ok(false) => {}
            Err(error) if error.kind() == ErrorKind::Stopped => limits.checkpoint()?,
            Err(error) => return Err(error),
        }
    }
    Ok(givens.left_in(model))
}

/// A puzzle's givens, as assumptions about its rules.
struct Givens {
    inquiry: Inquiry,
    kept: Vec<Literal>,
}

impl Givens {
    fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        let inquiry = Inquiry::new(&model.retaining(|clue| matches!(clue, Clue::Rule(_))), limits)?;
        Ok(Self { inquiry, kept: model.givens().map(|(cell, value)| cell.is(value)).collect() })
    }

    fn without(&self, cells: &[Cell]) -> Vec<Literal> {
        self.kept.iter().copied().filter(|given| !cells.contains(&given.cell())).collect()
    }

    /// A second solution must differ from the first in one of the cells that were freed, so only that is searched.
    fn are_spare(&mut self, cells: &[Cell]) -> Result<bool, Error> {
        let mut assumptions = self.without(cells);
        for &given in self.kept.iter().filter(|given| cells.contains(&given.cell())) {
            if self.inquiry.solution_with(&[&assumptions[..], &[!given]].concat())?.is_some() {
                return Ok(false);
            }
            assumptions.push(given);
        }
        Ok(true)
    }

    /// The model with only the givens that are kept.
    fn left_in(&self, model: &Model) -> Model {
        let cells: HashSet<Cell> = self.kept.iter().map(|given| given.cell()).collect();
        model.retaining(|clue| !matches!(clue, Clue::Given(cell) if !cells.contains(&cell)))
    }
}
