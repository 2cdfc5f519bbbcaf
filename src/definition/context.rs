//! The settings under which puzzles are read and worked on.

use std::any::{Any, TypeId};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use indexmap::IndexMap;

use super::Registry;
use crate::Error;
use crate::analysis::Difficulty;
use crate::engine::{Limits, Shard};

/// Which solvers may be used. Both choices give the same verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A specialised kernel where one fits the puzzle.
    #[default]
    Auto,
    /// Always the general engine.
    General,
}

/// How much of an [`Outcome`](super::Outcome) will be looked at, so that a kind may skip the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The status and the one-line form.
    Line,
    /// The fields as well.
    Data,
    /// The pictures as well.
    #[default]
    Full,
}

/// The plugins, limits and options under which puzzles are read and worked on.
///
/// The default has the built-in plugins, no limits and one thread. Clones are cheap.
///
/// ```
/// use std::time::Duration;
/// use gridwright::definition::Context;
/// use gridwright::engine::Limits;
///
/// let context = Context::default().with_limits(Limits::new().timeout(Duration::from_secs(2))).with_threads(4);
/// assert_eq!(context.threads(), 4);
/// ```
#[derive(Clone)]
pub struct Context {
    shared: Arc<Shared>,
    limits: Limits,
    engine: Engine,
    detail: Detail,
    threads: usize,
    shard: Shard,
    pub(crate) purpose: Purpose,
    /// If there is one, a rating stops once it can tell whether a generated puzzle is of this difficulty.
    pub(crate) sought: Option<Difficulty>,
}

/// What a board is built for, so that it need not carry what will not be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Anything, hints included.
    Any,
    /// A task that needs no coach.
    Solving,
    /// To fill a draft in, find what its `?` clues come to, or judge it.
    Drafting,
    /// To try it with clues taken out. All that a clue says is then part of one clue of the model.
    Switching,
}

type Cached = Result<Arc<dyn Any + Send + Sync>, Error>;
type Slot = Arc<OnceLock<Cached>>;

type Files = IndexMap<String, Arc<[u8]>>;

struct Shared {
    registry: Registry,
    options: IndexMap<String, String>,
    files: Files,
    cache: Mutex<IndexMap<(TypeId, String), Slot>>,
}

impl Context {
    /// The most values that [`cached`](Self::cached) keeps, so that a batch of unlike puzzles stays in bounded memory.
    const CACHE_SIZE: usize = 16;

    /// A context with these plugins.
    pub fn new(registry: Registry) -> Self {
        Self {
            shared: Arc::new(Shared {
                registry,
                options: IndexMap::new(),
                files: Files::new(),
                cache: Mutex::default(),
            }),
            limits: Limits::new(),
            engine: Engine::Auto,
            detail: Detail::Full,
            threads: 1,
            shard: Shard::WHOLE,
            purpose: Purpose::Any,
            sought: None,
        }
    }

    /// Sets the limits for each task. A time-out covers building the model too; a limit on solutions applies to
    /// counting and listing them.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets which solvers may be used.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets how much of each outcome is wanted.
    #[must_use]
    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Sets how many threads one count may use.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Makes each count cover only this share of the solutions.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Sets an option for kinds and readers, by the name of its command-line flag: `words`, `moves`.
    #[must_use]
    pub fn with_option(self, name: impl Into<String>, value: impl Into<String>) -> Self {
        let mut options = self.shared.options.clone();
        let name: String = name.into();
        let value: String = value.into();
        let kind = if name == "kind" { self.registry().kind(&value).ok() } else { None };
        options.insert(name, kind.map_or(value, |kind| kind.name.to_string()));
        let files = self.shared.files.clone();
        self.sharing(options, files)
    }

    /// Sets an option that names a file, such as `words`, to a file that is held in memory.
    ///
    /// ```
    /// use gridwright::definition::{Context, Definition, Task};
    ///
    /// let context = Context::default().with_file("words", "1. cat\n2. dog\n");
    /// assert_eq!(Definition::read("cat\nxyz", &context)?.run(Task::Solve, &context)?.to_line(), "cat");
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    #[must_use]
    pub fn with_file(self, option: &str, contents: impl AsRef<[u8]>) -> Self {
        let mut options = self.shared.options.clone();
        let mut files = self.shared.files.clone();
        let path = format!("<{option}>");
        options.insert(option.to_owned(), path.clone());
        files.insert(path, contents.as_ref().into());
        self.sharing(options, files)
    }

