//! Borders that end inside a room. `tests/genres` compares the genres' rules with plain statements of them.

use gridwright::definition::{Context, Definition, Task};
use serde_json::{Value, json};

use crate::support::run;

fn count(keys: &Value) -> u128 {
    let context = Context::default();
    Definition::read(&keys.to_string(), &context).unwrap().run(Task::Count, &context).unwrap().count().unwrap()
}

/// A board of 2 by 3 in one room has three loops: the left square, the right square and the rim.
#[test]
fn a_loop_that_crosses_one_leaves_its_room_and_enters_it_again() {
    let with = |kind: &str, grid: &str, borders: &[&str]| {
        let key = if kind == "double-back" { "holes" } else { "grid" };
        count(&json!({ "kind": kind, "rooms": "aaa\naaa", key: grid, "borders": borders }))
    };
    let (one, two) = (["r1c1-r1c2"], ["r1c1-r1c2", "r2c2-r2c3"]);
    assert_eq!([&[][..], &one, &two].map(|borders| with("double-back", "...\n...", borders)), [0, 0, 1]);
    assert_eq!([&[][..], &one, &two].map(|borders| with("country-road", "...\n...", borders)), [3, 3, 2]);
    assert_eq!([&[][..], &one, &two].map(|borders| with("moon-or-sun", ".o.\n...", borders)), [3, 3, 2]);
}

#[test]
fn they_survive_links_definitions_and_pictures() {
    let plain = json!({ "kind": "double-back", "rooms": "aaa\naaa" });
    let mut keys = plain.clone();
    keys["borders"] = json!(["r1c1-r1c2", "r2c2-r2c3"]);
    let mut text = keys.to_string();
    for format in ["puzzlink", "toml", "puzzlink", "json"] {
        text = run(&["convert", "--to", format], &text).out;
        assert_eq!(run(&["count", "--format", "line"], &text).out, "1\n", "{text}");
    }
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["borders"], keys["borders"]);

    let context = Context::default();
    let picture = |keys: &Value| Definition::read(&keys.to_string(), &context).unwrap().picture(&context).unwrap();
    assert_ne!(picture(&keys).to_text(false), picture(&plain).to_text(false));
    assert_ne!(picture(&keys).to_svg(), picture(&plain).to_svg());
}
