//! Questions about a puzzle that still has many solutions: a count that never ends, and the counts of candidates.

use gridwright::definition::{Context, Definition, Outcome, Status, Task};
use gridwright::engine::Limits;
use indexmap::IndexMap;
use serde_json::Value;

use crate::support::run;

fn answer(text: &str, task: Task, context: &Context) -> Outcome {
    Definition::read(text, context).unwrap().run(task, context).unwrap()
}

#[test]
fn a_count_that_runs_out_of_time_points_to_estimate() {
    let counted = run(&["count", "--timeout", "0.2", "--format", "json"], ".".repeat(81));
    let record: Value = serde_json::from_str(&counted.out).unwrap();
    assert!(counted.code == 3 && record["message"].as_str().unwrap().contains("`estimate`"), "{record}");
}

#[test]
fn each_candidate_has_the_number_of_its_solutions_up_to_the_limit() {
    for most in [1, 2, 20, 1000] {
        let context = Context::default().with_option("counts", most.to_string());
        let counts: IndexMap<String, IndexMap<String, usize>> =
            answer("1...............", Task::Candidates, &context).field("counts").unwrap();
        let puzzle = Definition::read("1...............", &context).unwrap();
        let all: Vec<String> = puzzle.solutions(&context).unwrap().map(|outcome| outcome.to_line()).collect();
        for (cell, counts) in counts.values().enumerate() {
            let holding = |digit: &str| all.iter().filter(|line| line[cell..].starts_with(digit)).count().min(most);
            let expected = ["1", "2", "3", "4"].map(|digit| (digit.to_owned(), holding(digit)));
            assert_eq!(*counts, IndexMap::<_, _>::from_iter(expected.into_iter().filter(|it| it.1 > 0)));
        }
    }
}

#[test]
fn the_candidates_of_extra_cells_are_listed() {
    let text = "kind = 'sudoku'\nsize = 4\nextra = { k = 2 }\nrules = [{ type = 'sum', over = 'k', total = 3 }]";
    assert!(answer(text, Task::Candidates, &Context::default()).to_string().contains("k1: 1 2\n  k2: 1 2"));
}

#[test]
fn candidates_that_are_cut_short_say_what_is_settled() {
    let puzzle = format!("12{}", ".".repeat(34));
    let whole: Vec<Vec<Vec<String>>> = answer(&puzzle, Task::Candidates, &Context::default()).field("grid").unwrap();
    let outcome = answer(&puzzle, Task::Candidates, &Context::default().with_limits(Limits::new().guesses(30)));
    let found: Vec<Vec<Vec<String>>> = outcome.field("grid").unwrap();
    let unsettled: IndexMap<String, Vec<String>> = outcome.field("unsettled").unwrap();
    assert!(outcome.status() == Status::Limit && !unsettled.is_empty() && found[0][0] == ["1"]);
    for (index, (found, whole)) in found.concat().iter().zip(whole.concat()).enumerate() {
        let open = unsettled.get(&format!("r{}c{}", index / 6 + 1, index % 6 + 1)).cloned().unwrap_or_default();
        assert!(found.iter().all(|digit| whole.contains(digit) && !open.contains(digit)));
        assert!(whole.iter().all(|digit| found.contains(digit) || open.contains(digit)));
    }
}

#[test]
fn candidates_that_are_cut_short_are_not_listed_by_the_million() {
    let text = "kind = 'grid'\nsize = [50, 50]\nsymbols = '0-127'";
    let outcome = answer(text, Task::Candidates, &Context::default().with_limits(Limits::new().guesses(1)));
    assert_eq!(serde_json::to_string(&outcome).unwrap(), r#"{"status":"limit"}"#);
}
