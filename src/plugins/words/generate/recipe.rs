//! The flags of `generate word-search`.

use indexmap::IndexMap;
use serde_json::json;

use super::{Generated, Generator};
use crate::Error;
use crate::definition::{Context, Flag, Made, Maker, Recipe};
use crate::grid::{Grid, Step};
use crate::plugins::words::read::NotedList;
use crate::plugins::words::{Letters, ListFormat, WordList};
use crate::read::fold::Matching;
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
        .flag(Flag::switch("dense", "Use the smallest board that is found to hold the words"))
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
        .flag(Flag::switch("lower-case", "Write the board in small letters"))
        .flag(Flag::switch("case-sensitive", "Hide each word with its capitals and small letters as they are"))
        .flag(Flag::switch("clues", "Print the list's clues in place of its words: otter - A river mammal"))
        .notes(EXAMPLES)
}

fn prepare(context: &Context) -> Result<Box<dyn Maker>, Error> {
    let noted = NotedList::of_option("words", context)?;
    let noted = noted.ok_or_else(|| Error::input("give the words to hide with --words FILE"))?;
    let mut warnings: Vec<String> = noted.guesses.encoding.iter().cloned().collect();
    let noted = if context.is_on("clues") { noted.for_clues(true)?.clone() } else { noted };
    let clues = if context.is_on("clues") { clues(&noted)? } else { IndexMap::new() };
    let keeps_case = context.is_on("case-sensitive");
    if keeps_case && context.is_on("lower-case") {
        return Err(Error::input("--case-sensitive keeps the words' capitals, so it cannot be used with --lower-case"));
    }
    let words = compile(noted, keeps_case, context)?;
    let (rows, columns) = context.size_unless("shape")?.unwrap_or((15, 15));
    let is_dense = context.is_on("dense");
    if is_dense && context.option("size").or(context.option("shape")).is_some() {
        return Err(Error::input("--dense chooses the size, so it cannot be used with --size or --shape"));
    }
    let shape = match context.option("shape") {
        Some(path) => {
            read_shape(path, context).map_err(|error| Error::new(error.kind(), format!("{path}: {error}")))?
        }
        None => Grid::new(rows, columns)?,
    };
    let mut generator = Generator::new(words, shape).allow_offensive(context.is_on("allow-offensive"));
    generator.is_lower_case = context.is_on("lower-case");
    if context.option("directions").is_some() {
        generator = generator.directions(context.choices("directions", &DIRECTIONS)?);
    }
    if let Some(banned) = NotedList::of_option("banned", context)? {
        warnings.extend(banned.guesses.encoding.clone());
        generator = generator.banned(compile(banned, false, context)?);
    }
    if let Some(message) = context.option("message") {
        generator = generator.message(message);
    }
    Ok(Box::new(WordSearches { generator, is_dense, clues, warnings }))
}

fn compile(list: NotedList, keeps_case: bool, context: &Context) -> Result<WordList, Error> {
    list.guesses.check_alone()?;
    list.compile()?.matched(Matching { folds_accents: context.is_on("fold-accents"), keeps_case })
}

fn clues(list: &NotedList) -> Result<IndexMap<String, String>, Error> {
    let clued =
        list.clued()?.ok_or_else(|| Error::input("the list has no clues; write each line as `word - its clue`"))?;
    Ok(clued.into_iter().map(|(word, clue)| (word.to_owned(), clue.to_owned())).collect())
}

fn read_shape(path: &str, context: &Context) -> Result<Grid, Error> {
    let (text, _) = read_all(context.open(path)?, None)?;
    Ok(text.parse::<Letters>()?.grid().clone())
}

struct WordSearches {
    generator: Generator,
    is_dense: bool,
    clues: IndexMap<String, String>,
    warnings: Vec<String>,
}

impl Maker for WordSearches {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let puzzle = if self.is_dense {
            self.generator.densest(seed, context.limits())?
        } else {
            self.generator.puzzle_within(seed, context.limits())?
        };
        Ok(made(&puzzle, &self.clues))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn made(puzzle: &Generated, clues: &IndexMap<String, String>) -> Made {
    let letters = puzzle.letters();
    let board = letters.grid();
    let grid: Vec<Vec<&str>> = letters.rows().collect();
    let mut found = Vec::new();
    for word in puzzle.words() {
        found.push(json!({ "word": word.word(), "path": word.cell_names(board) }));
    }
    let line = letters.written_rows().join("/");
    Made::new(puzzle.definition_with_clues(clues.clone()), line).with_field("grid", grid).with_field("found", found)
}
