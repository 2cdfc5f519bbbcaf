//! A genre that is written as a `[genre]` table. `docs/genre-files.md` is its manual.

use std::sync::Arc;

use gridwright_core::formula::Posting;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::file_keys::ClueKeys;
use super::file_patterns::WrittenPattern;
use super::file_setter::GenerateTable;
use super::spec::GenreSpec;
use crate::Error;
use crate::clues::{KeySet, Text};
use crate::definition::{GenreTables, KindEntry, Registry, Source, document, is_common_key, schema_of};
use crate::read::wrapping::unwrap;
use crate::read::{Keys, OneOrMore, decode_key, parse_or_fold, printable, read_all};
use crate::rules::Setter;
use crate::rules::language::{Compiler, Program};

const LONGEST_SIDE: usize = 200;
const LONGEST_NAME: usize = 64;

/// A genre of the definition's own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GenreTable {
    /// What a definition's `kind` says, in lower case with hyphens.
    name: String,
    /// How the name is written in a heading.
    title: Option<String>,
    /// The rules in a line or two, for a player. By default they are the words of the `rules`.
    about: Option<String>,
    /// Its IDs in puzz.link links. The first is written.
    #[serde(default)]
    link: OneOrMore,
    /// Each key of a puzzle, with what it holds. They come in the order of a link's body.
    #[schemars(with = "IndexMap<String, super::file_keys::WrittenKey>")]
    clues: IndexMap<String, Value>,
    /// The layers of the answer, each under a name: `black = "shading"`.
    answer: IndexMap<String, String>,
    /// Names for values, and helpers such as "sees(a, b)". Each may use those above it.
    #[serde(default, rename = "let")]
    names: IndexMap<String, String>,
    /// Each rule in words that hints can quote, with its formula.
    rules: IndexMap<String, String>,
    /// What follows from the rules in every puzzle, and is there only for speed.
    #[serde(default)]
    implied: IndexMap<String, String>,
    /// What is added to the picture.
    #[serde(default)]
    draw: OneOrMore,
    /// What its solvers have names for, which hints then use.
    #[serde(default)]
    patterns: IndexMap<String, WrittenPattern>,
    /// How `generate` makes its puzzles.
    #[serde(default)]
    generate: GenerateTable,
}

impl Registry {
    /// Adds the genre that a file's contents describe, in TOML or JSON. Any puzzle in the file is its example.
    ///
    /// ```
    /// use gridwright::definition::{Context, Definition, Registry, Task};
    ///
    /// let pond = r#"
    /// [genre]
    /// name = "pond"
    /// clues = { grid = "numbers" }
    /// answer = { water = "shading" }
    ///
    /// [genre.rules]
    /// "the pond is connected" = "water.connected()"
    /// "a number is dry, and counts the water that touches it" = """
    /// for clue in grid: not water[clue] and water.touching(clue) == clue.number"""
    /// "#;
    /// let context = Context::new(Registry::standard().with_genre_file(pond)?);
    /// let puzzle = Definition::read("kind = 'pond'\ngrid = \"2.3\\n...\"", &context)?;
    /// assert_eq!(puzzle.run(Task::Solve, &context)?.to_line(), ".#..##");
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has a slip, which is given with its line and a caret.
    pub fn with_genre_file(self, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        self.with_genre_text(&read_all(contents.as_ref(), None)?.0)
    }

    pub(crate) fn with_genre_text(mut self, text: &str) -> Result<Self, Error> {
        // A fence or a tag round the file is left out, and its line stays for the sake of line numbers.
        let lines = text.lines().map(|line| if unwrap(line).text.is_empty() { "" } else { line });
        let entry = parse_or_fold(&lines.collect::<Vec<_>>().join("\n"), read_file)?;
        self.genre_files.push(entry.name.clone());
        Ok(self.with_entry(entry))
    }

    /// Lets a definition carry its genre.
    pub(crate) fn with_genre_tables(mut self) -> Self {
        self.genre_tables = Some(GenreTables { read: |table| read(table, None), schema: schema_of::<GenreTable> });
        self
    }
}

fn read_file(text: &str) -> Result<KindEntry, Error> {
    let source = Arc::new(Source::new(text, 1));
    let mut keys = document::parse(&source)?;
    let table = keys.shift_remove("genre").ok_or_else(|| Error::input("a genre file has a `[genre]` table"))?;
    let mut entry = read(&table, Some(Arc::clone(&source))).map_err(|error| source.locate(error))?;
    entry.example = example(&entry.name, keys).into();
    Ok(entry)
}

/// The keys beside a genre as a definition, if they hold a puzzle.
fn example(kind: &str, keys: Keys) -> String {
    if keys.keys().all(|name| is_common_key(name) || name == "$schema") {
        return String::new();
    }
    let mut definition = Keys::from_iter([("kind".to_owned(), kind.into())]);
    definition.extend(keys);
    toml::to_string(&definition).unwrap_or_default()
}

