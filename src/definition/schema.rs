//! The JSON Schema of definitions, put together from those of the kinds and rules.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::envelope::VERSION;
use super::{KindEntry, Moves, Registry};

/// What an outside crate writes as `schemars::schema_for!`, with less code to compile for each type.
pub(crate) fn schema_of<T: JsonSchema>() -> Option<String> {
    schema_from(T::json_schema)
}

fn schema_from(describe: fn(&mut SchemaGenerator) -> Schema) -> Option<String> {
    let mut generator = SchemaGenerator::default();
    let mut schema = describe(&mut generator).to_value();
    schema["$defs"] = generator.take_definitions(false).into();
    Some(schema.to_string())
}

/// The schema of a value that is one of these names. Public types say theirs this way, so that they need not
/// implement a dependency's trait.
pub(crate) fn one_of(names: &[&str]) -> Schema {
    schemars::json_schema!({ "enum": names })
}

impl KindEntry {
    /// The schema of the kind's keys, with those for a player's moves.
    fn schema(&self) -> Value {
        let mut schema = table(self.describe().schema());
        for (name, about) in Moves::KEYS {
            if schema["properties"][name].is_null() {
                schema["properties"][name] = match name {
                    "entries" => json!({ "type": "string", "description": about }),
                    _ => json!({ "type": "array", "items": { "type": "string" }, "description": about }),
                };
            }
        }
        schema
    }

    /// Each key of the schema, with its help.
    #[cfg(feature = "cli")]
    pub(crate) fn keys(&self) -> Vec<(String, String)> {
        let schema = self.schema();
        let Some(keys) = schema["properties"].as_object() else { return Vec::new() };
        let help = |key: &Value| key["description"].as_str().unwrap_or_default().replace('\n', " ");
        keys.iter().map(|(name, key)| (name.clone(), help(key))).collect()
    }
}

impl Registry {
    /// A JSON Schema (draft 7) of the definitions of every kind, as JSON text.
    pub fn schema(&self) -> String {
        let shared = json!({
            "$schema": { "type": "string", "description": "Where an editor finds this schema." },
            "version": { "type": "integer", "minimum": 1, "maximum": VERSION, "description": "The format's version." },
            "id": { "type": ["string", "integer"], "description": "What its source calls it; results repeat it." },
            "title": { "type": "string" },
            "author": { "type": "string" },
            "notes": { "type": "string", "description": "Words for the reader, which the solver ignores." },
            "answer": {
                "type": ["object", "array", "string", "integer"],
                "description": "A solution as `solve` writes it, which `check` judges as finished.",
            },
            "unread": {
                "type": "array",
                "description": "What its source had that was not read: something that may add a `rule`, or `change` the puzzle.",
                "items": {
                    "type": "object",
                    "properties": { "rule": { "type": "string" }, "change": { "type": "string" } },
                    "additionalProperties": false,
                },
            },
        });
        let mut kinds = Vec::new();
        for kind in self.entries() {
            let mut schema = kind.schema();
            let mut rules = Vec::new();
            for (name, rule) in self.rules_of(&kind.name) {
                rules.push((name, table_from(rule.schema)));
            }
            if !rules.is_empty() {
                schema["properties"]["rules"] = json!({ "type": "array", "items": tagged("type", rules, &json!({})) });
            }
            kinds.push((&*kind.name, schema));
        }
        let mut schema =
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "gridwright definition" });
        merge(&mut schema, &tagged("kind", kinds, &shared));
        if let Some(tables) = self.genre_tables {
            allow_own_genre(&mut schema, table_from(tables.schema));
        }
        format!("{schema:#}")
    }
}

/// A definition that carries its genre need not name a kind, and has keys that only its genre knows.
fn allow_own_genre(schema: &mut Value, genre: Value) {
    let has_genre = json!({ "required": ["genre"] });
    schema["properties"]["genre"] = genre;
    let kinds = std::mem::replace(&mut schema["properties"]["kind"], json!({ "type": "string" }));
    let required = std::mem::replace(&mut schema["required"], json!([]));
    for case in schema["allOf"].as_array_mut().into_iter().flatten() {
        case["if"]["not"] = has_genre.clone();
    }
    merge(schema, &json!({ "if": has_genre, "else": { "required": required, "properties": { "kind": kinds } } }));
}

/// A plugin's schema, or one that allows any table if it has none that can be used.
fn table(schema: Option<Value>) -> Value {
    let usable = |schema: &Value| schema.is_object() && schema.get("properties").is_none_or(Value::is_object);
    let whole = schema.filter(usable).unwrap_or_else(|| json!({}));
    let mut schema = whole.clone();
    // Only a whole document may name its dialect, or refer to its own parts.
    if let Some(keys) = schema.as_object_mut() {
        keys.retain(|key, _| !["$schema", "$defs", "definitions"].contains(&&**key));
    }
    inline(&mut schema, &whole, &mut Vec::new());
    schema
}

/// The same, from a function that gives the schema as JSON text.
fn table_from(schema: fn() -> Option<String>) -> Value {
    table(schema().and_then(|text| serde_json::from_str(&text).ok()))
}

/// Replaces each reference to a part of `whole` by that part. One that leads back into itself allows anything.
fn inline(schema: &mut Value, whole: &Value, open: &mut Vec<String>) {
    let keys = match schema {
        Value::Object(keys) => keys,
        Value::Array(items) => {
            for item in items {
                inline(item, whole, open);
            }
            return;
        }
        _ => return,
    };
    let pointer = keys.get("$ref").and_then(|reference| reference.as_str()?.strip_prefix('#')).map(str::to_owned);
    if pointer.is_some() {
        keys.shift_remove("$ref");
    }
    for inner in keys.values_mut() {
        inline(inner, whole, open);
    }
    if let Some(pointer) = pointer.filter(|pointer| !pointer.is_empty() && !open.contains(pointer))
        && let Some(mut part) = whole.pointer(&pointer).cloned()
    {
        open.push(pointer);
        inline(&mut part, whole, open);
        open.pop();
        for (key, value) in part.as_object_mut().map(std::mem::take).unwrap_or_default() {
            keys.entry(key).or_insert(value);
        }
    }
}

/// A table whose `tag` key picks one of the cases, all of which take the `shared` keys too.
fn tagged(tag: &str, cases: Vec<(&str, Value)>, shared: &Value) -> Value {
    let mut properties = json!({ tag: { "enum": cases.iter().map(|(name, _)| name).collect::<Vec<_>>() } });
    merge(&mut properties, shared);
    let cases = cases.into_iter().map(|(name, mut schema)| {
        for key in properties.as_object().into_iter().flat_map(|properties| properties.keys()) {
            schema["properties"][key] = json!({});
        }
        json!({ "if": { "properties": { tag: { "const": name } }, "required": [tag] }, "then": schema })
    });
    let cases: Vec<Value> = cases.collect();
    json!({ "type": "object", "required": [tag], "properties": properties, "allOf": cases })
}

fn merge(table: &mut Value, more: &Value) {
    for (key, value) in more.as_object().into_iter().flatten() {
        table[key] = value.clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_inlined_and_a_circle_allows_anything() {
        let node = json!({ "properties": { "next": { "$ref": "#/$defs/Node" } } });
        let whole = json!({ "properties": { "first": { "$ref": "#/$defs/Node" } }, "$defs": { "Node": node } });
        let expected = json!({ "properties": { "first": { "properties": { "next": {} } } } });
        assert_eq!(table(Some(whole)), expected);
    }
}
