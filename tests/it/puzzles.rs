//! Every file in `puzzles/` is solved and snapshotted, and reads back the same after conversion.
//!
//! A `NAME.words.txt` is the word list for the board `NAME.txt`, not a puzzle.

use std::fs::File;
use std::path::{Path, PathBuf};

use gridwright::definition::{Context, Definition, Definitions, Engine, Task};

use crate::support::{files_under, root};

fn puzzle_files() -> Vec<PathBuf> {
    let is_puzzle = |path: &PathBuf| ![".md", "words.txt"].iter().any(|end| path.to_str().unwrap().ends_with(end));
    files_under("puzzles").into_iter().filter(is_puzzle).collect()
}

fn read(path: &Path) -> (Vec<Definition>, Context) {
    let words = root().join(path).with_extension("words.txt");
    let context = Context::default();
    let context = if words.exists() { context.with_option("words", words.to_str().unwrap()) } else { context };
    let puzzles = Definitions::new(File::open(root().join(path)).unwrap(), &context);
    (puzzles.map(|(_, read)| read.unwrap_or_else(|error| panic!("{}: {error}", path.display()))).collect(), context)
}

#[test]
fn every_file_has_its_snapshot() {
    for path in puzzle_files() {
        let (puzzles, context) = read(&path);
        let solve = |puzzle: &Definition| {
            puzzle.run(Task::Solve, &context).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
        };
        let text: Vec<String> = puzzles.iter().map(|puzzle| solve(puzzle).to_string()).collect();
        let name: Vec<_> = path.iter().skip(1).map(|part| part.to_str().unwrap()).collect();
        insta::with_settings!({snapshot_path => "snapshots/puzzles", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name.join("--"), text.join("\n"));
        });
    }
}

#[test]
fn every_file_converts_and_gets_the_same_verdict_from_the_general_engine() {
    for path in puzzle_files() {
        let (puzzles, context) = read(&path);
        for puzzle in puzzles {
            let json = puzzle.export("json", &context).unwrap();
            let toml = Definition::read(&json, &context).unwrap().export("toml", &context).unwrap();
            let converted = Definition::read(&toml, &context).unwrap();
            assert_eq!(converted.export("json", &context).unwrap(), json, "{}", path.display());
            let line = |puzzle: &Definition, engine| {
                puzzle.run(Task::Solve, &context.clone().with_engine(engine)).unwrap().to_line()
            };
            assert_eq!(line(&converted, Engine::General), line(&puzzle, Engine::Auto), "{}", path.display());
        }
    }
}
