//! Particular answers and moves: bridges, words, pieces, data sets, and kinds from outside.

use gridwright::Error;
use gridwright::constraints::AllDifferent;
use gridwright::definition::Status::{Complete, Invalid, Valid};
use gridwright::definition::{Board, Context, Definition, Kind, Outcome, Registry, Status, Task};
use gridwright::engine::Model;
use serde_json::{Value, json};

use crate::checking::{CONTEXT, FINISHED};
use crate::support::run;

fn outcome(text: &str, task: Task, context: &Context) -> Outcome {
    Definition::parse(text, context).unwrap().run(task, context).unwrap()
}

/// Each case is more keys for the puzzle, and the status without and with `finished`.
#[track_caller]
fn assert_verdicts(puzzle: &str, cases: &[(&str, Status, Status)]) {
    for &(keys, so_far, finished) in cases {
        let text = format!("{puzzle}\n{keys}");
        let [one, other] = [&CONTEXT, &FINISHED].map(|context| outcome(&text, Task::Check, context));
        assert_eq!((one.status(), other.status()), (so_far, finished), "{text}\n{one}{other}");
    }
}

#[test]
fn a_bridge_runs_all_the_way_and_may_yet_be_doubled() {
    let cases = [
        ("drawn = ['r1c1-r1c4']", Valid, Invalid),
        ("drawn = ['r1c1-r1c4', 'r1c4-r1c1']", Complete, Complete),
        ("drawn = ['r1c1-r1c2', 'r1c2-r1c4', 'r1c1-r1c4']", Complete, Complete),
        ("drawn = ['r1c1-r1c4', 'r1c1-r1c2']", Invalid, Invalid),
        ("drawn = ['r1c1-r1c2', 'r1c1-r1c2']", Invalid, Invalid),
        ("drawn = ['r1c1-r1c4', 'r1c1-r1c4', 'r1c1-r1c4']", Invalid, Invalid),
        ("answer.lines = ['r1c1-r1c4']", Invalid, Invalid),
        ("answer.lines = ['r1c1-r1c4', 'r1c1-r1c4', 'r1c3-r1c4']", Invalid, Invalid),
    ];
    assert_verdicts("kind = 'hashi'\ngrid = '2..2'", &cases);
    let stub = outcome("kind = 'hashi'\ngrid = '1..1'\ndrawn = ['r1c1-r1c2']", Task::Check, &CONTEXT);
    assert_eq!(stub.message(), Some("r1c1-r1c4: drawn only in part, at r1c1-r1c2"));
}

#[test]
fn hints_lead_on_from_single_bridges_to_the_solution() {
    let context = &CONTEXT.clone().with_option("until-filled", "true");
    let puzzle = Definition::parse(context.registry().example("hashi").unwrap(), context).unwrap();
    let steps = puzzle.run(Task::Explain, context).unwrap().steps();
    let built = steps.iter().flat_map(|step| step.placed()).filter(|&(_, times)| times != "0");
    let mut play = puzzle.play(context).unwrap();
    built.for_each(|(place, _)| play.set(place, Some("1")).unwrap());
    assert!(!play.is_solved().unwrap());
    assert_eq!(play.definition().unwrap().run(Task::Check, context).unwrap().status(), Valid);
    for _ in &steps {
        let hint = play.definition().unwrap().run(Task::Hint, context).unwrap();
        assert_ne!(hint.status(), Invalid, "{hint}");
        hint.steps().iter().for_each(|step| play.take(step));
    }
    assert!(play.is_solved().unwrap());
}

