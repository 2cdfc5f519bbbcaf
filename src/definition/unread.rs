//! What a reader left out of a puzzle, and what may then be said of it. Every task and export passes through here.

use serde::{Deserialize, Serialize};

use super::{Context, Definition, Outcome, Status, Task};
use crate::{Error, ErrorKind};

/// The option that asks for an answer about the part that was read.
pub(crate) const IGNORE_UNREAD: &str = "ignore-unread";

/// A message names no more than this many things of each sort.
pub(super) const MOST_NAMED: usize = 8;

/// Part of an input that its reader could not turn into the puzzle. It holds a sentence that says which part.
///
/// [`Definition::run`] then refuses, with an error of kind [`ErrorKind::Unread`], whatever may be untrue of the whole
/// puzzle. The option `ignore-unread` asks for the answer all the same.
///
/// ```
/// use gridwright::ErrorKind;
/// use gridwright::definition::{Context, Definition, Status, Task, Unread};
///
/// let context = Context::default();
/// let puzzle = Definition::read("1.....2..3.....4", &context)?.with_unread(Unread::Rule("a line is not read".into()));
/// assert_eq!(puzzle.run(Task::Solve, &context)?.status(), Status::Unique);
/// assert_eq!(puzzle.run(Task::Count, &context).unwrap_err().kind(), ErrorKind::Unread);
/// assert_eq!(puzzle.run(Task::Count, &context.with_option("ignore-unread", "true"))?.count(), Some(1));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unread {
    /// It could only add a rule, as a drawing could. If the rest has just one solution, no other is possible, so that
    /// one is given, with its hints.
    Rule(String),
    /// It could change the puzzle, as the missing end of a link could. No task is done.
    Change(String),
}

impl Unread {
    /// What was not read.
    pub fn text(&self) -> &str {
        match self {
            Self::Rule(text) | Self::Change(text) => text,
        }
    }

    pub(crate) fn is_change(&self) -> bool {
        matches!(self, Self::Change(_))
    }
}

impl Definition {
    /// Does a task, unless its answer could be untrue of the puzzle that the input meant.
    pub(super) fn answer_if_read(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        if task == Task::Check
            && let Some(answered) = self.with_stored_as_answer(context)?
        {
            return answered.answer_if_read(task, context);
        }
        if self.is_trusted(context) {
            return self.answer(task, context);
        }
        if self.unread().iter().any(Unread::is_change) {
            return Err(refusal("nothing is said of this puzzle", self.unread()));
        }
        if matches!(task, Task::Solve | Task::First) && self.unread().is_empty() {
            // To find the stored solution again is the usual case, and needs no second model.
            let outcome = self.answer(task, context)?;
            if !self.stored_solution().is_some_and(|stored| stored.is_given_by(&outcome)) {
                self.check_stored_solution(context)?;
            }
            return Ok(outcome);
        }
        self.check_stored_solution(context)?;
        if self.unread().is_empty() { self.answer(task, context) } else { self.answer_without_a_rule(task, context) }
    }

    /// Fails unless a solution of what was read may be called one of the puzzle.
    pub(crate) fn check_solutions_hold(&self, context: &Context) -> Result<(), Error> {
        if self.is_trusted(context) {
            return Ok(());
        }
        self.answer_if_read(Task::Solve, context)?;
        context.limits().checkpoint()
    }

    /// What was [not read](Self::unread), and one thing more if the input stores a solution that the rules forbid.
    ///
    /// # Errors
    /// If the definition makes no sense, or the context's limits stop the search.
    pub fn doubts(&self, context: &Context) -> Result<Vec<Unread>, Error> {
        Ok(self.unread().iter().cloned().chain(self.contradiction_of_stored(context)?).collect())
    }

    /// What a definition that is written out has to remember.
    pub(super) fn unread_to_export(&self, context: &Context) -> Result<Vec<Unread>, Error> {
        if context.is_on(IGNORE_UNREAD) { Ok(Vec::new()) } else { self.doubts(context) }
    }

    fn is_trusted(&self, context: &Context) -> bool {
        (self.unread().is_empty() && self.stored_solution().is_none()) || context.is_on(IGNORE_UNREAD)
    }

    /// A further rule can only take solutions away, so what follows from the rest holds if that leaves just one.
    fn answer_without_a_rule(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let withheld = match task {
            Task::Count | Task::Estimate => Some("no count is given"),
            Task::Candidates => Some("no candidates are given"),
            Task::Spare => Some("no clue is called spare"),
            Task::Rate => Some("no rating is given"),
            _ => None,
        };
        if let Some(withheld) = withheld {
            return Err(refusal(withheld, self.unread()));
        }
        if task == Task::Check {
            let checked = self.answer(task, context)?;
            if checked.status() == Status::Invalid {
                return Ok(checked);
            }
        }
        let solved = self.answer(Task::Solve, context)?;
        match solved.status() {
            Status::None | Status::Multiple => Err(refusal("no verdict is given", self.unread())),
            Status::Unique | Status::Solved if task == Task::Solve => Ok(solved),
            Status::Unique | Status::Solved => self.answer(task, context),
            cut_short => Ok(Outcome::new(cut_short)),
        }
    }

    fn check_stored_solution(&self, context: &Context) -> Result<(), Error> {
        match self.contradiction_of_stored(context)? {
            Some(unread) => Err(refusal("nothing is said of this puzzle", &[unread])),
            None => Ok(()),
        }
    }

    fn contradiction_of_stored(&self, context: &Context) -> Result<Option<Unread>, Error> {
        const TEXT: &str =
            "the solution that is stored with the puzzle does not fit the clues and rules that were read";
        match self.stored_solution() {
            Some(stored) if stored.is_ruled_out(self, context)? => Ok(Some(Unread::Change(TEXT.to_owned()))),
            _ => Ok(None),
        }
    }
}

pub(super) fn refusal(withheld: &str, unread: &[Unread]) -> Error {
    let texts: Vec<&str> = unread.iter().map(Unread::text).collect();
    let message = format!("{withheld}: {}; --{IGNORE_UNREAD} answers for the part that was read", texts.join("; "));
    Error::new(ErrorKind::Unread, message)
}
