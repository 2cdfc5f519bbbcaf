//! `generate`, as a user runs it.

use std::fs;

use serde_json::Value;

use crate::support::{Run, run};

const WORDS: &str = "otter\nsea lion\nwalrus\norca\nnarwhal\n";

const KNIGHTS: &str = "kind = 'sudoku'\nsize = 6\nrules = [{ type = 'anti-knight' }]\n";

/// Runs `generate` with these words as its arguments, and a file that holds `text` in place of `FILE`.
fn generate(arguments: &str, text: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let (file, words) = (folder.path().join("file.txt"), folder.path().join("words.txt"));
    fs::write(&file, text).unwrap();
    fs::write(&words, WORDS).unwrap();
    let arguments = arguments.split(' ').map(|argument| match argument {
        "FILE" => file.to_str().unwrap(),
        "WORDS" => words.to_str().unwrap(),
        _ => argument,
    });
    let done = run(&["generate"].into_iter().chain(arguments).collect::<Vec<_>>(), text);
    Run { err: done.err.replace(file.to_str().unwrap(), "FILE"), ..done }
}

fn output(arguments: &str, text: &str) -> String {
    let done = generate(arguments, text);
    assert_eq!((done.code, done.err.as_str()), (0, ""), "{arguments}");
    done.out
}

fn records(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn puzzles_as_shown() {
    let requests = [
        ("sudoku --difficulty easy --symmetry half-turn", ""),
        ("sudoku --difficulty expert --minimal --count 3 --format line", ""),
        ("sudoku --size 4 --count 2 --format json", ""),
        ("sudoku --rules - --count 2 --to toml", KNIGHTS),
        ("word-search --words WORDS --size 7x8 --directions right,down --message splash", ""),
        ("word-search --words WORDS --shape FILE --format json", "..xxxx..\n.xxxxxx.\nxxxxxxxx\nxxxxxxxx\n.xxxxxx.\n"),
        ("word-search --words WORDS --size 7 --banned FILE --count 2 --format line", "rat\n"),
    ];
    let shown =
        requests.map(|(arguments, text)| format!("$ {arguments}\n{}", output(&format!("{arguments} --seed 1"), text)));
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn refusals_as_shown() {
    let requests = [
        ("sudoku --size 4 --difficulty expert --count 1000", ""),
        ("sudoku --size 25 --minimal", ""),
        ("sudoku --size 7", ""),
        ("sudoku --rules FILE --to line", KNIGHTS),
        ("sudoku --rules FILE", "kind = 'sudoku'\nrules = [{ type = 'anti-night' }]\n"),
        ("sudoku --rules FILE", "kind = 'word-search'\ngrid = 'ab'\nwords = ['ab']\n"),
        ("sudoku --rules FILE", "1...............\n2...............\n"),
        ("word-search --words WORDS --size 5x5", ""),
    ];
    let shown = requests.map(|(arguments, text)| {
        let done = generate(&format!("{arguments} --seed 1"), text);
        assert_eq!((done.code, done.out.as_str()), (2, ""), "{arguments}");
        format!("$ {arguments}\n{}", done.err)
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn neither_threads_nor_the_count_change_a_puzzle() {
    for kind in ["sudoku", "sudoku --size 6", "word-search --words WORDS --size 8"] {
        let lines = |options: &str| output(&format!("{kind} --format line {options}"), "");
        let many = lines("--seed 5 --count 60 --threads 1");
        assert_eq!(many.lines().collect::<std::collections::HashSet<_>>().len(), 60);
        assert_eq!(many, lines("--seed 5 --count 60 --threads 3"));
        assert!(many.starts_with(&lines("--seed 5 --count 7")));
        assert!(!many.contains(&lines("--seed 6")));
    }
}

#[test]
fn a_seed_that_was_picked_is_reported_and_gives_the_same_puzzle_again() {
    let first = generate("sudoku", "");
    let seed = first.err.strip_prefix("seed: ").unwrap().trim_end();
    assert_eq!(output(&format!("sudoku --seed {seed}"), ""), first.out);
}

#[test]
fn what_is_written_can_be_solved() {
    for request in ["--format line", "--size 12 --format line", "--rules FILE --to toml", "--rules FILE --to json"] {
        let puzzles = output(&format!("sudoku --seed 2 --count 2 {request}"), KNIGHTS);
        let solved = records(&run(&["solve", "--format", "json"], puzzles).out);
        assert_eq!(solved.iter().map(|record| &record["status"]).collect::<Vec<_>>(), ["unique"; 2], "{request}");
    }
    let request = "word-search --words WORDS --size 9 --seed 2";
    let solved = records(&run(&["solve", "--format", "json"], output(&format!("{request} --to toml"), "")).out);
    let made = records(&output(&format!("{request} --format json"), ""));
    let (found, hidden) = (solved[0]["found"].as_array().unwrap(), made[0]["found"].as_array().unwrap());
    assert!(found.len() == 5 && found.iter().all(|word| hidden.contains(word)), "{found:?} {hidden:?}");
}

#[test]
fn a_time_out_has_its_own_exit_status() {
    let done = generate("sudoku --size 36 --seed 1 --timeout 0.000000001", "");
    assert_eq!(done, Run { code: 3, out: String::new(), err: "error: out of time\n".to_owned() });
}

#[test]
fn folded_accents_leave_the_board_and_stay_in_the_list() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("words.txt");
    std::fs::write(&list, "crème brûlée\npâté\nŁódź\n").unwrap();
    let request = ["generate", "word-search", "--fold-accents", "--message", "voilà", "--to", "toml", "--words"];
    let written = run(&[&request[..], &[list.to_str().unwrap()]].concat(), "").out;
    assert!(written.split_once("grid =").unwrap().1.is_ascii(), "{written}");
    let solved = run(&["solve", "--format", "json"], &written).out;
    let solved: serde_json::Value = serde_json::from_str(&solved).unwrap();
    assert_eq!(solved["found"].as_array().unwrap().len(), 3);
    assert!(solved["leftover"].as_str().unwrap().starts_with("VOILA"), "{solved}");
    assert!(run(&["render"], &written).out.contains(">crème brûlée<"));
}
