//! The `patterns` of a genre file: what its solvers have names for.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Error;
use crate::clues::Text;
use crate::definition::{Pattern, PatternForm};
use crate::read::printable;

/// Either some clues with their marks and the reason, or the rules that a step cites.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenPattern {
    /// A small grid, with `/` between its rows. `?` is any clue, `-` is beyond the rim, and `.` is anything.
    clues: Option<String>,
    /// Places in that grid with their values, such as "r1c2=# r1c1-r1c2=1".
    marks: Option<String>,
    /// A sentence or two that say why. With `rules`, words that take the place of the step's own.
    reason: Option<String>,
    /// Some words of each rule's name, or `clue`, with `+` between the rules and `|` between alternatives.
    rules: Option<String>,
    /// Words that the step must have.
    says: Option<String>,
}

impl WrittenPattern {
    pub fn read(&self, name: &str) -> Result<Pattern, Error> {
        let form = match self {
            Self { clues: Some(clues), marks: Some(marks), reason: Some(reason), rules: None, says: None } => {
                PatternForm::Drawn {
                    clues: clues.clone().into(),
                    marks: marks.clone().into(),
                    reason: one_line(reason),
                }
            }
            Self { clues: None, marks: None, reason, rules: Some(rules), says } => {
                let says = says.as_deref().map(one_line).unwrap_or_default();
                PatternForm::Citing { rules: one_line(rules), says, reason: reason.as_deref().map(one_line) }
            }
            _ => return Err(Error::input("a pattern has either `clues`, `marks` and `reason`, or else `rules`")),
        };
        let pattern = Pattern { name: one_line(name), form };
        pattern.check().map(|()| pattern)
    }
}

fn one_line(text: &str) -> Text {
    printable(&Vec::from_iter(text.split_whitespace()).join(" ")).into_owned().into()
}
