//! Outside formats give the puzzle that they hold, and those that are not read are refused in their own terms.

use gridwright::definition::{Context, Definition, Definitions, Task};
use serde_json::{Value, json};

use crate::command::{PUZZLE, SOLUTION};
use crate::support::run;

/// The keys of each puzzle, with its warnings.
fn all(text: &str) -> Vec<Value> {
    let context = Context::default();
    let keys = |(_, read): (usize, Result<Definition, _>)| {
        let definition = read.unwrap_or_else(|error| panic!("{error}\n{text}"));
        definition.board(&context).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let mut keys: Value = serde_json::from_str(&definition.export("json", &context).unwrap()).unwrap();
        keys["warnings"] = definition.warnings().concat().into();
        keys
    };
    Definitions::new(text.as_bytes(), &context).map(keys).collect()
}

fn one(text: &str) -> Value {
    let [keys] = <[Value; 1]>::try_from(all(text)).unwrap_or_else(|all| panic!("{all:?}\n{text}"));
    keys
}

fn cells(keys: &Value, key: &str) -> String {
    keys[key].as_str().unwrap_or_default().replace([' ', '\n'], "")
}

fn answer(text: &str, task: Task) -> String {
    let context = Context::default();
    Definition::read(text, &context)
        .and_then(|it| it.run(task, &context))
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .to_line()
}

fn fault(text: &str) -> String {
    Definition::read(text, &Context::default()).expect_err(text).to_string()
}

/// 81 cells in Simple Sudoku's frame.
fn starred(cells: &[String]) -> String {
    let row = |row: &[String]| {
        format!(" | {} |\n", row.chunks(3).map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" | "))
    };
    let bands: Vec<String> = cells.chunks(27).map(|band| band.chunks(9).map(row).collect()).collect();
    format!(" *-----------*\n{} *-----------*\n\n\n", bands.join(" |---+---+---|\n"))
}

fn split(line: &str) -> Vec<String> {
    line.chars().map(String::from).collect()
}

/// The puzzle with the answer and one other digit in each blank.
fn candidates() -> Vec<String> {
    let cell = |(given, digit): (char, char)| match (given, digit) {
        ('.', '9') => "19".to_owned(),
        ('.', _) => format!("{digit}9"),
        _ => given.to_string(),
    };
    PUZZLE.chars().zip(SOLUTION.chars()).map(cell).collect()
}

#[test]
fn simple_sudoku_progress_belongs_to_its_puzzle() {
    let puzzle = starred(&split(PUZZLE));
    let clipboard = [puzzle.clone(), starred(&split(&format!("7{}", &PUZZLE[1..]))), starred(&candidates())].concat();
    for text in [format!("{puzzle}I007\nE01003\n"), clipboard] {
        let keys = one(&text);
        assert_eq!((cells(&keys, "grid"), &cells(&keys, "entries")[..2]), (PUZZLE.to_owned(), "7{"));
        assert!(keys.get("candidates").is_none());
    }
    assert_eq!(cells(&one(&format!("{puzzle}I007\nE01003\n")), "entries"), format!("7{{12456789}}{}", ".".repeat(79)));
    assert_eq!(cells(&one(&(puzzle.clone() + &starred(&candidates()))), "grid"), PUZZLE);
    assert_eq!(all(&puzzle.repeat(3)).len(), 3);
    assert!(fault(&format!("{puzzle}I025\n")).contains("line 16: the move I025 changes a given"));
}

#[test]
fn a_marked_candidate_grid_is_the_same_grid() {
    let mut marked = candidates();
    for (cell, mark) in [(0, "*79"), (1, "1-9"), (4, "#59"), (5, "a49"), (8, "(89)"), (9, "89B"), (10, "2+9^")] {
        marked[cell] = mark.to_owned();
    }
    assert_eq!(one(&starred(&marked)), one(&starred(&candidates())));
}

#[test]
fn hodoku_lines_keep_entries_and_deleted_candidates() {
    let keys = one(&format!(":0100:7:+7{}:312:512::", &PUZZLE[1..]));
    assert_eq!((cells(&keys, "grid"), &cells(&keys, "entries")[..20]), (PUZZLE.to_owned(), "7{1,2,4,5,6,7,8,9}.."));
    assert_eq!(one(&format!(":0000-1:x:{PUZZLE}:312 412::"))["candidates"], json!({ "r1c2": [1, 2, 5, 6, 7, 8, 9] }));
    assert!(fault(&format!(":0000:x:{}:::", &PUZZLE[1..])).contains("HoDoKu line has 80 cells"));
}

