//! A definition from its keys, and its keys again.

use std::sync::Arc;

use serde_json::Value;

use super::{Definition, Heading, OwnGenre, Played};
use crate::Error;
use crate::clues::KeySet;
use crate::definition::answer::HeldAnswers;
use crate::definition::locate::Source;
use crate::definition::lookup::Found;
use crate::definition::stored::Stored;
use crate::definition::unread::refusal;
use crate::definition::{AnyKind, AnyPuzzle, Context, Moves, Unread, document};
use crate::read::{Keys, decode, decode_key, encode, nearest, unknown};

/// The newest version of the definition format.
pub(in crate::definition) const VERSION: u64 = 1;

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
        if let Some(inner) = generated_definition(&keys) {
            let read = Self::from_keys(inner.clone(), default_kind, context);
            let mut definition = read.map_err(|error| error.at_key("definition"))?;
            definition.answers.set_from_record(keys);
            return Ok(definition);
        }
        // The version comes first, since nothing else in a newer file can be judged.
        check_version(keys.shift_remove("version")).map_err(|error| error.at_key("version"))?;
        keys.shift_remove("$schema");
        let named: Option<String> = keys.shift_remove("kind").map(|kind| decode_key("kind", &kind)).transpose()?;
        let own_genre = OwnGenre::take(&mut keys, context)?;
        let name = named.as_deref().or(default_kind);
        let Found { entry, variant } = match (&own_genre, name) {
            (Some(genre), _) => {
                genre.admit(named.as_deref(), &keys).map(|()| Found { entry: &genre.entry, variant: None })?
            }
            (None, Some(kind)) => context.registry().find(kind).map_err(|error| error.at_key("kind"))?,
            (None, None) => return Err(Error::input("missing key `kind`, which names the kind of puzzle")),
        };
        let kind = entry.describe();
        let mut heading: Heading = decode(&take_keys(&mut keys, &|name| Heading::KEYS.contains(&name)).into())?;
        let unread: Option<Vec<Unread>> =
            keys.shift_remove("unread").map(|list| decode_key("unread", &list)).transpose()?;
        let (puzzle, mut shared) = load(kind, keys)?;
        heading.id = shared.shift_remove("id").map(read_id).transpose()?;
        let answer = shared.shift_remove("answer").unwrap_or_default();
        let mut definition = Self::of(Played::new(puzzle, decode(&shared.into())?), heading);
        definition.own_genre = own_genre;
        definition.answers.set(answer);
        for part in unread.unwrap_or_default() {
            definition = definition.with_unread(part);
        }
        Ok(match variant.and(name) {
            Some(name) => definition.with_variant_named(name, context),
            None => definition,
        })
    }

    /// Writes the puzzle as `toml`, as `json`, or in a format of its kind.
    ///
    /// # Errors
    /// If there is no such format, or the puzzle holds something that the format cannot. Only `toml` and `json` can say
    /// what was [not read](Unread); with the option `ignore-unread`, that is forgotten.
    pub fn export(&self, format: &str, context: &Context) -> Result<String, Error> {
        let unread = self.unread_to_export(context)?;
        match format {
            "toml" => toml::to_string(&encode(&self.keys_with(&unread)?)?)
                .map_err(|error| Error::unsupported(error.to_string())),
            "json" => Ok(Value::Object(self.keys_with(&unread)?).to_string()),
            _ => {
                self.admit_outside_format(format, &unread)?;
                self.played.puzzle.export(format, self, &context.started()).map_err(|error| self.locate(error))
            }
        }
    }

    /// Writes the puzzle in a format of its kind that is not text, such as `puz`. `None` if it has no such format.
    ///
    /// # Errors
    /// As for [`export`](Self::export).
    pub fn export_binary(&self, format: &str, context: &Context) -> Result<Option<Vec<u8>>, Error> {
        let Some(written) = self.played.puzzle.export_binary(format, self, &context.started()) else { return Ok(None) };
        self.admit_outside_format(format, &self.unread_to_export(context)?)?;
        written.map(Some).map_err(|error| self.locate(error))
    }

    fn admit_outside_format(&self, format: &str, unread: &[Unread]) -> Result<(), Error> {
        if !unread.is_empty() {
            Err(refusal("only toml and json can say that a puzzle is partly read", unread))
        } else if self.played.has_written_moves() {
            Err(Error::unsupported(format!("a player's moves can be written as toml or json, not as {format}")))
        } else {
            Ok(())
        }
    }

    /// What some readers of a format would drop from the puzzle, were it [exported](Self::export).
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command calls this"))]
    pub(crate) fn caveats(&self, format: &str) -> Vec<String> {
        self.played.puzzle.caveats(format)
    }

    /// Writes the puzzle as a link, if that is the format and its kind has an ID for one.
    pub(crate) fn export_link(&self, format: &str, id: Option<&str>, keys: &KeySet) -> Result<String, Error> {
        match id {
            Some(id) if format == "puzzlink" => crate::link::write(keys, id, &self.played.puzzle.keys()?),
            _ => {
                let formats = if id.is_some() { "toml, json or puzzlink" } else { "toml or json" };
                Err(Error::unsupported(format!("{} can be written as {formats}, not as {format}", self.kind())))
            }
        }
    }

    pub(in crate::definition) fn keys(&self) -> Result<Keys, Error> {
        self.keys_with(&self.unread)
    }

    fn keys_with(&self, unread: &[Unread]) -> Result<Keys, Error> {
        let mut keys = Keys::from_iter([("version".into(), VERSION.into()), ("kind".into(), self.kind().into())]);
        keys.extend(encode(&self.heading)?);
        keys.extend(self.played.puzzle.keys()?);
        if let Some(moves) = &self.played.moves {
            keys.extend(encode(&**moves)?);
        }
        if let Some(answer) = self.answers.key() {
            keys.insert("answer".into(), answer.clone());
        }
        if !unread.is_empty() {
            keys.insert("unread".into(), serde_json::json!(unread));
        }
        if let Some(genre) = &self.own_genre {
            keys.insert("genre".into(), genre.table.clone());
        }
        Ok(keys)
    }

    /// The keys that hold a player's moves, whether the kind reads them or not.
    pub(crate) fn move_keys(&self) -> Result<Keys, Error> {
        Ok(take_keys(&mut self.keys()?, &Moves::is_key))
    }

    /// The same puzzle with other moves, which `check` then judges in place of any answer.
    pub(crate) fn with_moves(&self, moves: Moves, context: &Context) -> Result<Self, Error> {
        let mut keys = self.played.puzzle.keys()?;
        take_keys(&mut keys, &Moves::is_key);
        keys.extend(encode(&moves)?);
        let kind = match &self.own_genre {
            Some(genre) => &genre.entry,
            None => context.registry().kind(self.kind())?,
        };
        let (puzzle, shared) = load(kind.describe(), keys)?;
        let played = Played::new(puzzle, Moves { deduced: moves.deduced, ..decode(&shared.into())? });
        let stored = self.stored.clone().map(Stored::hidden);
        Ok(Self { played, stored, source: None, answers: HeldAnswers::default(), ..self.clone() })
    }
}

