//! Saved definitions of every kind and rule type, with what they mean.
//!
//! `answers.tsv` has, for each file, its count up to 1,000 and the one-line form of solving it.

use std::collections::BTreeSet;

use gridwright::ErrorKind;
use gridwright::definition::{Context, Definition, Task};
use gridwright::engine::Limits;

fn frozen() -> impl Iterator<Item = (String, [&'static str; 3])> {
    include_str!("definitions/answers.tsv").lines().map(|line| {
        let row: [&str; 3] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let path = format!("{}/tests/compat/definitions/{}", env!("CARGO_MANIFEST_DIR"), row[0]);
        (std::fs::read_to_string(path).unwrap(), row)
    })
}

#[test]
fn saved_definitions_keep_their_meaning() {
    let context = Context::default().with_limits(Limits::new().solutions(1000));
    for (text, [name, count, solved]) in frozen() {
        let definition = Definition::parse(&text, &context).unwrap_or_else(|error| panic!("{name}: {error}"));
        let answer = |task| definition.run(task, &context).unwrap().to_line();
        assert_eq!([answer(Task::Count), answer(Task::Solve)], [count, solved], "{name}");
    }
}

#[test]
fn every_kind_and_rule_type_has_a_saved_definition() {
    let context = Context::default();
    let mut missing = BTreeSet::new();
    for (kind, _) in context.registry().kinds() {
        missing.insert(kind.to_owned());
        missing.extend(context.registry().rule_types(kind).map(|rule| format!("{kind} {rule}")));
    }
    for (text, _) in frozen() {
        let definition = Definition::parse(&text, &context).unwrap();
        let keys: serde_json::Value = serde_json::from_str(&definition.export("json", &context).unwrap()).unwrap();
        missing.remove(definition.kind());
        for rule in keys["rules"].as_array().into_iter().flatten() {
            missing.remove(&format!("{} {}", definition.kind(), rule["type"].as_str().unwrap()));
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn a_newer_version_is_refused() {
    let error = Definition::parse("version = 1000000\nkind = 'sudoku'", &Context::default()).unwrap_err();
    assert_eq!((error.kind(), error.key(), error.line()), (ErrorKind::Unsupported, Some("version"), Some(1)));
}
