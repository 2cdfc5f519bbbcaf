//! A genre from a file is a whole kind, and a slip in one is pointed at.

use std::time::Duration;

use gridwright::definition::{Context, Definition, Registry, Status, Task};
use gridwright::engine::Limits;
use gridwright::testing::solve_snapshot;
use serde_json::{Value, json};

use crate::checking::status_of_answer;
use crate::support::{root, run};

const CANAL: &str = "puzzles/genre-files/canal-view.toml";

fn canal() -> String {
    std::fs::read_to_string(root().join(CANAL)).unwrap()
}

fn shown(text: &str) -> String {
    solve_snapshot(text, &Context::default())
}

fn with_rule(formula: &str) -> String {
    let head = "grid = '1.?'\n[genre]\nname = 'a'\nclues = { grid = 'numbers' }\n";
    format!(
        "{head}answer = {{ black = 'shading', digits = 'numbers(1, 3)' }}\nrules.\"it holds, e.g. here\" = {0}{formula}{0}",
        "'".repeat(3)
    )
}

#[test]
fn a_slip_in_a_formula_has_a_caret_and_advice() {
    let slips = [
        "blak.connected()",
        "black.conected()",
        "black.size",
        "black",
        "black[r1c1] & black[r1c2]",
        "black.size = 2",
        "black[cells[digits[r1c1]]]",
        "black.among(r1c1) == 1",
        "black.seen_from() == 1",
        "for clue in grid: black.around(clue) == clue",
        "for clue in grid: black.among(clue) == 1",
        "not black.connected()",
        "if black[r1c1]: digits.distinct(cells)",
        "for cell in black: black.group_at(cell, 2).size == 2",
        "len([cell for cell in cells if black[cell]]) == 1",
        "[black[cell] for cell in cells]",
        "black[r1c1 if black[r1c2] else r1c3]",
        "mark(r1c1, 'star') ",
        "shading[r1c1]",
        "(black[r1c1] or black[r1c2]",
        "\nfor cell in cells:\nblack[cell]\n",
        "\nblack[r1c1]\nand black[r1c2]\n",
        "\nfor cell in cells:\n    black[cell]\n  black[cell + up]\n",
        "black[cell + up]",
        "black[cells[3]]",
        "black[r2c1]",
        "black[cell(0, 0)]",
        "black[0, 0]",
        "for clue in grid if clue.sign == 'O': black[clue]",
        "for clue in grid: clue.value > 0",
        "lines.single_loop()",
        "black.all_of(cells[::-1])",
        "1 / (width - 3) == 0",
        "for clue in grid if clue.number > 0: refuse('is odd')",
    ];
    insta::assert_snapshot!(slips.map(|formula| shown(&with_rule(formula))).join("\n\n"));
}

