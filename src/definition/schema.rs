//! The JSON Schema of definitions, put together from those of the kinds and rules.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::Registry;
use super::envelope::VERSION;

/// The schema of a built-in kind or rule. It refers to nothing outside itself, so it can be set inside another.
pub(crate) fn schema_of<T: JsonSchema>() -> Option<String> {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    Some(settings.into_generator().into_root_schema_for::<T>().to_value().to_string())
}

/// The schema of a value that is one of these names. Public types say theirs this way, so that they need not
/// implement a dependency's trait.
pub(crate) fn one_of(names: &[&str]) -> schemars::Schema {
    schemars::json_schema!({ "enum": names })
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
        });
        let kinds = self.kinds.iter().map(|(&name, kind)| {
            let mut schema = table((kind.schema)());
            let rules: Vec<_> = self.rules_of(name).map(|(name, rule)| (name, table((rule.schema)()))).collect();
            if !rules.is_empty() {
                schema["properties"]["rules"] = json!({ "type": "array", "items": tagged("type", rules, &json!({})) });
            }
            (name, schema)
        });
        let mut schema =
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "gridwright definition" });
        merge(&mut schema, &tagged("kind", kinds.collect(), &shared));
        format!("{schema:#}")
    }
}

/// A plugin's schema, or one that allows any table if it has none that can be used.
fn table(text: Option<String>) -> Value {
    let usable = |schema: &Value| schema.is_object() && schema.get("properties").is_none_or(Value::is_object);
    let mut schema = text.and_then(|text| serde_json::from_str(&text).ok()).filter(usable).unwrap_or_else(|| json!({}));
    // Only a whole document may name its dialect.
    schema.as_object_mut().and_then(|keys| keys.shift_remove("$schema"));
    schema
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
