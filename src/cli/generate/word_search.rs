//! The options of `generate word-search`.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use serde_json::json;

use super::{Made, Maker, dimensions, in_file, one_of};
use crate::Error;
use crate::definition::Context;
use crate::grid::{Grid, Step};
use crate::read::read_all;
use crate::words::{Found, Generated, Generator, Letters, WordList};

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

#[derive(Args)]
pub(super) struct Request {
    /// The words or phrases to hide
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    words: PathBuf,
    /// The rows and columns
    #[arg(long, value_name = "RxC", default_value = "15x15", value_parser = dimensions)]
    size: (usize, usize),
    /// A drawing of the board, with a letter for each cell and a dot for each hole
    #[arg(long, value_name = "FILE", conflicts_with = "size", value_hint = ValueHint::FilePath)]
    shape: Option<PathBuf>,
    /// The ways that words may run, with commas between [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(&DIRECTIONS))]
    directions: Vec<Step>,
    /// Words that must not appear in any direction
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    banned: Option<PathBuf>,
    /// What the leftover cells spell, in reading order
    #[arg(long, value_name = "TEXT")]
    message: Option<String>,
}

impl Request {
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        [&self.words].into_iter().chain(&self.shape).chain(&self.banned).cloned().collect()
    }

    pub(super) fn maker(&self) -> Result<Generator, Error> {
        let shape = match &self.shape {
            Some(path) => read_shape(path).map_err(|error| in_file(&path.display().to_string(), &error))?,
            None => Grid::new(self.size.0, self.size.1)?,
        };
        let mut generator = Generator::new(WordList::open(&self.words)?, shape);
        if !self.directions.is_empty() {
            generator = generator.directions(self.directions.iter().copied());
        }
        if let Some(path) = &self.banned {
            generator = generator.banned(WordList::open(path)?);
        }
        Ok(self.message.iter().fold(generator, Generator::message))
    }
}

fn read_shape(path: &Path) -> Result<Grid, Error> {
    Ok(read_all(File::open(path)?, None)?.0.parse::<Letters>()?.grid().clone())
}

impl Maker for Generator {
    fn make(&self, seeds: &[u64], context: &Context) -> Result<Vec<Result<Made, Error>>, Error> {
        Ok(seeds.iter().map(|&seed| self.puzzle_within(seed, context.limits()).map(|puzzle| made(&puzzle))).collect())
    }
}

fn made(puzzle: &Generated) -> Made {
    let (letters, board) = (puzzle.letters(), puzzle.letters().grid());
    let tile = |row, column| board.cell(row, column).map_or(".", |cell| letters.tile(cell)).to_owned();
    let grid = (0..board.height()).map(|row| (0..board.width()).map(|column| tile(row, column)).collect()).collect();
    let place = |found: &Found| {
        let path: Vec<String> = found.path().iter().map(|&cell| board.name(cell)).collect();
        json!({ "word": found.word(), "path": path })
    };
    let line = letters.to_string().lines().collect::<Vec<_>>().join("/");
    Made { definition: puzzle.definition(), line, grid, found: Some(puzzle.words().iter().map(place).collect()) }
}
