//! Hints in a game: asking for one, marking its step and taking it.

use super::Play;
use crate::Error;
use crate::definition::{Hint, LayerRole, Outcome, StepReader, Task};
use crate::engine::Values;
use crate::picture::Picture;

impl Play {
    /// The steps up to the next thing to fill in, or else a mistake. What the steps that were [taken](Self::take) have
    /// told is not told again, even if no move can record it.
    ///
    /// # Errors
    /// As for [`Definition::run`](crate::definition::Definition::run).
    pub fn hint(&self) -> Result<Outcome, Error> {
        let outcome = self.definition()?.run(Task::Hint, &self.context.clone().with_option("until-filled", "true"))?;
        let Some(board) = &self.board else { return Ok(outcome) };
        let reader = StepReader::new(board);
        let steps = outcome.steps();
        // Where there are several solutions, reasoning may end with candidates that no move rules out.
        let is_known = |step: &Hint| {
            let mut removed = reader.removed(step).into_iter();
            step.placed().next().is_none()
                && removed.all(|(cell, value)| self.deduced.get(&cell).is_some_and(|left| !left.contains(value)))
        };
        if !steps.is_empty() && steps.iter().all(is_known) {
            return Ok(Outcome::without_a_step(outcome.status()));
        }
        Ok(outcome)
    }

    /// Makes the moves of a step that was given for this puzzle. What it rules out is rubbed out of any pencil marks.
    pub fn take(&mut self, step: &Hint) {
        let Some(board) = &self.board else { return };
        let reader = StepReader::new(board);
        for (cell, value) in reader.removed(step) {
            *self.deduced.entry(cell).or_insert(board.model().domain(cell)) -= Values::only(value);
            // A line that must be there is drawn, though it may yet be doubled.
            if value == 0 && board.is_strand(cell) {
                self.entries.entry(cell).or_insert(1);
            }
            if let Some(marks) = self.marks.get_mut(&cell) {
                *marks -= Values::only(value);
            }
        }
        self.marks.retain(|_, marks| !marks.is_empty());
        self.deduced.extend(reader.noted(step));
        for (cell, value) in reader.placed(step) {
            self.deduced.insert(cell, Values::only(value));
            self.marks.remove(&cell);
            if board.layer_of(cell).is_some_and(|layer| layer.role != LayerRole::Inside) {
                self.entries.insert(cell, value);
            }
        }
    }

    /// The picture with the moves in it, or that of a step which is yet to be taken or was the last.
    ///
    /// # Errors
    /// If the kind refuses the moves, or has nothing to draw.
    pub fn picture(&self, step: Option<&Hint>) -> Result<Picture, Error> {
        let definition = self.definition()?;
        let (Some(step), Some(_)) = (step, &self.board) else { return definition.picture(&self.context) };
        let board = definition.board(&self.context)?;
        let picture = StepReader::new(&board).picture(step, &board.played_filling());
        picture.map_or_else(|| definition.picture(&self.context), Ok)
    }
}
