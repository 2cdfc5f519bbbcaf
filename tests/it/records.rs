//! A record of a data set holds one puzzle, in the field that is named so or the only one that can be a puzzle.

use serde_json::{Value, json};

use crate::support::run;
use crate::unread::doubts;

const PUZZLE: &str = "1000002003000004";
const SOLUTION: &str = "1243342143122134";
const MASK: &str = "0111110110111110";
const OTHER: &str = "0001020000304000";
const ARRAY: [[u8; 4]; 4] = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]];
const LINK: &str = "https://puzz.link/p?nurikabe/3/2/2j1";

fn solve(text: &str, options: &[&str]) -> Vec<Value> {
    let solved = run(&[&["solve", "--format", "json"], options].concat(), text);
    solved.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn lines(text: &str, options: &[&str]) -> String {
    run(&[&["solve", "--format", "line"], options].concat(), text).out
}

#[test]
fn each_record_gives_its_one_puzzle() {
    let prompt = "Fill in this grid:\n1 _ _ _\n_ _ 2 _\n_ 3 _ _\n_ _ _ 4\nAnswer with the grid alone.";
    let chat = json!([
        { "role": "system", "content": "You solve puzzles." },
        { "role": "user", "content": format!("Complete it:\n{ARRAY:?}") },
        { "role": "assistant", "content": SOLUTION },
    ]);
    for text in [
        format!("id,puzzle,mask,solution\n7,{PUZZLE},{MASK},{SOLUTION}\n"),
        format!("Solution;Mask;Quiz\n{SOLUTION};{MASK};{PUZZLE}\n;;\n"),
        format!("attempt\tboard\n{OTHER}\t{PUZZLE}\n"),
        format!("first,second\n{SOLUTION},{PUZZLE}\n"),
        format!("Puzzles of the week\n\n\"No.\",\"Puzzle\"\n1,\"=\"\"{PUZZLE}\"\"\"\n"),
        format!("question,answer\n\"{prompt}\",{SOLUTION}\n"),
        format!("id,grid\n1,\"{ARRAY:?}\"\n"),
        format!("{PUZZLE},{MASK},{SOLUTION}\n"),
        format!("{{'puzzle': '{PUZZLE}', 'mask': '{MASK}', 'rows': 4}}\n"),
        json!({ "id": 1, "grid": PUZZLE, "solution": SOLUTION, "empty": 12, "rules": "Normal rules." }).to_string(),
        json!({ "question": prompt, "metadata": { "puzzle": ARRAY, "kind": "easy", "solution": SOLUTION } })
            .to_string(),
        json!({ "text": prompt, "cells": ARRAY, "mask": MASK }).to_string(),
        json!({ "initial_board": PUZZLE, "encoded_puzzle": "sclN4IgzglgXgpiBcBOANCALhNAbO8QGUBXAEwHsBrQkVAQ0LQAtSAnBEABQYiwg" }).to_string(),
        json!({ "messages": chat }).to_string(),
        json!({ "data": { "boards": [{ "value": ARRAY, "solution": SOLUTION }], "results": 1 } }).to_string(),
        json!({ "puzzle": 1000002003000004_u64, "variant": "classic", "diagonal": false, "cages": [] }).to_string(),
    ] {
        assert_eq!(lines(&text, &[]), format!("{SOLUTION}\n"), "{text}");
        assert_eq!(doubts(&text), "-", "{text}");
    }
}

#[test]
fn a_field_may_hold_any_format_or_a_list() {
    let definition = json!({ "kind": "nurikabe", "grid": "2..\n..1" });
    for text in [
        format!("id,url\nn1,{LINK}\n"),
        json!({ "id": "n1", "pid": "nurikabe", "width": 3, "link": LINK }).to_string(),
        json!({ "id": "n1", "puzzle": definition, "rules": "No two islands touch, but diagonally." }).to_string(),
    ] {
        let [record] = &solve(&text, &[])[..] else { panic!("{text}") };
        assert_eq!([&record["kind"], &record["id"], &record["status"]], ["nurikabe", "n1", "unique"], "{text}");
        assert_eq!(record["warnings"], Value::Null, "{text}");
    }
    assert_eq!(solve(&json!({ "easy": [PUZZLE, OTHER], "hard": [PUZZLE] }).to_string(), &[]).len(), 3);
    let listed = json!({ "name": "Two", "puzzles": [{ "id": 1, "puzzle": PUZZLE }, { "id": 2, "puzzle": OTHER }] });
    assert_eq!(Vec::from_iter(solve(&listed.to_string(), &[]).iter().map(|it| it["id"].clone())), ["1", "2"]);
}

#[test]
fn two_fields_that_could_be_the_puzzle_need_a_name() {
    for text in [format!("easy,hard\n{PUZZLE},{OTHER}\n"), json!({ "easy": PUZZLE, "hard": OTHER }).to_string()] {
        let [record] = &solve(&text, &[])[..] else { panic!("{text}") };
        assert!(record["message"].as_str().unwrap().contains("`easy` and `hard` could each be"), "{record}");
        assert_eq!(lines(&text, &["--field", "easy"]), format!("{SOLUTION}\n"));
        assert!(run(&["solve", "--field", "esay"], &text).err.contains("did you mean `easy`"));
    }
    let nested = json!({ "puzzle": OTHER, "extra": { "start": ARRAY } }).to_string();
    for field in ["extra.start", "start"] {
        assert_eq!(lines(&nested, &["--field", field]), format!("{SOLUTION}\n"));
    }
}

#[test]
fn a_solution_is_never_solved_in_place_of_its_puzzle() {
    let (short, solved) = ("1020000304000", "3421124321344312");
    for (text, cause) in [
        (format!("puzzle,solution\n{short},{solved}\n"), "leading zeros"),
        (format!("x,y\n{short},{solved}\n"), "leading zeros"),
        (format!("{short},{solved}\n"), "leading zeros"),
        (format!("{{\"puzzle\": {short}, \"solution\": {solved}}}"), "leading zeros"),
        (format!("puzzle,solution\n4000,{solved}\n"), "leading zeros"),
        (format!("puzzle,solution\n1.02E+12,{solved}\n"), "rounded"),
        (format!("id,puzzle,solution\na,,{solved}\n"), "is empty"),
        (format!("solution,mask\n{SOLUTION},{MASK}\n"), "--field"),
        (format!("{SOLUTION} {MASK}\n"), "mask"),
    ] {
        let [record] = &solve(&text, &[])[..] else { panic!("{text}") };
        assert!(record["message"].as_str().is_some_and(|it| it.contains(cause)), "{text}\n{record}");
    }
}

#[test]
fn a_bad_row_keeps_its_place() {
    let text = format!("name,puzzle\na,{PUZZLE}\nb,oops\nname,puzzle\nc,{PUZZLE}\n");
    assert_eq!(lines(&text, &[]), format!("{SOLUTION}\nerror\n{SOLUTION}\n"));
    assert_eq!(Vec::from_iter(solve(&text, &[]).iter().map(|it| it["line"].clone())), [2, 3, 5]);
}

#[test]
fn other_fields_may_state_rules() {
    for (fields, doubt) in [
        (json!({ "variant": "diagonal" }), "r"),
        (json!({ "variant": "bishops" }), "r"),
        (json!({ "type": "anti_knight" }), "r"),
        (json!({ "rules": "Cages add up to their number." }), "r"),
        (json!({ "visual_elements": "[{\"type\": \"lines\"}]" }), "r"),
        (json!({ "tags": ["hard", "thermo"] }), "r"),
        (json!({ "box_height": 1, "box_width": 4 }), "r"),
        (json!({ "type": "futoshiki" }), "c"),
        (json!({ "regions": "AAABACBBCCDBCDDD" }), "c"),
        (json!({ "type": "train", "visual_elements": "[]", "source": "a kitchen table" }), "-"),
    ] {
        let mut record = fields.as_object().unwrap().clone();
        record.insert("puzzle".into(), PUZZLE.into());
        assert_eq!(doubts(&Value::from(record.clone()).to_string()), doubt, "{fields}");
        let quoted = |value: &Value| {
            format!("\"{}\"", value.as_str().map_or(value.to_string(), str::to_owned).replace('"', "\"\""))
        };
        let header = Vec::from_iter(record.keys().cloned()).join(",");
        assert_eq!(
            doubts(&format!("{header}\n{}\n", Vec::from_iter(record.values().map(quoted)).join(","))),
            doubt,
            "{fields}"
        );
    }
}

#[test]
fn a_game_id_with_a_comma_is_no_header() {
    // What follows the comma could be an 8x8 sudoku of letters.
    let id = "solo:9j:zzzc,bga_ab_c_aa_c_c__a___aa____a_ab_b_aeg_____be_bcacba_b_a__b_acc_d\n";
    let convert = |text: &str| run(&["convert", "--to", "json"], text).out;
    assert!(convert(id).contains("regions"));
    assert_eq!(convert(&id.repeat(3)), convert(id).repeat(3));
}

#[test]
fn a_long_table_of_digits_is_no_nonogram() {
    let text = format!("Puzzle,Solution\n{}", format!("{PUZZLE},{SOLUTION}\n").repeat(120));
    assert_eq!(lines(&text, &[]), format!("{SOLUTION}\n").repeat(120));
    let tall = format!("120 1\n{}#\n120\n", "1\n".repeat(120));
    assert_eq!(solve(&tall, &[])[0]["kind"], "nonogram");
}

#[test]
fn a_data_frame_s_missing_values_are_blanks() {
    let text =
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,NA,NA,NA\n\"2\",NA,NA,2,NA\n\"3\",NA,3,NA,NA\n\"4\",NA,NA,NA,4\n";
    assert_eq!(lines(text, &[]), format!("{SOLUTION}\n"));
}

#[test]
fn check_scores_the_answers_of_a_data_set() {
    let wrong = "1432412323413214";
    let check = |text: &str, options: &[&str]| run(&[&["check", "--format", "line"], options].concat(), text).out;
    let rows = "[[1,2,4,3],[3,4,2,1],[4,3,1,2],[2,1,3,4]]";
    let answers = format!("question,answer\n{PUZZLE},{SOLUTION}\n{PUZZLE},{wrong}\n{PUZZLE},\n{PUZZLE},\"{rows}\"\n");
    assert_eq!(check(&answers, &[]), "complete\ninvalid\ninvalid\ncomplete\n");

    let shaded = |cells: &[&str]| json!({ "puzzle": LINK, "answer": { "shaded": cells } }).to_string() + "\n";
    assert_eq!(check(&(shaded(&["r1c2", "r1c3", "r2c2"]) + &shaded(&["r1c2"])), &[]), "complete\ninvalid\n");

    let both = json!({ "puzzle": PUZZLE, "solution": SOLUTION, "answer": wrong }).to_string();
    assert_eq!(check(&both, &["--finished"]), "invalid\n");
    assert_eq!(lines(&both, &[]), format!("{SOLUTION}\n"));

    for header in ["puzzle,solution\n", ""] {
        let solutions = format!("{header}{PUZZLE},{SOLUTION}\n{PUZZLE},{wrong}\n");
        assert_eq!(check(&solutions, &["--finished"]), "complete\ninvalid\n", "{solutions}");
        assert_eq!(check(&format!("{header}{PUZZLE},{SOLUTION}\n"), &[]), "valid\n");
    }
    // A solution that a puzzle's own file hides is nobody's answer.
    let solution: Value = serde_json::from_str(rows).unwrap();
    let ipuz = json!({ "kind": ["http://ipuz.org/sudoku#1"], "puzzle": ARRAY, "solution": solution });
    assert_eq!(check(&ipuz.to_string(), &["--finished"]), "invalid\n");
}

#[test]
fn an_answer_is_never_passed_over() {
    let check = |text: String| run(&["check", "--format", "line"], text);
    let wrong = "1432412323413214";
    assert_eq!(check(format!("id,puzzle,answer\n1,,-\n2,{PUZZLE},{wrong}\n")).out, "error\ninvalid\n");
    assert_eq!(
        check(format!("puzzle,answer\n{PUZZLE},\nlost,none\n{PUZZLE},{wrong}\n")).out,
        "invalid\nerror\ninvalid\n"
    );
    let refused = check(format!(r#"{{"puzzle": "{PUZZLE}", "answer": "{wrong}",}}"#));
    assert!(refused.code == 2 && refused.err.contains("has to be valid JSON"), "{refused:?}");
    let rounded = run(&["check"], format!("puzzle,answer\n{PUZZLE},1.24334E+15\n"));
    assert!(rounded.out.contains("a spreadsheet has rounded it"), "{rounded:?}");
}

#[test]
fn a_definition_that_lacks_its_kind_is_no_record() {
    for text in [json!({ "grid": PUZZLE }), json!({ "title": "Monday", "grid": PUZZLE })] {
        assert!(solve(&text.to_string(), &[])[0]["message"].as_str().unwrap().contains("missing key `kind`"), "{text}");
    }
    assert_eq!(lines(&json!({ "id": 7, "grid": PUZZLE }).to_string(), &[]), format!("{SOLUTION}\n"));
}