#[test]
fn what_is_left_alone_is_blank_only_once_it_is_finished() {
    let cases = [("entries = \"?##\\n?#?\"", Valid, Complete), ("entries = \"?##\\n???\"", Valid, Invalid)];
    assert_verdicts("kind = 'nurikabe'\ngrid = \"2..\\n..1\"", &cases);
    let cases = [
        ("entries = \"##\\n??\"", Valid, Complete),
        ("drawn = ['r0c1-r1c1', 'r1c0-r1c1']", Valid, Invalid),
        ("drawn = ['r0c1-r1c1', 'r1c0-r1c2', 'r1c1-r2c1']", Invalid, Invalid),
    ];
    assert_verdicts("kind = 'slitherlink'\ngrid = \"33\\n..\"", &cases);
    let unfilled = outcome("kind = 'sudoku'\ngrid = '124334214312213.'", Task::Check, &FINISHED);
    assert_eq!(json!(unfilled)["clashes"], json!([{ "rule": "the finished grid", "cells": ["r4c4"] }]));
}

#[test]
fn a_line_beside_a_long_loop_is_named_without_the_loop() {
    let grid = ["....."; 5].join("\n");
    let rim = (1..=5).flat_map(|at| {
        [format!("r0c{at}-r1c{at}"), format!("r5c{at}-r6c{at}"), format!("r{at}c0-r{at}c1"), format!("r{at}c5-r{at}c6")]
    });
    for (kind, mut drawn) in [("masyu", vec!["r1c1-r1c5-r5c5-r5c1-r1c1".to_owned()]), ("slitherlink", rim.collect())] {
        drawn.push("r3c2-r3c3".to_owned());
        let text = json!({ "kind": kind, "grid": grid, "drawn": drawn }).to_string();
        let clashes = json!(outcome(&text, Task::Check, &CONTEXT))["clashes"].clone();
        assert_eq!((&clashes[0]["cells"], &clashes[1]), (&json!(["r3c2-r3c3"]), &Value::Null), "{kind}");
    }
}

#[test]
fn moves_neither_mend_an_answer_nor_hide_behind_it() {
    let cases = [
        ("answer.shaded = ['r1c2', 'r1c3', 'r2c2']\nentries = \"?#?\\n???\"", Complete, Complete),
        ("answer.shaded = ['r1c2', 'r1c3', 'r2c2']\nentries = \"???\\n#??\"", Invalid, Invalid),
        ("answer.shaded = ['r1c2', 'r1c3']\nentries = \".##\\n.#.\"", Invalid, Invalid),
        ("answer = ['2##', '.#1']", Complete, Complete),
        ("answer = ['?##', '.#1']", Invalid, Invalid),
    ];
    assert_verdicts("kind = 'nurikabe'\ngrid = \"2..\\n..1\"", &cases);
}

#[test]
fn a_large_region_must_have_the_size_that_is_written() {
    let cases = [
        ("entries = \"1 11 11 11\\n11 11 11 11\\n11 11 11 11\"", Complete, Complete),
        ("entries = \"1 + + +\\n+ + + +\\n+ + + +\"", Complete, Complete),
        ("entries = \"1 11 11 11\\n11 11 11 11\\n11 11 11 ?\"", Valid, Invalid),
        ("entries = \"1 12 12 12\\n12 12 12 12\\n12 12 12 12\"", Invalid, Invalid),
        ("answer.values = ['1 11 11 11', '11 11 11 11', '11 11 11 11']", Complete, Complete),
        ("answer.values = ['1 10 10 10', '10 10 10 10', '10 10 10 10']", Invalid, Invalid),
        ("answer.values = ['1 11 11 11', '11 11 11 11', '11 11 11 12']", Invalid, Invalid),
    ];
    assert_verdicts("kind = 'fillomino'\ngrid = \"1...\\n....\\n....\"", &cases);
}

#[test]
fn pieces_of_one_shape_may_swap_names_but_not_share_one() {
    let puzzle = "kind = 'polyominoes'\nboard = \"##\\n##\"\n\
                  pieces = [{ name = 'A', shape = '##' }, { name = 'B', shape = '##' }]";
    let piece = |name, row| format!("{{ name = '{name}', cells = ['r{row}c2', 'r{row}c1'] }}");
    let cases = [
        ("answer = 'BBAA'", Complete, Complete),
        ("answer = 'ABAB'", Complete, Complete),
        ("answer = 'AAAA'", Invalid, Invalid),
        ("answer = 'ABBA'", Invalid, Invalid),
        ("entries = \"AA\\n..\"", Valid, Invalid),
        (&format!("answer = [{}, {}]", piece('B', 1), piece('A', 2)), Complete, Complete),
        (&format!("answer = [{}, {}]", piece('A', 1), piece('A', 2)), Invalid, Invalid),
        (&format!("answer = [{}, {}]", piece('A', 1), piece('B', 1)), Invalid, Invalid),
    ];
    assert_verdicts(puzzle, &cases);
}

