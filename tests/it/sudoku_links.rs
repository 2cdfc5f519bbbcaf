//! Interactive Sudoku Solver's text and links, SudokuMaker's, and the corners of f-puzzles.

use gridwright::definition::{Context, Definition, Definitions, Task};
use gridwright::{Error, ErrorKind};
use serde_json::{Value, json};

use crate::support::run;

fn read(text: &str) -> Result<Definition, Error> {
    Definition::read(text, &Context::default())
}

/// The solutions of the part that was read.
fn solutions(text: &str) -> Vec<String> {
    let context = Context::default().with_detail(gridwright::definition::Detail::Data);
    let context = context.with_option("ignore-unread", "true");
    let puzzle = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let mut all: Vec<String> = puzzle.solutions(&context).unwrap().map(|outcome| outcome.to_line()).collect();
    all.sort();
    all
}

/// The text has the solutions of a definition with these keys and rules.
#[track_caller]
fn means(text: &str, keys: &str, rules: &str) {
    let expected = solutions(&format!("kind = 'sudoku'\n{keys}\nrules = [{rules}]"));
    assert_ne!(expected, ["none"], "{rules}");
    assert_eq!(solutions(text), expected, "{text}");
}

fn fault(text: &str) -> Error {
    read(text).and_then(|puzzle| puzzle.run(Task::Check, &Context::default())).unwrap_err()
}

#[test]
fn iss_classes_mean_what_their_rules_do() {
    for (items, rules) in [
        (
            "~R1C1_1_2~R2C2_3.Given~R1C1_2_4",
            "{type='only', over='r1c1', symbol=2}, {type='only', over='r2c2', symbol=3}",
        ),
        ("Cage~0~R1C1~R3C3", "{type='all-different', over='r1c1 r3c3'}"),
        ("Cage~7~R1C1~R3C3~R1C1", "{type='sum', over='r1c1 r3c3', weights=[2, 1], total=7, distinct=true}"),
        ("Whisper~2~R1C1~R2C2", "{type='whispers', cells=['r1c1', 'r2c2'], difference=2}"),
        ("GreaterThan~R2C2~R1C2~R2C1", "{type='order', over=['r2c2 r1c2', 'r2c2 r2c1'], is='>'}"),
        (
            "PillArrow~2~R1C2~R1C1~R2C1~R3C1~R3C2~R3C3~R4C3",
            "{type='arrow', bulb=['r1c1', 'r1c2'], cells=['r2c1', 'r3c1', 'r3c2', 'r3c3', 'r4c3']}",
        ),
        ("Quad~R2C2~1~1.Quad~R2C2~4~4", "{type='count', over='r2c2-r3c3', symbol=4, total=2}"),
        (
            "Skyscraper~R1~1~.Skyscraper~R1~2~.Skyscraper~R1~~2",
            "{type='visible', over=['r1c1-r1c4', 'r1c4-r1c1'], total=2}",
        ),
        ("LittleKiller~5~R1C3.LittleKiller~4~R4C3", "{type='sum', over=['r1c3 r2c2 r3c1', 'r4c3 r3c4'], total=[5, 4]}"),
        (
            "ContainExact~1_1_2~R1C1~R2C3~R3C2~R4C4",
            "{type='look-and-say', cells=['r1c1', 'r2c3', 'r3c2', 'r4c4'], clue='2112'}",
        ),
        ("EqualSum~R1C1~R2C2~-~R2C3", "{type='arrow', bulb=['r2c3'], cells=['r1c1', 'r2c2']}"),
        // Bits 1 and 11 of the table, for 1 then 2 and 3 then 4.
        (
            "Pair~Cg~_label~R1C1~R1C2~~R3C1~R3C2",
            "{type='table', over=['r1c1 r1c2', 'r3c1 r3c2'], allow=[[1, 2], [3, 4]]}",
        ),
        (
            "Binary~-~~R1C1~R2C3",
            "{type='table', over='r1c1 r2c3', allow=[[1, 1], [1, 2], [1, 3], [1, 4], [2, 1], [2, 2]]}",
        ),
        (
            "Regex~MS4q~R1C1~R1C2~~R2C3~R2C4.Regex~Mi4=~R3C1~R3C2.Regex~%5B34%5D~R4C1",
            "{type='only', over=['r1c1', 'r2c3'], symbol=1}, {type='only', over='r3c1', symbol=2}, {type='only', over='r4c1', symbol=[3, 4]}",
        ),
        ("Replicate~F~R2C1.Thermo~R2C1~R1C2.End", "{type='order', over=['r2c1 r1c2', 'r2c3 r1c4'], is='<'}"),
        (
            "Or.~R1C1_1~R2C2_2.Thermo~R4C1~R4C2~R4C3",
            "{type='any-of', rules=[{type='table', over='r1c1 r2c2', allow=[[1, 2]]}, {type='order', over='r4c1-r4c3', is='<'}]}",
        ),
        ("SearchPriority~5~R1C1.Diagonal~1", "{type='all-different', over='r4c1 r3c2 r2c3 r1c4'}"),
    ] {
        means(&format!(".Shape~4x4.{items}"), "size = 4", rules);
    }
}

