//! Word cover against brute force.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::definition::{Context, Definition, Outcome, Status, Task};

fn run(task: Task, grid: &str, moves: Moves, words: &[&str]) -> Outcome {
    let text = json!({ "kind": "word-cover", "grid": grid, "moves": moves, "words": words }).to_string();
    Definition::parse(&text, &Context::default()).unwrap().run(task, &Context::default()).unwrap()
}

/// Each way to share out the cells, as a set of words with their cells.
fn tilings(board: &Letters, moves: Moves, words: &[&str]) -> usize {
    let mut partial = BTreeSet::from([BTreeSet::<(&str, BTreeSet<Cell>)>::new()]);
    for &word in words {
        let places: BTreeSet<BTreeSet<Cell>> =
            all_paths(board, moves, word).into_iter().map(BTreeSet::from_iter).collect();
        let mut longer = BTreeSet::new();
        for tiling in &partial {
            for place in places.iter().filter(|place| tiling.iter().all(|(_, taken)| taken.is_disjoint(place))) {
                longer.insert(tiling.iter().cloned().chain([(word, place.clone())]).collect());
            }
        }
        partial = longer;
    }
    partial.len()
}

#[test]
fn counts_agree_with_brute_force() {
    let mut random = Random::new(5);
    let mut total = 0;
    for round in 0..90 {
        let board = random_board(&mut random, 3, 3, &["a", "a", "a", "b", "b", "b", "."]);
        let letters = spelling(&board, &board.grid().cells().collect::<Vec<_>>());
        let words: Vec<&str> =
            letters.as_bytes().chunks(2 + round % 2).map(|word| str::from_utf8(word).unwrap()).collect();
        let expected = tilings(&board, ALL_MOVES[round % 3], &words);
        let counted = run(Task::Count, &board.to_string(), ALL_MOVES[round % 3], &words).count();
        assert_eq!(counted, Some(expected as u128), "{words:?}\n{board}");
        total += expected;
    }
    assert!(total > 100);
}

#[test]
fn orders_over_the_same_cells_are_one_solution() {
    assert_eq!(run(Task::Solve, "no\non", Moves::King, &["noon"]).status(), Status::Unique);
}

#[test]
fn a_repeat_that_cannot_fit_is_a_slip() {
    assert_eq!(run(Task::Solve, "cat\ndog", Moves::King, &["cat", "dog", "CAT"]).status(), Status::Unique);
}

#[test]
fn no_solution_says_why() {
    for (words, reason) in [(&["cat"][..], "3 letters to the board's 6"), (&["cat", "dgo"], "\"dgo\"")] {
        let outcome = run(Task::Solve, "cat\ndog", Moves::Orthogonal, words);
        assert_eq!(outcome.status(), Status::None);
        assert!(outcome.message().unwrap().contains(reason), "{outcome}");
    }
}

#[test]
fn words_with_the_same_letters_are_each_placed() {
    let words = ["well", "we'll", "WELL"];
    let both = run(Task::Solve, "well\nllew", Moves::Straight, &words);
    assert_eq!(both.status(), Status::Unique);
    assert_eq!(both.to_line(), "well r1c1 r1c2 r1c3 r1c4, we'll r2c4 r2c3 r2c2 r2c1");
    assert_eq!(run(Task::Solve, "well", Moves::Straight, &words).status(), Status::None);
}

#[test]
fn no_solution_names_the_moves_that_would_place_a_word() {
    let outcome = run(Task::Solve, "cot\ndag", Moves::Orthogonal, &["cat", "dog"]);
    assert_eq!(outcome.status(), Status::None);
    assert!(outcome.message().unwrap().ends_with("; --moves king would find cat, dog"), "{outcome}");
}
