//! Questions about a puzzle that still has many solutions: `estimate`, and the counts of candidates.

use gridwright::definition::{Context, Definition, Outcome, Status, Task};
use gridwright::engine::Limits;
use indexmap::IndexMap;
use serde_json::Value;

use crate::support::run;

fn answer(text: &str, task: Task, context: &Context) -> Outcome {
    Definition::read(text, context).unwrap().run(task, context).unwrap()
}

fn interval(text: &str, seed: u64, samples: u64) -> [f64; 3] {
    let context = Context::default().with_option("seed", seed.to_string()).with_option("samples", samples.to_string());
    let outcome = answer(text, Task::Estimate, &context);
    assert_eq!(outcome.status(), Status::Estimated);
    ["low", "estimate", "high"].map(|field| outcome.field(field).unwrap())
}

#[test]
fn most_intervals_hold_the_true_count_and_a_seed_repeats() {
    let empty = ".".repeat(36);
    let intervals: Vec<[f64; 3]> = (0..20).map(|seed| interval(&empty, seed, 400)).collect();
    assert!(intervals.iter().filter(|[low, _, high]| (*low..*high).contains(&28_200_960.0)).count() >= 17);
    assert!(intervals.iter().all(|[low, middle, high]| low < middle && middle < high && *high < 1.3 * low));
    assert_eq!(interval(&empty, 3, 400), intervals[3]);
    assert_ne!(intervals[2], intervals[3]);
}

#[test]
fn hidden_cells_do_not_swell_an_estimate() {
    let text = "kind = 'grid'\nsize = [4, 5]\nsymbols = '0-1'
        rules = [{type='any-of', rules=[{type='loop', symbol=1}, {type='only', over='r1c1 r1c2', symbol=0}]}]";
    let [low, _, high] = interval(text, 1, 2000);
    // The loops are too few to matter.
    assert!((low..high).contains(&f64::from(1 << 18)) && high < 1.3 * low, "{low} {high}");
}

#[test]
fn a_few_solutions_are_counted_and_a_vast_number_keeps_its_logarithm() {
    let few = answer(&".".repeat(16), Task::Estimate, &Context::default());
    assert_eq!((few.status(), few.count(), few.field("high")), (Status::Counted, Some(288), Some(288.0)));
    let none = answer("11..............", Task::Estimate, &Context::default());
    assert_eq!((none.count(), none.field("estimate")), (Some(0), Some(0.0)));
    let vast =
        run(&["estimate", "--samples", "2", "--format", "line"], "kind = 'grid'\nsize = [20, 20]\nsymbols = '0-9'");
    assert_eq!(vast.out, "1.00e400\n");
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
