//! Hints, explanations and ratings.

use super::finishing::meaning;
use super::steps::Reporter;
use crate::Error;
use crate::analysis::Difficulty;
use crate::analysis::hints::{self, Coach, Move, RuleCoach, Standing};
use crate::definition::{Board, Context, Hint, Outcome, Status, Task};
use crate::engine::Cell;

/// More than this would crowd a cell and tell the player little.
const MOST_PENCIL_MARKS: usize = 8;
const STUCK: &str = "No further step was found.";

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
        if !matches!(task, Task::Hint | Task::Explain | Task::Rate) {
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
        let coach = match make(&standing) {
            Some(coach) => coach,
            None => Box::new(RuleCoach::new(&standing, self, task != Task::Rate, context.limits())?),
        };
        let lesson = Lesson { board: self, reporter: Reporter::new(self), standing: &standing, coach, context };
        match task {
            Task::Hint => lesson.hint(),
            Task::Rate => lesson.rate(),
            _ => lesson.explain(),
        }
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
        entries.extend_from_slice(&self.work().deduced);
        Standing::of(self.model(), &entries, &self.work().pencil_marks, context.limits())
    }

    /// The first so many wrong entries and pencil marks, if there are any.
    fn point_out(&self, standing: &Standing, most: usize, context: &Context) -> Option<Outcome> {
        let entries = &standing.wrong_entries[..most.min(standing.wrong_entries.len())];
        let marks = &standing.wrong_marks[..(most - entries.len()).min(standing.wrong_marks.len())];
        let cells = [entries, marks].concat();
        let names = |cells| self.in_words(cells);
        let sentences = [
            (entries.len() == 1).then(|| format!("The entry in {} is wrong.", names(entries))),
            (entries.len() > 1).then(|| format!("The entries in {} are wrong.", names(entries))),
            (!marks.is_empty()).then(|| format!("The pencil marks in {} leave out the answer.", names(marks))),
        ];
        let message = sentences.into_iter().flatten().reduce(|first, second| first + " " + &second)?;
        let mut outcome = Outcome::new(Status::Invalid);
        self.illustrate(&mut outcome, || self.played_filling(), &cells, context);
        outcome.set_field("mistakes", self.places(&cells)).set_line(&message).set_message(message);
        Some(outcome)
    }
}

struct Lesson<'a> {
    board: &'a Board,
    reporter: Reporter<'a>,
    standing: &'a Standing,
    coach: Box<dyn Coach + 'a>,
    context: &'a Context,
}