#[test]
fn iss_boards() {
    means(".Shape~2x4~0-4.NoBoxes", "size = [2, 4]\ndigits = '0-4'\nboxes = 'none'", "");
    means(".Shape~2x2~3~Raw", "size = 2\ndigits = '1-3'\nboxes = 'none'\nlatin = false", "");
    means(
        ".Shape~4x4.NoBoxes.Jigsaw~4x4~aaabxxabxxxbxxxb",
        "size = 4\nboxes = 'none'",
        "{type='all-different', over='r1c1-r1c3 r2c3'}",
    );
    means(".Shape~4x4.Jigsaw~xxxxxaaxxaaxxxxx", "size = 4", "{type='all-different', over='r2c2-r3c3'}");
    means(
        ".Shape~2x3~4.RegionSameValues",
        "size = [2, 3]\ndigits = '1-4'\nboxes = 'none'",
        "{type='same-values', over='rows'}",
    );
    means(
        ".Shape~4x4.NoBoxes.DisjointSets",
        "size = 4\nboxes = 'none'",
        "{type='all-different', over=['r1c1 r1c3 r3c1 r3c3', 'r1c2 r1c4 r3c2 r3c4', 'r2c1 r2c3 r4c1 r4c3', 'r2c2 r2c4 r4c2 r4c4']}",
    );
    // Here a dot exempts nothing.
    assert_eq!(solutions(".Shape~1x3~5.AntiConsecutive.WhiteDot~R1C1~R1C2"), ["none"]);
    assert_eq!(solutions(".Shape~1x2~2.StrictKropki.WhiteDot~R1C1~R1C2"), ["12", "21"]);
    assert_eq!(
        solutions(".Shape~1x11.~R1Ca_11~R1Cb_10.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5~R1C6~R1C7~R1C8~R1C9"),
        ["1 2 3 4 5 6 7 8 9 11 10"]
    );
}

#[test]
fn iss_text_may_be_wrapped_commented_or_linked() {
    let plain = solutions(".Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R4C4_1");
    for text in [
        "# A title\r\n.Shape~4x4\r\n\r\n# The line\r\n.Thermo~R1C1\r\n  ~R1C2~R1C3\r\n.~R4C4_1.\r\n",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Thermo%7ER1C1%7ER1C2%7ER1C3.%7ER4C4_1&debug#top",
        "Try <https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R4C4_1>",
    ] {
        assert_eq!(solutions(text), plain, "{text}");
    }
    let context = Context::default();
    let several =
        ".Shape~4x4.~R1C1_1\n---\n.Shape~4x4.~R1C1_2\nhttps://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~6x6\n";
    let lines: Vec<usize> =
        Definitions::new(several.as_bytes(), &context).map(|(line, read)| read.map(|_| line).unwrap()).collect();
    assert_eq!(lines, [1, 3, 4]);
    assert!(read(".~R1C1_1\n.~R1C1_2").unwrap().warnings()[0].contains("`---`"));
}

