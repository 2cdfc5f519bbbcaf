//! A definition's keys as a struct, and back.
//!
//! `serde_json` could do the reading, but its errors are only text, in Rust's terms. These say which key is at fault, in
//! the terms of a definition, and suggest the nearest name.

use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};
use serde_json::{Map, Value};

use super::unknown;
use crate::Error;

/// Keys with their values, in the order in which they were written.
pub(crate) type Keys = Map<String, Value>;

/// A text, or a list of them.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a text, or a list of them")]
pub(crate) enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl OneOrMore {
    pub fn iter(&self) -> std::slice::Iter<'_, String> {
        match self {
            Self::One(text) => std::slice::from_ref(text).iter(),
            Self::More(texts) => texts.iter(),
        }
    }
}

impl Default for OneOrMore {
    fn default() -> Self {
        Self::More(Vec::new())
    }
}

/// Reads a value as a type. A key that a struct would ignore is an error, whether or not its author asked.
pub(crate) fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(Decoder(value)).map_err(|misfit| misfit.0)
}

/// The same for the value of a key, which an error then names.
pub(crate) fn decode_key<T: DeserializeOwned>(name: &str, value: &Value) -> Result<T, Error> {
    decode(value).map_err(|error| error.at_key(name))
}

/// A struct's keys, without those that are absent.
pub(crate) fn encode(value: &impl Serialize) -> Result<Keys, Error> {
    match serde_json::to_value(value) {
        Ok(Value::Object(mut keys)) => {
            remove_nulls(&mut keys);
            Ok(keys)
        }
        Ok(_) => Err(Error::unsupported("a definition or rule must be written as a table of keys")),
        Err(error) => Err(Error::unsupported(error.to_string())),
    }
}

fn remove_nulls(keys: &mut Keys) {
    keys.retain(|_, value| !value.is_null());
    let mut pending: Vec<&mut Value> = keys.values_mut().collect();
    while let Some(value) = pending.pop() {
        match value {
            Value::Object(inner) => remove_nulls(inner),
            Value::Array(items) => pending.extend(items),
            _ => {}
        }
    }
}

/// The keys that a type reads, if it is a plain struct. One that flattens a field has no such list.
pub(crate) fn key_names<T: DeserializeOwned>() -> Option<&'static [&'static str]> {
    let mut names = None;
    _ = T::deserialize(NameFinder(&mut names));
    names
}

#[derive(Debug)]
struct Misfit(Error);

impl Misfit {
    fn at_key(self, key: impl fmt::Display) -> Self {
        Self(self.0.at_key(key))
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Error::input(message.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => Unexpected::Other("list"),
            Unexpected::Map => Unexpected::Other("table"),
            Unexpected::Unit => Unexpected::Other("null"),
            other => other,
        };
        Self::custom(format_args!("invalid type: {found}, expected {expected}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self(unknown("value", name, known.iter().copied()))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self(unknown("key", name, known.iter().copied()).at_name(name))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format_args!("missing key `{name}`"))
    }
}

#[derive(Clone, Copy)]
struct Decoder<'a>(&'a Value);

impl<'a> Decoder<'a> {
    fn expected(self, what: &str) -> Misfit {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(truth) => Unexpected::Bool(*truth),
            Value::Number(number) if let Some(whole) = number.as_i64() => Unexpected::Signed(whole),
            Value::Number(number) => Unexpected::Float(number.as_f64().unwrap_or_default()),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, &what)
    }

    fn whole_number(self, least: i128, greatest: i128) -> Result<i128, Misfit> {
        match self.0.as_number().and_then(serde_json::Number::as_i128) {
            Some(number) if (least..=greatest).contains(&number) => Ok(number),
            Some(number) => Err(de::Error::custom(format_args!(
                "invalid value: integer `{number}`, which is not from {least} to {greatest}"
            ))),
            None => Err(self.expected("a whole number")),
        }
    }

    fn table_with(self, names: &'static [&'static str]) -> Result<Table<'a>, Misfit> {
        let keys = self.0.as_object().ok_or_else(|| self.expected("a table"))?;
        match keys.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(de::Error::unknown_field(name, names)),
            None => Ok(Table::new(keys)),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
            visitor.$visit(self.whole_number(<$type>::MIN.into(), <$type>::MAX.into())? as $type)
        }
    )*};
}

/// The methods of a deserializer that has a method `whole_number`.
macro_rules! all_whole_numbers {
    () => {
        whole_numbers! {
            deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
            deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64,
            deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
            deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
        }
    };
}

impl<'a> Deserializer<'a> for Decoder<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) if let Some(whole) = number.as_u64() => visitor.visit_u64(whole),
            Value::Number(number) if let Some(whole) = number.as_i64() => visitor.visit_i64(whole),
            Value::Number(number) => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(keys) => visitor.visit_map(Table::new(keys)),
        }
    }

    all_whole_numbers!();

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let items = self.0.as_array().ok_or_else(|| self.expected("a list"))?;
        let mut list = List { items, next: 0 };
        let decoded = visitor.visit_seq(&mut list)?;
        if list.next < items.len() {
            return Err(de::Error::invalid_length(items.len(), &"a shorter list"));
        }
        Ok(decoded)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_map(self.table_with(names)?)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Value::Object(keys) if keys.len() == 1 => visitor.visit_enum(MapAccessDeserializer::new(Table::new(keys))),
            _ => Err(self.expected("a name, or a table with one key")),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct tuple tuple_struct map identifier ignored_any
    }
}

struct List<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'a> SeqAccess<'a> for List<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let index = self.next;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Decoder(item)).map(Some).map_err(|misfit| misfit.at_key(format_args!("[{index}]")))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len() - self.next)
    }
}

struct Table<'a> {
    rest: serde_json::map::Iter<'a>,
    /// The one whose name has been read.
    current: Option<(&'a String, &'a Value)>,
}

impl<'a> Table<'a> {
    fn new(keys: &'a Keys) -> Self {
        Self { rest: keys.iter(), current: None }
    }
}

impl<'a> MapAccess<'a> for Table<'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        self.current = self.rest.next();
        self.current.map(|(name, _)| seed.deserialize(NameDecoder(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        let (name, value) = self.current.take().ok_or_else(|| de::Error::custom("a value has no key"))?;
        seed.deserialize(Decoder(value)).map_err(|misfit| misfit.at_key(name))
    }
}

/// Reads the name of a key, which may stand for a number.
struct NameDecoder<'a>(&'a str);

impl NameDecoder<'_> {
    fn whole_number(self, least: i128, greatest: i128) -> Result<i128, Misfit> {
        let value = self.0.parse().map_or_else(|_| self.0.into(), Value::Number);
        Decoder(&value).whole_number(least, greatest).map_err(|misfit| misfit.at_key(self.0))
    }
}

impl<'a> Deserializer<'a> for NameDecoder<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_borrowed_str(self.0)
    }

    all_whole_numbers!();

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0))
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i128 u128 f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}

/// Reads nothing, but keeps the names that a struct asks for.
struct NameFinder<'a>(&'a mut Option<&'static [&'static str]>);

impl<'de> Deserializer<'de> for NameFinder<'_> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Misfit> {
        Err(de::Error::custom("there is nothing to read"))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        *self.0 = Some(names);
        self.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct seq
        tuple tuple_struct map enum identifier ignored_any
    }
}
