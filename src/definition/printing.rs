//! Puts definitions in a booklet, with all that it prints of them.

use super::{Context, Definition, Status, Task};
use crate::Error;
use crate::engine::require_room;
use crate::picture::{Booklet, Picture};

/// About what a drawing takes for each cell. A booklet takes twice as much.
const BYTES_A_CELL: usize = 320;

/// Where a puzzle's solution is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solution {
    /// Among the answers at the back.
    AtTheBack,
    /// In place of the puzzle.
    InPlace,
    /// Nowhere.
    Omitted,
}

impl Solution {
    /// What to tell someone who has asked for the solution of a puzzle of this status, unless there is just one.
    pub fn warning(status: Status) -> Option<String> {
        match status {
            Status::Unique | Status::Solved => None,
            Status::Multiple => Some("there are several solutions, of which one is drawn".to_owned()),
            Status::None => Some("there is no solution, so no answer is drawn".to_owned()),
            _ => Some(format!("there is no answer to draw (status: {status})")),
        }
    }
}

/// The pictures that are printed of a puzzle.
pub(crate) struct Pictures {
    pub puzzle: Picture,
    answer: Option<Picture>,
    /// How solving went, if it was needed.
    pub status: Option<Status>,
}

impl Definition {
    /// Adds the puzzle to a booklet, with its difficulty, its solution, and a worked example if the booklet wants one.
    ///
    /// Gives the status of solving it, unless the solution is omitted. Of several solutions, one is printed.
    ///
    /// # Errors
    /// If the definition makes no sense or cannot be drawn, or the booklet is full.
    pub fn print(&self, booklet: &mut Booklet, solution: Solution, context: &Context) -> Result<Option<Status>, Error> {
        booklet.require_room()?;
        // Drawing, solving and rating share one time-out, and come in the order of their need.
        let timed = &context.clone().with_limits(context.limits().started());
        let Pictures { mut puzzle, answer, status } = self.pictures(solution, 2, timed)?;
        if let Some(difficulty) = self.difficulty(timed) {
            puzzle.difficulty(difficulty);
        }
        booklet.exemplify(puzzle.name(), || self.worked_example(&puzzle, context));
        booklet.add(puzzle, answer);
        Ok(status)
    }

    /// Its difficulty, such as `easy`, as a heading gives it. `None` if it cannot be rated, or not within the limits.
    pub fn difficulty(&self, context: &Context) -> Option<String> {
        self.run(Task::Rate, &context.clone().with_option("grade-only", "true")).ok()?.field("difficulty")
    }

    /// It is refused unless there is memory for so many `drawings`: a word board may have millions of cells, and
    /// running out halfway would abort the process.
    pub(crate) fn pictures(&self, solution: Solution, drawings: usize, context: &Context) -> Result<Pictures, Error> {
        let unsolved = self.picture(context);
        if let Ok(picture) = &unsolved {
            let cells = picture.grid().area();
            require_room(format_args!("drawing {cells} cells"), cells.saturating_mul(drawings * BYTES_A_CELL))?;
        }
        if solution == Solution::Omitted {
            return Ok(Pictures { puzzle: unsolved?, answer: None, status: None });
        }
        let outcome = self.run(Task::Solve, context)?;
        let status = Some(outcome.status());
        let is_solved = matches!(outcome.status(), Status::Unique | Status::Solved | Status::Multiple);
        match if is_solved { outcome.pictures().next().cloned() } else { None } {
            Some(mut answer) if solution == Solution::InPlace => {
                self.introduce(&mut answer, context);
                Ok(Pictures { puzzle: answer, answer: None, status })
            }
            answer => Ok(Pictures { puzzle: unsolved?, answer, status }),
        }
    }

    /// The example of its kind or of a variant that is most like a puzzle, and its solution.
    fn worked_example(&self, like: &Picture, context: &Context) -> Option<(Picture, Picture)> {
        // The options of the puzzles, such as a word list, are not the example's.
        let context = Context::new(context.registry().clone());
        let context = &context;
        let registry = context.registry();
        let texts =
            registry.example(self.kind()).into_iter().chain(registry.variants(self.kind()).map(|text| text as &str));
        let examples = texts.filter_map(|text| Definition::parse(text, context).ok());
        let example =
            examples.min_by_key(|example| example.picture(context).map_or(usize::MAX, |it| it.unlikeness(like)))?;
        let Pictures { puzzle, answer, .. } = example.pictures(Solution::AtTheBack, 2, context).ok()?;
        Some((puzzle, answer?))
    }
}
