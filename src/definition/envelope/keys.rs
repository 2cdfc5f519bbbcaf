//! A definition from its keys, and its keys again.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{AnyKind, Definition, Heading, started};
use crate::Error;
use crate::definition::answer::HeldAnswers;
use crate::definition::locate::Source;
use crate::definition::play::{Lent, MOVE_KEYS};
use crate::definition::stored::Stored;
use crate::definition::unread::refusal;
use crate::definition::{Context, Link, Unread, document};

/// The newest version of the definition format.
pub(in crate::definition) const VERSION: u64 = 1;

type Keys = Map<String, Value>;
type Load = fn(&Value) -> Result<Arc<dyn AnyKind>, Error>;

impl Definition {
    /// Reads one definition, in TOML or JSON.
    ///
    /// # Errors
    /// If the text is malformed, is of a newer version, or has an unknown kind or key. Mistakes that only the kind can
    /// see, such as a cell off the grid, come to light when a task is run.
    pub fn parse(text: &str, context: &Context) -> Result<Self, Error> {
        Self::parse_at(text, 1, None, context)
    }

    /// Reads a definition that starts on `first_line` of its file, and is of `default_kind` if it names none.
    pub(crate) fn parse_at(
        text: &str,
        first_line: usize,
        default_kind: Option<&str>,
        context: &Context,
    ) -> Result<Self, Error> {
        let source = Source::new(text, first_line);
        match Self::from_keys(document::parse(&source)?, default_kind, context) {
            Ok(definition) => Ok(Self { source: Some(Arc::new(source)), ..definition }),
            Err(error) => Err(source.locate(error)),
        }
    }

    pub(crate) fn from_keys(mut keys: Keys, default_kind: Option<&str>, context: &Context) -> Result<Self, Error> {
        // A record that `generate` wrote.
        if let (Some(Value::Object(inner)), true) =
            (keys.get("definition"), keys.contains_key("seed") && keys.contains_key("number"))
        {
            let read = Self::from_keys(inner.clone(), default_kind, context);
            let mut definition = read.map_err(|error| error.at_key("definition"))?;
            definition.answers.set_from_record(keys);
            return Ok(definition);
        }
        // The version comes first, since nothing else in a newer file can be judged.
        check_version(keys.shift_remove("version")).map_err(|error| error.at_key("version"))?;
        keys.shift_remove("$schema");
        let named = keys.shift_remove("kind").map(|kind| document::decode::<String>(&kind));
        let kind = named.transpose().map_err(|error| error.at_key("kind"))?.or(default_kind.map(str::to_owned));
        let kind = kind.ok_or_else(|| Error::input("missing key `kind`, which names the kind of puzzle"))?;
        let entry = context.registry().kind(&kind).map_err(|error| error.at_key("kind"))?;
        let heading = Heading::KEYS.iter().filter_map(|&key| keys.shift_remove_entry(key)).collect();
        let mut heading: Heading = document::decode(&Value::Object(heading))?;
        let unread = keys.shift_remove("unread").map_or(Ok(Vec::new()), |list| document::decode::<Vec<Unread>>(&list));
        let unread = unread.map_err(|error| error.at_key("unread"))?;
        let (puzzle, mut spare) = load(entry.load, keys).map_err(suggest_shared_key)?;
        heading.id = spare.shift_remove("id").map(read_id).transpose()?;
        let mut definition = unread.into_iter().fold(Self::of(puzzle, heading), Self::with_unread);
        definition.answers.set(spare.shift_remove("answer").unwrap_or_default());
        Ok(definition)
    }

    /// Writes the puzzle as `toml`, as `json`, or in a format of its kind.
    ///
    /// # Errors
    /// If there is no such format, or the puzzle holds something that the format cannot. Only `toml` and `json` can say
    /// what was [not read](Unread); with the option `ignore-unread`, that is forgotten.
    pub fn export(&self, format: &str, context: &Context) -> Result<String, Error> {
        let unread = self.unread_to_export(context)?;
        match format {
            "toml" => toml::to_string(&document::encode(&self.keys_with(&unread)?)?)
                .map_err(|error| Error::unsupported(error.to_string())),
            "json" => Ok(Value::Object(self.keys_with(&unread)?).to_string()),
            _ if !unread.is_empty() => Err(refusal("only toml and json can say that a puzzle is partly read", &unread)),
            _ => self.puzzle.export(format, self, &started(context)).map_err(|error| self.locate(error)),
        }
    }

