//! A genre as a value, and its puzzles.

use std::sync::Arc;

use serde_json::Value;

use super::setting::editor;
use crate::Error;
use crate::clues::{KeySet, Text};
use crate::definition::{AnyKind, AnyPuzzle, Board, Context, Definition, Outcome, Recipe, Task, WrittenAnswer};
use crate::engine::Model;
use crate::picture::Picture;
use crate::read::Keys;
use crate::rules::{Puzzle, Setter};

/// All that a [`Genre`](super::Genre) says. It borrows nothing, so it can be made at run time.
pub(super) struct GenreSpec {
    pub name: Text,
    /// The ID that its links are written with.
    pub link_id: Option<Text>,
    pub keys: KeySet,
    pub setter: Option<Setter>,
    pub rules: Box<dyn Fn(&Puzzle) + Send + Sync>,
}

impl GenreSpec {
    pub fn board(&self, values: &Keys, context: &Context) -> Result<Board, Error> {
        let puzzle = Puzzle::of(self.keys.read(values)?, Model::new(0, [0])?, context);
        (self.rules)(&puzzle);
        let mut board = puzzle.board()?;
        board.parts.answer_margin = Some(self.keys.margin);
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
        Some(self.setter?.recipe_with(self.name.clone(), self.keys.clone()))
    }

    fn load(self: Arc<Self>, mut values: Keys) -> Result<Arc<dyn AnyPuzzle>, Error> {
        values.retain(|_, value| !value.is_null());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clues::{Key, KeySpec};
    use crate::definition::{KindEntry, Registry};

    /// Nothing here is a constant: not its name, its key, the key's sign, nor the number in its rule.
    fn marked_cells_are_shaded(name: &str, key: &str, sign: &str, total: usize) -> Registry {
        let text = |text: &str| Text::Owned(text.to_owned());
        let marks = KeySpec { name: text(key), forms: vec![text(sign)], ..KeySpec::from(&Key::NUMBERS) };
        let key = key.to_owned();
        let genre = Arc::new(GenreSpec {
            name: text(name),
            link_id: None,
            keys: KeySet { keys: vec![Arc::new(marks)], margin: 0, longest_side: 9 },
            setter: None,
            rules: Box::new(move |puzzle| {
                let black = puzzle.shading();
                puzzle.rule("so many are shaded", black.size().is(total));
                for clue in puzzle.clues_of(&key) {
                    puzzle.clue(clue, black.at(clue.cell()));
                }
            }),
        });
        Registry::empty().with_entry(KindEntry {
            name: text(name),
            about: text("Shade the marks"),
            example: text(""),
            link_ids: Vec::new(),
            describe: Arc::new(move || genre.clone()),
        })
    }

    #[test]
    fn a_genre_that_is_made_at_run_time_is_a_whole_kind() {
        let context = Context::new(marked_cells_are_shaded("marks", "map", "@", 2));
        let parse = |keys: &str| Definition::parse(&format!("kind = 'marks'\n{keys}"), &context);
        let puzzle = parse("map = '@.@'").unwrap();
        assert_eq!(puzzle.run(Task::Solve, &context).unwrap().to_line(), "#.#");
        assert!(puzzle.picture(&context).unwrap().to_text(false).contains("@ . @"));
        assert!(context.registry().schema().contains("Each is `.` or `@`."));
        assert_eq!(parse("mop = '@'").unwrap_err().message(), "unknown key `mop`; did you mean `map`?");

        let mut play = puzzle.play(&context).unwrap();
        for square in ["r1c1", "r1c3"] {
            assert!(!play.is_solved().unwrap());
            play.set(square, Some("#")).unwrap();
        }
        assert!(play.is_solved().unwrap());
    }
}
