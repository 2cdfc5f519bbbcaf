//! Hints, explanations and ratings, as a player meets them.

use std::collections::HashMap;
use std::fs;

use gridwright::definition::{Context, Definition, Outcome, Status, Task};

use crate::support::{files_under, root};

const SMALL: &str = "kind = 'sudoku'\ngrid = '1.3..4.....12..3'\n";

fn run(definition: &str, task: Task) -> Outcome {
    let context = Context::default();
    Definition::parse(definition, &context).unwrap().run(task, &context).unwrap()
}

/// Every example that fills a grid in one way, with its solution by cell name.
fn examples() -> impl Iterator<Item = (String, String, HashMap<String, String>)> {
    let files = files_under("puzzles").into_iter().filter(|path| path.extension().is_some_and(|end| end == "toml"));
    files.filter_map(|path| {
        let text = fs::read_to_string(root().join(&path)).unwrap();
        let solved = run(&text, Task::Solve);
        let rows = solved.grid().filter(|_| solved.status() == Status::Unique)?.iter().zip(1..);
        let cells = rows.flat_map(|(cells, row)| {
            cells.iter().zip(1..).map(move |(value, column)| (format!("r{row}c{column}"), value.clone()))
        });
        Some((path.display().to_string(), text, cells.collect()))
    })
}

#[test]
fn every_example_is_explained_to_the_end_without_losing_a_true_value() {
    let mut explained = 0;
    for (name, text, solution) in examples() {
        let outcome = run(&text, Task::Explain);
        assert!(outcome.rating().is_some(), "{name}");
        for step in outcome.steps() {
            let is_true = |(cell, value): (&str, &str)| solution.get(cell).map(|truth| truth == value);
            assert!(step.placed().all(|placed| is_true(placed) != Some(false)), "{name}: {}", step.text());
            assert!(step.removed().all(|removed| is_true(removed) != Some(true)), "{name}: {}", step.text());
        }
        explained += 1;
    }
    assert!(explained > 0);
}

#[test]
fn a_wrong_entry_is_pointed_out_and_nothing_is_revealed() {
    let played = format!("{SMALL}entries = '.2.2....3.......'");
    for (task, mistakes) in [(Task::Hint, &["r1c4"][..]), (Task::Explain, &["r1c4", "r3c1"])] {
        let outcome = run(&played, task);
        assert_eq!(outcome.status(), Status::Invalid);
        assert_eq!(outcome.field::<Vec<String>>("mistakes").unwrap(), mistakes);
        assert!(outcome.grid().is_none() && outcome.steps().is_empty());
    }
    insta::assert_snapshot!(run(&played, Task::Hint));
}

#[test]
fn hints_go_on_from_sound_entries_and_ratings_ignore_them() {
    let played = format!("{SMALL}entries = '.2..3...........'");
    assert_eq!(run(&played, Task::Explain).steps().len() + 2, run(SMALL, Task::Explain).steps().len());
    assert_eq!(run(&played, Task::Rate).rating(), run(SMALL, Task::Rate).rating());
    insta::assert_snapshot!(format!("{}\n{}", run(&played, Task::Hint), run(&played, Task::Explain)));
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    for (grid, status) in [("1...............", Status::Multiple), ("11..............", Status::None)] {
        let outcome = run(&format!("kind = 'sudoku'\ngrid = '{grid}'"), Task::Rate);
        assert_eq!((outcome.status(), outcome.rating()), (status, None));
    }
}
