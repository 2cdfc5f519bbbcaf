//! Numbers beyond 127, through everything that shows a puzzle or reads one back.

use gridwright::definition::{Context, Definition, Registry, Status, Task};
use gridwright::rules::prelude::*;
use serde_json::{Value, json};

struct Hidato;

impl Genre for Hidato {
    const NAME: &str = "hidato";
    const ABOUT: &str = "Number the cells from 1 up, so that each number touches the next";
    const KEYS: &[Key] = &[Key::GIVENS];

    fn rules(puzzle: &Puzzle) {
        let cells: Vec<Cell> = puzzle.grid().cells().collect();
        let numbers = puzzle.numbers(1..=cells.len());
        numbers.give_clues();
        puzzle.rule("no number comes twice", numbers.distinct(&cells));
        let touches =
            |cell, number| any(puzzle.grid().neighbours(cell, &Step::KING).map(|next| numbers.is(next, number)));
        let steps = (1..cells.len()).flat_map(|number| [(number, number + 1), (number + 1, number)]);
        let links = steps
            .flat_map(|(from, to)| cells.iter().map(move |&cell| numbers.is(cell, from).implies(touches(cell, to))));
        puzzle.rule("each number touches the next", all(links));
    }
}

const SIDE: usize = 15;

fn context() -> Context {
    Context::new(Registry::empty().with_genre::<Hidato>())
}

/// The numbers run to and fro along the rows.
fn rows(token: impl Fn(usize) -> String) -> Vec<String> {
    let number =
        |row: usize, column: usize| row * SIDE + if row.is_multiple_of(2) { column + 1 } else { SIDE - column };
    (0..SIDE).map(|row| Vec::from_iter((0..SIDE).map(|column| token(number(row, column)))).join(" ")).collect()
}

fn without(blanks: &[usize]) -> Value {
    let grid = rows(|number| if blanks.contains(&number) { ".".to_owned() } else { number.to_string() });
    json!({"kind": "hidato", "grid": grid.join("\n")})
}

fn run(keys: &Value, task: Task) -> Value {
    json!(Definition::parse(&keys.to_string(), &context()).unwrap().run(task, &context()).unwrap())
}

fn with(keys: &Value, key: &str, value: Value) -> Value {
    let mut keys = keys.clone();
    keys[key] = value;
    keys
}

#[test]
fn a_large_hidato_is_solved_drawn_and_checked_in_its_own_numbers() {
    let puzzle = without(&Vec::from_iter((2..SIDE * SIDE).filter(|number| number % 5 == 2)));
    let solved = run(&puzzle, Task::Solve);
    assert_eq!(solved["status"], "unique");
    assert_eq!(solved["answer"], json!({"values": rows(|number| number.to_string())}));
    assert_eq!(solved["grid"][8][6], "127");
    assert_eq!(solved["grid"][14][13], "224");

    let outcome = Definition::parse(&puzzle.to_string(), &context()).unwrap().run(Task::Solve, &context()).unwrap();
    assert_eq!(outcome.to_line(), rows(|number| number.to_string()).join(" "));
    assert!(outcome.to_string().contains("222 [223][224][225]"));
    for answer in [solved["answer"].clone(), solved["grid"].clone(), outcome.to_line().into()] {
        assert_eq!(run(&with(&puzzle, "answer", answer), Task::Check)["status"], "complete");
    }
    let swapped = rows(|number| (if [14, 210].contains(&number) { 224 - number } else { number }).to_string());
    assert_eq!(run(&with(&puzzle, "answer", json!({"values": swapped})), Task::Check)["status"], "invalid");
}

#[test]
fn candidates_and_hints_name_the_numbers() {
    // The path turns at 210 and 211, which can be taken in either order.
    let open = run(&without(&[20, 210, 211]), Task::Candidates);
    assert_eq!([&open["grid"][1][10], &open["grid"][13][0]], [&json!(["20"]), &json!(["210", "211"])]);

    let puzzle = without(&[20, 128, 200]);
    let steps = run(&puzzle, Task::Explain)["steps"].as_array().unwrap().clone();
    let mut placed =
        Vec::from_iter(steps.iter().flat_map(|step| step["placed"].as_array().cloned().unwrap_or_default()));
    placed.sort_by_key(Value::to_string);
    let pair = |cell, value| json!({"cell": cell, "value": value});
    assert_eq!(placed, [pair("r14c11", "200"), pair("r2c11", "20"), pair("r9c8", "128")]);
    let text = Vec::from_iter(steps.iter().map(|step| step["text"].as_str().unwrap())).join("\n");
    assert!(text.contains("r14c11 is 200") && !text.contains("outside") && !text.contains("mark"), "{text}");
}

#[test]
fn a_game_takes_any_of_the_numbers_and_keeps_them() {
    let context = context();
    let mut play = Definition::parse(&without(&[20, 200]).to_string(), &context).unwrap().play(&context).unwrap();
    assert_eq!(play.set("r1c1", Some("200")).unwrap_err().message(), "r1c1 is part of the puzzle");
    play.note("r2c11", &["20", "200"]).unwrap();
    play.set("r14c11", Some("200")).unwrap();
    assert!(!play.is_solved().unwrap());

    let saved = play.definition().unwrap().export("toml", &context).unwrap();
    let mut play = Definition::parse(&saved, &context).unwrap().play(&context).unwrap();
    let shown = json!(play);
    assert_eq!(shown["symbols"].as_array().unwrap().len(), SIDE * SIDE);
    assert_eq!(
        [&shown["squares"][25]["notes"], &shown["squares"][205]["value"]],
        [&json!(["20", "200"]), &json!("200")]
    );
    assert!(play.definition().unwrap().picture(&context).unwrap().to_text(false).contains("20,200"));
    play.set("r2c11", Some("20")).unwrap();
    assert!(play.is_solved().unwrap());
    assert_eq!(play.check().unwrap().status(), Status::Complete);
}

#[test]
fn too_many_numbers_and_a_constraint_on_large_ones_are_refused() {
    let refusal = |state: fn(&Puzzle)| {
        let puzzle = Puzzle::new(Grid::new(2, 2).unwrap(), &context()).unwrap();
        state(&puzzle);
        puzzle.board().unwrap_err().message().to_owned()
    };
    assert!(refusal(|puzzle| _ = puzzle.numbers(1..=usize::MAX)).contains("1 to 10000 numbers"));
    assert!(refusal(|puzzle| _ = puzzle.numbers(1..=200).cell(Cell::new(0))).contains("no number beyond 127"));
}

#[test]
fn a_fillomino_region_may_be_larger_than_127() {
    let grid = format!("143{}\n{}{}1", " .".repeat(11), format!("{}\n", ". ".repeat(12)).repeat(10), ". ".repeat(11));
    let context = Context::default();
    let puzzle = Definition::parse(&json!({"kind": "fillomino", "grid": grid}).to_string(), &context).unwrap();
    let solved = puzzle.run(Task::Solve, &context).unwrap();
    assert_eq!((solved.status(), solved.to_line()), (Status::Unique, format!("{}1", "143 ".repeat(143))));
}
