//! Sudoku definitions, f-puzzles and Solo IDs: reading, writing, and what is said of a broken one.

use gridwright::definition::{Context, Definition, Status, Task};
use gridwright::{Error, ErrorKind};
use serde_json::{Value, json};

fn read(text: &str) -> Result<Definition, Error> {
    Definition::read(text, &Context::default())
}

fn run(text: &str, task: Task) -> gridwright::definition::Outcome {
    read(text).unwrap().run(task, &Context::default()).unwrap()
}

fn count(text: &str) -> u128 {
    run(text, Task::Count).count().unwrap()
}

fn export(text: &str, format: &str) -> Result<String, Error> {
    read(text)?.export(format, &Context::default())
}

/// What goes wrong, in reading or in building.
fn fault(text: &str) -> String {
    read(text).and_then(|puzzle| puzzle.run(Task::Check, &Context::default())).unwrap_err().to_string()
}

/// A 4x4 definition with further keys.
fn small(keys: &str) -> String {
    format!("kind = 'sudoku'\nsize = 4\n{keys}")
}

/// An empty 4x4 f-puzzles document with further keys.
fn document(keys: Value) -> Value {
    let mut document = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    keys.as_object().unwrap().iter().for_each(|(key, value)| document[key] = value.clone());
    document
}

fn rules_of(keys: Value) -> (Value, Vec<String>) {
    let puzzle = read(&document(keys).to_string()).unwrap();
    let written: Value = serde_json::from_str(&puzzle.export("json", &Context::default()).unwrap()).unwrap();
    (written["rules"].clone(), puzzle.warnings().to_vec())
}

#[test]
fn shapes_of_grid() {
    assert_eq!(count(&small("")), 288);
    assert_eq!(count(&small("boxes = '1x4'")), 576);
    assert_eq!(count(&small("regions = '''\naa..\naa..\n....\n....\n'''")), 288);
    assert_eq!(count(&small("candidates = { r1c1 = [1, 2] }")), 144);
    for size in [6, 12, 36] {
        assert_eq!(run(&format!("kind = 'sudoku'\nsize = {size}"), Task::Check).status(), Status::Valid);
    }
}

#[test]
fn mistakes_in_a_definition_are_named() {
    let cases = [
        (small("regions = '''\naaab\naabb\nccdd\nccdd\n'''"), "region a needs 4 cells, and has 5"),
        (small("regions = '''\naabb\naab\nccdd\nccdd\n'''"), "each of the 4 rows needs 4 names"),
        (small("boxes = 'two'"), "like \"2x3\""),
        (small("candidates = { r1c1 = [5] }"), "5 is not a digit"),
        (small("grid = '1...............'\nentries = '2...............'"), "r1c1 holds another digit"),
        (small("rules = [{ type = 'thermometer', cells = ['r1c1', 'r1c5'] }]"), "r1c5 is outside"),
        (small("rules = [{ type = 'killer-cage', cells = ['r1c1', 'r1c1'] }]"), "r1c1 is listed twice"),
        (small("rules = [{ type = 'thermometre', cells = [] }]"), "did you mean `thermometer`"),
        (small("rules = [{ type = 'sandwich', side = 'top', index = 0, sum = 2 }]"), "numbered from 1 to 4"),
        ("kind = 'sudoku'\nsize = 7".to_owned(), "does not divide into boxes"),
        ("kind = 'sudoku'\nsize = 4000000000".to_owned(), "at most 64"),
    ];
    for (text, expected) in cases {
        assert!(fault(&text).contains(expected), "{text}: {}", fault(&text));
    }
}

#[test]
fn a_check_names_the_broken_rule_and_its_cells() {
    let text = small(
        "grid = '3...............'\nentries = '.1..............'\nrules = [{ type = 'white-dot', cells = ['r1c1', 'r1c2'] }]",
    );
    let outcome = run(&text, Task::Check);
    assert_eq!(outcome.status(), Status::Invalid);
    assert!(outcome.message().unwrap().contains("the white dot between r1c1 and r1c2"), "{outcome}");
}

