//! The programs in `examples/` run, among them the whole command with an outside crate's plugins.

use std::process::{Command, Stdio};

use crate::support::{Run, finish, root};

/// Runs an example through Cargo, so that it is up to date even when only this test was built.
fn example(name: &str, arguments: &[&str], input: &str) -> Run {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--profile", "test", "--example", name, "--"]).args(arguments);
    cargo.current_dir(root()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(cargo, input.as_bytes())
}

#[test]
fn an_outside_kind_and_rule_get_the_whole_command() {
    let (kurodoko, peaks) = ("examples/outside/kurodoko.toml", "examples/outside/peaks.toml");
    let outside = |arguments: &[&str]| example("outside", arguments, "").out;
    assert_eq!(outside(&["solve", "--format", "line", kurodoko, peaks]), ".#.#........#..#\n1324423121433412\n");
    assert!(outside(&["kinds"]).contains("kurodoko"));
    assert!(outside(&["schema"]).contains("\"peak\""));
    insta::assert_snapshot!(outside(&["solve", kurodoko, peaks]));
    assert!(outside(&["hint", kurodoko]).contains("the 5 at r3c4"));

    let misspelt = example("outside", &["solve"], "kind = 'kurodoko'\ngird = '1'\n");
    assert!(misspelt.code == 2 && misspelt.err.contains("did you mean `grid`?"), "{misspelt:?}");
}

#[test]
fn an_outside_reader_gets_the_bulk_path() {
    let counted = example("outside", &["count", "--format", "line", "--timeout", "20"], "blank 9\nblank 4\n");
    assert_eq!(counted.out, "6670903752021072936960\n288\n");
}

#[test]
fn an_outside_recipe_works_under_generate() {
    let generate = |flags: &str| {
        let arguments: Vec<&str> = "generate latin --seed 1".split(' ').chain(flags.split(' ')).collect();
        example("outside", &arguments, "")
    };
    let puzzles = generate("--size 5 --count 3 --to toml").out;
    let solved = example("outside", &["solve", "--format", "json"], &puzzles).out;
    let solved: Vec<serde_json::Value> = solved.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(solved.len() == 3 && solved.iter().all(|record| record["status"] == "unique"), "{puzzles}");
    assert_eq!(solved[0]["grid"].as_array().unwrap().len(), 5);

    // A switch is an option only when it is given.
    assert!(generate("--format line").out.contains('.'));
    let filled = generate("--filled --format line");
    assert!(filled.code == 0 && !filled.out.contains('.'), "{filled:?}");

    assert!(generate("--help").out.contains("--filled"));
    let help = example("outside", &["--help"], "").out;
    assert!(help.contains("outside solve puzzle.txt") && !help.contains("gridwright"), "{help}");
    let refused = generate("--size 10");
    assert!(refused.code == 2 && refused.err.contains("from 1 to 9"), "{refused:?}");
}

#[test]
fn an_outside_kind_with_a_draft_makes_graded_puzzles() {
    let made = example("outside", &["generate", "kurodoko", "--difficulty", "hard", "--seed", "1", "--to", "json"], "");
    let rated: serde_json::Value =
        serde_json::from_str(&example("outside", &["rate", "--format", "json"], &made.out).out).unwrap();
    assert_eq!((&rated["status"], &rated["difficulty"]), (&"unique".into(), &"hard".into()), "{made:?}");
}

#[test]
fn the_custom_search_finds_every_tour() {
    assert!(example("search", &[], "").out.contains("and 303 more tours"));
}

#[test]
fn the_custom_heuristic_places_the_queens() {
    let printed = example("heuristic", &[], "").out;
    let columns: Vec<usize> = serde_json::from_str(printed.split_once(": ").unwrap().1).unwrap();
    let attacks = |a: usize, b: usize| [0, b - a].contains(&columns[a].abs_diff(columns[b]));
    assert!(columns.len() == 60 && (0..60).all(|b| (0..b).all(|a| !attacks(a, b))), "{printed}");
}
