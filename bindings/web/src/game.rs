//! A puzzle with a player's moves, and what can be asked of it.

use gridwright::definition::{Context, Definition, Hint, Play, Status, Task, Unread};
use gridwright::picture::Picture;
use gridwright::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::reply::{self, if_supported};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Game {
    source: String,
    moves: Vec<Move>,
    /// Whether the user has asked for answers about the part of the puzzle that was read.
    #[serde(default)]
    ignores_unread: bool,
    /// A move that is being tried. Unlike the others, it is an error if it does not fit.
    attempt: Option<Move>,
    /// A step to mark in the picture.
    marked: Option<Hint>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Move {
    Take { step: Box<Hint> },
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

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Progress {
    Unsolved,
    Solved,
    /// The moves meet the rules that were read, but the library gives no verdict.
    Withheld,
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
        for made in self.moves.iter() {
            _ = made.make(&mut play);
        }
        self.attempt.iter().try_for_each(|attempt| attempt.make(&mut play))?;
        Ok(play)
    }

    /// With no moves it is the source itself, whose errors have their lines.
    pub(crate) fn definition(&self, context: &Context) -> Result<Definition, Error> {
        let puzzle = Definition::read(&self.source, context)?;
        if self.moves.is_empty() { Ok(puzzle) } else { self.play(&puzzle, context)?.definition() }
    }

    /// The context for a verdict. An export has no use for it, since it must go on saying what was not read.
    fn judging(&self, context: &Context) -> Context {
        if self.ignores_unread { context.clone().with_option("ignore-unread", "true") } else { context.clone() }
    }

    pub(crate) fn show(&self, context: &Context) -> Result<Value, Error> {
        let puzzle = Definition::read(&self.source, context)?;
        let play = self.play(&puzzle, &self.judging(context))?;
        let (name, about) = puzzle.kind_in_words(context);
        let picture = if_supported(play.picture(self.marked.as_ref()))?;
        Ok(json!({
            "kind": puzzle.kind(),
            "name": picture.as_ref().map(Picture::name).filter(|name| !name.is_empty()).unwrap_or(name),
            "about": about,
            "title": puzzle.title(),
            "picture": picture,
            "progress": progress(&play)?,
            "unread": Vec::from_iter(puzzle.doubts(context)?.iter().map(Unread::text)),
            "missing": missing_words(&puzzle, &self.judging(context)),
            "places": play,
        }))
    }

    pub(crate) fn run(&self, asked: Asked, context: &Context) -> Result<Value, Error> {
        let judging = self.judging(context);
        let play = || self.play(&Definition::read(&self.source, context)?, &judging);
        let outcome = match asked {
            Asked::Check => return check(&play()?, &judging),
            Asked::Hint => play()?.hint(),
            Asked::Explain => self.definition(context)?.run(Task::Explain, &judging),
            Asked::Solve => self.definition(context)?.run(Task::Solve, &judging),
            Asked::Candidates => self.definition(context)?.run(Task::Candidates, &judging),
        };
        Ok(reply::outcome(&outcome?))
    }

    pub(crate) fn export(&self, format: Format, context: &Context) -> Result<Value, Error> {
        let definition = self.definition(context)?;
        Ok(match format {
            Format::Toml => definition.export("toml", context)?.into(),
            Format::Svg => definition.picture(context)?.to_svg().into(),
        })
    }
}

/// Moves that break no rule may yet lead nowhere, or look finished and lack something.
fn check(play: &Play, context: &Context) -> Result<Value, Error> {
    let outcome = play.check()?;
    let mut reply = reply::outcome(&outcome);
    if outcome.status() == Status::Valid {
        reply["isStuck"] = (!play.can_be_finished()?).into();
        let finished = play.definition()?.run(Task::Check, &context.clone().with_option("finished", "true"));
        reply["ifFinished"] = json!(finished.ok().as_ref().map(reply::outcome));
    } else if outcome.status() == Status::Complete && !play.is_solved()? {
        // The two disagree only on a word board where nothing is traced and nothing is left to trace.
        reply["status"] = reply::NO_WORDS.into();
    }
    Ok(reply)
}

fn progress(play: &Play) -> Result<Progress, Error> {
    match play.is_solved() {
        Ok(true) => Ok(Progress::Solved),
        Ok(false) => Ok(Progress::Unsolved),
        Err(error) if error.kind() == ErrorKind::Unread => Ok(Progress::Withheld),
        Err(error) => Err(error),
    }
}

/// The words of a word search's list that are not on its board. Boggle's list is only a dictionary.
fn missing_words(puzzle: &Definition, context: &Context) -> Vec<String> {
    if puzzle.kind() != "word-search" {
        return Vec::new();
    }
    // A board with no list, or one that was only partly read, is still drawn. The tasks say what is wrong with it.
    puzzle.run(Task::Solve, context).ok().and_then(|outcome| outcome.field("missing")).unwrap_or_default()
}