#[test]
fn a_dot_that_a_negative_constraint_needs_is_not_spare() {
    let spare = |negative: &str| {
        let dot = "{ type = 'white-dot', cells = ['r1c1', 'r1c2'] }";
        let outcome = run(&small(&format!("grid = '1234341221434321'\nrules = [{dot}, {negative}]")), Task::Spare);
        outcome.to_string().contains("the white dot between r1c1 and r1c2")
    };
    assert!(spare(""));
    let others = [
        ["r2c3", "r2c4"],
        ["r3c1", "r3c2"],
        ["r4c3", "r4c4"],
        ["r1c2", "r2c2"],
        ["r1c4", "r2c4"],
        ["r3c1", "r4c1"],
        ["r3c3", "r4c3"],
    ];
    let others = others.map(|cells| format!("{{ type = 'black-dot', cells = {cells:?} }}")).join(", ");
    assert!(!spare(&format!("{others}, {{ type = 'negative', marks = 'black-dot' }}")));
}

#[test]
fn every_form_of_link_is_read() {
    // A payload with both characters that links mangle.
    let payloads = (0..5000).map(|title| {
        document(json!({ "title": format!("{title}\u{7fff}\u{3eee}"), "antiking": false, "diagonal-": true }))
    });
    let mut payloads = payloads.map(|document| lz_str::compress_to_base64(&document.to_string()));
    let payload = payloads.find(|payload| payload.contains("//") && payload.contains('+')).unwrap();
    let encoded = payload.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let links = [
        payload.clone(),
        payload.replace('+', " "),
        format!("fpuzzles{payload}"),
        format!("fpuz{encoded}"),
        format!("https://f-puzzles.com/?load={payload}"),
        format!("www.f-puzzles.com/?load={encoded}&solver=1"),
        format!("https://sudokupad.app/?setting-a=1&puzzleid=fpuzzles{payload}#top"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{encoded}"),
        format!("https://sudokupad.app/fpuzzles{}?setting-a=1", payload.replace("//", "/")),
    ];
    for link in links {
        assert_eq!(count(&link), 48, "{link}");
    }
    assert!(fault(&payload[..payload.len() / 2]).contains("damaged or cut short"));
}

#[test]
fn what_holds_no_puzzle_is_refused_by_name() {
    for link in ["https://f-puzzles.com/?id=abc123", "sudokupad.app/abc123", "fpuzzlesabc123"] {
        assert!(fault(link).contains("short link"), "{link}");
    }
    for format in ["scl", "ctc", "scf"] {
        assert!(
            fault(&format!("https://sudokupad.app/{format}N4IgzglgXgpiBcBOANCA5gJwgEwQ"))
                .contains(&format!("`{format}`"))
        );
    }
    let cases = [
        (json!({ "mystery": [{}] }), "unknown f-puzzles rule `mystery`"),
        (json!({ "negative": ["thermo"] }), "unknown negative constraint \"thermo\""),
        (json!({ "odd": [{ "cell": "R5C1" }] }), "odd[0].cell: r5c1 is outside"),
        (json!({ "xsum": [{ "cell": "R1C1", "value": 3 }] }), "beside a row or column"),
        (json!({ "size": 5 }), "the size is 5"),
    ];
    for (keys, expected) in cases {
        let text = document(keys).to_string();
        assert!(fault(&text).contains(expected), "{}", fault(&text));
    }
}

#[test]
fn entered_digits_are_clues_only_on_request() {
    let mut puzzle = document(json!({}));
    puzzle["grid"][0] = json!([{ "value": 1, "given": true }, { "value": 2 }, { "centerPencilMarks": [3] }, {}]);
    assert_eq!(count(&puzzle.to_string()), 72);
    let context = Context::default().with_option("entries", "true");
    let outcome = Definition::read(&puzzle.to_string(), &context).unwrap().run(Task::Count, &context).unwrap();
    assert_eq!(outcome.count(), Some(12));
}

#[test]
fn a_cell_may_be_in_no_region() {
    let mut puzzle = document(json!({ "regionsumline": [{ "lines": [["R1C1", "R1C2", "R1C3", "R2C3", "R3C3"]] }] }));
    for (row, column) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
        puzzle["grid"][row][column]["region"] = Value::Null;
    }
    let same = small("rules = [{ type = 'arrow', bulb = ['r3c3'], cells = ['r1c1', 'r1c2'] }]");
    assert_eq!(count(&puzzle.to_string()), count(&same));
}

