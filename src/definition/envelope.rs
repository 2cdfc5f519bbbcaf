//! A puzzle of any kind, with the keys that all kinds share.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use web_time::Instant;

use super::answer::HeldAnswers;
use super::locate::Source;
use super::play::{Lent, MOVE_KEYS};
use super::stored::{Standing, Stored};
use super::unread::{MOST_NAMED, refusal};
use super::{Board, Context, Kind, Link, Outcome, Purpose, Status, Task, Unread, WrittenAnswer, document};
use crate::engine::End;
use crate::picture::Picture;
use crate::{Error, ErrorKind};

/// The newest version of the definition format.
pub(super) const VERSION: u64 = 1;

type Keys = Map<String, Value>;
type Load = fn(&Value) -> Result<Arc<dyn AnyKind>, Error>;

/// A puzzle of any kind. The [module](super) has an example.
#[derive(Clone)]
pub struct Definition {
    puzzle: Arc<dyn AnyKind>,
    heading: Heading,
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
        Self::of(Arc::new(puzzle), Heading::default())
    }

    fn of(puzzle: Arc<dyn AnyKind>, heading: Heading) -> Self {
        Self {
            puzzle,
            heading,
            source: None,
            warnings: Vec::new(),
            unread: Vec::new(),
            stored: None,
            answers: HeldAnswers::default(),
        }
    }

    /// Reads one definition, in TOML or JSON.
    ///
    /// # Errors
    /// If the text is malformed, is of a newer version, or has an unknown kind or key. Mistakes that only the kind can
    /// see, such as a cell off the grid, come to light when a task is run.
    pub fn parse(text: &str, context: &Context) -> Result<Self, Error> {
        Self::parse_at(text, 1, None, context)
    }

    /// Reads a definition that starts on `first_line` of its file, and is of `default_kind` if it names none.
    pub(crate) fn parse_at(
        text: &str,
        first_line: usize,
        default_kind: Option<&str>,
        context: &Context,
    ) -> Result<Self, Error> {
        let source = Source::new(text, first_line);
        match Self::from_keys(document::parse(&source)?, default_kind, context) {
            Ok(definition) => Ok(Self { source: Some(Arc::new(source)), ..definition }),
            Err(error) => Err(source.locate(error)),
        }
    }

    pub(crate) fn from_keys(
        mut keys: Map<String, Value>,
        default_kind: Option<&str>,
        context: &Context,
    ) -> Result<Self, Error> {
        // A record that `generate` wrote.
        if let (Some(Value::Object(inner)), true) =
            (keys.get("definition"), keys.contains_key("seed") && keys.contains_key("number"))
        {
            let read = Self::from_keys(inner.clone(), default_kind, context);
            let mut definition = read.map_err(|error| error.at_key("definition"))?;
            definition.answers.set_from_record(keys);
            return Ok(definition);
        }
        // The version comes first, since nothing else in a newer file can be judged.
        check_version(keys.shift_remove("version")).map_err(|error| error.at_key("version"))?;
        keys.shift_remove("$schema");
        let named = keys.shift_remove("kind").map(|kind| document::decode::<String>(&kind));
        let kind = named.transpose().map_err(|error| error.at_key("kind"))?.or(default_kind.map(str::to_owned));
        let kind = kind.ok_or_else(|| Error::input("missing key `kind`, which names the kind of puzzle"))?;
        let entry = context.registry().kind(&kind).map_err(|error| error.at_key("kind"))?;
        let heading = Heading::KEYS.iter().filter_map(|&key| keys.shift_remove_entry(key)).collect();
        let mut heading: Heading = document::decode(&Value::Object(heading))?;
        let unread = keys.shift_remove("unread").map_or(Ok(Vec::new()), |list| document::decode::<Vec<Unread>>(&list));
        let unread = unread.map_err(|error| error.at_key("unread"))?;
        let (puzzle, mut spare) = load(entry.load, keys).map_err(suggest_shared_key)?;
        heading.id = spare.shift_remove("id").map(read_id).transpose()?;
        let mut definition = unread.into_iter().fold(Self::of(puzzle, heading), Self::with_unread);
        definition.answers.set(spare.shift_remove("answer").unwrap_or_default());
        Ok(definition)
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        self.puzzle.name()
    }

    /// The puzzle, if it is of this kind.
    pub fn get<K: Kind>(&self) -> Option<&K> {
        (self.puzzle.inner().unwrap_or(&*self.puzzle) as &dyn Any).downcast_ref()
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

    /// Sets the key `answer`: a solution as an [`Outcome`] writes it, which [`Task::Check`] then judges as finished. It may
    /// be the outcome's `answer`, `grid`, `found`, `options` or `pieces`, its line, or the whole outcome.
    ///
    /// ```
    /// use gridwright::definition::{Context, Definition, Status, Task};
    ///
    /// let context = Context::default();
    /// let puzzle = Definition::read("1.....2..3.....4", &context)?;
    /// let check = |answer| puzzle.clone().with_answer(answer).run(Task::Check, &context).map(|it| it.status());
    /// assert_eq!(check("1243342143122134")?, Status::Complete);
    /// assert_eq!(check("1243342143122143")?, Status::Invalid);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    #[must_use]
    pub fn with_answer(mut self, answer: impl Serialize) -> Self {
        // What JSON cannot hold is an answer that says nothing, and not a missing one.
        self.answers.set(serde_json::to_value(answer).unwrap_or_else(|_| Map::new().into()));
        self
    }

    /// The same puzzle with other moves, which `check` then judges in place of any answer.
    pub(super) fn with_moves(&self, moves: Keys, context: &Context) -> Result<Self, Error> {
        let mut keys = Self { answers: HeldAnswers::default(), ..self.clone() }.keys()?;
        keys.retain(|name, _| !MOVE_KEYS.contains(&name.as_str()));
        keys.extend(moves);
        Ok(Self { stored: self.stored.clone().map(Stored::hidden), ..Self::from_keys(keys, None, context)? })
    }

    /// The puzzle with its stored solution as its answer, if `check` is to judge that and has nothing else to judge.
    pub(super) fn with_stored_as_answer(&self, context: &Context) -> Result<Option<Self>, Error> {
        let Some(answer) = self.stored.as_ref().and_then(|stored| stored.to_judge(context)) else { return Ok(None) };
        let has_work = !self.answers.is_empty() || self.puzzle.keys()?.keys().any(|key| MOVE_KEYS.contains(&&**key));
        Ok((!has_work).then(|| Self { stored: None, ..self.clone() }.with_answer(answer)))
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
        self.with_listed_solution(cells, Standing::Hidden)
    }

    /// The same for one that `check` may be asked to judge.
    #[must_use]
    pub(crate) fn with_listed_solution(self, cells: impl Into<String>, standing: Standing) -> Self {
        Self { stored: Some(Stored::new(cells, standing)), ..self }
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
        let purpose =
            if matches!(task, Task::Hint | Task::Explain | Task::Rate) { Purpose::Any } else { Purpose::Solving };
        let (start, context) = (Instant::now(), started(context).for_purpose(purpose));
        let outcome = self.answer_if_read(task, &context).or_else(|error| self.stopped(error, &context))?;
        Ok(self.finish(outcome, start))
    }

    /// The kind's own answer, whatever was left unread.
    pub(super) fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        match task {
            Task::Check => self.answers.check(&*self.puzzle, context),
            _ => self.puzzle.answer(task, context),
        }
    }

    /// Every solution, found as it is asked for, each with the status [`Solved`](Status::Solved).
    ///
    /// If there is none, or the search is cut short, one last outcome says so.
    ///
    /// # Errors
    /// If the definition makes no sense, or what was [not read](Unread) could change the answer.
    pub fn solutions(&self, context: &Context) -> Result<impl Iterator<Item = Outcome> + use<>, Error> {
        let (start, context) = (Instant::now(), started(context).for_purpose(Purpose::Solving));
        let validated = |board: Board| board.model().validate(context.limits()).map(|()| board);
        let board = self.check_solutions_hold(&context).and_then(|()| self.puzzle.board(&context));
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
        self.puzzle.board(&started(context)).map_err(|error| self.locate(error))
    }

    /// The puzzle as it is set, before solving.
    ///
    /// # Errors
    /// If the definition makes no sense, or its kind has nothing to draw.
    pub fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let mut picture = self.puzzle.picture(&started(context)).map_err(|error| self.locate(error))?;
        context.registry().introduce(self.kind(), &mut picture);
        if let Some(title) = self.title() {
            picture.title(title);
        }
        self.author().into_iter().for_each(|author| _ = picture.author(author));
        self.notes().into_iter().for_each(|notes| _ = picture.caption(notes));
        Ok(picture)
    }

    /// Writes the puzzle as `toml`, as `json`, or in a format of its kind.
    ///
    /// # Errors
    /// If there is no such format, or the puzzle holds something that the format cannot. Only `toml` and `json` can say
    /// what was [not read](Unread); with the option `ignore-unread`, that is forgotten.
    pub fn export(&self, format: &str, context: &Context) -> Result<String, Error> {
        let unread = self.unread_to_export(context)?;
        match format {
            "toml" => toml::to_string(&document::encode(&self.keys_with(&unread)?)?)
                .map_err(|error| Error::unsupported(error.to_string())),
            "json" => Ok(Value::Object(self.keys_with(&unread)?).to_string()),
            _ if !unread.is_empty() => Err(refusal("only toml and json can say that a puzzle is partly read", &unread)),
            _ => self.puzzle.export(format, self, &started(context)).map_err(|error| self.locate(error)),
        }
    }

    /// What some readers of a format would drop from the puzzle, were it [exported](Self::export).
    pub fn caveats(&self, format: &str) -> Vec<String> {
        self.puzzle.caveats(format)
    }

    /// Writes the puzzle as a link, if that is the format and its kind has one.
    pub(crate) fn export_link(&self, format: &str, link: Option<Link>) -> Result<String, Error> {
        let formats = if link.is_some() { "toml, json or puzzlink" } else { "toml or json" };
        let unknown = || Error::unsupported(format!("{} can be written as {formats}, not as {format}", self.kind()));
        link.filter(|_| format == "puzzlink").ok_or_else(unknown)?.write(&self.puzzle.keys()?)
    }

    pub(super) fn keys(&self) -> Result<Map<String, Value>, Error> {
        self.keys_with(&self.unread)
    }

    fn keys_with(&self, unread: &[Unread]) -> Result<Map<String, Value>, Error> {
        let mut keys = Map::from_iter([("version".into(), VERSION.into()), ("kind".into(), self.kind().into())]);
        keys.extend(document::encode(&self.heading)?);
        keys.extend(self.puzzle.keys()?);
        keys.extend(self.answers.key().map(|answer| ("answer".to_owned(), answer.clone())));
        if !unread.is_empty() {
            keys.insert("unread".into(), serde_json::json!(unread));
        }
        Ok(keys)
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
            Ok(Outcome::new(Status::cut_short(context.limits().interruption().unwrap_or(End::Limit))))
        } else {
            Err(self.locate(error))
        }
    }

    fn finish(&self, mut outcome: Outcome, start: Instant) -> Outcome {
        outcome.finish(self.title(), &self.warnings, start.elapsed());
        outcome
    }
}

