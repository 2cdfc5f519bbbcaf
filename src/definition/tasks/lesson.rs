//! Following a coach: for one hint, to the end, or for a rating.

use std::cell::OnceCell;

use super::rating::Rating;
use super::steps::Reporter;
use crate::Error;
use crate::analysis::Difficulty;
use crate::analysis::hints::{self, Coach, Guide, Move, RuleCoach, Standing, Tier};
use crate::definition::{Board, Context, Detail, Filling, Hint, Outcome, Speaker, Status, StepReader};
use crate::engine::{Cell, Stepper, Subtlety, Values};

/// More characters than this would crowd a cell and tell the player little.
const MOST_PENCIL_MARKS: usize = 8;
/// An explanation draws each case on a board of up to so many squares. A larger one has too many.
const MOST_SQUARES_FOR_CASES: usize = 400;
const STUCK: &str = "No further step was found.";

pub(super) struct Lesson<'a> {
    board: &'a Board,
    reporter: Reporter<'a>,
    reader: OnceCell<StepReader<'a>>,
    standing: &'a Standing,
    coach: Box<dyn Coach + 'a>,
    /// Whether the coach is the kind's own, and so may rate a step above what the engine would.
    is_own_coach: bool,
    /// The player's entries, and what the steps that have been taken have placed.
    filling: Filling,
    context: &'a Context,
}

impl<'a> Lesson<'a> {
    /// Without a coach of the kind's own, the steps come from its rules.
    pub fn new(
        board: &'a Board,
        speaker: &'a Speaker<'a>,
        standing: &'a Standing,
        own_coach: Option<Box<dyn Coach + 'a>>,
        context: &'a Context,
    ) -> Result<Self, Error> {
        let is_own_coach = own_coach.is_some();
        let adviser = board.parts.adviser.as_deref();
        let coach = match own_coach {
            Some(coach) => coach,
            None => Box::new(RuleCoach::new(standing, speaker, board.sightings()?, adviser, context.limits())?),
        };
        let reporter = Reporter::new(board, speaker);
        let filling = board.played_filling();
        Ok(Self { board, reporter, reader: OnceCell::new(), standing, coach, is_own_coach, filling, context })
    }

    pub fn hint(mut self) -> Result<Outcome, Error> {
        let Some(step) = self.suggest()? else {
            let mut outcome = if self.is_solved() { Outcome::new(Status::Complete) } else { self.outcome() };
            self.board.illustrate(&mut outcome, || self.filling.clone(), &[], self.context);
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
        let mut steps = Vec::new();
        let mut next = Some(step);
        while let Some(step) = next.take() {
            let hint = self.reporter.report(&step, &*self.coach);
            self.draw(&mut outcome, &step, &hint);
            outcome.push_text(headed(&hint));
            if !self.ends_a_hint(&step, &hint) {
                self.take(&step);
                next = self.suggest()?;
            }
            steps.push(hint);
        }
        outcome.set_line(Vec::from_iter(steps.iter().map(Hint::text)).join(" ")).set_field("steps", steps);
        Ok(outcome)
    }

    /// A player who could not write down what a hint ends in would get the same one again.
    fn ends_a_hint(&self, step: &Move, hint: &Hint) -> bool {
        let board = self.board;
        let is_drawn = |&(cell, lost): &(Cell, Values)| lost.contains(0) && board.is_strand(cell);
        // An option that is crossed out can be listed in a definition, but does not show on the board.
        let shows = |value: u32| value > 0 || board.options().is_none() || !self.context.is_on("until-filled");
        let is_new = |&(cell, value): &(Cell, u32)| self.filling.value(cell) != Some(value) && shows(value);
        let is_pencilled = !self.context.is_on("until-filled") && step.removed.iter().any(|lost| board.shows(lost.0));
        (hint.placed().next().is_some() && step.placed.iter().any(is_new))
            || step.removed.iter().any(is_drawn)
            || is_pencilled
    }

    pub fn explain(mut self) -> Result<Outcome, Error> {
        let mut outcome = self.outcome();
        self.board.illustrate(&mut outcome, || self.filling.clone(), &[], self.context);
        let draws_cases = self.board.grid().is_some_and(|grid| grid.area() <= MOST_SQUARES_FOR_CASES);
        let mut steps = Vec::new();
        let mut rating = Rating::default();
        while let Some(step) = self.suggest()? {
            let hint = self.reporter.report(&step, &*self.coach);
            if draws_cases && !hint.supposed.is_empty() {
                self.draw(&mut outcome, &step, &hint);
            }
            outcome.push_text(format!("{}. {}", steps.len() + 1, headed(&hint)));
            steps.push(hint);
            rating.note(&step);
            self.take(&step);
        }
        let is_solved = self.is_solved();
        let mut filling = self.filling;
        if is_solved {
            for cell in self.board.model().cells() {
                filling.answer(cell, self.standing.solution[cell]);
            }
        }
        self.board.illustrate(&mut outcome, || filling, &[], self.context);
        if is_solved {
            self.board.describe(&mut outcome, &self.standing.solution);
            rating.report(&mut outcome);
        } else {
            outcome.set_message(STUCK);
        }
        let texts: Vec<&str> = steps.iter().map(Hint::text).collect();
        outcome.set_line(texts.join(" ")).set_field("steps", &steps);
        Ok(outcome)
    }

    pub fn rate(mut self) -> Result<Outcome, Error> {
        let mut outcome = self.outcome();
        let mut rating = Rating::default();
        if !self.standing.unique {
            outcome.set_message("Only a puzzle with one solution has a rating.");
            return Ok(outcome);
        }
        let enough = if self.context.is_on("grade-only") { *self.ceiling()?.ratings().start() } else { hints::SEARCH };
        while let Some(step) = self.suggest()? {
            rating.note(&step);
            if step.rating >= enough {
                rating.cut_short();
                break;
            } else if self.context.sought.is_some_and(|sought| self.settles(&rating, sought)) {
                break;
            }
            self.coach.take(&step);
        }
        rating.report(&mut outcome);
        Ok(outcome)
    }

    /// A grade that no step will be above. The ladder finds it far faster than the coach would take every step.
    fn ceiling(&self) -> Result<Difficulty, Error> {
        if self.is_own_coach {
            return Ok(Difficulty::Expert);
        }
        let mut stepper = Stepper::new(&self.standing.model, self.board.spoken_of(), self.context.limits())?;
        stepper.wake_all(Subtlety::Plain);
        let guide =
            Guide { solution: Some(&self.standing.solution), squares: self.board.written_cells(), is_hasty: false };
        for tier in Tier::up_to(Difficulty::Hard) {
            tier.exhaust(&mut stepper, guide)?;
            if stepper.open_cells().next().is_none() {
                return Ok(tier.grade());
            }
        }
        Ok(Difficulty::Expert)
    }

    /// Whether the steps so far tell a generator if the puzzle is as hard as it wants. It has already made sure that the
    /// engine's coach needs no harder step, so only a kind's own coach must be followed to the end.
    fn settles(&self, rating: &Rating, sought: Difficulty) -> bool {
        rating.grade() > sought || !self.is_own_coach && rating.meets(sought)
    }

    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        let step = self.coach.suggest()?;
        self.context.limits().checkpoint()?;
        if step.is_none() && self.standing.unique {
            return Ok(hints::by_search(&*self.coach, &self.standing.solution, self.board));
        }
        Ok(step)
    }

