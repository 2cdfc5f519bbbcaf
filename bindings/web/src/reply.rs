//! Errors and outcomes as the page gets them.

use gridwright::definition::Outcome;
use gridwright::{Error, ErrorKind};
use serde_json::{Value, json};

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
    json!({
        "status": outcome.status(),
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