    /// What some readers of a format would drop from the puzzle, were it [exported](Self::export).
    pub fn caveats(&self, format: &str) -> Vec<String> {
        self.puzzle.caveats(format)
    }

    /// Writes the puzzle as a link, if that is the format and its kind has one.
    pub(crate) fn export_link(&self, format: &str, link: Option<Link>) -> Result<String, Error> {
        if format == "puzzlink"
            && let Some(link) = link
        {
            return link.write(&self.puzzle.keys()?);
        }
        let formats = if link.is_some() { "toml, json or puzzlink" } else { "toml or json" };
        Err(Error::unsupported(format!("{} can be written as {formats}, not as {format}", self.kind())))
    }

    pub(in crate::definition) fn keys(&self) -> Result<Keys, Error> {
        self.keys_with(&self.unread)
    }

    fn keys_with(&self, unread: &[Unread]) -> Result<Keys, Error> {
        let mut keys = Map::from_iter([("version".into(), VERSION.into()), ("kind".into(), self.kind().into())]);
        keys.extend(document::encode(&self.heading)?);
        keys.extend(self.puzzle.keys()?);
        keys.extend(self.answers.key().map(|answer| ("answer".to_owned(), answer.clone())));
        if !unread.is_empty() {
            keys.insert("unread".into(), serde_json::json!(unread));
        }
        Ok(keys)
    }

    /// The same puzzle with other moves, which `check` then judges in place of any answer.
    pub(in crate::definition) fn with_moves(&self, moves: Keys, context: &Context) -> Result<Self, Error> {
        let mut keys = Self { answers: HeldAnswers::default(), ..self.clone() }.keys()?;
        keys.retain(|name, _| !MOVE_KEYS.contains(&name.as_str()));
        keys.extend(moves);
        Ok(Self { stored: self.stored.clone().map(Stored::hidden), ..Self::from_keys(keys, None, context)? })
    }
}

/// Loads a kind's keys, and returns those shared ones that it does not have as keys of its own.
fn load(load: Load, keys: Keys) -> Result<(Arc<dyn AnyKind>, Keys), Error> {
    let mut keys = Value::Object(keys);
    let mut spare = Map::new();
    loop {
        let error = match Lent::load(load, &keys) {
            Ok(puzzle) => return Ok((puzzle, spare)),
            Err(error) => error,
        };
        let mut refused = ["id", "answer"].into_iter().filter(|&name| error.key().is_none_or(|key| key == name));
        spare.extend([refused.find_map(|name| keys.as_object_mut()?.shift_remove_entry(name)).ok_or(error.clone())?]);
    }
}

fn read_id(id: Value) -> Result<String, Error> {
    match id {
        Value::String(id) => Ok(id),
        Value::Number(id) => Ok(id.to_string()),
        _ => Err(Error::input("an ID is a string or a number").at_key("id")),
    }
}

fn check_version(version: Option<Value>) -> Result<(), Error> {
    match version.as_ref().map_or(Some(1), Value::as_u64) {
        Some(1..=VERSION) => Ok(()),
        None | Some(0) => Err(Error::input("the version is a whole number, from 1")),
        Some(newer) => Err(Error::unsupported(format!(
            "this definition is of version {newer}, and this gridwright reads up to version {VERSION}; upgrade it"
        ))),
    }
}

/// A kind knows only its own keys, so a misspelt shared one is caught here.
fn suggest_shared_key(error: Error) -> Error {
    let has_suggestion = |error: &Error| error.message().ends_with('?');
    if !error.message().starts_with("unknown key") || has_suggestion(&error) {
        return error;
    }
    let Some(key) = error.key() else { return error };
    let shared = document::unknown("key", key, Heading::KEYS.into_iter().chain(["version", "answer"])).at_key(key);
    if has_suggestion(&shared) { shared } else { error }
}
