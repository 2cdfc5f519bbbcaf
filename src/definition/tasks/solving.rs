//! Solving, listing and counting.

use crate::Error;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{Cell, End, Solution, Tally};

impl Board {
    /// Looks for `wanted` solutions: one, or two to prove uniqueness.
    pub(super) fn solve(&self, wanted: u64, context: &Context) -> Outcome {
        let mut search = self.model().solutions_within(&context.limits().clone().solutions(wanted));
        let found: Vec<Solution> = search.by_ref().collect();
        let status = Status::of_search(found.len(), wanted, search.end().unwrap_or(End::Exhausted));
        let mut outcome = self.present(status, &found, context);
        outcome.set_effort("general", search.stats().guesses());
        outcome
    }

    /// The outcome of solving, from the solutions that were found, whichever solver found them.
    pub(crate) fn present(&self, status: Status, found: &[Solution], context: &Context) -> Outcome {
        let mut outcome = Outcome::new(status);
        match found {
            [] if status == Status::None => self.report_clashes(&mut outcome, context),
            [] => {}
            [only] => self.show(&mut outcome, only, &[], context),
            [first, second, ..] => {
                let differing: Vec<Cell> =
                    self.answer_cells().into_iter().filter(|&cell| first[cell] != second[cell]).collect();
                let on_grid: Vec<Cell> = differing.iter().copied().filter(|&cell| self.shows(cell)).collect();
                let (noun, differing) = if on_grid.is_empty() { ("places", differing) } else { ("cells", on_grid) };
                self.show(&mut outcome, first, &differing, context);
                outcome.push_text("Another solution:");
                self.show_other(&mut outcome, second, &differing, context);
                if !differing.is_empty() {
                    outcome.set_field("differing", self.places(&differing));
                    outcome.push_text(match differing[..] {
                        [only] => format!("These two differ at {}.", self.name(only)),
                        _ => format!("These two differ in the {} marked {noun}.", differing.len()),
                    });
                }
            }
        }
        outcome
    }

    fn show(&self, outcome: &mut Outcome, solution: &Solution, marked: &[Cell], context: &Context) {
        self.illustrate(outcome, || self.solved_filling(solution), marked, context);
        self.describe(outcome, solution);
    }

    /// Adds a solution to the text form alone.
    fn show_other(&self, outcome: &mut Outcome, solution: &Solution, marked: &[Cell], context: &Context) {
        let mut other = Outcome::new(Status::Solved);
        self.show(&mut other, solution, marked, context);
        outcome.append_text_of(other);
    }

    /// An outcome for each solution, and a last one if there was none or the search was cut short.
    pub(in crate::definition) fn into_solutions(self, context: &Context) -> impl Iterator<Item = Outcome> + use<> {
        let context = context.clone();
        let mut search = Some(self.model().solutions_within(context.limits()));
        std::iter::from_fn(move || {
            let found = search.as_mut()?.next();
            let stats = search.as_ref()?.stats();
            let mut outcome = match found {
                Some(solution) => self.present(Status::Solved, &[solution], &context),
                None => match search.take()?.end()? {
                    End::Exhausted | End::Limit if stats.solutions() > 0 => return None,
                    end => self.present(Status::cut_short(end), &[], &context),
                },
            };
            outcome.set_effort("general", stats.guesses());
            Some(outcome)
        })
    }

    pub(super) fn count(&self, context: &Context) -> Result<Outcome, Error> {
        let tally = self.model().count_share(context.shard(), context.threads(), context.limits())?;
        Ok(Outcome::counted(&tally, "general"))
    }
}

impl Status {
    /// After a search for `wanted` solutions, which is one or two.
    pub(crate) fn of_search(found: usize, wanted: u64, end: End) -> Self {
        match (found, end) {
            (2, _) => Self::Multiple,
            (1, _) if wanted == 1 => Self::Solved,
            (1, End::Exhausted) => Self::Unique,
            _ => Self::cut_short(end),
        }
    }
}

impl Outcome {
    pub(crate) fn counted(tally: &Tally, engine: &'static str) -> Self {
        let mut outcome =
            Self::new(if tally.end() == End::Exhausted { Status::Counted } else { Status::cut_short(tally.end()) });
        outcome.set_count(tally.solutions()).set_effort(engine, tally.guesses());
        if tally.end() == End::TimedOut {
            outcome.set_message("`estimate` says about how many there are");
        }
        outcome
    }
}
