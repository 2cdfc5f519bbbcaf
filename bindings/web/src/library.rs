//! Where puzzles come from: the kinds' examples, an input, or a generator.

use std::collections::BTreeMap;

use gridwright::Error;
use gridwright::definition::{Context, Definition, Definitions, Registry};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::reply;

/// How many puzzles of one input are offered.
const MOST_LISTED: usize = 200;

/// The command's flags. Those that name a file have its text instead.
#[derive(Deserialize)]
pub(crate) struct Settings {
    options: BTreeMap<String, String>,
    files: BTreeMap<String, String>,
}

impl Settings {
    pub(crate) fn apply(&self, context: &Context) -> Context {
        let context = self.options.iter().fold(context.clone(), |context, (name, it)| context.with_option(name, it));
        self.files.iter().fold(context, |context, (name, text)| context.with_file(name, text))
    }
}

pub(crate) fn kinds(registry: &Registry) -> Value {
    let recipes: BTreeMap<_, _> = registry.recipes().collect();
    let describe = |(kind, about)| {
        let name = registry.display_name(kind);
        let example = registry.example(kind);
        let flags = recipes.get(kind).map(|recipe| recipe.flags());
        json!({ "kind": kind, "name": name, "also": registry.other_names(kind), "about": about, "example": example, "flags": flags })
    };
    registry.kinds().map(describe).collect()
}

/// The picture of a kind's example, if there is one.
pub(crate) fn thumbnail(kind: &str, context: &Context) -> Value {
    let example = context.registry().example(kind);
    json!(example.and_then(|text| Definition::parse(text, context).and_then(|puzzle| puzzle.picture(context)).ok()))
}

/// Each puzzle of an input as a definition, or its error. One that is in TOML already keeps its comments and layout.
pub(crate) fn read(input: &[u8], context: &Context) -> Value {
    let is_toml = |text: &&str| !text.trim_start().starts_with('{') && Definition::parse(text, context).is_ok();
    let written = if context.option("words").is_none() { str::from_utf8(input).ok().filter(is_toml) } else { None };
    let describe = |definition: Definition| {
        definition.play(context)?;
        let source = written.map_or_else(|| definition.export("toml", context), |text| Ok(text.to_owned()))?;
        let title = definition.title().or(definition.id());
        // The page lists what was not read for as long as the puzzle is open.
        let mut warnings = definition.warnings().to_vec();
        warnings.retain(|warning| definition.unread().iter().all(|unread| unread.text() != warning));
        Ok(json!({ "kind": definition.kind(), "title": title, "source": source, "warnings": warnings }))
    };
    let mut puzzles = Definitions::new(input, context);
    let listed = puzzles.by_ref().take(MOST_LISTED).map(|(line, puzzle)| match puzzle.and_then(describe) {
        Ok(puzzle) => json!({ "line": line, "puzzle": puzzle }),
        Err(error) => json!({ "line": line, "error": reply::error(&error) }),
    });
    json!({ "entries": Vec::from_iter(listed), "more": puzzles.next().is_some() })
}

pub(crate) fn generate(kind: &str, seed: u64, context: &Context) -> Result<Value, Error> {
    let maker = context.registry().recipe(kind)?.maker(context)?;
    let source = maker.make(seed, context)?.definition().export("toml", context)?;
    Ok(json!({ "source": source, "warnings": maker.warnings() }))
}
