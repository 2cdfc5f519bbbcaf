//! Places and their values have one spelling in all JSON: the one that a `Play` takes.

use std::collections::BTreeMap;

use gridwright::definition::{Definition, Hint, Play, Status, Task};
use serde_json::{Value, json};

use crate::checking::{CONTEXT, SAMPLES, list, texts};

/// The values that a game can have at each place that it lists.
fn vocabulary(play: &Play) -> BTreeMap<String, Vec<String>> {
    let places = json!(play);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let symbols: Vec<String> = list(&places["symbols"]).iter().map(|it| text(&it["text"])).collect();
    let numbers = |most: u64| Vec::from_iter((0..=most).map(|times| times.to_string()));
    let squares = list(&places["squares"]).iter().map(|it| (text(&it["name"]), symbols.clone()));
    let strands = list(&places["strands"]).iter().map(|it| (text(&it["name"]), numbers(it["most"].as_u64().unwrap())));
    let options = list(&places["options"]).iter().map(|it| (text(&it["name"]), numbers(1)));
    squares.chain(strands).chain(options).collect()
}

#[test]
fn every_step_names_places_and_values_that_can_be_played() {
    let examples = SAMPLES.iter().take(CONTEXT.registry().kinds().count());
    for sample in examples {
        let puzzle = sample.with(&json!({}));
        let explained = puzzle.run(Task::Explain, &CONTEXT).unwrap();
        let mut play = puzzle.play(&CONTEXT).unwrap();
        let mut scrap = puzzle.play(&CONTEXT).unwrap();
        let mut taken = puzzle.play(&CONTEXT).unwrap();
        let known = vocabulary(&play);
        for step in explained.steps() {
            for place in step.evidence() {
                assert!(place.split(' ').all(|it| known.contains_key(it)) || known.contains_key(place), "{place}");
            }
            for (place, value) in step.removed().chain(step.placed()) {
                scrap.set(place, Some(value)).unwrap_or_else(|error| panic!("{}: {error}", sample.kind()));
            }
            taken.take(&step);
            step.placed().for_each(|(place, value)| play.set(place, Some(value)).unwrap());
        }
        if explained.status() == Status::Unique {
            assert!(play.is_solved().unwrap(), "{}: {play:?}", sample.kind());
            assert_eq!(json!(taken), json!(play), "{}", sample.kind());
        }
    }
}

#[test]
fn candidates_and_their_counts_are_spelt_as_the_solution_is() {
    let context = &CONTEXT.clone().with_option("counts", "2");
    for sample in SAMPLES.iter().take(CONTEXT.registry().kinds().count()) {
        let puzzle = sample.with(&json!({}));
        let Ok(outcome) = puzzle.run(Task::Candidates, context) else { continue };
        let (found, known) = (json!(outcome), vocabulary(&puzzle.play(context).unwrap()));
        for (place, counts) in found["counts"].as_object().unwrap() {
            let values = Vec::from_iter(counts.as_object().unwrap().keys());
            let numbers: Vec<usize> = place.split(['r', 'c', '-']).filter_map(|it| it.parse().ok()).collect();
            if let [row, column] = numbers[..] {
                assert_eq!(found["grid"][row - 1][column - 1], json!(values), "{}: {place}", sample.kind());
                assert!(
                    values.iter().any(|&it| sample.solved["grid"][row - 1][column - 1] == *it),
                    "{}",
                    sample.kind()
                );
            } else {
                assert_eq!(found["others"][place], json!(values), "{}: {place}", sample.kind());
                assert!(values.iter().all(|value| known[place].contains(value)), "{}: {place}", sample.kind());
            }
        }
    }
}

#[test]
fn a_wall_has_one_name_where_solutions_differ_and_where_it_is_wrong() {
    let run = |text: &str, task| json!(Definition::parse(text, &CONTEXT).unwrap().run(task, &CONTEXT).unwrap());
    let walls = ["r1c1-r1c2", "r1c1-r2c1", "r1c2-r2c2", "r2c1-r2c2"];
    let solved = run("kind = 'shikaku'\ngrid = \"2.\\n.2\"", Task::Solve);
    let mut differing = texts(&solved["differing"]);
    differing.sort_unstable();
    assert_eq!(differing, walls);
    let wrong = "kind = 'shikaku'\ngrid = \"4.\\n..\"\ndrawn = ['r1c2-r1c1']";
    assert_eq!(run(wrong, Task::Hint)["mistakes"], json!(["r1c1-r1c2"]));
    assert_eq!(run(wrong, Task::Check)["clashes"][0]["cells"], json!(["r1c1-r1c2"]));
    let chaos =
        run("kind = 'sudoku'\nsize = 4\nregions = 'chaos'\ngrid = \"1234\\n2341\\n3412\\n4123\"", Task::Candidates);
    assert!(walls.iter().all(|wall| chaos["others"][wall].is_array()), "{chaos}");
}

/// Saved games hold steps as the first release wrote them.
#[test]
fn a_step_in_a_saved_game_is_still_taken() {
    for (kind, cell, value, moves) in [
        ("slitherlink", "the right side of r1c1", "#", json!({ "drawn": ["r1c1-r1c2"] })),
        ("slitherlink", "the top side of r1c1", ".", json!({ "crossed": ["r0c1-r1c1"] })),
        ("shikaku", "the bottom side of r1c1", "1", json!({ "drawn": ["r1c1-r2c1"] })),
        ("fillomino", "the bottom side of r1c1", "+", json!({ "crossed": ["r1c1-r2c1"] })),
        ("regional-yajilin", "r1c1-r1c2", "#", json!({ "drawn": ["r1c1-r1c2"] })),
        ("word-cover", "heron r1c1 r1c2 r1c3 r2c3 r2c2", "traced", json!({ "chosen": ["r1c1 r1c2 r1c3 r2c3 r2c2"] })),
    ] {
        let sample = SAMPLES.iter().find(|sample| sample.kind() == kind).unwrap();
        let mut play = sample.with(&json!({})).play(&CONTEXT).unwrap();
        play.take(&saved_step(cell, value));
        assert_eq!(json!(play), json!(sample.with(&moves).play(&CONTEXT).unwrap()), "{kind}: {cell}");
    }
    let mut play = Definition::parse("kind = 'school-trip'\ngrid = '...'", &CONTEXT).unwrap().play(&CONTEXT).unwrap();
    play.take(&saved_step("the mark in r1c2", "2"));
    assert_eq!(json!(play)["squares"][1]["value"], "w");
}

fn saved_step(cell: &str, value: &str) -> Hint {
    let placed = [json!({ "cell": cell, "value": value })];
    let step =
        json!({ "technique": "rule", "rating": 1.2, "text": "", "placed": placed, "removed": [], "evidence": [] });
    serde_json::from_value(step).unwrap()
}
