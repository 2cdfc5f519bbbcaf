//! When a search must stop, why it did, and what it cost.

use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::{Error, ErrorKind};

/// When a search must stop. The default is never.
///
/// ```
/// use std::time::Duration;
/// use gridwright::engine::{End, Limits, Model};
///
/// let limits = Limits::new().solutions(10).timeout(Duration::from_secs(60));
/// let count = Model::new(30, 0..=1)?.count(&limits)?;
/// assert_eq!((count.solutions(), count.end()), (10, End::Limit));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    #[doc(hidden)]
    pub solutions: Option<u64>,
    #[doc(hidden)]
    pub guesses: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<Cancel>,
    /// Lets the threads of one count stop each other, without touching the caller's handle.
    pub(crate) enough: Option<Cancel>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this many solutions.
    #[must_use]
    pub fn solutions(mut self, most: u64) -> Self {
        self.solutions = Some(most);
        self
    }

    /// Stops after this many guesses. Unlike a time-out, that falls at the same place on every machine.
    #[must_use]
    pub fn guesses(mut self, most: u64) -> Self {
        self.guesses = Some(most);
        self
    }

    /// Gives each search this long, from its start.
    #[must_use]
    pub fn timeout(mut self, time: Duration) -> Self {
        self.timeout = Some(time);
        self
    }

    /// Stops when the handle, or a clone of it, is cancelled.
    #[must_use]
    pub fn cancel_with(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// The limit on solutions, for a kind that counts in its own way.
    pub fn most_solutions(&self) -> Option<u64> {
        self.solutions
    }

    /// These limits with the clock running, so that every search that is given them shares one time-out.
    #[must_use]
    pub fn started(&self) -> Self {
        let deadline = self.timeout.and_then(|time| Instant::now().checked_add(time));
        Self { timeout: None, deadline: self.deadline.into_iter().chain(deadline).min(), ..self.clone() }
    }

    /// Whether work must stop now, because it was cancelled or the [`started`](Self::started) clock has run out.
    pub fn interruption(&self) -> Option<End> {
        if self.cancel.iter().chain(&self.enough).any(Cancel::is_cancelled) {
            Some(End::Cancelled)
        } else {
            self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(End::TimedOut)
        }
    }

    /// An [`interruption`](Self::interruption) as an error, for long work outside a search.
    pub fn checkpoint(&self) -> Result<(), Error> {
        self.interruption().map_or(Ok(()), |end| Err(end.into_error()))
    }
}

/// Stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this handle.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// Every solution has been found.
    Exhausted,
    /// The limit on solutions or guesses was reached.
    Limit,
    /// Time ran out.
    TimedOut,
    /// It was cancelled.
    Cancelled,
}

impl End {
    /// The error for work that needed a search to finish.
    #[doc(hidden)]
    pub fn into_error(self) -> Error {
        let message = match self {
            Self::Cancelled => "cancelled",
            Self::TimedOut => "out of time",
            Self::Exhausted | Self::Limit => "the search reached its limit",
        };
        Error::new(ErrorKind::Stopped, message)
    }
}

/// What a search has cost. The figures may change from one release to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) solutions: u64,
    pub(crate) guesses: u64,
    pub(crate) conflicts: u64,
}

impl Stats {
    /// The solutions found.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The nodes at which a choice was made.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// The choices that failed at once.
    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.solutions = self.solutions.saturating_add(other.solutions);
        self.guesses = self.guesses.saturating_add(other.guesses);
        self.conflicts = self.conflicts.saturating_add(other.conflicts);
    }
}