fn started(context: &Context) -> Context {
    context.clone().with_limits(context.limits().started())
}

/// Loads a kind's keys, and returns those shared ones that it does not have as keys of its own.
fn load(load: Load, keys: Keys) -> Result<(Arc<dyn AnyKind>, Keys), Error> {
    let mut keys = Value::Object(keys);
    let mut spare = Map::new();
    loop {
        let error = match Lent::load(load, &keys) {
            Ok(puzzle) => return Ok((puzzle, spare)),
            Err(error) => error,
        };
        let mut refused = ["id", "answer"].into_iter().filter(|&name| error.key().is_none_or(|key| key == name));
        spare.extend([refused.find_map(|name| keys.as_object_mut()?.shift_remove_entry(name)).ok_or(error.clone())?]);
    }
}

fn read_id(id: Value) -> Result<String, Error> {
    match id {
        Value::String(id) => Ok(id),
        Value::Number(id) => Ok(id.to_string()),
        _ => Err(Error::input("an ID is a string or a number").at_key("id")),
    }
}

fn check_version(version: Option<Value>) -> Result<(), Error> {
    match version.as_ref().map_or(Some(1), Value::as_u64) {
        Some(1..=VERSION) => Ok(()),
        None | Some(0) => Err(Error::input("the version is a whole number, from 1")),
        Some(newer) => Err(Error::unsupported(format!(
            "this definition is of version {newer}, and this gridwright reads up to version {VERSION}; upgrade it"
        ))),
    }
}

