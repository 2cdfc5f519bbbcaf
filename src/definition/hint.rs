//! A step of a hint or an explanation, as an outcome reports it.

use serde::{Deserialize, Serialize};

use super::Outcome;

/// One step that a person could take. Places and values are spelt as a [`Play`](super::Play) takes them.
///
/// ```
/// use gridwright::definition::{Context, Definition, Task};
///
/// let context = Context::default();
/// let puzzle = Definition::parse("kind = 'sudoku'\ngrid = '123..4......4..3'", &context)?;
/// let hint = puzzle.run(Task::Hint, &context)?.steps().remove(0);
/// assert_eq!(hint.text(), "Only r2c1 is still empty in box 1. So r2c1 is 3.");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub(super) technique: String,
    pub(super) rating: f64,
    pub(super) text: String,
    pub(super) placed: Vec<CellValue>,
    pub(super) removed: Vec<CellValue>,
    pub(super) evidence: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) rules: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) clues: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) noted: Vec<Claim>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) supposed: Vec<Claim>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) options: Vec<Claim>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) follows: Vec<Claim>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) broken: Vec<String>,
}

/// That a place has a value, or that some squares are something: "a domino".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Claim {
    pub cell: String,
    pub value: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct CellValue {
    pub cell: String,
    pub value: String,
}

impl Hint {
    /// The name of the technique, such as `hidden single`.
    pub fn technique(&self) -> &str {
        &self.technique
    }

    /// How hard the step is, on the Sudoku Explainer scale.
    pub fn rating(&self) -> f64 {
        self.rating
    }

    /// The reasoning and its conclusion, in plain words.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each cell that the step fills, with its value.
    pub fn placed(&self) -> impl Iterator<Item = (&str, &str)> {
        self.placed.iter().map(|placed| (&*placed.cell, &*placed.value))
    }

    /// Each candidate that the step removes, as a cell and a value.
    pub fn removed(&self) -> impl Iterator<Item = (&str, &str)> {
        self.removed.iter().map(|removed| (&*removed.cell, &*removed.value))
    }

    /// The cells to look at.
    pub fn evidence(&self) -> impl Iterator<Item = &str> {
        self.evidence.iter().map(String::as_str)
    }

    /// The names of the clues and rules that it rests on. A technique of sudoku lists none.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(String::as_str)
    }
}

impl Outcome {
    /// The step of a [`Hint`](super::Task::Hint), or all those of an [`Explain`](super::Task::Explain).
    pub fn steps(&self) -> Vec<Hint> {
        self.field("steps").unwrap_or_default()
    }

    /// The rating of the hardest step, from [`Rate`](super::Task::Rate) or [`Explain`](super::Task::Explain).
    pub fn rating(&self) -> Option<f64> {
        self.field("rating")
    }
}