/// The definition in a record that `generate` wrote.
fn generated_definition(keys: &Keys) -> Option<&Keys> {
    if keys.contains_key("seed") && keys.contains_key("number") { keys.get("definition")?.as_object() } else { None }
}

/// Whether a key means the same in a definition of any kind.
pub(crate) fn is_common_key(name: &str) -> bool {
    is_shared(name) || Heading::KEYS.contains(&name) || ["version", "kind", "genre", "unread"].contains(&name)
}

/// Whether a key belongs to the definition, unless its kind has one of that name.
fn is_shared(name: &str) -> bool {
    matches!(name, "id" | "answer") || Moves::is_key(name)
}

/// Reads a kind's own keys, and returns the shared ones that are left.
fn load(kind: Arc<dyn AnyKind>, mut keys: Keys) -> Result<(Arc<dyn AnyPuzzle>, Keys), Error> {
    let Some(own) = kind.key_names() else {
        // It is shown them all, and owns those that it would write again.
        let mut shared = take_keys(&mut keys.clone(), &is_shared);
        let puzzle = kind.load(keys)?;
        if !shared.is_empty() {
            let kept = puzzle.keys()?;
            shared.retain(|name, _| !kept.contains_key(name));
        }
        return Ok((puzzle, shared));
    };
    let shared = take_keys(&mut keys, &|name| is_shared(name) && !own.contains(&name));
    // A table of puzzles of several kinds has `null` in the columns of the others.
    keys.retain(|name, value| !value.is_null() || own.contains(&name.as_str()));
    if let Some(name) = keys.keys().find(|name| !own.contains(&name.as_str())) {
        return Err(unknown_key(name, &own));
    }
    Ok((kind.load(keys)?, shared))
}

/// A slip for a key of every kind is suggested too, though those are not listed.
fn unknown_key(name: &str, own: &[&str]) -> Error {
    let mut common = vec!["version", "answer"];
    common.extend(Heading::KEYS);
    common.extend(Moves::KEYS.map(|(name, _)| name));
    let known = if nearest(name, own).is_none() && nearest(name, &common).is_some() { &common } else { own };
    unknown("key", name, known.iter().copied()).at_name(name)
}

fn take_keys(keys: &mut Keys, is_taken: &dyn Fn(&str) -> bool) -> Keys {
    let mut taken = Keys::new();
    keys.retain(|name, value| {
        if is_taken(name) {
            taken.insert(name.clone(), value.take());
        }
        !is_taken(name)
    });
    taken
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
