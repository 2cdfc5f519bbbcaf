//! Every task, for any board.

mod candidates;
mod checking;
mod coaching;
mod estimating;
mod faults;
mod finishing;
mod lesson;
mod nudging;
mod rating;
mod setting;
mod solving;
mod stack;
mod steps;

use setting::MakeEditor;
pub(crate) use setting::{ClueName, Editor};

use super::{Board, Context, Detail, Filling, Outcome, Task};
use crate::Error;
use crate::engine::Cell;
use crate::picture::Picture;

impl Board {
    /// Does a task on the general engine.
    ///
    /// # Errors
    /// If the model is not [valid](crate::engine::Model::validate), or the task does not apply to this board or was
    /// interrupted with nothing to report.
    pub fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        self.answer_with_editor(task, context, &|| self.editor(context))
    }

    /// The same, for a kind that has its own way to take clues out.
    pub(crate) fn answer_with_editor(
        &self,
        task: Task,
        context: &Context,
        editor: MakeEditor<'_>,
    ) -> Result<Outcome, Error> {
        if task != Task::Check {
            self.model().validate(context.limits())?;
        }
        match task {
            Task::Solve => Ok(self.solve(2, context)),
            Task::First => Ok(self.solve(1, context)),
            Task::Count => self.count(context),
            Task::Estimate => self.estimate(context),
            Task::Check => self.check(context),
            Task::Candidates => self.candidates(context),
            Task::Spare => self.spare(editor, context),
            Task::Contradiction => self.contradiction(editor, context),
            Task::Hint | Task::Explain | Task::Rate => self.answer_with_coach(task, context, |standing| {
                Some(self.parts.coach?(standing, task != Task::Rate, context.limits()))
            }),
        }
    }

    fn draw_if_wanted(&self, filling: &Filling, context: &Context) -> Option<Picture> {
        if context.detail() == Detail::Full { self.draw(filling) } else { None }
    }

    /// Adds the picture of `filling` with some cells marked, if pictures are wanted.
    pub(crate) fn illustrate(
        &self,
        outcome: &mut Outcome,
        filling: impl FnOnce() -> Filling,
        marked: &[Cell],
        context: &Context,
    ) {
        if context.detail() == Detail::Full
            && let Some(mut picture) = self.draw(&filling())
        {
            for square in marked.iter().flat_map(|&cell| self.squares(cell)) {
                picture.highlight(square);
            }
            outcome.push_picture(picture);
        }
    }
}
