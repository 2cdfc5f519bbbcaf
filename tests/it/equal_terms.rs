//! A plugin's rules get all that the built-in ones do, and its mistakes are named.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridwright::constraints::{AllDifferent, Sum};
use gridwright::definition::{Board, Context, Definition, Task};
use gridwright::engine::{Cell, Conflict, Constraint, Declaration, Limits, Model, Setup, View};
use gridwright::{Error, ErrorKind};
use serde_json::{Value, json};

use crate::support::root;

fn parse(text: &str) -> Definition {
    Definition::parse(text, &Context::default()).unwrap()
}

fn killer() -> (Definition, Value) {
    let killer = parse(&std::fs::read_to_string(root().join("puzzles/sudoku/killer.toml")).unwrap());
    let keys = serde_json::from_str(&killer.export("json", &Context::default()).unwrap()).unwrap();
    (killer, keys)
}

fn cages(keys: &Value) -> Vec<(String, i64)> {
    let names = |cells: &Value| match cells {
        Value::Array(names) => names.iter().map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(" "),
        names => names.as_str().unwrap().to_owned(),
    };
    keys["rules"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cage| (names(&cage["cells"]), cage["sum"].as_i64().unwrap()))
        .collect()
}

#[test]
fn a_killer_in_general_rules_takes_the_same_search() {
    let (killer, keys) = killer();
    let mut rules = vec![json!({ "type": "permutation", "over": ["rows", "columns", "boxes 2x3"] })];
    let sum = |(cells, total)| json!({ "type": "sum", "over": cells, "total": total, "distinct": true });
    rules.extend(cages(&keys).into_iter().map(sum));
    let stated = json!({ "kind": "grid", "size": [6, 6], "symbols": "1-6", "grid": keys["grid"], "rules": rules });
    let [special, general] =
        [killer, parse(&stated.to_string())].map(|puzzle| puzzle.run(Task::Solve, &Context::default()).unwrap());
    assert_eq!((general.to_line(), general.guesses()), (special.to_line(), special.guesses()));
}

/// A sum that counts the runs of its own `narrow`.
struct Cage(Sum, Arc<AtomicU64>);

impl Constraint for Cage {
    fn setup(&self, setup: &mut Setup) {
        self.0.setup(setup);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.narrow(view)
    }

    fn declare(&self) -> Option<Declaration> {
        self.0.declare()
    }
}

#[test]
fn a_declared_sum_is_enforced_by_the_engine() -> Result<(), Error> {
    let (context, (killer, keys), runs) = (Context::default(), killer(), Arc::default());
    let board = parse(&json!({ "kind": "sudoku", "size": 6, "grid": keys["grid"] }).to_string()).board(&context)?;
    let mut model = board.model().clone();
    for (names, total) in cages(&keys) {
        let cells = names.split(' ').map(|name| board.grid().unwrap().parse_cell(name).unwrap());
        let cage = Cage(Sum::new(cells, total).distinct(), Arc::clone(&runs));
        model.post(cage);
    }
    let board = Board::new(board.grid().unwrap().clone(), model);
    assert_eq!(board.answer(Task::Solve, &context)?.to_line(), killer.run(Task::Solve, &context)?.to_line());
    assert_eq!(runs.load(Ordering::Relaxed), 0);
    Ok(())
}

#[test]
fn a_cell_of_another_model_is_an_error_at_the_line_that_passed_it() {
    type Mistake = fn(&mut Model);
    let mistakes: [(Mistake, u32); 3] = [
        (|model| _ = model.post(AllDifferent::new([Cell::new(0), Cell::new(9)])), line!()),
        (|model| model.give(Cell::new(9), 1), line!()),
        (|model| model.restrict(Cell::new(9), model.domain(Cell::new(0))), line!()),
    ];
    for (mistake, line) in mistakes {
        let mut model = Model::new(4, 1..=4).unwrap();
        mistake(&mut model);
        let message = model.validate(&Limits::new()).unwrap_err().message().to_owned();
        assert!(message.starts_with(&format!("{}:{line}:", file!())) && message.contains("cell 9"), "{message}");
    }
}

#[test]
fn a_given_from_outside_is_refused_and_leaves_the_model_as_it_was() {
    let mut model = Model::new(2, 1..=4).unwrap();
    assert!(model.try_give(Cell::new(0), 5).is_err() && model.try_give(Cell::new(2), 1).is_err());
    model.try_give(Cell::new(0), 4).unwrap();
    assert_eq!(model.solutions().count(), 4);
}

#[test]
fn a_pattern_is_bounded_before_it_is_built() {
    for regex in ["0".repeat(300_000), format!("(?i){}", r"\pL".repeat(40)), "(0{100}){999}".to_owned()] {
        let rules = json!([{ "type": "pattern", "over": "rows", "regex": regex }]);
        let puzzle = parse(&json!({ "kind": "grid", "size": [2, 2], "symbols": "0-1", "rules": rules }).to_string());
        assert_eq!(puzzle.run(Task::Solve, &Context::default()).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn counting_a_unique_puzzle_is_no_more_work_than_solving_it() {
    let puzzle = parse(&std::fs::read_to_string(root().join("puzzles/slitherlink/six.toml")).unwrap());
    let [solved, counted] =
        [Task::Solve, Task::Count].map(|task| puzzle.run(task, &Context::default().with_threads(1)).unwrap());
    assert_eq!((counted.count(), counted.guesses()), (Some(1), solved.guesses()));
}
