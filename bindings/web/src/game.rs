//! A puzzle with a player's moves, and what can be asked of it.

use gridwright::Error;
use gridwright::definition::{Context, Definition, Hint, Play, Task};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::reply::{self, if_supported};

#[derive(Deserialize)]
pub(crate) struct Game {
    source: String,
    moves: Vec<Move>,
    /// A move that is being tried. Unlike the others, it is an error if it does not fit.
    attempt: Option<Move>,
    /// A step to mark in the picture.
    marked: Option<Hint>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Move {
    Take { step: Hint },
    Note { place: String, notes: Vec<String> },
    Set { place: String, value: Option<String> },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Asked {
    Check,
    Hint,
    Explain,
    Solve,
    Candidates,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Toml,
    Svg,
}

impl Move {
    fn make(&self, play: &mut Play) -> Result<(), Error> {
        match self {
            Self::Take { step } => play.take(step),
            Self::Note { place, notes } => play.note(place, &Vec::from_iter(notes.iter().map(String::as_str)))?,
            Self::Set { place, value } => play.set(place, value.as_deref())?,
        }
        Ok(())
    }
}

impl Game {
    /// An author may have changed the puzzle under the moves, so those that no longer fit are passed over.
    fn play(&self, puzzle: &Definition, context: &Context) -> Result<Play, Error> {
        let mut play = puzzle.play(context)?;
        self.moves.iter().for_each(|made| _ = made.make(&mut play));
        self.attempt.iter().try_for_each(|attempt| attempt.make(&mut play))?;
        Ok(play)
    }

    /// With no moves it is the source itself, whose errors have their lines.
    fn definition(&self, context: &Context) -> Result<Definition, Error> {
        let puzzle = Definition::read(&self.source, context)?;
        if self.moves.is_empty() { Ok(puzzle) } else { self.play(&puzzle, context)?.definition() }
    }

    pub(crate) fn show(&self, context: &Context) -> Result<Value, Error> {
        let puzzle = Definition::read(&self.source, context)?;
        let play = self.play(&puzzle, context)?;
        Ok(json!({
            "kind": puzzle.kind(),
            "title": puzzle.title(),
            "picture": if_supported(play.picture(self.marked.as_ref()))?,
            "solved": play.is_solved()?,
            "places": play,
        }))
    }

    pub(crate) fn run(&self, asked: Asked, context: &Context) -> Result<Value, Error> {
        let task = match asked {
            Asked::Check => Task::Check,
            Asked::Hint => Task::Hint,
            Asked::Explain => Task::Explain,
            Asked::Solve => Task::Solve,
            Asked::Candidates => Task::Candidates,
        };
        let context = &context.clone().with_option("until-filled", "true");
        Ok(reply::outcome(&self.definition(context)?.run(task, context)?))
    }

    pub(crate) fn export(&self, format: Format, context: &Context) -> Result<Value, Error> {
        let definition = self.definition(context)?;
        Ok(match format {
            Format::Toml => definition.export("toml", context)?.into(),
            Format::Svg => definition.picture(context)?.to_svg().into(),
        })
    }
}