#[test]
fn entries_that_say_nothing_are_ignored_with_a_warning() {
    let cells = json!(["R1C1", "R1C2"]);
    let cases = [
        json!({ "xv": [{ "cells": cells }] }),
        json!({ "betweenline": [{ "lines": [cells] }] }),
        json!({ "doublearrow": [{ "lines": [cells] }] }),
        json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R1C1"]] }] }),
        json!({ "sandwichsum": [{ "cell": "R0C1", "value": "" }] }),
        json!({ "littlekillersum": [{ "cell": "R0C0", "direction": "DR", "value": "0" }] }),
        json!({ "circle": [{ "cells": cells }] }),
        json!({ "cage": [{ "cells": cells, "value": "7" }] }),
    ];
    for keys in cases {
        let (rules, warnings) = rules_of(keys.clone());
        assert_eq!((rules, warnings.len()), (Value::Null, 1), "{keys}");
    }
    let quiet = json!({ "cage": [{ "value": "msgcorrect: yes" }], "fogofwar": cells });
    assert_eq!(rules_of(quiet), (Value::Null, vec![]));
}

#[test]
fn the_rarer_readings() {
    let (cells, names) = (json!(["R1C1", "R1C2"]), json!(["r1c1", "r1c2"]));
    let rules = |keys| rules_of(keys).0;
    for value in [json!("?"), json!(0), json!("")] {
        assert_eq!(
            rules(json!({ "killercage": [{ "cells": cells, "value": value }] })),
            json!([{ "type": "killer-cage", "cells": names }])
        );
    }
    assert_eq!(rules(json!({ "cage": [{ "cells": cells, "value": "DR5" }] }))[0]["root"], 5);
    assert_eq!(rules(json!({ "xv": [{ "cells": cells, "value": "v" }] }))[0]["type"], "v");
    assert_eq!(rules(json!({ "sum": [{ "cells": cells, "value": 6 }], "negative": ["sum"] }))[1]["values"], json!([6]));
    let (thirds, warnings) = rules_of(json!({ "ratio": [{ "cells": cells, "value": "3" }], "negative": ["ratio"] }));
    assert_eq!((&thirds[1]["values"], warnings.len()), (&json!([3]), 1));
}