#[test]
fn sentences_and_titles_are_not_puzzles() {
    let said = "The solution to the puzzle is unique.\nThere are 2 solutions to the puzzle.\nTime: 1.5 milliseconds";
    for text in [
        format!("{PUZZLE}\n{said}\n{PUZZLE}\n2 puzzles solved in 0.01 seconds."),
        format!("HardestOfTheWeek20240309\n{PUZZLE}\nTOP95\n{PUZZLE}"),
    ] {
        assert_eq!(all(&text).len(), 2, "{text}");
    }
    assert!(cells(&one(&format!("{}Diagonals too!\n", starred(&split(PUZZLE)))), "warnings").contains("line16"));
    assert!(
        run(&["solve", "--format", "line"], format!("# With diagonals\n{PUZZLE}\n"))
            .err
            .contains("line 1 says `diagonals`")
    );
}

#[test]
fn a_link_s_page_states_the_rules() {
    let zeros = PUZZLE.replace('.', "0");
    let packed: String = zeros.chars().flat_map(|digit| ['0', digit]).collect();
    for (link, rules, is_guessed) in [
        (format!("https://www.sudokuwiki.org/sudoku.htm?bd={zeros}"), json!([]), false),
        (format!("See <https://www.sudokuwiki.org/SudokuX.aspx?bd={zeros}>"), json!([{ "type": "diagonal" }]), false),
        (format!("https://www.sudokuwiki.org/SudokuX.aspx?bd=X9B{packed}"), json!([{ "type": "diagonal" }]), false),
        (format!("https://example.com/play?p={PUZZLE}"), json!([]), true),
    ] {
        let keys = one(&link);
        assert_eq!(
            (cells(&keys, "grid").replace('0', "."), keys.get("rules").unwrap_or(&json!([]))),
            (PUZZLE.to_owned(), &rules)
        );
        assert_eq!(keys["warnings"] != "", is_guessed, "{link}");
    }
    assert!(fault(&format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={zeros}")).contains("a jigsaw puzzle"));
}

#[test]
fn killer_codes_give_cages_and_diagonals() {
    let code = |flags: &str, first: u32| {
        format!("3x3:{flags}:k:{first}:{}:{}", 16 * 256, (2..81).map(|id| format!("{id}:")).collect::<String>())
    };
    let cage = json!({ "type": "killer-cage", "cells": ["r1c1", "r1c2"], "sum": 16 });
    assert_eq!(one(&code("", 16 * 256))["rules"], json!([cage]));
    assert_eq!(one(&code("d", 16 * 256))["rules"], json!([{ "type": "diagonal" }, cage]));
    assert!(fault(&code("", 15 * 256)).contains("two sums") && fault(&code("w", 0)).contains("flags `w`"));
    assert!(fault("3x3::k:256:").contains("killer code has 1 cells"));
}

#[test]
fn ipuz_keeps_every_rule_or_refuses() {
    let ipuz = |kind: &str, more: Value| {
        let mut keys = json!({ "version": "http://ipuz.org/v2", "kind": [format!("http://ipuz.org/{kind}#1")], "puzzle": ([[0; 4]; 4]) });
        keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        format!("{keys:#}")
    };
    let count = |kind, more| answer(&ipuz(kind, more), Task::Count);
    assert_eq!(count("sudoku", json!({ "boxes": true })), "288");
    assert_eq!(count("sudoku/latinsquare", json!({})), "576");
    assert_eq!(count("sudoku/diagonalsudoku", json!({})), "48");
    assert_eq!(count("sudoku/hypersudoku", json!({})), count("sudoku", json!({ "zones": [{ "rect": [1, 1, 2, 2] }] })));
    let sixteen = one(&ipuz("sudoku/hypersudoku", json!({ "puzzle": ([[0; 16]; 16]) })));
    assert_eq!(sixteen["rules"], json!([{ "type": "windoku" }]));
    let vast = json!({ "puzzle": vec![vec![0; 64]; 64], "zones": vec![json!({ "rect": [0, 0, 63, 63] }); 65] });
    assert!(fault(&ipuz("sudoku", vast)).contains("at most 262144 cells"));
    for origin in [0, 1] {
        let rows: Vec<_> = (origin..origin + 4).map(|row| json!({ "rect": [origin, row, origin + 3, row] })).collect();
        assert_eq!(count("sudoku/jigsawsudoku", json!({ "zones": rows })), "576");
        let cages = json!({ "cages": [{ "cells": [[origin, origin + 3], [origin + 1, origin + 3]], "value": 3 }] });
        assert_eq!(one(&ipuz("sudoku/killersudoku", cages))["rules"][0]["cells"], json!(["r4c1", "r4c2"]));
    }
    let puzzle = json!([[{ "given": "W" }, 0, 0, 0], [0, 0, "O", null], [0, "R", 0, 0], [0, 0, 0, "D"]]);
    let wordoku = ipuz("sudoku/wordoku", json!({ "charset": "WORD", "puzzle": puzzle, "uniqueid": "w1", "x.y:z": 1 }));
    assert_eq!(answer(&format!("ipuz({wordoku})"), Task::Solve), "WODRRDOWDRWOOWRD");
    assert!(one(&wordoku)["id"] == "w1" && cells(&one(&wordoku), "warnings").contains("`x.y:z`"));
    assert!(fault(&ipuz("acrostic", json!({}))).contains("ipuz kind `http://ipuz.org/acrostic#1`"));
}

#[test]
fn opensudoku_collections_and_saved_games() {
    let saved = format!("version: 1&#10;1|-|0|2|-|1|0|3,4,|1|{}", "0|-|1|".repeat(78));
    let games = all(&format!(
        "<?xml version='1.0'?><!DOCTYPE opensudoku>\n<opensudoku><game data='{PUZZLE}'/>\n<folder><game data='{saved}'/></folder></opensudoku>"
    ));
    assert_eq!(
        (cells(&games[0], "grid"), &cells(&games[1], "grid")[..3], &cells(&games[1], "entries")[..3]),
        (PUZZLE.to_owned(), "1..", ".2.")
    );
    assert!(fault(&"<opensudoku>".repeat(40)).contains("the nesting is deeper"));
}

#[test]
fn tatham_ids_in_any_dress() {
    for id in [
        "SOLO:2x2:1e2b3e4",
        "Solo: 2x2:1e2b3e4",
        "1. solo 2x2:1e2b3e4",
        "\"solo:2x2:1e2b3e4\"",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#2x2%3A1e2b3e4",
    ] {
        assert_eq!(answer(id, Task::Solve), "1243342143122134", "{id}");
    }
    assert_eq!(one("Light Up:2x2:d"), one("lightup:2x2b20s4d0:d"));
    for flags in ["x", "dbx", "xdb", "md4xda", "r2dux"] {
        assert_eq!(answer(&format!("solo:2x2{flags}:p"), Task::Count), "48", "{flags}");
    }
    assert_eq!(run(&["count", "--kind", "sudoku", "--format", "line", "2x2x:p"], "").out, "48\n");
    assert!(
        fault("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#6de%23123456").contains("random seed")
    );
}

#[test]
fn a_tatham_save_keeps_the_moves_that_stand() {
    let save = |records: &[(&str, &str)]| -> String {
        let head = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")];
        head.iter().chain(records).map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len())).collect()
    };
    let game = [("GAME", "Solo"), ("PARAMS", "3x3"), ("CPARAMS", "2x2db"), ("DESC", "1e2b3e4"), ("STATEPOS", "4")];
    let moves = ["R1,0,2", "R2,0,3", "R2,0,0", "R3,0,3"].map(|text| ("MOVE", text));
    let keys = one(&save(&[&game[..], &moves].concat()));
    assert_eq!([cells(&keys, "grid"), cells(&keys, "entries")], ["1.....2..3.....4", ".2.............."]);
    let lit =
        save(&[("GAME", "Light Up"), ("CPARAMS", "2x2b20s4d0"), ("DESC", "d"), ("STATEPOS", "2"), ("MOVE", "L0,0")]);
    assert!(all(&lit.repeat(2)).iter().map(|keys| cells(keys, "warnings").contains("leftout")).eq([true, true]));
    assert!(
        fault(&save(&[("GAME", "Black Box"), ("CPARAMS", "w5h5m3M3"), ("DESC", "ab12")]))
            .contains("`blackbox` is not read")
    );
    assert!(fault(&save(&game).replace("1e2b3e4", "1e2b3e")).contains("line 6: DESC has 6 characters"));
}

