//! Where a player stands before any hint: whether the puzzle can be solved, and which entries and pencil marks are wrong.

use crate::Error;
use crate::analysis::{any_solution, first_solutions};
use crate::engine::{Cell, Limits, Model, Solution, Values};

/// Where a [`Coach`](super::Coach) starts: a puzzle that has a solution, with what the player has rightly filled in.
#[derive(Debug)]
pub struct Standing {
    /// The model with the player's sound entries as givens.
    pub(crate) model: Model,
    /// A solution that has those entries.
    pub(crate) solution: Solution,
    /// Whether the puzzle as it was set has only one.
    pub(crate) unique: bool,
    /// The cells whose entries no solution has, together with the sound ones before them.
    pub(crate) wrong_entries: Vec<Cell>,
    /// Likewise those whose pencil marks leave out the answer.
    pub(crate) wrong_marks: Vec<Cell>,
    pencil_marks: Vec<(Cell, Values)>,
}

impl Standing {
    /// The model, with the player's entries as givens.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Each cell that the player has pencilled, with the candidates that they have left it.
    pub fn pencil_marks(&self) -> impl Iterator<Item = (Cell, Values)> {
        self.pencil_marks.iter().copied()
    }

    /// Whether the puzzle has just one solution, as some techniques assume.
    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// `None` if the puzzle has no solution, whatever the player does. An entry means its least value, or one
    /// of the others that more strokes would make it.
    pub(crate) fn of(
        model: &Model,
        entries: &[(Cell, Values)],
        pencil_marks: &[(Cell, Values)],
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        let mut found = first_solutions(model, 2, limits)?;
        let unique = found.len() == 1;
        let Some(mut solution) = found.pop() else { return Ok(None) };
        let mut so_far = model.clone();
        // What is sound is added to `so_far`, so each entry is judged together with the sound ones before it.
        let mut is_sound = |cell: Cell, values: Values| {
            if !values.contains(solution[cell]) && !unique {
                let mut trial = so_far.clone();
                trial.restrict(cell, values);
                if let Some(other) = any_solution(&trial, limits)? {
                    solution = other;
                }
            }
            let fits = values.contains(solution[cell]);
            if fits {
                so_far.restrict(cell, values);
            }
            Ok::<_, Error>(fits)
        };
        let mut wrong_entries = Vec::new();
        let mut sound_entries = Vec::new();
        for &(cell, values) in entries {
            if is_sound(cell, values)? { sound_entries.push((cell, values)) } else { wrong_entries.push(cell) }
        }
        let mut wrong_marks = Vec::new();
        for &(cell, values) in pencil_marks {
            if !is_sound(cell, values)? {
                wrong_marks.push(cell);
            }
        }
        let mut model = if unique { model.known_unique() } else { model.clone() };
        for (cell, values) in sound_entries {
            // A player cannot write that a bridge stays single, so a hint that said so would come again and again.
            let more = values.above_least();
            let grown = || {
                let mut trial = so_far.clone();
                trial.restrict(cell, more);
                any_solution(&trial, limits)
            };
            if more.contains(solution[cell]) || (!more.is_empty() && !unique && grown()?.is_some()) {
                model.restrict(cell, values);
            } else {
                model.give(cell, solution[cell]);
            }
        }
        Ok(Some(Self { model, solution, unique, wrong_entries, wrong_marks, pencil_marks: pencil_marks.to_vec() }))
    }
}
