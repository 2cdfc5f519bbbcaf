//! A genre that a definition carries with it, under the key `genre`.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::Error;
use crate::definition::{Context, KindEntry};
use crate::read::Keys;

pub(super) struct OwnGenre {
    pub entry: KindEntry,
    /// As it is written out.
    pub table: Value,
}

impl OwnGenre {
    /// Takes it out of a definition's keys, if it is there. The puzzles of a batch that carry the same one share it.
    pub fn take(keys: &mut Keys, context: &Context) -> Result<Option<Arc<Self>>, Error> {
        let (Some(tables), Some(Value::Object(_))) = (context.registry().genre_tables, keys.get("genre")) else {
            return Ok(None);
        };
        let table = keys.shift_remove("genre").unwrap_or_default();
        let read = || Ok(Self { entry: (tables.read)(&table)?, table: in_order_of_toml(table.clone()) });
        context.cached(&table.to_string(), read).map(Some)
    }

    /// Fails unless the rest of the definition is a puzzle of this genre.
    pub fn admit(&self, kind: Option<&str>, keys: &Keys) -> Result<(), Error> {
        let name = &self.entry.name;
        if kind.is_some_and(|kind| kind != name) {
            return Err(Error::input(format!("the genre that this definition carries is `{name}`")).at_key("kind"));
        } else if keys.is_empty() {
            let otherwise = if cfg!(feature = "cli") { ", or give this file with --genre" } else { "" };
            let message = format!("this is a genre with no puzzle; write a puzzle's keys above `[genre]`{otherwise}");
            return Err(Error::input(message).at_name("genre"));
        }
        Ok(())
    }
}

/// TOML is written with a table's plain values before its tables. The order of the clues is that of a link, so if one is
/// a table then all are made so.
fn in_order_of_toml(mut genre: Value) -> Value {
    if let Some(clues) = genre["clues"].as_object_mut()
        && clues.values().any(Value::is_object)
    {
        for key in clues.values_mut().filter(|key| key.is_string()) {
            *key = json!({ "holds": key.take() });
        }
    }
    let parts = genre.as_object_mut().map(std::mem::take).unwrap_or_default();
    let (tables, plain): (Vec<_>, Vec<_>) = parts.into_iter().partition(|(_, part)| part.is_object());
    plain.into_iter().chain(tables).collect()
}
