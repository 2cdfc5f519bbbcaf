//! Where hints, explanations and ratings start: the player's mistakes, and the choice of a coach.

use super::finishing::meaning;
use super::lesson::Lesson;
use crate::Error;
use crate::analysis::hints::{Coach, Standing};
use crate::definition::{Board, Context, Outcome, Speaker, Status, Task};

impl Board {
    /// Does a task as [`answer`](Self::answer) does, but hints, explains and rates by the steps of a kind's own coach,
    /// if it makes one. Wrong entries, wording, pictures and the search of last resort are seen to.
    ///
    /// ```
    /// use gridwright::Error;
    /// use gridwright::analysis::{Coach, Move};
    /// use gridwright::definition::{Board, Context, Task};
    /// use gridwright::engine::{Cell, Values};
    /// use gridwright::grid::Grid;
    ///
    /// /// Knows that its one cell holds 2.
    /// struct Oracle(Values);
    ///
    /// impl Coach for Oracle {
    ///     fn suggest(&mut self) -> Result<Option<Move>, Error> {
    ///         let mut step = Move::new("only prime", 10, "No other even number is prime.");
    ///         step.placed.push((Cell::new(0), 2));
    ///         Ok((self.0.len() > 1).then_some(step))
    ///     }
    ///     fn take(&mut self, step: &Move) {
    ///         self.0 = Values::only(step.placed[0].1);
    ///     }
    ///     fn candidates(&self, _: Cell) -> Values {
    ///         self.0
    ///     }
    /// }
    ///
    /// let grid = Grid::new(1, 1)?;
    /// let mut model = grid.model(1..=9)?;
    /// model.restrict(Cell::new(0), Values::only(2));
    /// let hint = Board::new(grid, model)
    ///     .answer_with_coach(Task::Hint, &Context::default(), |_| Some(Box::new(Oracle(Values::between(1, 9)))))?;
    /// assert_eq!(hint.to_line(), "No other even number is prime. So r1c1 is 2.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `answer`.
    pub fn answer_with_coach(
        &self,
        task: Task,
        context: &Context,
        make: impl FnOnce(&Standing) -> Option<Box<dyn Coach>>,
    ) -> Result<Outcome, Error> {
        if !task.needs_a_coach() {
            return self.answer(task, context);
        }
        self.model().validate(context.limits())?;
        if task != Task::Rate && !self.work().faults.is_empty() {
            return self.check(context);
        }
        let Some(standing) = self.standing(task, context)? else {
            return Ok(self.present(Status::None, &[], context));
        };
        if let Some(outcome) = self.point_out(&standing, if task == Task::Hint { 1 } else { usize::MAX }, context) {
            return Ok(outcome);
        }
        let speaker = Speaker::new(self);
        let lesson = Lesson::new(self, &speaker, &standing, make(&standing), context)?;
        match task {
            Task::Hint => lesson.hint(),
            Task::Rate => lesson.rate(),
            _ => lesson.explain(),
        }
    }

    /// Whether some solution has all the player's entries.
    pub(crate) fn can_be_finished(&self, context: &Context) -> Result<bool, Error> {
        Ok(self.standing(Task::Hint, context)?.is_some_and(|standing| standing.wrong_entries.is_empty()))
    }

    fn standing(&self, task: Task, context: &Context) -> Result<Option<Standing>, Error> {
        // A rating is of the puzzle as it was set.
        if task == Task::Rate {
            return Standing::of(self.model(), &[], &[], context.limits());
        }
        let mut entries = Vec::new();
        for &(cell, value) in &self.work().entries {
            entries.push((cell, meaning(self, cell, value)));
        }
        let mut pencil_marks = self.work().pencil_marks.clone();
        for &(cell, left) in &self.work().deduced {
            if left.is_open() {
                pencil_marks.push((cell, left));
            } else {
                entries.push((cell, left));
            }
        }
        Standing::of(self.model(), &entries, &pencil_marks, context.limits())
    }

    /// The first so many wrong entries and pencil marks, if there are any.
    fn point_out(&self, standing: &Standing, most: usize, context: &Context) -> Option<Outcome> {
        let entries = &standing.wrong_entries[..most.min(standing.wrong_entries.len())];
        let marks = &standing.wrong_marks[..(most - entries.len()).min(standing.wrong_marks.len())];
        let cells = [entries, marks].concat();
        if cells.is_empty() {
            return None;
        }
        let mut sentences = Vec::new();
        match entries.len() {
            0 => {}
            1 => sentences.push(format!("The entry in {} is wrong.", self.in_words(entries))),
            _ => sentences.push(format!("The entries in {} are wrong.", self.in_words(entries))),
        }
        if !marks.is_empty() {
            sentences.push(format!("The pencil marks in {} leave out the answer.", self.in_words(marks)));
        }
        let message = sentences.join(" ");
        let mut outcome = Outcome::new(Status::Invalid);
        self.illustrate(&mut outcome, || self.played_filling(), &cells, context);
        outcome.set_field("mistakes", self.places(&cells)).set_line(&message).set_message(message);
        Some(outcome)
    }
}
