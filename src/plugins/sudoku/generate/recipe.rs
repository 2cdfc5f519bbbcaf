//! The flags of `generate sudoku`.

use super::difficulty::TECHNIQUES;
use super::{Difficulty, Generator, Symmetry};
use crate::Error;
use crate::definition::{Context, Definition, Flag, Made, Maker, Recipe};
use crate::plugins::sudoku::Sudoku;

const EXAMPLES: &str = "\
Examples:
  gridwright generate sudoku --difficulty hard --symmetry half-turn
  gridwright generate sudoku --cages --difficulty easy
  gridwright generate sudoku --rules anti-knight.toml --count 6 --to toml";

pub(crate) fn recipe() -> Recipe {
    let levels = Difficulty::NAMED.map(|entry| entry.0);
    let patterns = Symmetry::NAMED.map(|entry| entry.0);
    Recipe::new("Sudoku with exactly one solution", prepare)
        .flag(Flag::text("size", "N", "The cells on a side, such as 6 or 16x16 [default: 9]"))
        .flag(Flag::puzzle(
            "rules",
            "A sudoku whose size, regions and rules to use, but not its givens: a file, - or a link",
        ))
        .flag(Flag::one_of("difficulty", levels, "Rated up to 1.5, up to 2.5, below 5.0, or higher [default: any]"))
        .flag(Flag::one_of(
            "symmetry",
            patterns,
            "The pattern of the givens [default: half-turn, or none with --minimal]",
        ))
        .flag(Flag::one_of("technique", TECHNIQUES.map(|entry| entry.0), "Needs this, and nothing harder"))
        .flag(Flag::switch("minimal", "Leave no given that could be taken out"))
        .flag(Flag::switch("cages", "Make a killer sudoku: cages with sums, and no givens"))
        .notes(EXAMPLES)
}

fn prepare(context: &Context) -> Result<Box<dyn Maker>, Error> {
    let (rows, columns) = context.size_unless("rules")?.unwrap_or((9, 9));
    let mut generator = match context.option("rules").map(|rules| Definition::parse(rules, context)).transpose()? {
        Some(rules) => {
            Generator::with_rules_of(rules.get().ok_or_else(|| Error::input("the rules are not a sudoku's"))?)
        }
        None if rows == columns => Generator::new(rows),
        None => return Err(Error::input("a sudoku is square")),
    };
    if context.is_on("cages") {
        return super::cages::maker(&generator.template, context);
    }
    if let Some(difficulty) = context.choices("difficulty", &Difficulty::NAMED)?.pop() {
        generator = generator.difficulty(difficulty);
    }
    if let Some(symmetry) = context.choices("symmetry", &Symmetry::NAMED)?.pop() {
        generator = generator.symmetry(symmetry);
    }
    if let Some(technique) = context.option("technique") {
        generator = generator.technique(technique);
    }
    let is_quick = context.option("rules").is_none() && rows <= 9;
    Ok(Box::new(Sudokus { generator: generator.minimal(context.option("minimal").is_some()), is_quick }))
}

struct Sudokus {
    generator: Generator,
    is_quick: bool,
}

impl Maker for Sudokus {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        self.make_many(&[seed], context)?.remove(0)
    }

    fn make_many(&self, seeds: &[u64], context: &Context) -> Result<Vec<Result<Made, Error>>, Error> {
        let made = |puzzle: Sudoku| {
            let sheet = puzzle.sheet()?;
            let grid = sheet.rows(&sheet.givens);
            let line = grid.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(sheet.separator());
            Ok(Made::new(Definition::new(puzzle), line).with_field("grid", grid))
        };
        Ok(self.generator.puzzles(seeds.iter().copied(), context)?.map(|puzzle| puzzle.and_then(made)).collect())
    }

    fn most_at_once(&self) -> u64 {
        if self.is_quick { 512 } else { 1 }
    }
}
