//! The flags of `generate word-search`.

use serde_json::json;

use super::{Generated, Generator};
use crate::Error;
use crate::definition::{Context, Flag, Made, Maker, Recipe};
use crate::grid::{Grid, Step};
use crate::plugins::words::{Found, Letters, ListFormat, WordList};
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
    let directions = DIRECTIONS.map(|entry| entry.0);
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
    let generator = context.option("message").into_iter().fold(generator, Generator::message);
    Ok(Box::new(WordSearches { generator, warnings }))
}

fn list(option: &str, context: &Context) -> Result<Option<WordList>, Error> {
    let Some(list) = WordList::of_option(option, context)? else { return Ok(None) };
    list.check_alone()?;
    Ok(Some(if context.is_on("fold-accents") { list.folding_accents()? } else { list }))
}

fn read_shape(path: &str, context: &Context) -> Result<Grid, Error> {
    Ok(read_all(context.open(path)?, None)?.0.parse::<Letters>()?.grid().clone())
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
    let board = puzzle.letters().grid();
    let tile = |row, column| board.cell(row, column).map_or(".", |cell| letters.tile(cell)).to_owned();
    let grid: Vec<Vec<String>> =
        (0..board.height()).map(|row| (0..board.width()).map(|column| tile(row, column)).collect()).collect();
    let place = |found: &Found| {
        let path: Vec<String> = found.path().iter().map(|&cell| board.name(cell)).collect();
        json!({ "word": found.word(), "path": path })
    };
    let line = letters.to_string().lines().collect::<Vec<_>>().join("/");
    let found: Vec<_> = puzzle.words().iter().map(place).collect();
    Made::new(puzzle.definition(), line).with_field("grid", grid).with_field("found", found)
}
