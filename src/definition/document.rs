//! TOML and JSON text as one tree of values.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::locate::Source;
use crate::Error;
use crate::engine::require_room;
use crate::read::Keys;

/// The keys of a TOML or JSON definition.
pub(crate) fn parse(source: &Source) -> Result<Keys, Error> {
    crate::read::limits::check_definition(source.text())?;
    check_memory(source)?;
    if source.is_json() {
        let checked = serde_json::from_str::<NoRepeatedKey>(source.text());
        checked.and_then(|_| serde_json::from_str(source.text())).map_err(|error| source.json_error(&error))
    } else {
        toml::from_str(source.text())
            .map_err(|error| source.point(Error::input(error.message().trim()), error.span().unwrap_or_default()))
    }
}

/// A long list takes hundreds of bytes an item to parse and decode, and running out halfway would abort the process.
fn check_memory(source: &Source) -> Result<(), Error> {
    const SHORT_TEXT: usize = 1 << 16;
    let text = source.text();
    if text.len() < SHORT_TEXT {
        return Ok(());
    }
    let bytes_for_an_item = if source.is_json() { 352 } else { 640 };
    let items = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{' | b'=')).count();
    require_room("reading this definition", (items * bytes_for_an_item).saturating_add(4 * text.len()))
}

/// Any JSON in which no object has a key twice. Read as usual, the first of the two would be lost without a word.
struct NoRepeatedKey;

impl<'de> Deserialize<'de> for NoRepeatedKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($value:ty)?))*) => {$(
        fn $method<E: de::Error>(self $(, _: $value)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for NoRepeatedKey {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str) visit_unit());

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self, A::Error> {
        let mut keys = HashSet::new();
        while let Some(key) = table.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format_args!("duplicate key `{}`", key.escape_debug())));
            }
            table.next_value::<Self>()?;
        }
        Ok(self)
    }
}
