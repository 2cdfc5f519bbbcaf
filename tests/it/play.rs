//! Every kind can be played, through what a `Play` says of it and nothing else.

use gridwright::Error;
use gridwright::constraints::AllDifferent;
use gridwright::definition::{Board, Context, Definition, Kind, Play, Registry, Status, Task};
use gridwright::grid::Grid;
use gridwright::rules::Puzzle;
use serde_json::{Value, json};

fn start(text: &str, context: &Context) -> Play {
    Definition::read(text, context).unwrap().play(context).unwrap()
}

fn example(kind: &str, context: &Context) -> Play {
    start(context.registry().example(kind).unwrap(), context)
}

/// The same game, saved and opened again.
fn reopened(play: &Play, context: &Context) -> Play {
    start(&play.definition().unwrap().export("toml", context).unwrap(), context)
}

fn status(play: &Play, task: Task, context: &Context) -> Status {
    play.definition().unwrap().run(task, context).unwrap().status()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

/// The moves of a player who knows the answer, and marks nothing as empty.
fn winning_moves(places: &Value, solved: &Value) -> Vec<(String, String)> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let (answer, mut moves) = (&solved["answer"], Vec::new());
    let is_symbol = |text: &str| list(&places["symbols"]).iter().any(|it| it["text"] == text && it["blank"] == false);
    let rows: Vec<Vec<&str>> = texts(&answer["values"]).iter().map(|row| row.split(' ').collect()).collect();
    for square in list(&places["squares"]).iter().filter(|square| square["open"] == true) {
        let [column, row] = [0, 1].map(|axis| square["centre"][axis].as_f64().unwrap() as usize / 40);
        let name = square["name"].as_str().unwrap();
        let first = solved["grid"][row][column].as_str();
        let shaded = texts(&answer["shaded"]).contains(&name).then_some("#");
        let value = rows.get(row).and_then(|row| row.get(column).copied());
        // A size that no clue has is the one thing that an answer spells otherwise.
        let large = value.is_some_and(|value| value != ".").then_some("+");
        let symbol = [first, shaded, value, large].into_iter().flatten().find(|text| is_symbol(text));
        moves.extend(symbol.map(|symbol| (name.to_owned(), symbol.to_owned())));
    }
    let drawn = [texts(&answer["lines"]), texts(&answer["walls"])].concat();
    for name in list(&places["strands"]).iter().map(|strand| strand["name"].as_str().unwrap()) {
        let numbers: Vec<usize> = name.split(['r', 'c', '-']).filter_map(|it| it.parse().ok()).collect();
        let [row, column, last_row, last_column] = numbers[..] else { panic!("{name}") };
        let first = format!("r{row}c{column}-r{}c{}", last_row.min(row + 1), last_column.min(column + 1));
        let times = drawn.iter().filter(|&&step| step == first).count();
        moves.extend((times > 0).then(|| (name.to_owned(), times.to_string())));
    }
    let (words, pieces) = (list(&solved["found"]), list(&solved["pieces"]));
    let groups = words.iter().map(|it| &it["path"]).chain(pieces.iter().map(|it| &it["cells"]));
    let options = list(&solved["options"]).into_iter().map(|number| format!("option {number}"));
    moves.extend(groups.map(|cells| texts(cells).join(" ")).chain(options).map(|name| (name, "1".to_owned())));
    moves
}

#[test]
fn every_kind_is_solved_by_the_moves_of_its_answer() {
    let context = &Context::default();
    for (kind, _) in context.registry().kinds() {
        let mut play = example(kind, context);
        let solved = json!(play.definition().unwrap().run(Task::First, context).unwrap());
        let moves = winning_moves(&json!(play), &solved);
        assert!(!moves.is_empty(), "{kind} has nothing to play: {solved}");
        assert!(!play.is_solved().unwrap(), "{kind}");
        for (place, value) in &moves {
            play.set(place, Some(value)).unwrap_or_else(|error| panic!("{kind}: {error}"));
        }
        assert!(play.is_solved().unwrap(), "{kind}: {play:?}");
        assert_eq!(json!(reopened(&play, context)), json!(play), "{kind}");
        assert!(matches!(status(&play, Task::Check, context), Status::Valid | Status::Complete), "{kind}");
        moves.iter().for_each(|(place, _)| play.set(place, None).unwrap());
        assert_eq!(json!(play), json!(example(kind, context)), "{kind}");
    }
}