/// `file` is the text that the table was read from, unless that is the puzzle's own.
fn read(table: &Value, file: Option<Arc<Source>>) -> Result<KindEntry, Error> {
    entry(table, file, None).map_err(|error| with_advice_on_order(error, table))
}

/// A `setter` takes the place of what the table says of generating.
pub(super) fn entry(table: &Value, file: Option<Arc<Source>>, setter: Option<Setter>) -> Result<KindEntry, Error> {
    let table: GenreTable = decode_key("genre", table)?;
    table.check_words()?;
    let keys = ClueKeys::read(&table.clues).map_err(|error| error.at_key("genre.clues"))?;
    if table.link.iter().len() > 0
        && let Some(key) = keys.specs.iter().find(|key| !key.is_in_links())
    {
        return Err(Error::input(format!("no link can hold the key `{}`", key.name)).at_key("genre.link"));
    }
    let program = table.compile(&keys)?;
    let pattern = |(name, written): (&String, &WrittenPattern)| {
        written.read(name).map_err(|error| error.at_key(format!("genre.patterns.{name}")))
    };
    let patterns = table.patterns.iter().map(pattern).collect::<Result<_, _>>()?;
    let settings = match setter {
        Some(setter) => setter.settings(),
        None => table.generate.settings(&keys.specs).map_err(|error| error.at_key("genre.generate"))?,
    };
    let name: Text = table.name.clone().into();
    let link_ids = Vec::from_iter(table.link.iter().map(|id| Text::from(id.clone())));
    let genre = Arc::new(GenreSpec {
        name: name.clone(),
        link_id: link_ids.first().cloned(),
        keys: KeySet { keys: keys.specs, margin: 0, longest_side: LONGEST_SIDE },
        settings: Some(settings),
        patterns,
        rules: Arc::new(move |puzzle| {
            if let Err(error) = program.apply(puzzle) {
                puzzle.refuse(match &file {
                    Some(file) => in_other_file(&name, &file.locate(error)),
                    None => error,
                });
            }
        }),
    });
    Ok(KindEntry {
        about: table.about().into(),
        title: table.title.map(Text::from),
        name: table.name.into(),
        example: Text::default(),
        source: None,
        link_ids,
        describe: Arc::new(move || genre.clone()),
    })
}

/// An error that is placed in a genre's own file, so that it is not placed again in the puzzle's.
fn in_other_file(genre: &str, error: &Error) -> Error {
    let line = error.line().unwrap_or(1);
    let moved = Error::new(error.kind(), format!("in line {line} of the genre {genre}: {}", error.message()));
    match error.excerpt() {
        Some(excerpt) => moved.with_excerpt(excerpt.to_owned()),
        None => moved,
    }
}

/// In TOML, a puzzle's key that is written below the genre lands in the genre's last table.
fn with_advice_on_order(error: Error, table: &Value) -> Error {
    let Some((path, name)) = error.key().and_then(|key| key.rsplit_once('.')) else { return error };
    if path.starts_with("genre.clues") || (table["clues"].get(name).is_none() && name != "kind") {
        return error;
    }
    let message = format!("{}; if this is a puzzle's key, it goes above `[genre]`", error.message());
    Error::new(error.kind(), message).at_name(name).at_key(path)
}

impl GenreTable {
    fn check_words(&self) -> Result<(), Error> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        let is_name =
            |name: &String| name.len() <= LONGEST_NAME && name.starts_with(|c| c != '-') && name.chars().all(is_plain);
        let rule = "is lower-case letters, digits and hyphens, such as \"canal-view\"";
        if !is_name(&self.name) {
            return Err(Error::input(format!("a name {rule}")).at_key("genre.name"));
        }
        if !self.link.iter().all(is_name) {
            return Err(Error::input(format!("an ID {rule}")).at_key("genre.link"));
        }
        if self.answer.is_empty() {
            return Err(Error::input("an answer needs a layer, such as `black = \"shading\"`").at_key("genre.answer"));
        }
        Ok(())
    }

    /// One line, with no full stop.
    fn about(&self) -> String {
        let rules = || crate::picture::capitalised(&Vec::from_iter(self.rules.keys().map(String::as_str)).join("; "));
        let about = self.about.clone().unwrap_or_else(rules);
        printable(Vec::from_iter(about.split_whitespace()).join(" ").trim_end_matches('.')).into_owned()
    }

    fn compile(&self, keys: &ClueKeys) -> Result<Program, Error> {
        let mut compiler = Compiler::default();
        for key in &keys.specs {
            compiler.add_key(key);
        }
        for (name, formula) in &self.answer {
            compiler.add_layer(format!("genre.answer.{name}"), name, formula)?;
        }
        if keys.has_givens {
            compiler.add_givens().map_err(|error| error.at_key("genre.clues.grid"))?;
        }
        compiler.define_all("genre.let", &self.names)?;
        compiler.add_rules("genre.rules", &self.rules, Posting::Rule)?;
        compiler.add_rules("genre.implied", &self.implied, Posting::Implied)?;
        compiler.add_drawings("genre.draw", &self.draw)?;
        Ok(compiler.finish())
    }
}