/// A kind knows only its own keys, so a misspelt shared one is caught here.
fn suggest_shared_key(error: Error) -> Error {
    let misspelt =
        error.key().filter(|_| error.message().starts_with("unknown key") && !error.message().ends_with('?'));
    let shared = misspelt
        .map(|key| document::unknown("key", key, Heading::KEYS.into_iter().chain(["version", "answer"])).at_key(key));
    shared.filter(|shared| shared.message().ends_with('?')).unwrap_or(error)
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("kind", &self.kind()).field("title", &self.title()).finish_non_exhaustive()
    }
}

/// [`Kind`] without its type.
pub(crate) trait AnyKind: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn keys(&self) -> Result<Map<String, Value>, Error>;
    fn board(&self, context: &Context) -> Result<Board, Error>;
    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error>;
    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error>;
    fn picture(&self, context: &Context) -> Result<Picture, Error>;
    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error>;

    fn caveats(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    /// The kind's own puzzle, if this only wraps it.
    fn inner(&self) -> Option<&dyn AnyKind> {
        None
    }
}

impl<K: Kind> AnyKind for K {
    fn name(&self) -> &'static str {
        K::NAME
    }

    fn keys(&self) -> Result<Map<String, Value>, Error> {
        document::encode(self)
    }

    fn board(&self, context: &Context) -> Result<Board, Error> {
        Kind::board(self, context)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        Kind::answer(self, task, context)
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        Kind::check_answer(self, answer, context)
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        Kind::picture(self, context)
    }

    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error> {
        Kind::export(self, format, envelope, context)
    }

    fn caveats(&self, format: &str) -> Vec<String> {
        Kind::caveats(self, format)
    }
}