#[test]
fn no_hint_is_given_twice_and_following_them_finishes_the_game() {
    // Between them these have every sort of layer. The other kinds are followed only a little way.
    let to_the_end =
        ["sudoku", "hashi", "school-trip", "slitherlink", "fillomino", "yajilin", "word-cover", "exact-cover"];
    let context = &Context::default();
    for (kind, _) in context.registry().kinds() {
        let mut play = example(kind, context);
        let mut given = Vec::new();
        while (given.len() < 2 || to_the_end.contains(&kind))
            && let steps = play.hint().unwrap().steps()
            && !steps.is_empty()
        {
            assert!(!given.contains(&steps), "{kind} repeats {steps:?}");
            for step in &steps {
                play.take(step);
            }
            given.push(steps);
        }
        assert_ne!(status(&reopened(&play, context), Task::Hint, context), Status::Invalid, "{kind}");
        assert!(!to_the_end.contains(&kind) || play.is_solved().unwrap(), "{kind}: {play:?}");
    }
}

#[test]
fn a_game_is_complete_once_what_is_left_alone_may_stay_empty() {
    let mut play = start("kind = 'hashi'\ngrid = '1.2.1'", &Context::default());
    let mut status_after = |place, value| {
        play.set(place, Some(value)).unwrap();
        play.check().unwrap().status()
    };
    assert_eq!(status_after("r1c1-r1c3", "2"), Status::Invalid);
    assert_eq!(status_after("r1c1-r1c3", "1"), Status::Valid);
    assert_eq!(status_after("r1c3-r1c5", "1"), Status::Complete);
}

