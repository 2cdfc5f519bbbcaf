//! A puzzle of any kind, with the keys that all kinds share.

mod genre;
mod keys;
mod played;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use web_time::Instant;

pub(super) use keys::VERSION;
pub(crate) use keys::is_common_key;
pub(super) use played::Played;

use genre::OwnGenre;

use super::answer::HeldAnswers;
use super::locate::Source;
use super::stored::{Stored, StoredAs};
use super::unread::MOST_NAMED;
use super::{Board, ClueKey, Context, Kind, KindEntry, Moves, Outcome, Purpose, Status, Task, Unread};
use crate::picture::Picture;
use crate::{Error, ErrorKind};

/// A puzzle of any kind. The [module](super) has an example.
#[derive(Clone)]
pub struct Definition {
    played: Played,
    heading: Heading,
    own_genre: Option<Arc<OwnGenre>>,
    source: Option<Arc<Source>>,
    warnings: Vec<String>,
    unread: Vec<Unread>,
    stored: Option<Stored>,
    answers: HeldAnswers,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Heading {
    id: Option<String>,
    title: Option<String>,
    author: Option<String>,
    notes: Option<String>,
}

impl Heading {
    const KEYS: [&str; 3] = ["title", "author", "notes"];
}

impl Definition {
    /// Wraps a puzzle.
    pub fn new(puzzle: impl Kind) -> Self {
        Self::of(Played { puzzle: Arc::new(puzzle), moves: None }, Heading::default())
    }

    fn of(played: Played, heading: Heading) -> Self {
        Self {
            played,
            heading,
            own_genre: None,
            source: None,
            warnings: Vec::new(),
            unread: Vec::new(),
            stored: None,
            answers: HeldAnswers::default(),
        }
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        self.played.puzzle.kind()
    }

    /// The puzzle, if it is of this kind.
    pub fn get<K: Kind>(&self) -> Option<&K> {
        (&*self.played.puzzle as &dyn Any).downcast_ref()
    }

    /// What its input calls it, so that results can be joined to their source.
    pub fn id(&self) -> Option<&str> {
        self.heading.id.as_deref()
    }

    /// Its title.
    pub fn title(&self) -> Option<&str> {
        self.heading.title.as_deref()
    }

    /// Who set it.
    pub fn author(&self) -> Option<&str> {
        self.heading.author.as_deref()
    }

    /// Words for the reader, which the solver ignores.
    pub fn notes(&self) -> Option<&str> {
        self.heading.notes.as_deref()
    }

    /// What its reader left out that may bear on the answer.
    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    pub(super) fn stored_solution(&self) -> Option<&Stored> {
        self.stored.as_ref()
    }

    /// What its reader left out or was unsure of.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Sets the ID.
    #[must_use]
    pub fn with_id(mut self, id: impl Into<String>) -> Self {
        self.heading.id = Some(id.into());
        self
    }

    /// Sets the title.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.heading.title = Some(title.into());
        self
    }

    /// Sets the author.
    #[must_use]
    pub fn with_author(mut self, author: impl Into<String>) -> Self {
        self.heading.author = Some(author.into());
        self
    }

    /// Sets the notes.
    #[must_use]
    pub fn with_notes(mut self, notes: impl Into<String>) -> Self {
        self.heading.notes = Some(notes.into());
        self
    }

    /// The puzzle with its stored solution as its answer, if `check` is to judge that and has nothing else to judge.
    pub(super) fn with_stored_as_answer(&self, context: &Context) -> Result<Option<Self>, Error> {
        let Some(answer) = self.stored.as_ref().and_then(|stored| stored.to_judge(context)) else { return Ok(None) };
        if !self.answers.is_empty() || !self.move_keys()?.is_empty() {
            return Ok(None);
        }
        let mut answered = Self { stored: None, ..self.clone() };
        answered.answers.set(answer);
        Ok(Some(answered))
    }

    /// Sets the key `entries`, for a kind that leaves it to the definition.
    pub(crate) fn with_entries(self, entries: Option<String>) -> Self {
        Self { played: Played::new(Arc::clone(&self.played.puzzle), Moves { entries, ..Moves::default() }), ..self }
    }

    /// Records an answer that stands beside the puzzle in a record. It is not written out.
    pub(super) fn with_recorded_answer(mut self, answer: Value) -> Self {
        self.answers.set_recorded(answer);
        self
    }

    /// Records something that was left out, so that no verdict is given that it could make untrue. It is a warning too.
    #[must_use]
    pub fn with_unread(mut self, unread: Unread) -> Self {
        let alike = self.unread.iter().filter(|other| other.is_change() == unread.is_change()).count();
        if alike < MOST_NAMED && !self.unread.contains(&unread) {
            self.warnings.push(unread.text().to_owned());
            self.unread.push(unread);
        }
        self
    }

    /// Records the solution that the input stores, as the symbol in each cell. No task is done if the rules forbid it.
    #[must_use]
    pub(crate) fn with_stored_solution(self, cells: impl Into<String>) -> Self {
        self.with_listed_solution(cells, StoredAs::Hidden)
    }

