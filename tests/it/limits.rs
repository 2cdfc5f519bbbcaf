//! The manual's table of limits is the code's: one past each limit is refused, by an error that names it.

use std::ops::RangeInclusive;

use gridwright::definition::{Context, Definition, Task};
use gridwright::engine::Model;
use gridwright::rules::Puzzle;
use gridwright::{Error, ErrorKind};
use serde_json::{Value, json};

use crate::support::{root, run};

fn read(text: &str) -> Result<(), Error> {
    let context = Context::default();
    Definition::read(text, &context)?.run(Task::First, &context).map(drop)
}

fn load(keys: Value) -> Result<(), Error> {
    read(&keys.to_string())
}

fn generate(kind: &str, size: String) -> Result<(), Error> {
    let context = Context::default().with_option("size", size).with_file("words", "cat");
    let (_, recipe) = context.registry().recipes().find(|recipe| recipe.0 == kind).unwrap();
    recipe.maker(&context)?.make(0, &context).map(drop)
}

fn render(input: String) -> Result<(), Error> {
    let run = run(&["render", "--no-answers"], input);
    if run.code == 0 { Ok(()) } else { Err(Error::limit(run.err)) }
}

fn dots(rows: usize, columns: usize) -> String {
    (".".repeat(columns) + "\n").repeat(rows)
}

fn grid(side: usize, rule: Value) -> Result<(), Error> {
    load(json!({ "kind": "grid", "size": [side, side], "symbols": "0-1", "rules": [rule] }))
}

fn layer(numbers: RangeInclusive<usize>) -> Result<(), Error> {
    let puzzle = Puzzle::new(gridwright::grid::Grid::new(1, 1)?, &Context::default())?;
    puzzle.numbers(numbers);
    puzzle.board().map(drop)
}

fn pattern(regex: String) -> Result<(), Error> {
    grid(2, json!({ "type": "pattern", "over": "rows", "regex": regex }))
}

fn sudoku(rule: Value) -> Result<(), Error> {
    load(json!({ "kind": "sudoku", "rules": [rule] }))
}

fn genre(names: Vec<(String, String)>, rule: &str) -> Result<(), Error> {
    let names = indexmap::IndexMap::<_, _>::from_iter(names);
    let mut genre = json!({ "name": "a", "clues": { "grid": "numbers" }, "answer": { "black": "shading" } });
    genre["let"] = json!(names);
    genre["rules"] = json!({ "it holds": rule });
    load(json!({ "grid": dots(200, 200), "genre": genre }))
}

fn nested(depth: usize, inside: &str) -> String {
    "[".repeat(depth) + inside + &"]".repeat(depth)
}

type Attempt = fn(usize) -> Result<(), Error>;

