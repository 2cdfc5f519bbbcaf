//! `estimate`: a count, an estimate with its interval, or only a bound. `benches/coverage.py` measures the intervals.

use gridwright::definition::{Context, Definition, Outcome, Status, Task};
use serde_json::{Value, json};

use crate::support::run;

fn answer(text: &str, context: &Context) -> Outcome {
    Definition::read(text, context).unwrap().run(Task::Estimate, context).unwrap()
}

fn sampled(text: &str, seed: u64, samples: u64) -> Outcome {
    let context = Context::default().with_option("seed", seed.to_string()).with_option("samples", samples.to_string());
    let outcome = answer(text, &context);
    assert_eq!(outcome.status(), Status::Estimated);
    outcome
}

fn interval(text: &str, seed: u64, samples: u64) -> [f64; 3] {
    let outcome = sampled(text, seed, samples);
    ["low", "estimate", "high"].map(|field| outcome.field(field).unwrap_or_else(|| panic!("{outcome}")))
}

fn queens(side: usize) -> String {
    let one_each = json!({ "type": "count", "over": ["rows", "columns"], "symbol": "Q", "total": 1 });
    let apart = json!({ "type": "count", "over": "diagonals", "symbol": "Q", "is": "<=", "total": 1 });
    json!({ "kind": "grid", "size": [side, side], "symbols": [".", "Q"], "rules": [one_each, apart] }).to_string()
}

#[test]
fn intervals_hold_the_true_count_and_a_seed_repeats() {
    let empty = ".".repeat(36);
    let intervals: Vec<[f64; 3]> = (0..5).map(|seed| interval(&empty, seed, 400)).collect();
    assert!(intervals.iter().filter(|[low, _, high]| (*low..*high).contains(&28_200_960.0)).count() >= 4);
    assert!(intervals.iter().all(|[low, middle, high]| low < middle && middle < high && *high < 1.3 * low));
    assert_eq!(interval(&empty, 3, 400), intervals[3]);
    assert_ne!(intervals[2], intervals[3]);
}

#[test]
fn yes_or_no_cells_are_sampled_by_their_items() {
    let [low, _, high] = interval(&queens(16), 1, 4000);
    assert!((low..high).contains(&14_772_512.0) && high < 1.5 * low, "{low} {high}");
}

#[test]
fn hidden_cells_do_not_swell_an_estimate() {
    let text = "kind = 'grid'\nsize = [5, 6]\nsymbols = '0-1'
        rules = [{type='any-of', rules=[{type='loop', symbol=1}, {type='only', over='r1c1 r1c2', symbol=0}]}]";
    let [low, _, high] = interval(text, 1, 2000);
    // The loops are too few to matter.
    assert!((low..high).contains(&f64::from(1 << 28)) && high < 1.3 * low, "{low} {high}");
}

#[test]
fn what_is_cheap_to_count_is_counted() {
    let few = answer(&".".repeat(16), &Context::default());
    assert_eq!((few.status(), few.count(), few.field("high")), (Status::Counted, Some(288), Some(288.0)));
    let none = answer("11..............", &Context::default());
    assert_eq!((none.count(), none.field("estimate")), (Some(0), Some(0.0)));
    assert_eq!(answer(&queens(12), &Context::default().with_option("samples", "10")).count(), Some(14_200));
}

#[test]
fn a_vast_number_keeps_its_logarithm() {
    let free = "kind = 'grid'\nsize = [20, 20]\nsymbols = '0-9'";
    assert_eq!(run(&["estimate", "--samples", "200", "--format", "line"], free).out, "1.00e400\n");
}

/// Most solutions have their ones spread out, and nearly every descent places them all at the start.
#[test]
fn uneven_scores_give_a_bound_and_no_estimate() {
    let rule = json!({ "type": "count", "over": "all", "symbol": 1, "is": "<=", "total": 6 });
    let text = json!({ "kind": "grid", "size": [10, 10], "symbols": "0-1", "rules": [rule] }).to_string();
    let outcome = sampled(&text, 1, 3000);
    let record = serde_json::to_value(&outcome).unwrap();
    assert!(["estimate", "high", "log10"].iter().all(|field| record[field] == Value::Null), "{record}");
    assert!((1.0..1_271_427_896.0).contains(&record["low"].as_f64().unwrap()), "{record}");
    assert!(outcome.to_line().starts_with(">=") && outcome.to_string().contains("At least"));
    assert!(record.get("warnings").is_none(), "{record}");
}

#[test]
fn solutions_behind_thirty_particular_choices_are_not_missed() {
    let only = |over: &str, symbol: u8| json!({ "type": "only", "over": over, "symbol": symbol });
    let either = json!({ "type": "any-of", "rules": [only("r1c1-r3c10", 1), only("r4c1-r10c10", 0)] });
    let puzzle = json!({ "kind": "grid", "size": [10, 10], "symbols": "0-1", "rules": [either] });
    let outcome = sampled(&puzzle.to_string(), 1, 400);
    assert_eq!(outcome.field::<f64>("high"), None, "{outcome}");
    assert!((1e15..2f64.powi(70)).contains(&outcome.field::<f64>("low").unwrap()), "{outcome}");
}

#[test]
fn a_handful_of_samples_gives_only_a_bound() {
    let outcome = sampled(&".".repeat(81), 1, 5);
    assert_eq!(outcome.field::<f64>("estimate"), None);
    assert!(outcome.field::<f64>("low").unwrap() < 6.67e21);
}