impl Lesson<'_> {
    fn hint(mut self) -> Result<Outcome, Error> {
        let Some(step) = self.suggest()? else {
            let mut outcome = if self.is_solved() { Outcome::new(Status::Complete) } else { self.outcome() };
            self.board.illustrate(&mut outcome, || self.board.played_filling(), &[], self.context);
            if !self.is_solved() {
                outcome.set_message(STUCK);
            }
            return Ok(outcome);
        };
        let mut outcome = self.outcome();
        if self.context.is_on("nudge") {
            self.board.nudge(&step, &mut outcome, self.context);
            return Ok(outcome);
        }
        // A player could not note down what is ruled out of a line, and would get the same hint again.
        let can_be_noted = step.removed.iter().any(|&(cell, _)| self.board.shows(cell));
        let goes_on = self.context.is_on("until-filled") || !can_be_noted;
        let mut steps = Vec::new();
        let mut next = Some(step);
        while let Some(step) = next.take() {
            let hint = self.reporter.report(&step, &*self.coach);
            self.mark(&mut outcome, &step);
            outcome.push_text(headed(&hint));
            steps.push(hint);
            if goes_on && step.placed.is_empty() {
                self.coach.take(&step);
                next = self.suggest()?;
            }
        }
        outcome.set_line(Vec::from_iter(steps.iter().map(Hint::text)).join(" ")).set_field("steps", steps);
        Ok(outcome)
    }

    fn explain(mut self) -> Result<Outcome, Error> {
        let mut outcome = self.outcome();
        let mut filling = self.board.played_filling();
        self.board.illustrate(&mut outcome, || filling.clone(), &[], self.context);
        let mut steps = Vec::new();
        let mut hardest = Hardest::default();
        while let Some(step) = self.suggest()? {
            steps.push(self.reporter.report(&step, &*self.coach));
            for &(cell, value) in step.placed.iter() {
                filling.answer(cell, value);
            }
            hardest.note(&step);
            self.coach.take(&step);
        }
        for (number, hint) in (1..).zip(&steps) {
            outcome.push_text(format!("{number}. {}", headed(hint)));
        }
        if self.is_solved() {
            let solution = &self.standing.solution;
            for cell in self.board.model().cells() {
                filling.answer(cell, solution[cell]);
            }
        }
        self.board.illustrate(&mut outcome, || filling, &[], self.context);
        if self.is_solved() {
            self.board.describe(&mut outcome, &self.standing.solution);
            hardest.report(&mut outcome);
        } else {
            outcome.set_message(STUCK);
        }
        let texts: Vec<&str> = steps.iter().map(Hint::text).collect();
        outcome.set_line(texts.join(" ")).set_field("steps", &steps);
        Ok(outcome)
    }

    fn rate(mut self) -> Result<Outcome, Error> {
        let mut outcome = self.outcome();
        let mut hardest = Hardest::default();
        if !self.standing.unique {
            outcome.set_message("Only a puzzle with one solution has a rating.");
            return Ok(outcome);
        }
        let enough =
            if self.context.is_on("grade-only") { *Difficulty::Expert.ratings().start() } else { hints::SEARCH };
        while let Some(step) = self.suggest()? {
            hardest.note(&step);
            if step.rating >= enough {
                break;
            }
            self.coach.take(&step);
        }
        hardest.report(&mut outcome);
        Ok(outcome)
    }

    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        let step = self.coach.suggest()?;
        self.context.limits().checkpoint()?;
        if step.is_none() && self.standing.unique {
            return Ok(hints::by_search(&*self.coach, &self.standing.solution, self.board));
        }
        Ok(step)
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(if self.standing.unique { Status::Unique } else { Status::Multiple })
    }

    fn is_solved(&self) -> bool {
        self.standing.unique || self.board.model().cells().all(|cell| !self.coach.candidates(cell).is_open())
    }

    /// Adds the grid with the step's cells marked, and with pencil marks where the step is about them.
    fn mark(&self, outcome: &mut Outcome, step: &Move) {
        let board = self.board;
        let filling = self.board.played_filling();
        let Some(mut picture) = board.draw_if_wanted(&filling, self.context) else { return };
        let targets = step.placed.iter().map(|placed| placed.0).chain(step.removed.iter().map(|removed| removed.0));
        let targets: Vec<Cell> = targets.collect();
        for square in targets.iter().flat_map(|&cell| board.squares(cell)) {
            picture.highlight(square);
        }
        for square in step.evidence.iter().flat_map(|&cell| board.squares(cell)) {
            picture.relate(square);
        }
        let needs_pencil = !step.removed.is_empty() || step.rating > 25 || step.technique == "trial";
        for &cell in targets.iter().chain(&step.evidence).filter(|&&cell| needs_pencil && board.shows(cell)) {
            let candidates = self.coach.candidates(cell);
            let domain = board.model().domain(cell);
            if filling.get(cell).is_none()
                && board.across_banks(cell).is_empty()
                && domain.len() > 2
                && candidates.len() < domain.len().min(MOST_PENCIL_MARKS + 1)
            {
                picture.pencil(cell, candidates.iter().map(|value| board.symbol(value)));
            }
        }
        outcome.push_picture(picture);
    }
}

impl Outcome {
    /// A hint for a puzzle in which reasoning gets no further.
    pub(crate) fn without_a_step(status: Status) -> Self {
        let mut outcome = Self::new(status);
        outcome.set_message(STUCK);
        outcome
    }
}

/// "Hidden single (1.2): ..."
fn headed(hint: &Hint) -> String {
    let (initial, rest) = hint.technique.split_at(hint.technique.ceil_char_boundary(1));
    format!("{}{rest} ({:.1}): {}", initial.to_uppercase(), hint.rating, hint.text)
}

/// The rating, in tenths, and the technique of the first of the hardest steps.
#[derive(Default)]
struct Hardest(Option<(u32, &'static str)>);

impl Hardest {
    fn note(&mut self, step: &Move) {
        if self.0.is_none_or(|(rating, _)| step.rating > rating) {
            self.0 = Some((step.rating, step.technique));
        }
    }

    fn report(&self, outcome: &mut Outcome) {
        let (tenths, technique) = self.0.unwrap_or((0, "nothing to fill"));
        let rating = f64::from(tenths) / 10.0;
        outcome.set_field("rating", rating).set_field("technique", technique).set_line(format!("{rating:.1}"));
        let difficulty = Difficulty::of(tenths).to_string();
        outcome
            .set_field("difficulty", &difficulty)
            .push_text(format!("Rating {rating:.1} ({difficulty}): {technique}."));
    }
}
