//! A rule for each region, with its size as a quantity.

use gridwright::definition::{Context, Definition, Registry, Task};
use gridwright::rules::prelude::*;
use gridwright::testing::Check;
use serde_json::json;

struct Araf;

impl Genre for Araf {
    const NAME: &str = "araf";
    const ABOUT: &str = "Divide the grid into regions that each hold two numbers, and whose size lies between them";
    const KEYS: &[Key] = &[Key::NUMBERS];

    fn rules(puzzle: &Puzzle) {
        let clues: Vec<(Cell, usize)> =
            puzzle.clues().iter().filter_map(|it| Some((it.cell(), it.number()?))).collect();
        let most = clues.iter().map(|clue| clue.1.saturating_sub(1)).max().unwrap_or(0);
        let regions = puzzle.walls().each_region(most, move |region| {
            let holds =
                |size: &dyn Fn(usize) -> _| any(clues.iter().map(|&(cell, number)| region.at(cell) & size(number)));
            count(clues.iter().map(|clue| region.at(clue.0))).is(2)
                & holds(&|number| region.size().at_least(number + 1))
                & holds(&|number| (region.size() + 1).at_most(number))
        });
        puzzle.rule("a region's size lies between its two numbers", regions);
    }
}

/// The same, by a test of each region once it is complete.
struct PlainAraf;

impl Genre for PlainAraf {
    const NAME: &str = "plain";
    const ABOUT: &str = Araf::ABOUT;
    const KEYS: &[Key] = Araf::KEYS;

    fn rules(puzzle: &Puzzle) {
        let numbers = Vec::from_iter(puzzle.frame().cells().map(|cell| puzzle.clue_at(cell)?.number()));
        let regions = puzzle.walls().regions().where_each(move |cells| {
            let held = Vec::from_iter(cells.iter().filter_map(|cell| numbers[cell.index()]));
            matches!(held[..], [a, b] if a.min(b) < cells.len() && cells.len() < a.max(b))
        });
        puzzle.rule("it holds", regions);
    }
}

fn context() -> Context {
    Context::new(Registry::empty().with_genre::<Araf>().with_genre::<PlainAraf>())
}

fn puzzle(kind: &str, grid: &str) -> Definition {
    Definition::parse(&json!({"kind": kind, "grid": grid}).to_string(), &context()).unwrap()
}

#[test]
fn a_rule_for_each_region_leaves_what_a_test_of_each_does() {
    let mut counts = Vec::new();
    for grid in ["1.5\n...\n3.8", "1..9\n.3..\n7...", "1.4.\n.26.\n5..3", "2..\n...\n..9", "2..\n...\n..."] {
        let [stated, plain] =
            ["araf", "plain"].map(|kind| puzzle(kind, grid).run(Task::Count, &context()).unwrap().count());
        assert_eq!(stated, plain, "{grid}");
        counts.push(stated.unwrap());
    }
    assert!(counts[..3].iter().all(|&count| count > 0) && counts[3..] == [0, 0], "{counts:?}");
}

#[test]
fn a_large_board_is_solved_with_reasons_that_are_right() {
    let grid = "3..5.4..\n.7..6..8\n5.2..6.3\n..4.8...\n6..5..7.\n.4..3..5\n..7...6.\n4..6.4.8";
    let board = puzzle("araf", grid).board(&context()).unwrap();
    assert!(Check::model(board.model().clone()).reasons_in_a_solve().unwrap() > 50);
    let solution = json!(puzzle("araf", grid).run(Task::First, &context()).unwrap());
    let answered = json!({"kind": "plain", "grid": grid, "answer": solution["answer"]});
    let checked = Definition::parse(&answered.to_string(), &context()).unwrap().run(Task::Check, &context()).unwrap();
    assert_eq!(json!(checked)["status"], "complete");
}