    fn sharing(self, options: IndexMap<String, String>, files: Files) -> Self {
        let shared = Shared { registry: self.registry().clone(), options, files, cache: Mutex::default() };
        Self { shared: Arc::new(shared), ..self }
    }

    /// Opens the file that an option's value names, whether it is on disk or [in memory](Self::with_file).
    ///
    /// # Errors
    /// If it is neither, or may not be read.
    pub fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        match self.shared.files.get(path) {
            Some(contents) => Ok(Box::new(&contents[..])),
            None => Ok(Box::new(File::open(path)?)),
        }
    }

    /// The plugins.
    pub fn registry(&self) -> &Registry {
        &self.shared.registry
    }

    /// The limits. While a task runs their clock is running, so a kind that is slow to build can call
    /// [`Limits::checkpoint`].
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Which solvers may be used.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// How much of each outcome is wanted.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// How many threads one count may use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The share of the solutions that a count covers.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The value of an option.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.shared.options.get(name).map(String::as_str)
    }

    /// The kind of a definition that names none.
    pub(super) fn assumed_kind(&self) -> Option<&str> {
        self.option("kind").or(self.registry().only_genre_file())
    }

    /// The same context, with the clock of its limits running.
    pub(crate) fn started(&self) -> Self {
        self.clone().with_limits(self.limits.started())
    }

    pub(crate) fn for_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    /// Whether a switch is set.
    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.option(name).is_some_and(|value| value != "false")
    }

    /// The option `size` of a generator: `15x12`, or `15` for a square.
    pub(crate) fn size(&self) -> Result<Option<(usize, usize)>, Error> {
        let Some(text) = self.option("size") else { return Ok(None) };
        let (rows, columns) = text.split_once('x').unwrap_or((text, text));
        let malformed = || Error::input("--size takes a number, or rows and columns such as 12x12");
        rows.parse().ok().zip(columns.parse().ok()).map(Some).ok_or_else(malformed)
    }

    /// The same, where it cannot go with an option that gives the board another way.
    pub(crate) fn size_unless(&self, rival: &str) -> Result<Option<(usize, usize)>, Error> {
        if self.option(rival).and(self.option("size")).is_some() {
            return Err(Error::input(format!("--{rival} sets the size, so it cannot be used with --size")));
        }
        self.size()
    }

    /// What each of an option's words, which have commas between, stands for.
    pub(crate) fn choices<T: Copy>(&self, name: &str, table: &[(&str, T)]) -> Result<Vec<T>, Error> {
        let words = self.option(name).into_iter().flat_map(|text| text.split(','));
        words.map(|word| crate::read::choose(name, word, table)).collect()
    }

    /// The value of an option that is a whole number.
    pub(crate) fn number(&self, name: &str) -> Result<Option<u64>, Error> {
        let parse =
            |text: &str| text.parse().map_err(|_| Error::input(format!("the option `{name}` is a whole number")));
        self.option(name).map(parse).transpose()
    }

    /// Makes something once for this context and its clones, by type and key: a compiled word list, or the model that
    /// a batch of puzzles has in common. A failure is remembered too, unless it was a time-out or a cancellation.
    pub(crate) fn cached<T, F>(&self, key: &str, make: F) -> Result<Arc<T>, Error>
    where
        T: Send + Sync + 'static,
        F: FnOnce() -> Result<T, Error>,
    {
        let made = self.cached_any((TypeId::of::<T>(), key.to_owned()), Box::new(|| Ok(Arc::new(make()?) as _)))?;
        Ok(made.downcast().expect("a slot's key names its type"))
    }

    fn cached_any(&self, key: (TypeId, String), make: Box<dyn FnOnce() -> Cached + '_>) -> Cached {
        let cache = || self.shared.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = {
            let mut cache = cache();
            if cache.len() >= Self::CACHE_SIZE && !cache.contains_key(&key) {
                cache.shift_remove_index(0);
            }
            Arc::clone(cache.entry(key.clone()).or_default())
        };
        let made = slot.get_or_init(make).clone();
        if made.as_ref().is_err_and(|error| error.kind() == crate::ErrorKind::Stopped) {
            cache().shift_remove(&key);
        }
        made
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Context");
        fields.field("limits", &self.limits).field("engine", &self.engine).field("options", &self.shared.options);
        fields.finish_non_exhaustive()
    }
}
