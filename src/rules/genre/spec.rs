//! A genre as a value, and its puzzles.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::editor::editor;
use crate::Error;
use crate::clues::{KeySet, Place, Text};
use crate::definition::{
    AnyKind, AnyPuzzle, Board, Context, Definition, Outcome, Pattern, Purpose, Recipe, Task, WrittenAnswer,
};
use crate::engine::Model;
use crate::picture::Picture;
use crate::read::Keys;
use crate::rules::Puzzle;
use crate::rules::draft::{Rules, Settings};

/// All that a [`Genre`](super::Genre) says. It borrows nothing, so it can be made at run time.
pub(super) struct GenreSpec {
    pub name: Text,
    /// The ID that its links are written with.
    pub link_id: Option<Text>,
    pub keys: KeySet,
    pub settings: Option<Settings>,
    pub patterns: Cow<'static, [Pattern]>,
    pub rules: Arc<dyn Fn(&Puzzle) + Send + Sync>,
}

impl GenreSpec {
    pub fn board(&self, values: &Keys, context: &Context) -> Result<Board, Error> {
        let mut puzzle = Puzzle::of(self.keys.read(values)?, Model::new(0, [0])?, context);
        if context.purpose == Purpose::Switching {
            puzzle = puzzle.with_switches(&|_| true);
        }
        let words = self.keys.iter().find(|key| key.place == Place::Words);
        if let (Some(key), Some(read)) = (words, context.registry().dictionaries) {
            puzzle.dictionary = Some(read(values.get(&*key.name), context)?);
        }
        (self.rules)(&puzzle);
        let mut board = puzzle.board()?;
        board.parts.answer_margin = Some(self.keys.margin);
        board.parts.patterns.clone_from(&self.patterns);
        Ok(board)
    }
}

impl AnyKind for GenreSpec {
    fn key_names(&self) -> Option<Vec<&str>> {
        Some(self.keys.names())
    }

    fn clue_keys(&self) -> Option<&KeySet> {
        Some(&self.keys)
    }

    fn schema(&self) -> Option<Value> {
        Some(self.keys.schema())
    }

    fn recipe(&self) -> Option<Recipe> {
        let rules = Rules { keys: self.keys.clone(), state: Arc::clone(&self.rules) };
        self.settings.as_ref()?.recipe_for(self.name.clone(), rules)
    }

    fn load(self: Arc<Self>, mut values: Keys) -> Result<Arc<dyn AnyPuzzle>, Error> {
        values.retain(|_, value| !value.is_null());
        self.keys.tidy(&mut values)?;
        self.keys.check_types(&values)?;
        Ok(Arc::new(GenrePuzzle { genre: self, values }))
    }
}

struct GenrePuzzle {
    genre: Arc<GenreSpec>,
    values: Keys,
}

impl AnyPuzzle for GenrePuzzle {
    fn kind(&self) -> &str {
        &self.genre.name
    }

    fn keys(&self) -> Result<Keys, Error> {
        Ok(self.values.clone())
    }

    fn board(&self, context: &Context) -> Result<Board, Error> {
        self.genre.board(&self.values, context)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let board = self.board(context)?;
        board.answer_with_editor(task, context, &|| editor(&self.genre, &self.values, context))
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        self.board(context)?.check_answer(answer, context)
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        self.board(context)?.puzzle_picture()
    }

    fn export(&self, format: &str, envelope: &Definition, _: &Context) -> Result<String, Error> {
        envelope.export_link(format, self.genre.link_id.as_deref(), &self.genre.keys)
    }
}