    /// Records a stored solution that `check` may be asked to judge.
    #[must_use]
    pub(crate) fn with_listed_solution(self, cells: impl Into<String>, stored_as: StoredAs) -> Self {
        Self { stored: Some(Stored::new(cells, stored_as)), ..self }
    }

    /// Adds a warning, which every outcome will carry. For what could make an outcome untrue, use
    /// [`with_unread`](Self::with_unread).
    #[must_use]
    pub fn with_warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }

    /// Does a task. Running out of time and being cancelled are outcomes, not errors.
    ///
    /// # Errors
    /// If the definition makes no sense, its kind cannot do the task, or what was [not read](Unread) could change the
    /// answer.
    pub fn run(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let purpose = if task.needs_a_coach() { Purpose::Any } else { Purpose::Solving };
        let start = Instant::now();
        let context = context.started().for_purpose(purpose);
        let outcome = self.answer_if_read(task, &context).or_else(|error| self.stopped(error, &context))?;
        Ok(self.finish(outcome, start))
    }

    /// The kind's own answer, whatever was left unread.
    pub(super) fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        match task {
            Task::Check => self.answers.check(&self.played, context),
            _ => self.played.answer(task, context),
        }
    }

    /// Every solution, found as it is asked for, each with the status [`Solved`](Status::Solved).
    ///
    /// If there is none, or the search is cut short, one last outcome says so.
    ///
    /// # Errors
    /// If the definition makes no sense, or what was [not read](Unread) could change the answer.
    pub fn solutions(&self, context: &Context) -> Result<impl Iterator<Item = Outcome> + use<>, Error> {
        let start = Instant::now();
        let context = context.started().for_purpose(Purpose::Solving);
        let validated = |board: Board| board.model().validate(context.limits()).map(|()| board);
        let board = self.check_solutions_hold(&context).and_then(|()| self.played.board(&context));
        let (listed, only) = match board.and_then(validated) {
            Ok(board) => (Some(board.into_solutions(&context)), None),
            Err(error) if error.kind() == ErrorKind::Unsupported => (None, Some(self.run(Task::Solve, &context)?)),
            Err(error) => (None, Some(self.finish(self.stopped(error, &context)?, start))),
        };
        let definition = self.clone();
        Ok(listed.into_iter().flatten().map(move |outcome| definition.finish(outcome, start)).chain(only))
    }

    /// The puzzle as cells and constraints.
    ///
    /// # Errors
    /// If the definition makes no sense, or its kind has no cells to fill.
    pub fn board(&self, context: &Context) -> Result<Board, Error> {
        self.played.board(&context.started()).map_err(|error| self.locate(error))
    }

    /// The puzzle as it is set, before solving.
    ///
    /// # Errors
    /// If the definition makes no sense, or its kind has nothing to draw.
    pub fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let mut picture = self.played.picture(&context.started()).map_err(|error| self.locate(error))?;
        self.introduce(&mut picture, context);
        if let Some(title) = self.title() {
            picture.title(title);
        }
        if let Some(author) = self.author() {
            picture.author(author);
        }
        if let Some(notes) = self.notes() {
            picture.caption(notes);
        }
        Ok(picture)
    }

    /// How the name of its kind is written in a heading, and that kind's rules in a line. The kind may be a genre that
    /// it carries.
    pub fn kind_in_words(&self, context: &Context) -> (String, String) {
        let entry = self.entry(context);
        (context.registry().heading(self.kind(), entry), entry.map(|entry| entry.about.to_string()).unwrap_or_default())
    }

    /// The keys of its genre that say something about the board, for an editor. Other kinds may have none.
    pub fn clue_keys(&self, context: &Context) -> Vec<ClueKey> {
        let kind = self.entry(context).map(KindEntry::describe);
        kind.and_then(|kind| Some(kind.clue_keys()?.described())).unwrap_or_default()
    }

    fn entry<'a>(&'a self, context: &'a Context) -> Option<&'a KindEntry> {
        self.own_genre.as_ref().map(|genre| &genre.entry).or(context.registry().kinds.get(self.kind()))
    }

    /// Tells a picture what a booklet says of its kind.
    pub(crate) fn introduce(&self, picture: &mut Picture, context: &Context) {
        let (name, about) = self.kind_in_words(context);
        picture.kind(self.kind(), &name, &about);
    }

    fn locate(&self, error: Error) -> Error {
        match &self.source {
            Some(source) => source.locate(error),
            // Without the text, a line within a key's value would be taken for a line of the file.
            None if error.key().is_some() => error.without_line(),
            None => error,
        }
    }

    /// The outcome for an error that is only an interruption.
    fn stopped(&self, error: Error, context: &Context) -> Result<Outcome, Error> {
        if error.kind() == ErrorKind::Stopped {
            Ok(Outcome::new(Status::interrupted(context.limits())))
        } else {
            Err(self.locate(error))
        }
    }

    fn finish(&self, mut outcome: Outcome, start: Instant) -> Outcome {
        outcome.finish(self.title(), &self.warnings, start.elapsed());
        outcome
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("kind", &self.kind()).field("title", &self.title()).finish_non_exhaustive()
    }
}