#[test]
fn a_fault_in_iss_text_names_its_item() {
    for (text, words) in [
        (".Shape~4x4\n.Thermos~R1C1~R1C2", "line 2: `.Thermos`: unknown class"),
        (".Shape~4x4.Thermo~R1C1~R1C5", "no cell `R1C5`"),
        (".~R1C1_0", "0 is not a digit"),
        (".WhiteDot~R1C1~R2C2", "share a side"),
        (".Or.AntiKing.End", "cannot be in a block"),
        (".AntiKing.End", "closes no block"),
        (".Cage~ten~R1C1", "whole number"),
        (".Replicate~_.Thermo~R1C1~R1C9.End", "off its grid"),
        (".NFA~_w~_~R1C1", "machine is damaged"),
        (".Shape~6x6.Shape~4x4", "another shape"),
        (".StrictXV.Or.X~R1C1~R1C2.~R1C1_1.End", "any-of"),
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?code=abc", "JavaScript"),
    ] {
        assert!(fault(text).to_string().contains(words), "{text}: {}", fault(text));
    }
    let bomb = ".Replicate~_________".repeat(11);
    let jigsaws = [".Shape~4x4", &".Jigsaw~0011001122332233".repeat(300), &".RegionSumLine~R1C1~R1C2".repeat(300)];
    for text in [".Or".repeat(13), bomb, jigsaws.concat(), ".Shape~17x17".to_owned(), ".Var~A~~1001".to_owned()] {
        assert_eq!(fault(&text).kind(), ErrorKind::Limit, "{text}");
    }
}

#[test]
fn every_example_keeps_its_solution_as_an_iss_link_or_is_refused_by_name() {
    let (context, mut written) = (Context::default(), 0);
    for path in crate::support::files_under("puzzles/sudoku") {
        let text = std::fs::read_to_string(crate::support::root().join(&path)).unwrap();
        match read(&text).unwrap().export("iss", &context) {
            Ok(link) => assert_eq!((solutions(&link), written += 1).0, solutions(&text), "{}", path.display()),
            Err(error) => assert!(error.message().starts_with("ISS cannot hold this `"), "{error}"),
        }
    }
    assert!(written >= 10, "{written}");
}

const BOXES: [u32; 16] = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];

fn made(constraints: Value) -> Value {
    let all =
        [&[json!({"type": 0}), json!({"type": 1, "regions": BOXES})][..], constraints.as_array().unwrap()].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [], "constraints": all}})
}