#[test]
fn places_lie_where_the_picture_draws_them() {
    let context = &Context::default();
    let strand = |play: &Play, name: &str| {
        json!(play)["strands"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["ends"].clone()
    };
    let mut walls = start("kind = 'slitherlink'\ngrid = '3..'", context);
    walls.set("r0c2-r1c2", Some("1")).unwrap();
    assert_eq!(strand(&walls, "r0c2-r1c2"), json!([[40.0, 0.0], [80.0, 0.0]]));
    assert!(json!(walls.picture(None).unwrap())["board"].as_str().unwrap().contains("M40 0L80 0"));
    let bridges = start("kind = 'hashi'\ngrid = '2.2'", context);
    assert_eq!(strand(&bridges, "r1c1-r1c3"), json!([[20.0, 20.0], [100.0, 20.0]]));
}

#[test]
fn pencil_marks_are_saved_and_a_symbol_rubs_them_out() {
    let context = &Context::default();
    let mut play = start("1.....2..3.....4", context);
    play.note("r1c2", &["2", "4"]).unwrap();
    assert!(play.definition().unwrap().export("toml", context).unwrap().contains(". {24} . ."));
    assert_eq!(json!(reopened(&play, context))["squares"][1]["notes"], json!(["2", "4"]));
    play.set("r1c2", Some("2")).unwrap();
    assert_eq!(json!(play)["squares"][1]["notes"], json!([]));
}

#[test]
fn a_move_that_does_not_fit_is_refused_and_changes_nothing() {
    let context = &Context::default();
    for (kind, place, value, message) in [
        ("sudoku", "r1c3", "1", "r1c3 is part of the puzzle"),
        ("sudoku", "r1c1", "x", "unknown symbol `x`"),
        ("sudoku", "r1c1-r1c2", "1", "no line or wall at r1c1-r1c2"),
        ("slitherlink", "r1c1-r1c2", "2", "cannot hold `2`"),
        ("polyominoes", "r1c1", "1", "nothing can be placed on r1c1"),
        ("exact-cover", "option 99", "1", "no option `option 99`"),
    ] {
        let mut play = example(kind, context);
        let error = play.set(place, Some(value)).unwrap_err();
        assert!(error.message().contains(message), "{error}");
        assert_eq!(json!(play), json!(example(kind, context)));
    }
}

#[test]
fn a_word_is_traced_from_either_end_and_hints_pass_over_it() {
    let context = &Context::default();
    let mut play = start("kind = 'word-search'\ngrid = 'cats/xdog'\nwords = ['cats', 'dog']", context);
    let run = |play: &Play, task| play.definition().unwrap().run(task, context);
    play.set("r1c4 r1c3 r1c2 r1c1", Some("1")).unwrap();
    assert_eq!(run(&play, Task::Check).unwrap().message(), Some("Words found: 1 of 2."));
    assert_eq!(run(&play, Task::Hint).unwrap().to_line(), "\"dog\" starts at r2c2.");
    play.set("r2c1 r2c2", Some("1")).unwrap();
    assert!(run(&play, Task::Check).unwrap_err().to_string().starts_with("chosen[1]: \"xd\" is not a word"));
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Bare {
    has_lines: bool,
}

impl Kind for Bare {
    const NAME: &str = "bare";
    const ABOUT: &str = "A Latin square, or a loop, with no key for a player";

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let grid = Grid::new(2, 2)?;
        if self.has_lines {
            let puzzle = Puzzle::new(grid, context)?;
            let lines = puzzle.lines();
            puzzle.require("the loop", lines.single_loop());
            return puzzle.board();
        }
        let mut model = grid.model(1..=2)?;
        grid.lines().for_each(|(label, line)| _ = model.post(AllDifferent::new(line)).label(label));
        Ok(Board::new(grid, model))
    }
}

#[test]
fn a_kind_with_no_keys_for_a_player_can_be_played() {
    let context = &Context::new(Registry::empty().with_kind::<Bare>());
    let mut square = start("kind = 'bare'\nhas_lines = false", context);
    ["r1c1", "r1c2"].iter().for_each(|place| square.set(place, Some("1")).unwrap());
    assert_eq!(status(&reopened(&square, context), Task::Check, context), Status::Invalid);
    assert!(square.definition().unwrap().get::<Bare>().is_some());

    let mut lines = start("kind = 'bare'\nhas_lines = true", context);
    for place in ["r1c1-r1c2", "r1c2-r2c2", "r2c1-r2c2", "r1c1-r2c1"] {
        lines.set(place, Some("1")).unwrap();
    }
    assert_eq!(status(&reopened(&lines, context), Task::Check, context), Status::Complete);
}

#[test]
fn a_generator_takes_its_words_from_memory() {
    let context = &Context::default().with_file("words", "heron\negret\n").with_option("size", "6");
    let (_, recipe) = context.registry().recipes().find(|(kind, _)| *kind == "word-search").unwrap();
    let made = recipe.maker(context).unwrap().make(1, context).unwrap();
    assert_eq!(made.definition().run(Task::Solve, &Context::default()).unwrap().to_line(), "egret, heron");
}

#[test]
fn pencil_marks_are_not_dropped_by_a_format_that_lacks_them() {
    let (context, marks) = (Context::default(), ". {23} . .\n. . . .\n. . . .\n. . . .");
    let keys = serde_json::json!({ "kind": "sudoku", "grid": "1.....2..3.....4", "entries": marks });
    let played = Definition::parse(&keys.to_string(), &context).unwrap();
    for format in ["line", "iss", "puzzlink"] {
        assert!(played.export(format, &context).unwrap_err().message().contains("`entries`"), "{format}");
    }
}

#[test]
fn the_schema_lets_every_kind_hold_a_players_moves() {
    let schema: serde_json::Value = serde_json::from_str(&Context::default().registry().schema()).unwrap();
    for kind in schema["allOf"].as_array().unwrap() {
        let keys = &kind["then"]["properties"];
        assert!(["entries", "drawn", "chosen", "crossed"].iter().all(|key| keys[key].is_object()), "{}", kind["if"]);
    }
}
