//! Errors and outcomes as the page gets them.

use gridwright::definition::{Outcome, Status};
use gridwright::{Error, ErrorKind};
use serde_json::{Value, json};

/// The status of a word board with nothing to find, which the library calls solved or complete.
pub(crate) const NO_WORDS: &str = "no-words";

/// `text` is the command's own message, and `cause` is that without its place.
pub(crate) fn error(error: &Error) -> Value {
    json!({
        "text": error.to_string(),
        "cause": error.message(),
        "line": error.line(),
        "excerpt": error.excerpt(),
        "isUnread": error.kind() == ErrorKind::Unread,
    })
}

pub(crate) fn outcome(outcome: &Outcome) -> Value {
    let has_no_words =
        outcome.status() == Status::Solved && outcome.field::<Vec<Value>>("found").is_some_and(|it| it.is_empty());
    json!({
        "status": if has_no_words { NO_WORDS } else { outcome.status().as_str() },
        "message": outcome.message(),
        "line": outcome.to_line(),
        "steps": outcome.steps(),
        "pictures": Vec::from_iter(outcome.pictures()),
        "warnings": outcome.warnings(),
    })
}

/// `None` for what this kind of puzzle does not have.
pub(crate) fn if_supported<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
        result => result.map(Some),
    }
}