#[test]
fn a_covering_word_may_take_any_path_that_spells_it() {
    let found = |word, path| format!("answer = [{{ word = '{word}', path = {path} }}]");
    let cases = [
        (&*found("noon", "['r1c1', 'r1c2', 'r2c2', 'r2c1']"), Complete, Complete),
        (&found("NOON", "['r2c1', 'r2c2', 'r1c2', 'r1c1']"), Complete, Complete),
        (&found("noon", "['r1c1', 'r2c2', 'r1c2', 'r2c1']"), Invalid, Invalid),
        (&found("moon", "['r1c1', 'r1c2', 'r2c2', 'r2c1']"), Invalid, Invalid),
    ];
    assert_verdicts("kind = 'word-cover'\ngrid = \"no\\nno\"\nwords = ['noon']", &cases);
}

#[test]
fn a_word_search_is_not_finished_while_a_listed_word_is_not_on_its_board() {
    let puzzle = "grid = \"cat\\nxyz\"\nchosen = ['r1c1 r1c2 r1c3']";
    let dictionary = Vec::from_iter(
        ('a'..='z').flat_map(|a| ('a'..='z').flat_map(move |b| ["jj", "kk"].map(|c| format!("{a}{b}{c}")))),
    );
    for (keys, is_solved) in [
        ("kind = 'word-search'\nwords = ['cat']".to_owned(), true),
        ("kind = 'word-search'\nwords = ['cat', 'dog']".to_owned(), false),
        ("kind = 'word-search'\nwords = ['cat', 'ox']\nmin-length = 3".to_owned(), true),
        ("kind = 'boggle'\nwords = ['cat', 'dog']".to_owned(), true),
        (format!("kind = 'word-search'\nwords = {}", json!([dictionary, vec!["cat".to_owned()]].concat())), true),
    ] {
        let text = format!("{keys}\n{puzzle}");
        assert_eq!(Definition::parse(&text, &CONTEXT).unwrap().play(&CONTEXT).unwrap().is_solved().unwrap(), is_solved);
        assert_eq!(outcome(&text, Task::Hint, &CONTEXT).status() == Complete, is_solved, "{keys}");
        let (so_far, finished) = if is_solved { (Complete, Complete) } else { (Valid, Invalid) };
        assert_verdicts(&text, &[("", so_far, finished), ("answer = 'cat'", finished, finished)]);
    }
}

#[test]
fn found_words_may_come_in_any_order_and_by_any_path() {
    let both =
        |path| format!("answer = [{{ word = 'to', path = {path} }}, {{ word = 'AT', path = ['r2c2', 'r1c2'] }}]");
    let cases = [
        (&*both("['r1c2', 'r1c1']"), Complete, Complete),
        (&both("['r1c2', 'r1c3']"), Complete, Complete),
        (&both("['r1c1', 'r1c2']"), Invalid, Invalid),
        (&both("['r2c2', 'r1c2']"), Invalid, Invalid),
        ("answer = ['to', 'at']", Complete, Complete),
        ("answer = 'to'", Invalid, Invalid),
        ("answer = 'at, to, tot'", Invalid, Invalid),
    ];
    assert_verdicts("kind = 'word-search'\ngrid = \"oto\\nxax\"\nwords = ['at', 'to']", &cases);
}