#[test]
fn every_rule_survives_a_trip_through_a_link() {
    let (pair, line) = (json!(["r1c1", "r1c2"]), json!(["r2c1", "r2c2", "r3c3"]));
    let mut rules = vec![
        json!({ "type": "diagonal", "direction": "positive" }),
        json!({ "type": "white-dot", "cells": pair, "difference": 2 }),
        json!({ "type": "sum-dot", "cells": pair, "sum": 6 }),
        json!({ "type": "negative", "marks": "xv" }),
        json!({ "type": "killer-cage", "cells": line, "sum": 7 }),
        json!({ "type": "digital-root-cage", "cells": line, "root": 7 }),
        json!({ "type": "quadruple", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "digits": [1, 2] }),
        json!({ "type": "clone", "cells": pair, "copy": ["r3c3", "r3c4"] }),
        json!({ "type": "whispers", "cells": line, "difference": 3 }),
        json!({ "type": "arrow", "bulb": pair, "cells": line }),
        json!({ "type": "sandwich", "side": "right", "index": 2, "sum": 0 }),
        json!({ "type": "x-sum", "side": "bottom", "index": 4, "sum": 10 }),
        json!({ "type": "skyscraper", "side": "top", "index": 1, "visible": 2 }),
        json!({ "type": "little-killer", "start": "r4c2", "direction": "up-right", "sum": 6 }),
    ];
    rules
        .extend(["anti-knight", "anti-king", "disjoint-groups", "non-consecutive"].map(|name| json!({ "type": name })));
    rules.extend(["black-dot", "x", "v"].map(|name| json!({ "type": name, "cells": pair })));
    let on_cells = "extra-region odd even maximum minimum row-indexer column-indexer box-indexer thermometer \
        slow-thermometer palindrome renban nabner between-line lockout-line entropic-line modular-line double-arrow \
        region-sum-line zipper-line";
    rules.extend(on_cells.split(' ').map(|name| json!({ "type": name, "cells": line })));
    for rule in rules {
        let puzzle = json!({
            "version": 1, "kind": "sudoku", "title": "Trip", "size": 4,
            "grid": "1...\n....\n....\n....\n",
            "regions": "1112\n1322\n3342\n3444\n",
            "entries": "....\n.2..\n....\n....\n",
            "candidates": { "r4c4": [2, 3] },
            "rules": [rule],
        });
        let link = export(&puzzle.to_string(), "fpuzzles").unwrap();
        assert_eq!(read(&link).unwrap().warnings(), [""; 0]);
        assert_eq!(serde_json::from_str::<Value>(&export(&link, "json").unwrap()).unwrap(), puzzle);
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_by_name() {
    assert_eq!(export(&small("grid = '''\n1...\n..2.\n.3..\n...4\n'''"), "line").unwrap(), "1.....2..3.....4");
    let cases = [
        ("line", "rules = [{ type = 'anti-king' }]", "`anti-king`"),
        ("fpuzzles", "rules = [{ type = 'windoku' }]", "`windoku`"),
        ("fpuzzles", "rules = [{ type = 'modular-line', cells = ['r1c1', 'r1c2'], modulus = 2 }]", "`modulus`"),
        ("fpuzzles", "digits = '0-3'", "`digits`"),
        ("iss", "rules = [{ type = 'product', over = 'r1c1 r1c2', total = 6 }]", "`product`"),
        ("line", "candidates = { r1c1 = [1] }", "`candidates`"),
        ("line", "boxes = '1x4'", "`boxes`"),
        ("fpuzzles", "symbols = ['a', 'b', 'c', 'd']", "`symbols`"),
        ("fpuzzles", "rules = [{ type = 'lockout-line', cells = ['r1c1', 'r1c2'], difference = 3 }]", "`lockout-line`"),
        ("fpuzzles", "rules = [{ type = 'negative', marks = 'black-dot', values = [3] }]", "`negative`"),
        ("fpuzzles", "rules = [{ type = 'killer-cage', cells = ['r1c1'], sum = 0 }]", "sum of 0"),
    ];
    for (format, keys, named) in cases {
        let error = export(&small(keys), format).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(named), "{error}");
    }
}

#[test]
fn solo_ids() {
    assert_eq!(run("solo:2x2:1e2b3e4", Task::Solve).to_line(), "1243342143122134");
    assert_eq!(count("solo:2x2x:p"), 48);
    // Each row is a region, and then each row is a cage too.
    assert_eq!(count("solo:4j:p,l____________"), 576);
    assert_eq!(count("solo:2x2k:p,l____________,10c10c10c10c"), 288);
    assert_eq!(count("solo:2x2k:p,l____________,9c10c10c10c"), 0);
    assert!(fault("solo:2x2:5o").contains("5 is not a digit"));
    assert!(fault("solo:2x2k:p").contains("parts"));
    assert!(fault("solo:99x99:a").contains("at most 64"));
}
