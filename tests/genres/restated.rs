//! The genres of `files/` are the same as those in Rust. The harness also compares them on its random boards.

use gridwright::definition::{Context, Definition, Task};
use gridwright::engine::Limits;
use serde_json::{Value, json};

use crate::harness::{RESTATED, STANDARD};

fn examples() -> impl Iterator<Item = Value> {
    RESTATED.registry().kinds().map(|(kind, _)| {
        let example = Definition::parse(STANDARD.registry().example(kind).unwrap(), &STANDARD).unwrap();
        serde_json::from_str(&example.export("json", &STANDARD).unwrap()).unwrap()
    })
}

fn both(keys: &Value, task: Task) -> [Value; 2] {
    [&*STANDARD, &*RESTATED].map(|context: &Context| {
        let context = context.clone().with_limits(Limits::new().solutions(3000));
        json!(Definition::parse(&keys.to_string(), &context).unwrap().run(task, &context).unwrap())
    })
}

#[test]
fn each_counts_the_same_with_its_first_clues_left_open() {
    assert_eq!(examples().count(), 11);
    let mut several = 0;
    for mut keys in examples() {
        for _ in 0..4 {
            let [rust, file] = both(&keys, Task::Count);
            assert_eq!((&file["status"], &file["count"]), (&rust["status"], &rust["count"]), "{keys}");
            several += usize::from(rust["count"] != 1);
            let Some(grid) = keys["grid"].as_str() else { break };
            let blank = if keys["kind"] == "masyu" { "." } else { "?" };
            keys["grid"] = grid.replacen(|c: char| c.is_ascii_digit() || "ox".contains(c), blank, 1).into();
        }
    }
    assert!(several >= 10, "{several}");
}

#[test]
fn each_has_the_same_solution_link_and_spare_clues() {
    for keys in examples() {
        let [rust, file] = both(&keys, Task::Solve);
        assert_eq!((&file["status"], &file["answer"]), (&"unique".into(), &rust["answer"]), "{keys}");
        let [rust, file] = both(&keys, Task::Spare);
        assert_eq!((&file["spare"], &file["blankable"]), (&rust["spare"], &rust["blankable"]), "{keys}");
        let [rust, file] = [&*STANDARD, &*RESTATED]
            .map(|context| Definition::parse(&keys.to_string(), context).unwrap().export("puzzlink", context));
        assert_eq!(file, rust, "{keys}");
    }
}
