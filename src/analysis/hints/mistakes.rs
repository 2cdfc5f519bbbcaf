//! Where a player stands before any hint: whether the puzzle can be solved, and which entries are wrong.

use crate::Error;
use crate::analysis::{any_solution, first_solutions};
use crate::engine::{Cell, Limits, Model, Solution};

/// Where a [`Coach`](super::Coach) starts: a puzzle that has a solution, with what the player has rightly filled in.
#[derive(Debug)]
pub struct Standing {
    /// The model with the player's sound entries as givens.
    pub(crate) model: Model,
    /// A solution that has those entries.
    pub(crate) solution: Solution,
    /// Whether the puzzle as it was set has only one.
    pub(crate) unique: bool,
    /// The entries that no solution has, together with the sound ones before them.
    pub(crate) mistakes: Vec<(Cell, u32)>,
}

impl Standing {
    /// The model, with the player's entries as givens.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether the puzzle has just one solution, as some techniques assume.
    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// `None` if the puzzle has no solution, whatever the player does.
    pub(crate) fn of(model: &Model, entries: &[(Cell, u32)], limits: &Limits) -> Result<Option<Self>, Error> {
        let mut found = first_solutions(model, 2, limits)?;
        let unique = found.len() == 1;
        let Some(solution) = found.pop() else { return Ok(None) };
        let mut standing = Standing { model: model.clone(), solution, unique, mistakes: Vec::new() };
        for &(cell, value) in entries {
            if standing.solution[cell] != value && !unique {
                let mut trial = standing.model.clone();
                trial.give(cell, value);
                standing.solution = any_solution(&trial, limits)?.unwrap_or(standing.solution);
            }
            if standing.solution[cell] == value {
                standing.model.give(cell, value);
            } else {
                standing.mistakes.push((cell, value));
            }
        }
        Ok(Some(standing))
    }
}