#[test]
fn a_slip_in_the_tables_has_a_caret_and_advice() {
    let slips = [
        ("\"numbers\"", "\"number s\""),
        ("\"numbers\"", "{ holds = \"numbers\", look = \"circle\" }"),
        ("{ grid = \"numbers\" }", "{ top = \"numbers\" }"),
        ("{ grid = \"numbers\" }", "{ grid = \"givens\" }"),
        ("\"shading\"", "\"shadng\""),
        ("\"shading\"", "\"shading\", land = \"stones\""),
        ("\"shading\"", "\"objects('a star', 'stra')\""),
        ("\"shading\"", "\"loop\""),
        ("\"numbers\"", "\"numbers\", ships = \"number-list\""),
        ("link = ", "lnik = "),
        ("\"canal-view\"", "\"Canal View\""),
        ("[genre.rules]", "let = { \"f(x)\" = \"f(x)\", y = \"f(1)\" }\n[genre.rules]"),
        ("[genre.rules]", "draw = \"water[r1c1]\"\n[genre.rules]"),
        ("[genre.rules]", "[genre.rules]\ngrid = \"...\""),
        ("[genre]", "kind = \"canal\"\n[genre]"),
        ("\"water.connected()\"", "\"water[\\\"r1c1\\\"]\""),
    ];
    let text = canal();
    let mut errors = slips.map(|(right, wrong)| shown(&text.replacen(right, wrong, 1))).to_vec();
    errors.push(shown(&text[text.find("[genre]").unwrap()..]));
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn the_command_takes_a_genre_for_any_task() {
    let with_genre = |arguments: &[&str], input: &str| run(&[arguments, &["--genre", CANAL]].concat(), input);
    assert!(with_genre(&["kinds"], "").out.contains("canal-view"));
    assert!(with_genre(&["schema"], "").out.contains("canal-view"));
    let example = with_genre(&["kinds", "canal"], "").out;
    assert_eq!(with_genre(&["solve"], &example).out, run(&["solve", CANAL], "").out);
    assert_eq!(with_genre(&["count", "--kind", "canal-view", "--format", "line"], ".1..").out, "2\n");
    for nameless in ["grid = '.1..'", r#"{"grid": ".1.."}"#] {
        assert_eq!(with_genre(&["count", "--format", "line"], nameless).out, "2\n");
    }
    let made = with_genre(&["generate", "canal-view", "--size", "5", "--seed", "1", "--to", "toml"], "").out;
    assert!(with_genre(&["solve"], &made).out.ends_with("One solution.\n"), "{made}");
    let book = with_genre(&["render", "--to", "html"], &format!("{example}---\n{example}")).out;
    assert!(book.contains("Canal View") && book.contains("Shade one connected canal"));
    assert_eq!(run(&["render", "--to", "html", CANAL, CANAL], "").out, book);
    let missing = run(&["solve", "--genre=nowhere.toml"], "");
    assert!(missing.code == 2 && missing.err.starts_with("error: nowhere.toml: "), "{missing:?}");
}

#[test]
fn a_genre_that_was_copied_from_a_page_is_read() {
    for copied in [format!("```toml\n{}```\n", canal()), canal().replace("name = ", "name\u{a0}=\u{a0}")] {
        let context = Context::new(Registry::standard().with_genre_file(copied).unwrap());
        assert!(solve_snapshot("https://puzz.link/p?canal/4/3/g5n3g", &context).ends_with("One solution.\n"));
    }
}

#[test]
fn an_error_in_a_genre_is_placed_in_the_genres_own_file() {
    let file = canal().replace("water.no_pool()", "water[cells[9]]");
    let context = Context::new(Registry::standard().with_genre_file(file).unwrap());
    insta::assert_snapshot!(solve_snapshot("kind = 'canal-view'\ngrid = '1..'", &context), @r#"
    error: line 1: in line 18 of the genre canal-view: a list of 3 has no item at 9
       |
    18 | "the canal has no 2x2 pool" = "water[cells[9]]"
       |                                      ^^^^^^^^
    "#);
}

#[test]
fn a_puzzle_that_carries_its_genre_is_hinted_and_played_to_its_end() {
    let context = Context::default();
    for name in ["canal-view", "araf"] {
        let text = std::fs::read_to_string(root().join(format!("puzzles/genre-files/{name}.toml"))).unwrap();
        let puzzle = Definition::read(&text, &context).unwrap();
        let answer = json!(puzzle.run(Task::Solve, &context).unwrap())["answer"].clone();
        assert_eq!(status_of_answer(&puzzle, &answer, &context), Status::Complete);
        let mut play = puzzle.play(&context).unwrap();
        let places = answer.get("shaded").or(answer.get("walls")).and_then(Value::as_array).unwrap();
        for place in places.iter().filter_map(Value::as_str) {
            assert!(!play.is_solved().unwrap());
            play.set(place, Some(if place.contains('-') { "1" } else { "#" })).unwrap();
        }
        assert!(play.is_solved().unwrap(), "{name}");
    }
    let steps = Definition::read(&canal(), &context).unwrap().run(Task::Explain, &context).unwrap().to_string();
    assert!(steps.contains("the 5 at r1c1 (a number counts the water that it sees)"), "{steps}");
}

#[test]
fn any_layers_that_go_together_are_solved_checked_and_explained() {
    let context = Context::default();
    let layers = [
        ("lines", "it.single_loop(); it.everywhere()"),
        ("walls", "it.regions(); it[r1c1, RIGHT]; it.run(r1c1, DOWN) == 1; it.run(r1c2, DOWN) == 1"),
        ("outline", "it.single_loop(); inside == area(rows[0])"),
        ("symbols(['a', 'b'])", "it.holding('a') == area([r1c1]); it.holding('b') == area([r2c2])"),
        ("stones", "it == area([r1c2])"),
    ];
    for (first, (layer, rule)) in layers.iter().enumerate() {
        for (other_layer, other_rule) in
            layers.iter().skip(first + 1).filter(|other| (first, other.0) != (1, "outline"))
        {
            let rules = json!({ "one": format!("let it = a; {rule}"), "two": format!("let it = b; {other_rule}") });
            let answer = json!({ "a": layer, "b": other_layer });
            let genre = json!({ "name": "two", "clues": { "size": "size" }, "answer": answer, "rules": rules });
            let puzzle = Definition::parse(&json!({ "size": 2, "genre": genre }).to_string(), &context).unwrap();
            let solved = json!(puzzle.run(Task::Solve, &context).unwrap());
            assert_eq!(
                (&solved["status"], solved["answer"].as_object().unwrap().len()),
                (&"unique".into(), 2),
                "{answer}"
            );
            assert_eq!(status_of_answer(&puzzle, &solved["answer"], &context), Status::Complete, "{answer}");
            assert!(puzzle.run(Task::Explain, &context).unwrap().to_string().contains("So "), "{answer}");
        }
    }
}

#[test]
fn lists_edges_and_paths_are_read_drawn_and_taken_out() {
    let text = r#"
        size = 3
        same = ["r1c1-r2c1", "r3c3-r3c2"]
        tubes = ["r1c1-r1c3-r2c3"]
        tiles = [[1, 2], [2, 2]]
        [genre]
        name = "listed"
        answer = { moon = "either('a sun', 'sun', 'a moon', 'moon')" }
        [genre.clues]
        size = "size"
        same = { holds = "edges", forms = ["="] }
        tubes = { holds = "paths", look = "thermometer" }
        tiles = "pair-list"
        [genre.rules]
        "a sign joins two of a kind" = "for sign in same: moon[sign.cells[0]] == moon[sign.cells[1]]"
        "a tube is full" = "for tube in tubes: moon.all_of(tube.cells)"
        "the tiles count the moons" = "moon.size == sum(a + b for a, b in tiles) and not moon[r2c2] and not moon[r3c1]"
    "#;
    let context = Context::default();
    let spare = Definition::parse(text, &context).unwrap().run(Task::Spare, &context).unwrap();
    let slips = [("r3c3-r3c2", "r3c3-r2c2"), ("r1c3-r2c3", "r2c3"), ("[2, 2]", "[2]")];
    let errors = slips.map(|(right, wrong)| shown(&text.replace(right, wrong)));
    insta::assert_snapshot!(format!("{}\n{spare}\n{}", shown(text), errors.join("\n")));
}

#[test]
fn the_greatest_number_of_a_layer_is_not_taken_for_a_block() {
    let context = Context::default();
    for most in [126, 127, 128] {
        let genre = json!({
            "name": "wide",
            "clues": { "grid": "blocks" },
            "answer": { "digits": format!("numbers(0, {most})") },
            "rules": { "they are the extremes": format!("digits[r1c1] == {most} and digits[r1c2] == 0") },
        });
        let puzzle = Definition::parse(&json!({ "grid": "..#", "genre": genre }).to_string(), &context).unwrap();
        let solved = json!(puzzle.run(Task::Solve, &context).unwrap());
        assert_eq!(solved["grid"], json!([[most.to_string(), "0", "."]]));
    }
}

#[test]
fn a_sign_keeps_the_way_that_it_points_or_is_refused() {
    let context = Context::default();
    let solved = |form: &str, sign: &str| {
        let genre = json!({
            "name": "signed",
            "clues": { "grid": "numbers", "signs": { "holds": "signs", "forms": [form] } },
            "answer": { "digits": "numbers(1, 2)" },
            "rules": { "the first is greater": "for sign in signs: digits[sign.cells[0]] > digits[sign.cells[1]]" },
        });
        let text = json!({ "grid": "..", "signs": [sign], "genre": genre }).to_string();
        Definition::parse(&text, &context)?.run(Task::Solve, &context).map(|outcome| outcome.to_line())
    };
    assert_eq!(solved(">", "r1c2 > r1c1").unwrap(), "12");
    assert_eq!(solved(">", "r1c1 < r1c2").unwrap(), "12");
    for form in [">=", "<", "≥"] {
        let refusal = solved(form, &format!("r1c2 {form} r1c1")).unwrap_err();
        assert_eq!(refusal.key(), Some("genre.clues.signs.forms"));
    }
}

#[test]
fn a_picture_shows_every_clue_and_every_value() {
    let text = |holds: &str| {
        let clues = json!({ "grid": { "holds": holds, "forms": ["0", "#", "#0"] } });
        let rules = json!({ "they rise": "digits[r1c1] < digits[r1c4]" });
        let genre = json!({ "name": "a", "clues": clues, "answer": { "digits": "numbers(1, 2)" }, "rules": rules });
        shown(&json!({ "grid": ". #3 # 2\n1 # # #", "genre": genre }).to_string())
    };
    insta::assert_snapshot!(text("givens") + &text("numbers"));
}

#[test]
fn a_genre_keeps_the_order_of_its_keys_when_it_is_written_out() {
    let context = Context::default();
    let file = std::fs::read_to_string(root().join("tests/genres/files/heyawake.toml")).unwrap();
    let text = format!("rooms = 'aab'\ngrid = '..1'\n{}", file.replace("= \"rooms\"", "= { holds = \"rooms\" }"));
    let puzzle = Definition::read(&text, &context).unwrap();
    let saved = Definition::read(&puzzle.export("toml", &context).unwrap(), &context).unwrap();
    assert_eq!(saved.export("puzzlink", &context).unwrap(), "https://puzz.link/p?heyawake/3/1/8g1");
}

#[test]
fn a_long_evaluation_keeps_to_the_time_out() {
    let context = Context::default().with_limits(Limits::new().timeout(Duration::from_millis(20)));
    let puzzle = Definition::parse(&with_rule("for a in range(9999) for b in range(9999): a + b >= 0"), &context);
    assert_eq!(puzzle.unwrap().run(Task::Solve, &context).unwrap().status(), Status::Timeout);
}

#[test]
fn a_sudoku_or_a_grid_has_rules_of_its_own() {
    let context = Context::default();
    let count = |mut keys: Value, rule: Value| {
        keys["rules"] = json!([rule]);
        Definition::parse(&keys.to_string(), &context).unwrap().run(Task::Count, &context).unwrap().count().unwrap()
    };
    let formula = |text: &str| json!({ "type": "formula", "require": { "it holds": text } });
    let sudoku = || json!({ "kind": "sudoku", "size": 4 });
    let cage = json!({ "type": "sum", "over": "r1c1 r2c3 r3c2", "total": 7 });
    let summed = formula("digits[r1c1] + digits[r2c3] + digits[r3c2] == 7");
    assert_eq!(count(sudoku(), summed.clone()), count(sudoku(), cage.clone()));
    let either = |rule: &Value| json!({ "type": "any-of", "rules": [rule, formula("digits[regions[3][0]] == 1")] });
    assert_eq!(count(sudoku(), either(&summed)), count(sudoku(), either(&cage)));
    assert_eq!(count(sudoku(), formula("let twice = hidden_area(); twice.size == 2")), 288);
    let queens = "for line in rows + columns + diagonals: count(symbols[cell] == 'Q' for cell in line) <= 1\n\
                  symbols.holding('Q').size == 6";
    assert_eq!(count(json!({ "kind": "grid", "size": [6, 6], "symbols": [".", "Q"] }), formula(queens)), 4);
}

#[test]
fn a_relations_formula_means_what_it_does_in_arithmetic() {
    type Plain = fn(i64, i64) -> bool;
    let formulas: [(&str, Plain); 8] = [
        ("abs(a-b)>=2and a%2==0 or b==9", |a, b| (a - b).abs() >= 2 && a % 2 == 0 || b == 9),
        ("a - b - 1 < 2 * (b + -a) / 3", |a, b| a - b - 1 < (2 * (b - a)).div_euclid(3)),
        ("not max(a, b) == 2 * min(a, b) and a != 1", |a, b| a.max(b) != 2 * a.min(b) && a != 1),
        ("b == 0 or a % b == 0", |a, b| b != 0 && a % b == 0),
        ("(a < 5) != (b < 5)", |a, b| (a < 5) != (b < 5)),
        ("(not a) + b == 1", |a, b| i64::from(a == 0) + b == 1),
        ("1 == not a > b", |a, b| a <= b),
        ("a * 4611686018427387904 >\n0", |a, _| a == 1),
    ];
    let context = Context::default();
    for (formula, plain) in formulas {
        let rule = json!({ "type": "relation", "over": "rows", "formula": formula });
        let keys = json!({ "kind": "grid", "size": [1, 2], "symbols": "0-9", "rules": [rule] });
        let board = Definition::parse(&keys.to_string(), &context).unwrap().board(&context).unwrap();
        let mut found =
            Vec::from_iter(board.model().solutions().map(|it| (it.values()[0].into(), it.values()[1].into())));
        found.sort_unstable();
        let pairs = (0..10).flat_map(|a| (0..10).map(move |b| (a, b)));
        assert_eq!(found, Vec::from_iter(pairs.filter(|&(a, b)| plain(a, b))), "{formula}");
    }
}