const CLUES: &str = "width 3\nheight 2\nrows\n3\n1\ncolumns\n2\n1\n1\n";

#[test]
fn every_nonogram_format_gives_the_same_picture() {
    let lines = |clues: &[u8]| clues.iter().map(|run| format!("<line><count>{run}</count></line>")).collect::<String>();
    let clues =
        format!("<clues type='rows'>{}</clues><clues type='columns'>{}</clues>", lines(&[3, 1]), lines(&[2, 1, 1]));
    let xml = |puzzle: &str| {
        format!(
            "<?xml version='1.0'?>\n<!DOCTYPE pbn SYSTEM 'pbn.dtd'>\n<puzzleset><puzzle>{puzzle}</puzzle></puzzleset>"
        )
    };
    for text in [
        "2 3\n3\n1\n#\n2\n1\n1\n".to_owned(),
        format!("; by me\n% 1\n{}goal\n111\n100\n", CLUES.replace("3\n1\n", "3\n-- next\n1\n")),
        format!("color a #ff0000\n{CLUES}"),
        "width 3\nheight 2\nrows\n3b\n1b\ncolumns\n2b\n1b\n1b\n".to_owned(),
        xml(&clues),
        xml("<solution><image>|XXX|\n|X..|</image></solution>"),
    ] {
        assert_eq!(answer(&text, Task::Solve), "####..", "{text}");
    }
    let credited = one(&xml(&format!(
        "<id>#7</id><title>R&amp;D &copy;</title>{clues}<solution type='saved'><image>|X?[X.]||?..|</image></solution>"
    )));
    assert_eq!([&credited["id"], &credited["title"], &credited["entries"]], ["#7", "R&D ©", "#??\n?..\n"]);
    assert!(fault(&xml(&clues.replacen("<count>", "<count color='red'>", 1))).contains("colours"));
    assert!(fault("2 3\n3\n#\n2\n1\n1\n").contains(".mk file has 1 clues for 2 rows"));
}

