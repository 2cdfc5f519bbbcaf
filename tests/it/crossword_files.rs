//! Crosswords in ipuz and `.puz` files.

use gridwright::definition::{Context, Definition, Definitions, Status, Task};
use serde_json::{Value, json};

use crate::support::{command, finish, run};

const RICH: &str = r##"
kind = "crossword"
title = "Café <open>"
author = "The project"
notes = "Two lines\nof notes"
copyright = "© no one"
grid = "C..\n.#.\n..."
solution = """
C   A T
O   # OW
W   I N
"""
circles = ["r1c2"]
across = { 1 = "A pet & more", 3 = "Come first" }
down = { 1 = "It moos", 2 = "A small city" }
"##;

fn read(bytes: &[u8]) -> Result<Definition, gridwright::Error> {
    Definitions::new(bytes, &Context::default()).next().unwrap().1
}

fn keys(puzzle: &Definition) -> Value {
    let mut keys: Value = serde_json::from_str(&puzzle.export("json", &Context::default()).unwrap()).unwrap();
    for key in ["grid", "solution", "entries"] {
        if let Some(text) = keys[key].as_str() {
            keys[key] = text.split_whitespace().collect::<String>().into();
        }
    }
    keys
}

fn puz(text: &str) -> Vec<u8> {
    read(text.as_bytes()).unwrap().export_binary("puz", &Context::default()).unwrap().unwrap()
}

#[test]
fn a_puzzle_comes_back_whole_from_each_format() {
    for text in [RICH.to_owned(), RICH.replace("It moos", "It moos — Му")] {
        let puzzle = read(text.as_bytes()).unwrap();
        let ipuz = puzzle.export("ipuz", &Context::default()).unwrap();
        assert_eq!(keys(&read(ipuz.as_bytes()).unwrap()), keys(&puzzle));
        assert_eq!(keys(&read(&puz(&text)).unwrap()), keys(&puzzle));
    }
    let loose = read(RICH.replace("\"crossword", "\"criss-cross").as_bytes()).unwrap();
    assert_eq!(keys(&read(loose.export("ipuz", &Context::default()).unwrap().as_bytes()).unwrap()), keys(&loose));
}

/// Another reader, puzpy, takes these bytes and finds their checksums right.
#[test]
fn a_puz_file_has_these_bytes() {
    insta::assert_snapshot!(Vec::from_iter(puz(RICH).chunks(26).map(|row| row.escape_ascii().to_string())).join("\n"));
}

#[test]
fn a_puz_file_keeps_the_players_letters_and_may_be_locked() {
    let mut file = puz(RICH);
    file[0x34 + 9 + 1] = b'E';
    let played = read(&[b"junk\n", &file[..]].concat()).unwrap();
    assert_eq!(keys(&played)["entries"], ".E..#....");
    assert_eq!(played.run(Task::Check, &Context::default()).unwrap().status(), Status::Invalid);

    file[0x32] = 4;
    assert!(read(&file).unwrap_err().to_string().contains("does not match its checksum"));
    file[0x0E..0x10].fill(0);
    let locked = read(&file).unwrap();
    assert!(locked.warnings()[0].contains("locked") && keys(&locked)["solution"].is_null());
    assert!(locked.picture(&Context::default()).unwrap().to_text(false).contains("3 Come first"));
}

#[test]
fn a_damaged_puz_file_is_read_or_refused_but_never_panics() {
    let file = puz(RICH);
    let clues_end = position_of(&file, b"Come first") + 10;
    for length in 14..file.len() {
        assert!(read(&file[..length]).is_err() || length > clues_end, "{length}");
    }
    for (at, byte) in (0..file.len()).flat_map(|at| [0, b'.', 0xFF].map(|byte| (at, byte))) {
        let mut damaged = file.clone();
        damaged[at] = byte;
        if let Ok(puzzle) = read(&damaged) {
            assert!(puzzle.picture(&Context::default()).is_ok());
        }
    }
}

fn position_of(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).position(|window| window == wanted).unwrap()
}

fn ipuz(more: Value) -> Result<Definition, gridwright::Error> {
    let mut file = json!({
        "version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"], "block": "X", "empty": "-",
        "puzzle": [["1", { "cell": "-", "style": "ring" }, { "cell": 2, "value": "t" }], [null, "X", "-"]],
        "styles": { "ring": { "shapebg": "circle" } },
        "solution": [["c", { "value": "a" }, "t"], [null, "X", ["o", "0"]]],
        "showenumerations": true,
        "clues": {
            "Across:Horizontales": [{ "number": 1, "clue": "A <i>pet</i>, 1 < 2 &amp; so on", "enumeration": "3" }],
            "Down": [["2", "Towards"]],
        },
    });
    file.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    read(format!("ipuz({file:#})").as_bytes())
}

#[test]
fn ipuz_is_read_in_its_other_spellings_or_refused_by_name() {
    let read = keys(&ipuz(json!({ "saved": [["c", "-", "t"], [null, "X", ""]] })).unwrap());
    let expected = json!({
        "version": 1, "kind": "crossword", "grid": "..T##.", "solution": "CAT##O", "circles": ["r1c2"],
        "across": { "1": "A pet, 1 < 2 & so on (3)" }, "down": { "2": "Towards" }, "entries": "C..##.",
    });
    assert_eq!(read, expected);
    for (more, cause) in [
        (json!({ "styles": { "ring": { "barred": "R" } } }), "has bars"),
        (json!({ "clues": { "Diagonal": [[1, "Askew"]] } }), "neither across nor down"),
        (json!({ "clues": { "Down": [[1, "Nowhere"]] } }), "`1 Nowhere` is for no entry"),
        (json!({ "solution": [["c"]] }), "`solution` is not 2 by 3"),
        (json!({ "puzzle": 3 }), "puzzle: invalid type"),
    ] {
        let error = ipuz(more).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_command_writes_one_puz_file_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rich.PUZ");
    finish(command(&["convert", "-o", path.to_str().unwrap()]), RICH.as_bytes());
    assert_eq!(std::fs::read(&path).unwrap(), puz(RICH));
    assert_eq!(run(&["solve", "--format", "line", path.to_str().unwrap()], "").out, "C A T O # OW W I N\n");
    let twice = run(&["convert", "--to", "puz", path.to_str().unwrap(), path.to_str().unwrap()], "");
    assert!(twice.out.is_empty() && twice.err.contains("holds one puzzle"));
    assert!(
        run(&["convert", "--to", "puz"], "kind = 'crossword'\ngrid = '...'")
            .err
            .contains("needs the puzzle's `solution`")
    );
}
