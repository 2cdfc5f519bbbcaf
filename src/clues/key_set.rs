//! All the keys of a kind. This one description drives reading, errors, the schema, drawing and links.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::spec::ValueType;
use super::{Key, KeySpec, Place};
use crate::Error;
use crate::read::{Keys, decode_key};

#[derive(Clone, Debug, Default)]
pub(crate) struct KeySet {
    /// In the order in which a link has them.
    pub keys: Vec<Arc<KeySpec>>,
    /// How many rows at the top and columns at the left hold only clues.
    pub margin: usize,
    pub longest_side: usize,
}

impl KeySet {
    pub fn new(keys: &[Key], margin: usize, longest_side: usize) -> Self {
        Self { keys: keys.iter().map(|key| Arc::new(key.spec())).collect(), margin, longest_side }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &KeySpec> + ExactSizeIterator + Clone {
        self.keys.iter().map(Arc::as_ref)
    }

    /// Every name that a definition may have.
    pub fn names(&self) -> Vec<&str> {
        self.iter().flat_map(KeySpec::names).collect()
    }

    /// The key of this name, if it holds clues.
    pub fn with_clues_under(&self, name: &str) -> Option<KeySpec> {
        self.iter().find(|key| key.name == name && !matches!(key.place, Place::Rooms | Place::Cages)).cloned()
    }

    /// Fails if a key is missing or is of the wrong type. That needs no reading of clues.
    pub fn check_types(&self, values: &Keys) -> Result<(), Error> {
        for slot in self.iter().flat_map(KeySpec::slots) {
            let name = slot.name;
            let Some(value) = values.get(name) else {
                if slot.is_required {
                    return Err(Error::input(format!("missing key `{name}`")));
                }
                continue;
            };
            match slot.value_type {
                ValueType::Drawing => decode_key::<String>(name, value).map(drop),
                ValueType::Number => decode_key::<usize>(name, value).map(drop),
                ValueType::Numbers => decode_key::<Vec<usize>>(name, value).map(drop),
                ValueType::Pairs => decode_key::<Vec<[usize; 2]>>(name, value).map(drop),
                ValueType::Flag => decode_key::<bool>(name, value).map(drop),
                ValueType::Texts => decode_key::<Vec<String>>(name, value).map(drop),
                ValueType::Tokens => decode_key::<Vec<Value>>(name, value).map(drop),
                ValueType::Table => decode_key::<IndexMap<String, String>>(name, value).map(drop),
            }?;
        }
        Ok(())
    }

    /// The JSON Schema of a table of these keys.
    pub fn schema(&self) -> Value {
        let mut properties = Keys::new();
        let mut required = Vec::new();
        for key in self.iter() {
            for slot in key.slots() {
                properties.insert(slot.name.to_owned(), key.schema(&slot));
                if slot.is_required {
                    required.push(slot.name);
                }
            }
        }
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }
}