#[test]
fn sudokumaker_types_mean_what_their_rules_do() {
    for (constraints, rules) in [
        (
            json!([{"type": 10}, {"type": 11, "disabled": true}, {"type": 4000}]),
            "{type='diagonal', direction='negative'}",
        ),
        (json!([{"type": 16, "groups": [6, 8]}]), "{type='global-entropy', groups=[[1, 2], [3]]}"),
        (
            json!([{"type": 100, "cells": [1]}, {"type": 102, "cells": [10]}]),
            "{type='even', cells=['r1c2']}, {type='maximum', cells=['r3c3']}",
        ),
        (
            json!([{"type": 200, "clues": [{"edge": 1, "value": 2}, {"edge": 5, "value": 1}]}]),
            "{type='difference', over='r1c1 r1c2', total=2}, {type='difference', over='r1c2 r2c2', total=1}",
        ),
        (
            json!([{"type": 202, "clues": [{"edge": 4, "value": 3}], "negative": [5]}]),
            "{type='sum-dot', cells=['r1c1', 'r2c1'], sum=3}, {type='negative', marks='sum-dot', values=[5]}",
        ),
        (
            json!([{"type": 300, "thermometers": [[0, 6, 7]], "slow": true}]),
            "{type='order', over='r1c1 r2c3 r2c4', is='<='}",
        ),
        (
            json!([{"type": 301, "cages": [{"cells": [0, 6], "value": 0}, {"cells": [15], "value": 2}]}]),
            "{type='all-different', over='r1c1 r2c3'}, {type='only', over='r4c4', symbol=2}",
        ),
        (json!([{"type": 302, "groups": [[0, 6, 9]]}]), "{type='order', over='r1c1 r2c3 r3c2', is='='}"),
        (
            json!([{"type": 303, "clues": [{"corner": 12, "digits": [1, 1]}]}]),
            "{type='count', over='r2c2-r3c3', symbol=1, total=2}",
        ),
        (
            json!([{"type": 304, "cages": [{"cells": [0, 6], "value": "23"}]}]),
            "{type='only', over='r1c1 r2c3', symbol=3}",
        ),
        (
            json!([{"type": 404, "lines": [[1, 2, 6, 5]], "singleRegionTotals": true}]),
            "{type='equal-sums', over=['r1c2 r2c2', 'r1c3 r2c3']}",
        ),
        (json!([{"type": 405, "lines": [[0, 1, 2]]}]), "{type='sum', over='r1c1-r1c3', weights=[1, -2, 1], total=0}"),
        (
            json!([{"type": 406, "lines": [[0, 1, 2]], "groups": [10, 20]}]),
            "{type='relation', over='r1c1-r1c3', formula='(a + b) % 2 == 1'}",
        ),
        (
            json!([{"type": 407, "lines": [[0, 1, 2]]}]),
            "{type='lockout-line', cells=['r1c1', 'r1c2', 'r1c3'], difference=2}",
        ),
        (
            json!([{"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 2], [0, 6]]}]}]),
            "{type='equal-sums', over=['r1c1', 'r1c2 r1c3', 'r2c3']}",
        ),
        (
            json!([{"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 3}, {"outerCell": 1, "diagonal": -1}]}]),
            "{type='sum', over='r2c1 r1c2', total=3}",
        ),
        (
            json!([{"type": 501, "clues": [{"outerCell": 11, "value": 0}]}]),
            "{type='sandwich', side='left', index=1, sum=0}",
        ),
        (json!([{"type": 503, "clues": [{"outerCell": 32, "value": 4}]}]), "{type='order', over='r4c2-r1c2', is='<'}"),
        (json!([{"type": 601, "cells": [0]}]), "{type='column-indexer', cells=['r1c1']}"),
    ] {
        means(&made(constraints).to_string(), "size = 4", rules);
    }
}

#[test]
fn a_sudokumaker_dot_lifts_the_other_negative_rule_only_if_it_says_so() {
    let strip = |lifts: bool| {
        let white = json!({"type": 200, "clues": [{"edge": 1, "value": 1}], "overrideNegativeRatios": lifts});
        let puzzle = json!({"type": "custom", "width": 2, "height": 1, "maxDigit": 3, "constraints": [white, {"type": 201, "negative": [2]}]});
        solutions(&json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string())
    };
    assert_eq!(strip(true), ["12", "21", "23", "32"]);
    assert_eq!(strip(false), ["23", "32"]);
}

#[test]
fn sudokumaker_links_hold_givens_apart_from_a_stored_solution() {
    let mut document = made(json!([{"type": 2000, "lines": []}]));
    document["puzzle"]["cells"] = json!([{"value": 1, "given": true}, {"value": 2}, null, {}]);
    let payload = lz_str::compress_to_encoded_uri_component(&document.to_string());
    for text in [
        format!("https://sudokumaker.app/?puzzle={}", payload.replace('+', "%2B")),
        payload,
        format!("{document:#}").replacen('\n', "\n \n", 1),
    ] {
        assert_eq!(solutions(&text).len(), 72, "{text}");
        assert!(read(&text).unwrap().warnings()[0].contains("may stand for a rule"));
    }
}

#[test]
fn what_sudokumaker_holds_and_cannot_be_read_is_refused_by_name() {
    let message = |constraint: Value| fault(&made(json!([constraint])).to_string()).to_string();
    assert!(
        message(json!({"type": 1000, "definition": {"name": "Knapp daneben"}}))
            .contains("`Knapp daneben` is written in JavaScript")
    );
    assert!(message(json!({"type": 777})).contains("type 777"));
    assert!(message(json!({"type": 2003, "areas": [{}]})).contains("not established"));
    assert!(message(json!({"type": 305, "cells": [16]})).contains("cell 16"));
    assert!(message(json!({"type": 402, "lines": [["a"]]})).contains("lines[0][0]"));
}

fn fpuzzles(keys: Value) -> String {
    let mut document = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    document.to_string()
}

#[test]
fn ordinary_corners_of_fpuzzles_pass_and_doubtful_ones_warn() {
    let line = json!([{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}]);
    let grid = |first: Value| {
        Vec::from_iter(
            (0..4).map(|row| [if row == 0 { first.clone() } else { json!({}) }, json!({}), json!({}), json!({})]),
        )
    };
    for (keys, count, warnings) in [
        (json!({"foglight": ["R1C1"], "negative": ["foglight"], "anykropki": []}), 288, 0),
        (json!({"grid": vec![vec![json!({"region": -1}); 4]; 4]}), 576, 0),
        (json!({"sandwichsum": [{"cell": "R0C1", "value": "?"}]}), 288, 0),
        (json!({"line": line, "renban": [{"lines": [["R1C1", "R1C2"]]}]}), 144, 0),
        (json!({"line": line, "palindrome": []}), 288, 1),
        (json!({"grid": grid(json!({"c": "#FFA0A0"}))}), 288, 1),
        (json!({"grid": grid(json!({"c": "#FFFFFF"}))}), 288, 0),
    ] {
        let text = fpuzzles(keys);
        assert_eq!((solutions(&text).len(), read(&text).unwrap().warnings().len()), (count, warnings), "{text}");
    }
}

#[test]
fn an_fpuzzles_link_draws_the_rules_that_sudokupad_would_not_show() {
    let line = "cells=['r1c1', 'r1c2', 'r1c3']";
    for (rule, drawings, caveats) in [
        ("type='x-sum', side='top', index=1, sum=5".to_owned(), vec![("circle", 1)], 0),
        ("type='skyscraper', side='top', index=1, visible=2".to_owned(), vec![("rectangle", 1)], 0),
        ("type='row-indexer', cells=['r1c1', 'r1c2']".to_owned(), vec![("rectangle", 2)], 0),
        ("type='sum-dot', cells=['r1c1', 'r1c2'], sum=4".to_owned(), vec![("circle", 1)], 1),
        (format!("type='slow-thermometer', {line}"), vec![("line", 1), ("circle", 1)], 1),
        (format!("type='lockout-line', {line}"), vec![("line", 1), ("rectangle", 2)], 1),
        (format!("type='double-arrow', {line}"), vec![("line", 1), ("circle", 2)], 0),
        (format!("type='whispers', {line}, difference=1"), vec![("line", 1)], 1),
    ] {
        let converted =
            run(&["convert", "--to", "fpuzzles"], format!("kind = 'sudoku'\nsize = 4\nrules = [{{{rule}}}]"));
        assert_eq!(converted.err.lines().count(), caveats, "{rule}");
        let units = lz_str::decompress_from_base64(converted.out.trim().split_once("load=").unwrap().1).unwrap();
        let document: Value = serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap();
        for (key, count) in drawings {
            let tagged =
                document[key].as_array().unwrap().iter().filter(|drawing| drawing["fromConstraint"].is_string());
            assert_eq!(tagged.count(), count, "{rule}");
        }
        assert_eq!(read(&converted.out).unwrap().warnings(), [""; 0], "{rule}");
    }
}