    fn take(&mut self, step: &Move) {
        for &(cell, value) in &step.placed {
            self.filling.answer(cell, value);
        }
        for &(cell, lost) in &step.removed {
            if lost.contains(0) && self.board.is_strand(cell) {
                self.filling.answer(cell, 1);
            }
        }
        self.coach.take(step);
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(if self.standing.unique { Status::Unique } else { Status::Multiple })
    }

    fn is_solved(&self) -> bool {
        self.standing.unique || self.board.model().cells().all(|cell| !self.coach.candidates(cell).is_open())
    }

    /// Adds the step's picture, with pencil marks where the step is about them.
    fn draw(&self, outcome: &mut Outcome, step: &Move, hint: &Hint) {
        let board = self.board;
        if self.context.detail() != Detail::Full {
            return;
        }
        let reader = self.reader.get_or_init(|| StepReader::new(board));
        let Some(mut picture) = reader.picture(hint, &self.filling) else { return };
        let case = &step.argument.case;
        let in_case =
            if case.is_a_choice { Vec::new() } else { Vec::from_iter(case.supposed.iter().chain(&case.follows)) };
        let needs_pencil =
            !step.removed.is_empty() || Difficulty::of(step.rating) > Difficulty::Medium || !case.supposed.is_empty();
        let cells = step.facts().map(|fact| fact.0).chain(step.evidence.iter().copied());
        for cell in cells.chain(in_case.iter().map(|it| it.cell)).filter(|&cell| needs_pencil && board.shows(cell)) {
            let own = in_case.iter().filter(|change| change.cell == cell);
            let candidates = own.fold(self.coach.candidates(cell), |left, change| left & change.after);
            let is_placed = in_case.is_empty() && step.placed.iter().any(|placed| placed.0 == cell);
            let domain = board.model().domain(cell);
            let marks = Vec::from_iter(candidates.iter().map(|value| board.pencil_mark(value)));
            if self.filling.get(cell).is_none()
                && !is_placed
                && board.across_banks(cell).is_empty()
                && (2..domain.len()).contains(&marks.len())
                && marks.concat().chars().count() <= MOST_PENCIL_MARKS
            {
                picture.pencil(cell, marks);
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
    format!("{} ({:.1}): {}", crate::picture::capitalised(&hint.technique), hint.rating, hint.text)
}
