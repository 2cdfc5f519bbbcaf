//! The options of `generate sudoku`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Made, Maker, dimensions, in_file, one_of};
use crate::Error;
use crate::cli::input::Input;
use crate::definition::{Context, Definition};
use crate::read::read_all;
use crate::sudoku::{Difficulty, Generator, Sudoku, Symmetry};

const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
];

const SYMMETRIES: [(&str, Symmetry); 6] = [
    ("none", Symmetry::None),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
    ("full", Symmetry::Full),
];

#[derive(Args)]
pub(super) struct Request {
    /// The cells on a side, such as 6 or 16x16
    #[arg(long, value_name = "N", default_value = "9", value_parser = side)]
    size: usize,
    /// A sudoku whose size, regions and rules to use, but not its givens: a file, - or a link
    #[arg(long, value_name = "INPUT", conflicts_with = "size", value_hint = ValueHint::FilePath)]
    rules: Option<OsString>,
    /// Rated up to 1.5, up to 2.5, below 5.0, or higher [default: any]
    #[arg(long, value_parser = one_of(&DIFFICULTIES))]
    difficulty: Option<Difficulty>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", value_parser = one_of(&SYMMETRIES))]
    symmetry: Symmetry,
    /// Leave no given that could be taken out
    #[arg(long)]
    minimal: bool,
}

fn side(text: &str) -> Result<usize, &'static str> {
    match dimensions(text)? {
        (rows, columns) if rows == columns => Ok(rows),
        _ => Err("a sudoku is square"),
    }
}

impl Request {
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.rules.iter().filter_map(|rules| Input::named(rules).path()).collect()
    }

    pub(super) fn maker(&self, context: &Context) -> Result<impl Maker + use<>, Error> {
        let generator = match self.rules.as_deref().map(Input::named) {
            Some(input) => with_rules_of(&input, context).map_err(|error| in_file(&input.name(), &error))?,
            None => Generator::new(self.size),
        };
        let generator = self.difficulty.into_iter().fold(generator, Generator::difficulty);
        let is_quick = self.rules.is_none() && self.size <= 9;
        Ok(Sudokus { generator: generator.symmetry(self.symmetry).minimal(self.minimal), is_quick })
    }
}

fn with_rules_of(input: &Input, context: &Context) -> Result<Generator, Error> {
    let definition = Definition::read(&read_all(input.open()?, None)?.0, context)?;
    let not_sudoku = || Error::input(format!("this is a {} puzzle, not a sudoku", definition.kind()));
    let template = definition.get::<Sudoku>().ok_or_else(not_sudoku)?;
    // Only the definition can point at the line of a mistake in its rules.
    definition.board(context)?;
    Ok(Generator::with_rules_of(template))
}

struct Sudokus {
    generator: Generator,
    is_quick: bool,
}

impl Maker for Sudokus {
    fn make(&self, seeds: &[u64], context: &Context) -> Result<Vec<Result<Made, Error>>, Error> {
        let made = |puzzle: Sudoku| {
            let sheet = puzzle.sheet()?;
            let grid = sheet.rows(&sheet.givens);
            let line = grid.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(sheet.separator());
            Ok(Made { definition: Definition::new(puzzle), line, grid, found: None })
        };
        Ok(self.generator.puzzles(seeds.iter().copied(), context)?.map(|puzzle| puzzle.and_then(made)).collect())
    }

    fn most_per_job(&self) -> u64 {
        if self.is_quick { 512 } else { 1 }
    }
}
