//! How a word search is set: its case, its clues, its density and its stated rule. Also a cover from a dictionary.

use std::collections::HashSet;

use gridwright::definition::{Context, Definition, Made, Status, Task};
use serde_json::{Value, json};

const BIRDS: &str =
    "heron\nstork\ncrane\nplover\ncurlew\navocet\nsnipe\ngodwit\ndunlin\nbittern\negret\nibis\nlapwing\nruff\n";

fn make(list: &str, options: &[(&str, &str)], seed: u64) -> Made {
    let context = options.iter().fold(Context::default(), |context, &(name, value)| context.with_option(name, value));
    let context = context.with_file("words", list);
    context.registry().recipe("word-search").unwrap().maker(&context).unwrap().make(seed, &context).unwrap()
}

fn puzzle(keys: Value) -> Definition {
    Definition::parse(&keys.to_string(), &Context::default()).unwrap()
}

fn line(puzzle: &Definition, task: Task) -> String {
    puzzle.run(task, &Context::default()).unwrap().to_line()
}

#[test]
fn case_counts_only_on_request() {
    let keys = |is_sensitive| json!({ "kind": "word-search", "grid": "Cat\nÉté", "words": ["cat", "Cat", "at", "été", "Été"], "case-sensitive": is_sensitive });
    assert_eq!(line(&puzzle(keys(false)), Task::Solve), "at, cat, été");
    assert_eq!(line(&puzzle(keys(true)), Task::Solve), "at, Cat, Été");
    let small = json!({ "kind": "word-search", "grid": "CAT\ncow", "words": ["cat", "cow"], "case-sensitive": true });
    assert_eq!(line(&puzzle(small), Task::Solve), "cow");
}

#[test]
fn a_board_may_be_in_small_letters_or_keep_its_words_case() {
    assert!(!make("Heron\nSTORK\n", &[("lower-case", "true")], 1).line().contains(char::is_uppercase));
    let kept = make("Polish\npolish\nMcCoy\n", &[("case-sensitive", "true"), ("directions", "right")], 1);
    assert!(["Polish", "polish", "McCoy"].iter().all(|word| kept.line().contains(word)));
    assert_eq!(line(kept.definition(), Task::Count), "3");
}

#[test]
fn a_dense_board_is_nine_tenths_words() {
    for seed in 0..4 {
        let made = make(BIRDS, &[("dense", "true")], seed);
        let found: Vec<Value> =
            made.definition().run(Task::Solve, &Context::default()).unwrap().field("found").unwrap();
        let used = HashSet::<&Value>::from_iter(found.iter().flat_map(|word| word["path"].as_array().unwrap()));
        assert_eq!(found.len(), BIRDS.lines().count());
        assert!(10 * used.len() >= 9 * made.line().replace('/', "").len(), "{}", made.line());
    }
}

#[test]
fn a_clue_stands_for_its_word_until_that_is_traced() {
    let context = Context::default();
    let made = make("heron - A grey wader\nsea lion - It barks\n", &[("clues", "true")], 1);
    let text = made.definition().picture(&context).unwrap().to_text(false);
    assert!(text.ends_with("Clues\n 1 A grey wader (5)\n 2 It barks (7)\n") && !text.contains("heron"), "{text}");
    assert!(line(made.definition(), Task::Hint).starts_with("The answer to \"It barks\" starts at"));
    let traced = json!({ "kind": "word-search", "grid": "cat\ncow", "clues": { "cat": "A pet", "cow": "It moos" }, "chosen": ["r1c1 r1c2 r1c3"] });
    let text = puzzle(traced).picture(&context).unwrap().to_text(false);
    assert!(text.contains("\ncat\n") && !text.contains("cow"), "{text}");
    let stray = json!({ "kind": "word-search", "grid": "cat", "words": ["cat"], "clues": { "cow": "It moos" } });
    assert!(puzzle(stray).picture(&context).unwrap_err().to_string().contains("\"cow\" is not one of the words"));
}

#[test]
fn the_rule_names_just_the_ways_that_the_words_run() {
    for (directions, rule) in [
        ("right,down", "Words run across or down, and never backwards."),
        ("left", "Words run across, forwards or backwards."),
        ("up-right,down", "Words run down or diagonally, and never backwards."),
        ("right,up,down-left", "Words run across, down or diagonally, forwards or backwards."),
    ] {
        let picture = make(BIRDS, &[("directions", directions)], 1).definition().picture(&Context::default()).unwrap();
        assert_eq!(serde_json::to_value(picture).unwrap()["rules"][0]["text"], rule);
    }
}

#[test]
fn a_dictionary_covers_a_board_with_as_few_words_as_it_can() {
    let others = (0..1200).map(|number| format!("z{number}"));
    let words: Vec<String> = ["sunflower", "sun", "flower", "flow", "erse", "seed", "ed", "seeds"]
        .map(String::from)
        .into_iter()
        .chain(others)
        .collect();
    let keys = |more: Value| {
        let mut keys = json!({ "kind": "word-cover", "grid": "sunflowerseed", "words": words });
        keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        puzzle(keys)
    };
    let found = |more: Value| {
        let solved = keys(more).run(Task::Solve, &Context::default()).unwrap();
        let found: Vec<Value> = solved.field("found").unwrap_or_default();
        (solved.status(), Vec::from_iter(found.iter().map(|it| it["word"].as_str().unwrap())).join(" "))
    };
    assert_eq!(found(json!({})), (Status::Unique, "seed sunflower".into()));
    assert_eq!(found(json!({ "word-count": 3 })).0, Status::None);
    assert_eq!(found(json!({ "word-count": 3, "min-length": 2 })), (Status::Unique, "flower seed sun".into()));
    assert_eq!(found(json!({ "word-count": 4, "min-length": 2 })), (Status::Unique, "ed erse flow sun".into()));
    assert_eq!(found(json!({ "min-length": 5 })).0, Status::None);
}