/// The start of a row, which of its numbers is meant, and an input of a given size.
const ATTEMPTS: &[(&str, usize, Attempt)] = &[
    ("A line", 0, |mib| read(&"x".repeat(((mib - 1) << 20) + 1))),
    ("One definition", 0, |mib| Definition::parse(&" ".repeat(mib << 20), &Context::default()).map(drop)),
    ("Lines, keys", 0, |parts| Definition::parse(&",".repeat(parts), &Context::default()).map(drop)),
    ("Keys and tables", 0, |keys| Definition::parse(&"=".repeat(keys), &Context::default()).map(drop)),
    ("Nesting", 0, |depth| read(&nested(depth, "1,0,0,0"))),
    ("Sudoku on one line", 0, |count| read(&"1.....2..3.....4 ".repeat(count))),
    ("Side of a sudoku", 0, |size| load(json!({ "kind": "sudoku", "size": size }))),
    ("Cells that one sudoku", 0, |cells| sudoku(json!({ "type": "thermometer", "cells": vec!["r1c1"; cells] }))),
    ("Cells that one sudoku", 1, |cells| {
        sudoku(
            json!({ "type": "arrow", "bulb": Vec::from_iter((1..=cells).map(|at| format!("r1c{at}"))), "cells": ["r2c1"] }),
        )
    }),
    ("Cells in all the zones", 0, |cells| {
        let zones = vec![json!({ "rect": [0, 0, 7, 7] }); cells / 64 + 1];
        load(json!({ "kind": ["http://ipuz.org/sudoku"], "puzzle": vec![[0; 9]; 9], "zones": zones }))
    }),
    ("Side of a KenKen", 0, |side| load(json!({ "kind": "kenken", "cages": dots(side, side), "clues": {} }))),
    ("Side of a KenKen", 0, |size| load(json!({ "kind": "skyscrapers", "size": size }))),
    ("Side of a KenKen", 0, |size| load(json!({ "kind": "futoshiki", "size": size }))),
    ("Side of a binary", 0, |side| load(json!({ "kind": "binary", "grid": dots(2, side + 1) }))),
    ("Side of a puzzle in a", 0, |side| read(&format!("https://puzz.link/p?slither/{side}/1/"))),
    ("Side of a puzzle in a", 0, |side| load(json!({ "kind": "masyu", "grid": dots(1, side) }))),
    ("Statements", 0, |_| load(json!({ "kind": "square-jam", "grid": dots(200, 200) }))),
    ("Side of a nonogram", 0, |side| load(json!({ "kind": "nonogram", "rows": vec![[0]; side], "columns": [[0]] }))),
    ("Side of a nonogram", 0, |side| read(&format!("pattern:{side}x1:1"))),
    ("Cells in a grid that", 0, |cells| load(json!({ "kind": "slitherlink", "grid": dots(1, cells) }))),
    ("Cells in a word board", 0, |cells| gridwright::grid::Grid::new(1, cells).map(drop)),
    ("Cells in a word board", 1, |cells| generate("word-search", format!("1x{cells}"))),
    ("Statements", 0, |cells| grid(128, json!({ "type": "all-different", "over": vec!["all"; (cells >> 14) + 1] }))),
    ("A word; a tile", 0, |bytes| load(json!({ "kind": "word-search", "grid": "a", "words": ["a".repeat(bytes)] }))),
    ("A word; a tile", 1, |bytes| {
        load(json!({ "kind": "word-search", "grid": [["a".repeat(bytes)]], "words": ["a"] }))
    }),
    ("Cells in all the placements", 0, |_| {
        let grid = dots(12, 12).replace('.', "a");
        load(json!({ "kind": "word-cover", "moves": "king", "grid": grid, "words": vec!["a".repeat(12); 12] }))
    }),
    ("Cells in a word cover from", 0, |cells| {
        load(json!({ "kind": "word-cover", "grid": "a".repeat(cells), "words": ["aaaa"], "word-count": 2 }))
    }),
    ("A crossword", 0, |side| load(json!({ "kind": "crossword", "grid": dots(1, side), "words": ["at"] }))),
    ("A crossword", 1, |entries| {
        let rows = vec!["..#".repeat(80); entries / 80 + 1];
        let grid = rows.join(&format!("\n{}\n", "#".repeat(240)));
        load(json!({ "kind": "crossword", "grid": grid, "words": ["at"] }))
    }),
    ("A crossword", 2, |letters| {
        let words = Vec::from_iter(('一'..).take(letters).map(|letter| format!("{letter}{letter}")));
        load(json!({ "kind": "crossword", "grid": "..", "words": words }))
    }),
    ("Cells in a model", 0, |cells| Model::new(cells, [0]).map(drop)),
    ("Values of a model's cell", 1, |value| Model::new(1, [value as u32]).map(drop)),
    ("Numbers in a genre's layer", 0, |count| layer(1..=count)),
    ("Numbers in a genre's layer", 1, |number| layer(number..=number)),
    ("Cells in a line that", 0, |cells| {
        grid(cells.isqrt() + 1, json!({ "type": "pattern", "over": "all", "regex": ".*" }))
    }),
    ("A pattern", 0, |bytes| pattern("0".repeat(bytes))),
    ("A pattern", 3, |classes| pattern(r"\pL".repeat(classes))),
    ("A pattern", 4, |classes| pattern("(?i)".to_owned() + &r"\pL".repeat(classes))),
    ("A formula", 0, |length| {
        grid(2, json!({ "type": "relation", "over": "rows", "formula": format!("{:>length$}", "a < b") }))
    }),
    ("A formula", 1, |depth| {
        let test = nested(depth, "a").replace('[', "(").replace(']', ")") + " < b";
        grid(2, json!({ "type": "relation", "over": "rows", "formula": test }))
    }),
    ("A formula", 2, |depth| {
        let names = (1..=depth).map(|at| (format!("n{at}"), format!("not n{}", at - 1)));
        genre(Vec::from_iter([("n0".into(), "black[r1c1]".into())].into_iter().chain(names)), "True")
    }),
    ("Formulas in a genre", 0, |count| {
        genre(Vec::from_iter((0..count).map(|at| (format!("n{at}"), "1".into()))), "True")
    }),
    ("Formulas in a genre", 1, |operations| {
        let helpers = (1..=operations.ilog2()).map(|at| (format!("f{at}()"), format!("f{0} + f{0}", at - 1)));
        let last = format!("f{} > 0", operations.ilog2());
        genre(Vec::from_iter([("f0()".into(), "1".into())].into_iter().chain(helpers)), &last)
    }),
    ("Working out", 0, |steps| {
        genre(Vec::new(), &format!("for turn in range({}): len(windows(300, 1)) == 0", steps / 750_000 + 1))
    }),
    ("Working out", 1, |mib| genre(Vec::new(), &format!("len(range({})) > 0", mib << 20))),
    ("Working out", 2, |bytes| genre(Vec::new(), &format!("'{}' != ''", "a".repeat(bytes)))),
    ("Keys of a genre", 0, |count| {
        let clues = serde_json::Map::from_iter((0..count).map(|at| (format!("k{at}"), "numbers".into())));
        load(json!({ "k0": ".", "genre": { "name": "a", "clues": clues, "answer": { "a": "lines" }, "rules": {} } }))
    }),
    ("Puzzles in a booklet", 0, |count| render("{\"kind\":\"sudoku\",\"size\":1}\n".repeat(count))),
];

