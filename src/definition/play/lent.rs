//! A player's keys, lent to a kind that does not have them.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::keys::NAMES;
use crate::Error;
use crate::definition::{AnyKind, Board, Context, Definition, Outcome, Part, Task, WrittenAnswer, document};
use crate::picture::Picture;

/// A puzzle, and the moves that its kind did not take.
pub(in crate::definition) struct Lent {
    puzzle: Arc<dyn AnyKind>,
    moves: Map<String, Value>,
}

impl Lent {
    /// Loads a kind's keys, keeping back each of a player's that it refuses.
    pub fn load(load: fn(&Value) -> Result<Arc<dyn AnyKind>, Error>, keys: &Value) -> Result<Arc<dyn AnyKind>, Error> {
        let error = match load(keys) {
            Err(error) if error.key().is_some_and(|key| NAMES.contains(&key)) => error,
            loaded => return loaded,
        };
        let mut rest = keys.as_object().cloned().unwrap_or_default();
        let Some(refused) = error.key().and_then(|key| rest.shift_remove_entry(key)) else { return Err(error) };
        Ok(Arc::new(Self { puzzle: Self::load(load, &Value::Object(rest))?, moves: Map::from_iter([refused]) }))
    }
}

impl AnyKind for Lent {
    fn name(&self) -> &'static str {
        self.puzzle.name()
    }

    fn keys(&self) -> Result<Map<String, Value>, Error> {
        Ok(self.puzzle.keys()?.into_iter().chain(self.moves.clone()).collect())
    }

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let entries = self.moves.get("entries").map(document::decode::<String>).transpose();
        let entries = entries.map_err(|error| error.at_key("entries"))?;
        let board = self.puzzle.board(context)?;
        let board = match entries {
            // A board of placements may still read the grid that it writes.
            Some(text) if board.has_options() && board.answer_reader.is_some() => {
                let work = board.read_part(&Part::Text(text), context).map_err(|error| error.at_key("entries"))?;
                board.with_work(work)
            }
            _ => board.read_entries("entries", entries.as_deref())?,
        };
        board.read_moves(&self.moves)
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        self.board(context)?.check_answer(answer, context)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let board = self.board(context)?;
        match task {
            Task::Check | Task::Hint | Task::Explain => board.answer(task, context),
            _ => self.puzzle.answer(task, context),
        }
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let board = self.board(context)?;
        // What is crossed out is not drawn, so the kind's own picture serves.
        if self.moves.contains_key("crossed") { self.puzzle.picture(context) } else { board.puzzle_picture() }
    }

    fn export(&self, format: &str, _: &Definition, _: &Context) -> Result<String, Error> {
        Err(Error::unsupported(format!("a player's moves can be written as toml or json, not as {format}")))
    }

    fn inner(&self) -> Option<&dyn AnyKind> {
        Some(self.puzzle.inner().unwrap_or(&*self.puzzle))
    }
}
