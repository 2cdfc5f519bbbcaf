//! Tells what a JSON object is: a definition, a format's own, or a record that holds a puzzle among other fields.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::documents::has_json_key;
use super::entry::{Content, parse_document};
use super::input_record::InputRecord;
use super::reader::{Extent, Reader};
use super::scan::Scan;
use super::stream::{Definitions, read_field};
use crate::Error;
use crate::read::{Lines, Role, limits};

/// Whether the object names a kind, or is the record that `generate` writes round one that does.
fn names_its_kind(json: &str) -> bool {
    // ipuz has a list of kinds.
    if !has_json_key(json, "kind", "") || has_json_key(json, "kind", "[") {
        return false;
    } else if json.starts_with("{\"kind\"") || json.starts_with("{\"version\"") {
        return true;
    }
    let keys = serde_json::from_str::<IndexMap<String, IgnoredAny>>(json);
    keys.map_or(true, |keys| {
        keys.contains_key("kind") || (keys.contains_key("definition") && keys.contains_key("seed"))
    })
}

/// Whether it has a genre of its own. A record may have a field of that name, which only says what its puzzle is.
fn carries_its_genre(json: &str) -> bool {
    has_json_key(json, "genre", "{")
        && serde_json::from_str::<Value>(json).map_or(true, |object| object["genre"].get("clues").is_some())
}

impl Definitions<'_> {
    pub(super) fn json_object(&mut self, line: usize, json: String) {
        if self.context.option("field").is_some() && self.depth == 0 {
            return self.record(line, json);
        }
        if names_its_kind(&json) || carries_its_genre(&json) {
            return self.push(line, Content::Document(json));
        }
        if let Some(reader) = self.recognising(Extent::Line, json.trim()) {
            return self.push(line, Content::Outside(reader, json));
        }
        if self.context.assumed_kind().is_some()
            && let Ok(read) = parse_document(&json, line, &self.context)
        {
            return self.push(line, Content::Read(Ok(read)));
        }
        let Some(reader) = self.recognising(Extent::File, &json) else { return self.record(line, json) };
        let has_keys_of_a_definition = has_json_key(&json, "rules", "")
            || (has_json_key(&json, "grid", "\"") && reader.is_fallback(&self.context));
        if has_keys_of_a_definition {
            self.push(line, Content::Document(json))
        } else {
            self.hand_to(&reader, line, json)
        }
    }

    /// What the reader finds nothing in is reported as a definition would be.
    fn hand_to(&mut self, reader: &Arc<dyn Reader>, line: usize, text: String) {
        let mut scan = Scan::default();
        reader.scan(&mut Lines::new(&text).numbered_from(line), &mut scan, &self.context);
        if scan.found.is_empty() { self.push(line, Content::Document(text)) } else { self.accept(reader, scan.found) }
    }

    fn record(&mut self, line: usize, json: String) {
        if let Err(error) = limits::check_parts(&json) {
            return self.push(line, Content::Read(Err(error.at_line(line))));
        }
        let Ok(object) = serde_json::from_str::<Map<String, Value>>(&json) else { return self.code(line, json) };
        if self.context.option("field").is_none() && self.is_definition(&object) {
            return self.push(line, Content::Document(json));
        }
        let record = InputRecord::of_object(object, self.depth, read_field);
        let headings = self.scan.headings.clone();
        self.scan.headings.use_up();
        let is_flat = record.fields.iter().all(|field| !field.value.is_array() && !field.value.is_object());
        if is_flat && self.depth == 0 {
            return self.push(line, Content::Object(record, headings, json.len()));
        }
        let mut puzzles = record.read(&headings, &self.context);
        if puzzles.is_empty() && self.depth == 0 {
            puzzles.push(Err(record.no_puzzle()));
        }
        for puzzle in puzzles {
            self.push(line, Content::Read(puzzle.map_err(|error| error.at_line(line))));
        }
    }

    /// Whether an object with no `kind` was meant as a definition, so that a slip in its keys has to be reported.
    fn is_definition(&self, object: &Map<String, Value>) -> bool {
        let has_rule_tables = object.get("rules").is_some_and(|rules| rules[0].get("type").is_some());
        let has_solution = object.keys().any(|key| Role::of(key) == Role::Solution);
        let is_named = self.context.option("kind").is_some();
        let is_bare = object.keys().all(|key| ["grid", "version", "title", "author", "notes"].contains(&key.as_str()));
        let has_drawing =
            object.get("grid").and_then(Value::as_str).is_some_and(|grid| is_named || is_bare || grid.contains('\n'));
        let has_no_puzzle_field = !object.keys().any(|key| matches!(Role::of(key), Role::Puzzle | Role::Board));
        let is_only_keys = is_named
            && has_no_puzzle_field
            && !object.values().any(|value| value.as_str().is_some_and(|text| text.contains(':')));
        has_rule_tables || (self.depth == 0 && !has_solution && (has_drawing || is_only_keys))
    }

    /// What is not quite JSON may be code, as with a comma after the last row.
    fn code(&mut self, line: usize, text: String) {
        // Code is searched for puzzles, and an answer would be taken for one more.
        if has_json_key(&text, "answer", "") {
            let message = "a record with an `answer` has to be valid JSON; look for a stray comma or quote";
            return self.push(line, Content::Read(Err(Error::input(message).at_line(line))));
        }
        let is_broken_definition = has_json_key(&text, "rules", "") || has_json_key(&text, "grid", "\"");
        match self.fallback.clone() {
            Some(reader) if !is_broken_definition => self.hand_to(&reader, line, text),
            _ => self.push(line, Content::Document(text)),
        }
    }
}
