//! Where puzzles come from: the kinds' examples, an input, or a generator.

use std::collections::BTreeMap;
use std::time::Duration;

use gridwright::Error;
use gridwright::definition::{Context, Definition, Definitions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::reply;

/// How many puzzles of one input are offered.
const MOST_LISTED: usize = 200;

/// A new puzzle that takes longer to rate has no difficulty.
const PATIENCE: Duration = Duration::from_secs(3);

/// The command's flags.
#[derive(Deserialize)]
pub(crate) struct Settings {
    options: BTreeMap<String, String>,
    /// Those that name a file, each with that file's length.
    files: Vec<(String, usize)>,
}

impl Settings {
    /// Takes the files from the start of `bytes`, and gives the rest.
    pub(crate) fn apply<'a>(&self, mut bytes: &'a [u8], context: &Context) -> (Context, &'a [u8]) {
        let mut context = context.clone();
        for (name, value) in &self.options {
            context = context.with_option(name, value);
        }
        for (name, length) in &self.files {
            context = context.with_file(name, bytes.split_off(..*length).unwrap_or_default());
        }
        (context, bytes)
    }
}

pub(crate) fn kinds(context: &Context) -> Value {
    let registry = context.registry();
    let recipes: BTreeMap<_, _> = registry.recipes().collect();
    let describe = |(kind, about)| {
        let name = registry.display_name(kind);
        let variants = registry.variants(kind).filter_map(|example| variant(example, context));
        json!({
            "kind": kind,
            "also": registry.other_names(kind),
            "about": about,
            "example": registry.example(kind),
            "variants": Vec::from_iter(variants.filter(|variant| variant["name"] != name)),
            "name": name,
            "flags": recipes.get(kind).map(|recipe| recipe.flags()),
        })
    };
    registry.kinds().map(describe).collect()
}

fn variant(example: &str, context: &Context) -> Option<Value> {
    let picture = thumbnail(example, context);
    let rules = picture["rules"].as_array()?.iter().filter_map(|rule| rule["text"].as_str());
    Some(json!({ "name": picture["name"], "rules": Vec::from_iter(rules), "example": example }))
}

/// The picture of a definition, if there is one.
pub(crate) fn thumbnail(source: &str, context: &Context) -> Value {
    json!(Definition::parse(source, context).and_then(|puzzle| puzzle.picture(context)).ok())
}

/// Each puzzle of an input as a definition, or its error. One that is in TOML already keeps its comments and layout.
pub(crate) fn read(input: &[u8], context: &Context) -> Value {
    let is_toml = |text: &&str| !text.trim_start().starts_with('{') && Definition::parse(text, context).is_ok();
    let is_changed = ["words", "moves"].iter().any(|name| context.option(name).is_some());
    let written = if !is_changed { str::from_utf8(input).ok().filter(is_toml) } else { None };
    let describe = |definition: Definition| {
        definition.play(context)?;
        let source = written.map_or_else(|| definition.export("toml", context), |text| Ok(text.to_owned()))?;
        let name = definition.picture(context).map_or_else(|_| definition.kind_in_words(context).0, |it| it.name());
        let title = definition.title().or(definition.id());
        // The page lists what was not read for as long as the puzzle is open.
        let mut warnings = definition.warnings().to_vec();
        warnings.retain(|warning| definition.unread().iter().all(|unread| unread.text() != warning));
        Ok(json!({ "name": name, "title": title, "source": source, "warnings": warnings }))
    };
    let mut puzzles = Definitions::new(input, context);
    let listed = puzzles.by_ref().take(MOST_LISTED).map(|(line, puzzle)| match puzzle.and_then(describe) {
        Ok(puzzle) => json!({ "line": line, "puzzle": puzzle }),
        Err(error) => json!({ "line": line, "error": reply::error(&error) }),
    });
    json!({ "entries": Vec::from_iter(listed), "more": puzzles.next().is_some() })
}

/// A puzzle to be made.
#[derive(Deserialize)]
pub(crate) struct Order {
    kind: String,
    seed: u64,
    title: String,
    settings: Settings,
}

impl Order {
    pub(crate) fn generate(&self, files: &[u8], plain: &Context) -> Result<Value, Error> {
        let (context, _) = self.settings.apply(files, plain);
        let maker = context.registry().recipe(&self.kind)?.maker(&context)?;
        let mut made = maker.make(self.seed, &context)?;
        if !self.title.is_empty() {
            made = made.with_title(&self.title);
        }
        let source = made.definition().export("toml", &context)?;
        let grading = plain.clone().with_limits(plain.limits().clone().timeout(PATIENCE));
        let difficulty = made.definition().difficulty(&grading);
        Ok(json!({ "source": source, "origin": difficulty, "warnings": maker.warnings() }))
    }
}
