//! The answers that a definition holds, and what `check` makes of them.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::WrittenAnswer;
use crate::Error;
use crate::definition::{AnyKind, Context, Outcome, Status, Task};

#[derive(Clone, Default)]
pub(in crate::definition) struct HeldAnswers {
    /// The key `answer`.
    own: Option<Arc<WrittenAnswer>>,
    /// That of the generated record that the definition was in. It is not written out, as it is no key of the puzzle.
    recorded: Option<Arc<WrittenAnswer>>,
}

impl HeldAnswers {
    /// `null` is no answer.
    pub fn set(&mut self, answer: Value) {
        self.own = (!answer.is_null()).then(|| Arc::new(WrittenAnswer(answer)));
    }

    pub fn set_from_record(&mut self, mut record: Map<String, Value>) {
        // A record's `grid` is the puzzle.
        record.retain(|key, value| ["answer", "solution", "found"].contains(&key.as_str()) && !value.is_null());
        self.recorded = (!record.is_empty()).then(|| Arc::new(WrittenAnswer(record.into())));
    }

    pub fn key(&self) -> Option<&Value> {
        self.own.as_ref().map(|answer| &answer.0)
    }

    /// Judges each answer, or with none, the player's moves.
    pub fn check(&self, puzzle: &dyn AnyKind, context: &Context) -> Result<Outcome, Error> {
        let mut last = None;
        for answer in self.own.iter().chain(&self.recorded) {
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