#[test]
fn regions_and_extra_cells_are_checked_with_the_grid() {
    let puzzle = "kind = 'sudoku'\nsize = 4\nregions = 'chaos'\nextra = { key = 1 }\n\
                  rules = [{ type = 'same-values', over = ['key', 'r1c1'] }]\n[answer]\ngrid = '1234341221434321'";
    let cases = [
        ("extra.key = ['1']\nregions = [[4, 4, 2, 2], [4, 4, 2, 2], [1, 1, 3, 3], [1, 1, 3, 3]]", Complete, Complete),
        ("extra.key = ['2']", Invalid, Invalid),
        ("regions = [[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 1, 1], [3, 3, 1, 1]]", Invalid, Invalid),
        ("regions = [[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]]", Invalid, Invalid),
    ];
    assert_verdicts(puzzle, &cases);
}

#[test]
fn one_command_scores_a_data_set() {
    let answers =
        [json!({ "shaded": ["r1c2", "r1c3", "r2c2"] }), json!({ "shaded": "r1c2" }), json!(null), json!(".##.#.")];
    let record = |answer| json!({ "kind": "nurikabe", "grid": "2..\n..1", "answer": answer }).to_string() + "\n";
    let scored = run(&["check", "--finished", "--format", "line"], String::from_iter(answers.map(record)));
    assert_eq!((scored.code, &*scored.out), (1, "complete\ninvalid\ninvalid\ncomplete\n"));
}

#[test]
fn a_generated_record_is_checked_by_its_solution() {
    for (kind, field) in [("sudoku", "solution"), ("slitherlink", "answer"), ("slitherlink", "solution")] {
        let make = |seed| {
            let made = run(&["generate", kind, "--size", "4", "--seed", seed, "--format", "json"], "");
            serde_json::from_str::<Value>(&made.out).unwrap()
        };
        let (right, mut wrong) = (make("1"), make("1"));
        wrong[field] = make("2")[field].clone();
        assert_eq!(run(&["check", "--format", "line"], format!("{right}\n{wrong}\n")).out, "complete\ninvalid\n");
        // The puzzle is handed on without its solution.
        assert_eq!(run(&["convert", "--to", "json"], right.to_string()).out, format!("{}\n", right["definition"]));
    }
}

#[test]
fn the_schema_lets_every_kind_hold_an_answer() {
    let schema: Value = serde_json::from_str(&CONTEXT.registry().schema()).unwrap();
    assert!(schema["allOf"].as_array().unwrap().iter().all(|kind| kind["then"]["properties"]["answer"].is_object()));
}

/// An order of three things, which it reports in a field of its own.
#[derive(serde::Serialize, serde::Deserialize)]
struct Queue {}

impl Kind for Queue {
    const NAME: &str = "queue";
    const ABOUT: &str = "Put three things in order";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let mut model = Model::new(3, 1..=3)?;
        model.post(AllDifferent::new(model.cells()));
        Ok(Board::indirect(None, model).report(|outcome, solution| _ = outcome.set_field("order", solution.values())))
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Riddle {
    answer: u32,
}

impl Kind for Riddle {
    const NAME: &str = "riddle";
    const ABOUT: &str = "A kind with an `answer` key of its own";

    fn board(&self, context: &Context) -> Result<Board, Error> {
        Queue {}.board(context)
    }
}

#[test]
fn a_kind_from_outside_needs_no_code_for_answers() {
    let context = &Context::new(Registry::empty().with_kind::<Queue>().with_kind::<Riddle>());
    for (answer, status) in
        [("[3, 1, 2]", Complete), ("{ order = [2, 3, 1] }", Complete), ("[3, 1, 1]", Invalid), ("'solved'", Invalid)]
    {
        let text = format!("kind = 'queue'\nid = 7\nanswer = {answer}");
        assert_eq!(outcome(&text, Task::Check, context).status(), status, "{answer}");
    }
    assert!(!Definition::new(Queue {}).play(context).unwrap().is_solved().unwrap());
    let riddle = Definition::parse("kind = 'riddle'\nanswer = 42", context).unwrap();
    assert_eq!(riddle.get::<Riddle>().unwrap().answer, 42);
}
