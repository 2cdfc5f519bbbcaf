//! The flags of `generate word-search`.

use serde_json::json;

use super::{Generated, Generator};
use crate::Error;
use crate::definition::{Context, Flag, Made, Maker, Recipe};
use crate::grid::{Grid, Step};
use crate::plugins::words::{Letters, ListFormat, WordList};
use crate::read::read_all;

const DIRECTIONS: [(&str, Step); 8] = [
    ("right", Step::RIGHT),
    ("down", Step::DOWN),
    ("down-right", Step::new(1, 1)),
    ("up-right", Step::new(-1, 1)),
    ("left", Step::LEFT),
    ("up", Step::UP),
    ("up-left", Step::new(-1, -1)),
    ("down-left", Step::new(1, -1)),
];

const EXAMPLES: &str = "\
Examples:
  gridwright generate word-search --words list.txt --directions right,down
  gridwright generate word-search --words list.txt --to toml | gridwright render -o page.html";

pub(crate) fn recipe() -> Recipe {
    let directions = DIRECTIONS.map(|(name, _)| name);
    Recipe::new("Word searches in straight lines, with each word there exactly once", prepare)
        .flag(Flag::file("words", "The words or phrases to hide"))
        .flag(Flag::text("size", "RxC", "The rows and columns [default: 15x15]"))
        .flag(Flag::file("shape", "A drawing of the board, with a letter for each cell and a dot for each hole"))
        .flag(Flag::some_of(
            "directions",
            directions,
            "The ways that words may run, with commas between [default: all]",
        ))
        .flag(Flag::file("banned", "Words that must not appear in any direction"))
        .flag(Flag::switch("allow-offensive", "Let the board spell offensive words by chance"))
        .flag(Flag::one_of("list-format", ListFormat::NAMES, "How the lists are laid out, if they don't show it"))
        .flag(Flag::text("encoding", "NAME", "The lists' encoding, if they don't show it"))
        .flag(Flag::text("message", "TEXT", "What the leftover cells spell, in reading order"))
        .flag(Flag::switch("fold-accents", "Leave accents off the board; the list of words keeps them"))
        .notes(EXAMPLES)
}

fn prepare(context: &Context) -> Result<Box<dyn Maker>, Error> {
    let words = list("words", context)?;
    let words = words.ok_or_else(|| Error::input("give the words to hide with --words FILE"))?;
    let mut warnings = words.warnings().to_vec();
    let (rows, columns) = context.size_unless("shape")?.unwrap_or((15, 15));
    let shape = match context.option("shape") {
        Some(path) => {
            read_shape(path, context).map_err(|error| Error::new(error.kind(), format!("{path}: {error}")))?
        }
        None => Grid::new(rows, columns)?,
    };
    let mut generator = Generator::new(words, shape).allow_offensive(context.is_on("allow-offensive"));
    if context.option("directions").is_some() {
        generator = generator.directions(context.choices("directions", &DIRECTIONS)?);
    }
    if let Some(banned) = list("banned", context)? {
        warnings.extend_from_slice(banned.warnings());
        generator = generator.banned(banned);
    }
    if let Some(message) = context.option("message") {
        generator = generator.message(message);
    }
    Ok(Box::new(WordSearches { generator, warnings }))
}

fn list(option: &str, context: &Context) -> Result<Option<WordList>, Error> {
    let Some(list) = WordList::of_option(option, context)? else { return Ok(None) };
    list.check_alone()?;
    Ok(Some(if context.is_on("fold-accents") { list.folding_accents()? } else { list }))
}

fn read_shape(path: &str, context: &Context) -> Result<Grid, Error> {
    let (text, _) = read_all(context.open(path)?, None)?;
    Ok(text.parse::<Letters>()?.grid().clone())
}

struct WordSearches {
    generator: Generator,
    warnings: Vec<String>,
}

impl Maker for WordSearches {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        self.generator.puzzle_within(seed, context.limits()).map(|puzzle| made(&puzzle))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn made(puzzle: &Generated) -> Made {
    let letters = puzzle.letters();
    let board = letters.grid();
    let grid: Vec<Vec<&str>> = letters.rows().collect();
    let mut found = Vec::new();
    for word in puzzle.words() {
        found.push(json!({ "word": word.word(), "path": word.cell_names(board) }));
    }
    let line = letters.written_rows().join("/");
    Made::new(puzzle.definition(), line).with_field("grid", grid).with_field("found", found)
}
