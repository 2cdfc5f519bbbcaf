//! The answers that a definition holds, and what `check` makes of them.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::WrittenAnswer;
use crate::Error;
use crate::definition::envelope::Played;
use crate::definition::{Context, Outcome, Status, Task};

/// Most definitions have none, and a batch moves millions of them, so this is one word.
#[derive(Clone, Default)]
pub(in crate::definition) struct HeldAnswers(Option<Arc<Held>>);

#[derive(Clone, Default)]
struct Held {
    /// The key `answer`.
    own: Option<WrittenAnswer>,
    /// That of the record that the definition was in. It is not written out, as it is no key of the puzzle.
    recorded: Option<WrittenAnswer>,
}

impl HeldAnswers {
    /// `null` is no answer.
    pub fn set(&mut self, answer: Value) {
        if !answer.is_null() || self.0.is_some() {
            self.held().own = (!answer.is_null()).then_some(WrittenAnswer(answer));
        }
    }

    pub fn set_from_record(&mut self, mut record: Map<String, Value>) {
        // A record's `grid` is the puzzle.
        record.retain(|key, value| ["answer", "solution", "found"].contains(&key.as_str()) && !value.is_null());
        if !record.is_empty() {
            self.set_recorded(record.into());
        }
    }

    pub fn set_recorded(&mut self, answer: Value) {
        self.held().recorded = Some(WrittenAnswer(answer));
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_ref().is_none_or(|held| held.own.is_none() && held.recorded.is_none())
    }

    fn held(&mut self) -> &mut Held {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub fn key(&self) -> Option<&Value> {
        Some(&self.0.as_ref()?.own.as_ref()?.0)
    }

    /// Judges each answer, or with none, the player's moves.
    pub fn check(&self, puzzle: &Played, context: &Context) -> Result<Outcome, Error> {
        let mut last = None;
        for answer in self.0.iter().flat_map(|held| held.own.iter().chain(&held.recorded)) {
            let outcome = puzzle.check_answer(answer, context)?.finished();
            if outcome.status() != Status::Complete {
                return Ok(outcome);
            }
            last = Some(outcome);
        }
        match last {
            Some(outcome) => Ok(outcome),
            None if context.is_on("finished") => puzzle.answer(Task::Check, context).map(Outcome::finished),
            None => puzzle.answer(Task::Check, context),
        }
    }
}
