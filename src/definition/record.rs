//! The JSON record of one puzzle's result, as the command and the Python package write it.

use serde::Serialize;

use super::Outcome;

/// One puzzle's outcome or error, with where the puzzle came from. It serialises as a line of `--format json` does.
///
/// ```
/// use gridwright::definition::{Outcome, Record, Status};
///
/// let outcome = Outcome::new(Status::Valid);
/// let record = Record::new("pack.txt", Some(3), &outcome).with_puzzle(Some("sudoku"), None);
/// assert_eq!(serde_json::to_string(&record)?, r#"{"source":"pack.txt","line":3,"kind":"sudoku","status":"valid"}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Record<'a> {
    source: &'a str,
    line: Option<usize>,
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    result: OutcomeOrError<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Effort<'a>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
enum OutcomeOrError<'a> {
    Outcome(&'a Outcome),
    Error { status: &'static str, message: &'a str },
}

#[derive(Clone, Debug, Serialize)]
struct Effort<'a> {
    seconds: f64,
    guesses: u64,
    engine: &'a str,
}

impl<'a> Record<'a> {
    /// The outcome for the puzzle that starts on `line` of the input named `source`.
    pub fn new(source: &'a str, line: Option<usize>, outcome: &'a Outcome) -> Self {
        Self { source, line, kind: None, id: None, result: OutcomeOrError::Outcome(outcome), stats: None }
    }

    /// The record that stands in for an outcome when there is an error. Its status is `error`.
    pub fn error(source: &'a str, line: Option<usize>, message: &'a str) -> Self {
        let result = OutcomeOrError::Error { status: "error", message };
        Self { source, line, kind: None, id: None, result, stats: None }
    }

    /// Names the puzzle's kind and its ID, so far as they are known.
    #[must_use]
    pub fn with_puzzle(self, kind: Option<&'a str>, id: Option<&'a str>) -> Self {
        Self { kind, id, ..self }
    }

    /// Says whether to write the outcome's time and search figures, as `stats`. An error has none.
    #[must_use]
    pub fn with_stats(self, has_stats: bool) -> Self {
        let stats = match self.result {
            OutcomeOrError::Outcome(outcome) if has_stats => Some(Effort {
                seconds: outcome.elapsed().as_secs_f64(),
                guesses: outcome.guesses(),
                engine: outcome.engine(),
            }),
            _ => None,
        };
        Self { stats, ..self }
    }
}
