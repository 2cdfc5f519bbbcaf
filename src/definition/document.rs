//! TOML and JSON text as one tree of values, and that tree as a kind's own struct.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::locate::Source;
use crate::Error;
use crate::engine::require_room;
pub(crate) use crate::read::unknown;

/// The keys of a TOML or JSON definition.
pub(super) fn parse(source: &Source) -> Result<Map<String, Value>, Error> {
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

/// Reads a struct from its keys. A key that the struct would ignore is an error, whether or not its author asked.
pub(crate) fn decode<T: DeserializeOwned>(keys: &Value) -> Result<T, Error> {
    let mut decoded = None;
    decode_with(keys, &mut |deserializer| T::deserialize(deserializer).map(|value| decoded = Some(value)))?;
    Ok(decoded.expect("a struct that reads without an error has been read"))
}

/// It is one type whatever is read, so that all kinds and rules share the code for their lists, texts and numbers.
type Decoder<'a, 'b> = serde_path_to_error::Deserializer<'a, 'b, Noting<'a>>;
type Noting<'a> = serde_ignored::Deserializer<'a, 'a, &'a Value, &'a mut dyn FnMut(serde_ignored::Path<'_>)>;

fn decode_with(keys: &Value, read: &mut dyn FnMut(Decoder<'_, '_>) -> serde_json::Result<()>) -> Result<(), Error> {
    let mut ignored = None;
    let mut track = serde_path_to_error::Track::new();
    let mut note: &mut dyn FnMut(serde_ignored::Path<'_>) =
        &mut |path| _ = ignored.get_or_insert_with(|| dotted(&path));
    let result = read(Decoder::new(serde_ignored::Deserializer::new(keys, &mut note), &mut track));
    if let Some(path) = ignored {
        let key = path.rsplit('.').next().unwrap_or_default();
        return Err(unknown("key", key, []).at_key(path));
    }
    result.map_err(|error| {
        let reworded = reword(&error.to_string());
        let path = track.path();
        if path.iter().len() == 0 { reworded } else { reworded.at_key(path) }
    })
}

/// A struct's keys, without those that are absent.
pub(crate) fn encode(value: &impl Serialize) -> Result<Map<String, Value>, Error> {
    let mut value = serde_json::to_value(value).map_err(|error| Error::unsupported(error.to_string()))?;
    let mut pending = vec![&mut value];
    while let Some(value) = pending.pop() {
        match value {
            Value::Object(table) => {
                table.retain(|_, value| !value.is_null());
                pending.extend(table.values_mut());
            }
            Value::Array(list) => pending.extend(list),
            _ => {}
        }
    }
    match value {
        Value::Object(keys) => Ok(keys),
        _ => Err(Error::unsupported("a definition or rule must be written as a table of keys")),
    }
}

/// Puts serde's message in a definition's terms.
fn reword(message: &str) -> Error {
    for (start, what) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((name, expected)) = message
            .strip_prefix(start)
            .and_then(|rest| rest.rsplit_once("`, expected ").or(rest.rsplit_once("`, there are")))
        {
            return unknown(what, name, expected.split('`').skip(1).step_by(2));
        }
    }
    let words = [
        ("missing field", "missing key"),
        ("a sequence", "a list"),
        ("type: sequence", "type: list"),
        ("type: map", "type: table"),
    ];
    let message = words.iter().fold(message.to_owned(), |message, (serde, ours)| message.replace(serde, ours));
    Error::input(match message.rsplit_once("expected ").and_then(|(found, name)| Some((found, range_of(name)?))) {
        Some((found, (least, most))) if found.starts_with("invalid value") => {
            format!("{found}which is not from {least} to {most}")
        }
        Some((found, _)) => format!("{found}expected a whole number"),
        None => message,
    })
}

/// The least and the greatest of the type of whole number with this name, such as `u8`.
fn range_of(name: &str) -> Option<(i128, i128)> {
    let (sign, bits) = name.split_at_checked(1)?;
    let bits =
        if bits == "size" { usize::BITS } else { bits.parse().ok().filter(|bits| [8, 16, 32, 64].contains(bits))? };
    match sign {
        "u" => Some((0, (1 << bits) - 1)),
        "i" => Some((-1 << (bits - 1), (1 << (bits - 1)) - 1)),
        _ => None,
    }
}

fn dotted(path: &serde_ignored::Path<'_>) -> String {
    use serde_ignored::Path;
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", dotted(parent)),
        Path::Map { parent, key } => format!("{}.{key}", dotted(parent)).trim_start_matches('.').to_owned(),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => dotted(parent),
    }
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
