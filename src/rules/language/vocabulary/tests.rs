//! Each word is called with every mixture of ordinary and awkward arguments.

use std::time::Duration;

use serde_json::json;

use super::{Usage, Word, all};
use crate::definition::{Context, Definition, Task};
use crate::engine::Limits;
use crate::rules::language::types::{Sort, Type};

/// The first is ordinary.
fn samples(of: Type) -> &'static [&'static str] {
    match (of.sort, of.depth) {
        (Sort::Int, 0) => &["2", "0", "-1", "1000000000"],
        (Sort::Text | Sort::Mark | Sort::Colour, 0) => &["'#'", "''", "'star'", "'blue'", "'r1c1'", "'dots'"],
        (Sort::Cell, 0) => &["r1c2", "blocks[0]", "(r1c1 + UP)"],
        (Sort::Step, 0) => &["DOWN", "step(0, 0)", "step(-1000, 2)"],
        (Sort::Clue, 0) => &["grid[2]", "grid[1]"],
        (Sort::Condition, 0) => &["True", "black[r1c1]"],
        (Sort::Quantity, 0) => &["digits[r1c2]", "black.size"],
        (Sort::Area, 0) => &["black", "[]"],
        (Sort::Group, 0) => &["black.group_at(r1c1)"],
        (Sort::Lines, 0) => &["loop"],
        (Sort::Bridges, 0) => &["spans"],
        (Sort::Walls, 0) => &["fence"],
        (Sort::Numbers, 0) => &["digits", "hidden_numbers(100, 300)"],
        (Sort::Symbols, 0) => &["digits"],
        (Sort::Flow, 0) => &["loop.flow()"],
        (Sort::Pieces, 0) => &["pieces(pairs)", "pieces([[], blocks, [r1c1, r1c1]])"],
        (Sort::Kinds, 0) => &["pieces(pairs).by_size()", "pieces([]).by_shape()"],
        (Sort::Item, 0) => &["r1c1"],
        (Sort::Int, 1) => &["[1, 2]", "[]", "[0, 1000000000]"],
        (Sort::Text | Sort::Mark, 1) => &["['star']", "[]", "['', '.']"],
        (Sort::Cell | Sort::Item, 1) => &["rows[0]", "[]", "[r1c1, r1c1, blocks[0], r1c1 + UP]"],
        (Sort::Step, 1) => &["KING", "[]", "[step(0, 0), UP]"],
        (Sort::Condition, 1) => &["[black[r1c1], True]", "[]"],
        (Sort::Quantity, 1) => &["[digits[r1c1], black.size]", "[]"],
        (Sort::Cell, 2) => &["[[r1c1, r1c3]]", "[[], blocks, [r1c1, r1c1]]"],
        _ => panic!("no sample of {of}"),
    }
}

fn calls(word: &Word) -> Vec<String> {
    let mut lists = vec![Vec::new()];
    for &parameter in word.parameters {
        let longer = |list: &Vec<_>| Vec::from_iter(samples(parameter).iter().map(|&it| [&list[..], &[it]].concat()));
        lists = lists.iter().flat_map(longer).collect();
    }
    let call = |arguments: Vec<&str>| match (word.name, &arguments[..]) {
        ("-" | "not", [operand]) => format!("{} {operand}", word.name),
        ("+" | "-" | "*" | "and" | "or" | "in", [left, right]) => format!("{left} {} {right}", word.name),
        _ => format!("{}({})", word.name, arguments.join(", ")),
    };
    lists.into_iter().map(call).collect()
}

fn definition(word: &Word, call: &str) -> String {
    let has = |sort: Sort| word.parameters.contains(&sort.one());
    let mut answer = json!({ "black": "shading" });
    answer["digits"] = match word.name {
        "size_walls" => "region_sizes",
        _ if has(Sort::Symbols) => "symbols(['#'])",
        _ => "numbers(0, 2)",
    }
    .into();
    if has(Sort::Bridges) {
        answer["spans"] = "bridges".into();
    } else {
        answer["loop"] = "lines".into();
    }
    if word.name != "size_walls" {
        answer["fence"] = if word.name == "inside" { "outline" } else { "walls" }.into();
    }
    let clues =
        json!({ "grid": { "holds": "numbers", "forms": ["0", "0>", "o", "#"] }, "rooms": "rooms", "words": "words" });
    let mut genre = json!({ "name": "tried", "clues": clues, "answer": answer, "rules": {} });
    match (word.usage, word.result.sort) {
        (Usage::Layer(_), _) => genre["answer"] = json!({ "it": call }),
        (_, Sort::Drawing) => genre["draw"] = call.into(),
        (_, Sort::Requirement) => genre["rules"]["it holds"] = call.into(),
        (_, Sort::Groups) => genre["rules"]["it holds"] = format!("for group in {call}: group.size > 1").into(),
        _ => genre["rules"]["it holds"] = format!("let it = {call}; True").into(),
    }
    json!({ "grid": "1 . o\n2> # .", "rooms": "aab\nabb", "words": ["on", "no"], "genre": genre }).to_string()
}

#[test]
fn no_word_panics_and_each_takes_some_arguments() {
    let context = Context::default().with_limits(Limits::new().guesses(20).timeout(Duration::from_secs(60)));
    for word in all().filter(|word| !["refuse", "the_one"].contains(&word.name)) {
        let mut errors = Vec::new();
        let calls = calls(word);
        for call in &calls {
            let puzzle = Definition::parse(&definition(word, call), &context);
            let drawn = |puzzle: Definition| puzzle.run(Task::First, &context).and(puzzle.picture(&context));
            match puzzle.and_then(drawn) {
                Ok(picture) => assert!(picture.to_svg().len() > picture.to_text(false).len()),
                Err(error) => errors.push(format!("{call}: {error}")),
            }
        }
        let is_internal = |error: &&String| error.contains("of the type that is needed") || error.contains(".rs:");
        assert_eq!(errors.iter().find(is_internal), None);
        assert!(errors.len() < calls.len(), "{errors:#?}");
    }
}