/// The rows whose limit takes too long to reach.
const OUT_OF_REACH: [&str; 2] = ["A count", "A decompressed f-puzzles or SudokuMaker link"];

fn numbers(text: &str) -> Vec<usize> {
    text.replace(',', "").split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

#[test]
fn one_past_each_limit_of_the_manual_is_refused_by_name() {
    let page = std::fs::read_to_string(root().join("docs/formats.md")).unwrap();
    let rows = page.split_once("| What | Limit |").unwrap().1.lines().skip(2).take_while(|line| !line.is_empty());
    let mut faults = Vec::new();
    for (what, limits) in rows.map(|row| row[2..].split_once(" | ").unwrap()) {
        let attempts = Vec::from_iter(ATTEMPTS.iter().filter(|attempt| what.starts_with(attempt.0)));
        assert!(!attempts.is_empty() || OUT_OF_REACH.contains(&what), "`{what}` is not tried");
        for &&(_, which, attempt) in &attempts {
            let limit = numbers(limits)[which];
            match attempt(limit + 1) {
                Err(error) if error.kind() == ErrorKind::Limit && numbers(error.message()).contains(&limit) => {}
                other => faults.push(format!("{what}, {limit}: {:.200}", format!("{other:?}"))),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_board_that_there_is_no_memory_to_draw_is_refused() {
    use std::process::{Command, Stdio};

    use crate::support::finish;

    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -v 524288 && exec "$0" render --to html"#, env!("CARGO_BIN_EXE_gridwright")]);
    capped.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let board = json!({ "kind": "word-search", "grid": "a".repeat(1 << 20), "words": ["b"] });
    let run = finish(capped, board.to_string().as_bytes());
    assert!(run.code == 2 && run.err.contains("drawing 1048576 cells needs about 640 MB"), "{run:?}");
}