#[test]
fn a_non_bundle_has_a_result_for_each_puzzle() {
    let bundle =
        all(&format!("catalogue \"A 1\"\ntitle \"&quot;Tom&quot; &amp; Ren&eacute;\"\n{CLUES}====\n{CLUES}====\n"));
    assert_eq!((bundle.len(), &bundle[0]["id"], &bundle[0]["title"]), (2, &json!("A 1"), &json!("\"Tom\" & René")));
    let broken = run(&["solve", "--format", "line"], format!("width 3\nheight 2\nrows\n3\n====\n{CLUES}"));
    assert_eq!(broken.out, "error\n####..\n");
}

#[test]
fn dlx_comments_may_draw_a_board() {
    for gap in ["", "\n"] {
        assert_eq!(answer(&format!("| 1...\n| ..2.\n| .3..\n| ...4\n{gap}a b c\na b\nc\na\nb c\n"), Task::Count), "2");
    }
}

#[test]
fn other_formats_are_refused_in_their_own_terms() {
    for (text, name) in [
        ("<!DOCTYPE ksudoku>\n<ksudoku>\n<values>b___c___d___e___</values>\n</ksudoku>".to_owned(), "KSudoku"),
        (format!("<game diagonal=\"1\">{PUZZLE}</game>"), "this XML holds <game>"),
        ("a 1:2|b\na b\nb\na\n".to_owned(), "`b` has a multiplicity"),
        ("signpost:2x2:1cfc4a".to_owned(), "game `signpost`"),
        ("Same Game:2x2c2s2:1,2,1,2".to_owned(), "game `samegame`"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/net.html#2x2:1241".to_owned(), "game `net`"),
        ("3x3:a8_1e4d4c6a4_3b8".to_owned(), "GAME:ID"),
        ("https://puzz.link/p?kinkonkan/2/2/1i".to_owned(), "kinkonkan"),
    ] {
        assert!(fault(&text).contains(name), "{text}: {}", fault(&text));
    }
}

#[test]
fn an_input_s_id_comes_out_in_json() {
    let ids = |text: String| -> Vec<Value> {
        let run = run(&["solve", "--format", "json"], text);
        run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["id"].clone()).collect()
    };
    for (text, id) in [
        (format!("0a1b2c3d4e5f {PUZZLE}  2.5"), json!("0a1b2c3d4e5f")),
        (format!("\"Week 3\",{PUZZLE}"), json!("Week 3")),
        (format!("{PUZZLE} 2.5"), Value::Null),
        (format!("Puzzle: {PUZZLE}"), Value::Null),
        (format!("clues,puzzle\n25,{PUZZLE}"), Value::Null),
        (format!("{{\"id\": 7, \"puzzle\": \"{PUZZLE}\", \"solution\": \"{SOLUTION}\"}}"), json!("7")),
        (format!("{{\"kind\": \"sudoku\", \"id\": \"x\", \"grid\": \"{PUZZLE}\"}}"), json!("x")),
        ("{\"id\": \"w\", \"board\": [\"ab\", \"cd\"], \"words\": [\"ab\"]}".to_owned(), json!("w")),
    ] {
        assert_eq!(ids(text.clone()), [id], "{text}");
    }
    // A long batch is read in blocks, which must not lose sight of its header.
    let rows: String = (0..900).map(|row| format!("{PUZZLE},25,{row}\n")).collect();
    assert!(ids(format!("puzzle,clues,id\n{rows}")).into_iter().eq((0..900).map(|row| json!(row.to_string()))));
}

#[test]
fn a_record_s_other_keys_are_accounted_for() {
    let keys =
        one(&format!("{{\"puzzle\": \"{PUZZLE}\", \"level\": 2, \"diagonal\": true, \"cages\": [[1, 2], [3, 4]]}}"));
    assert_eq!(
        keys["unread"],
        json!([
            { "rule": "the field `cages` is not read" },
            { "rule": "a field's name says `diagonal`, but no such rule was read" },
        ])
    );
}
