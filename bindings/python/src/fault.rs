//! Errors and panics on their way to becoming Python exceptions.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridwright::{Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError};

pyo3::import_exception!(gridwright._errors, PuzzleError);

pub enum Fault {
    /// What the library refused, and the file that it was in.
    Refusal { error: Error, file: Option<String> },
    /// A panic's message.
    Bug(String),
}

/// Runs `work`, and turns a panic into a fault.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Fault::Bug(message.unwrap_or("no message").to_owned()))
    })
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refusal { error, file: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refusal { error, .. } => error.fmt(f),
            Self::Bug(message) => write!(f, "a bug in gridwright stopped this work: {message}"),
        }
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        let Fault::Refusal { error, file } = fault else { return PyRuntimeError::new_err(fault.to_string()) };
        let file = file.map(|file| format!("{file}: ")).unwrap_or_default();
        let excerpt = error.excerpt().map(|excerpt| format!("\n{}", excerpt.trim_end())).unwrap_or_default();
        let message = format!("{file}{error}{excerpt}");
        match error.kind() {
            ErrorKind::Stopped => PyTimeoutError::new_err(message),
            ErrorKind::Io => PyOSError::new_err(message),
            _ => PuzzleError::new_err((message, error.line(), error.key().map(str::to_owned))),
        }
    }
}
