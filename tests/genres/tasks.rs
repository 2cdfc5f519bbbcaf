//! A player's marks, and the tasks other than solving, on a genre of each family.

use std::collections::{BTreeMap, BTreeSet};

use gridwright::definition::{Status, Task};

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

struct Genre {
    kind: &'static str,
    draw: Draw,
}

const GENRES: [Genre; 6] = [
    Genre { kind: "kurodoko", draw: |b| b.scatter(2, 4, "2 3 4 5 6") },
    Genre { kind: "masyu", draw: |b| b.scatter(1, 3, "o o x") },
    Genre { kind: "hashi", draw: |b| b.scatter(4, 5, "1 2 2 3") },
    Genre { kind: "minesweeper", draw: |b| b.scatter(5, 8, "0 1 1 2") },
    Genre { kind: "four-cells", draw: |b| b.scatter(1, 4, "1 2 3") },
    Genre { kind: "sukoro", draw: |b| b.scatter(1, 4, "1 2 3") },
];

impl Genre {
    /// A few boards with this verdict, each with its definition.
    fn boards(&self, status: Status) -> Vec<(Board, String)> {
        let boards = (0..2000 * rounds()).map(|seed| {
            let mut board = Board::new((3, 4), &seed.to_string());
            let text = (self.draw)(&mut board).keys(self.kind).to_string();
            (board, text)
        });
        let found = Vec::from_iter(boards.filter(|it| run(&it.1, Task::Solve).status() == status).take(3 * rounds()));
        assert!(!found.is_empty(), "no {} board is {status}", self.kind);
        found
    }

    /// The definition with another word for some of its clues.
    fn with(&self, board: &Board, word: &str, among: Set) -> String {
        let word = |at| board.clue(at).map_or(".", |clue| if among.has(at) { word } else { &clue.text }).to_owned();
        serde_json::json!({ "kind": self.kind, "grid": rows(board.size, &word).join("\n") }).to_string()
    }
}

/// The clues that a list of names speaks of.
fn named(board: &Board, names: &[String]) -> Set {
    let is_named = |at| names.iter().any(|it| it.contains(&name(at)) && !it.starts_with("the ? "));
    board.clued.into_iter().filter(|&at| is_named(at)).collect()
}

/// What an answer has at a cell, a line or a wall, by the name that hints give it.
fn value(answer: &Layers, place: &str) -> String {
    let spot = |name: &str| (i32::from(name.as_bytes()[1] - b'1'), i32::from(name.as_bytes()[3] - b'1'));
    let times = |key: &str, way, from| {
        answer[key].iter().filter(|&it| *it == step_name((from, step(from, way)))).count().to_string()
    };
    if let Some((from, to)) = place.split_once('-') {
        let key = if answer.contains_key("walls") { "walls" } else { "lines" };
        times(key, if spot(from).0 == spot(to).0 { RIGHT } else { DOWN }, spot(from))
    } else if let Some(shaded) = answer.get("shaded") {
        if shaded.iter().any(|it| it == place) { "#" } else { "." }.into()
    } else {
        answer["values"][spot(place).0 as usize].split(' ').nth(spot(place).1 as usize).unwrap().to_owned()
    }
}

#[test]
fn the_candidates_are_what_some_solution_has() {
    for (board, text) in GENRES.iter().flat_map(|genre| genre.boards(Status::Multiple)) {
        let (outcome, answers) = (run(&text, Task::Candidates), answers(&read(&text)));
        let possible = |place: &str| BTreeSet::from_iter(answers.iter().map(|answer| value(answer, place)));
        if let Some(grid) = outcome.field::<Vec<Vec<BTreeSet<String>>>>("grid") {
            for at in board.unclued() {
                assert_eq!(grid[at.0 as usize][at.1 as usize], possible(&name(at)), "{}: {text}", name(at));
            }
        } else {
            let others: BTreeMap<String, BTreeSet<String>> = outcome.field("others").unwrap();
            assert!(others.values().any(|words| words.len() > 1), "{text}");
            others.iter().for_each(|(place, words)| assert_eq!(*words, possible(place), "{place}: {text}"));
        }
    }
}

#[test]
fn a_clue_is_spare_if_the_solution_is_the_same_without_it() {
    let mut total = 0;
    for genre in &GENRES {
        for (board, text) in genre.boards(Status::Unique) {
            let is_spare = |&at: &Spot| answers(&read(&genre.with(&board, ".", Set::of(at)))) == answers(&read(&text));
            let spare: Vec<String> = run(&text, Task::Spare).field("spare").unwrap();
            assert_eq!(named(&board, &spare), board.clued.into_iter().filter(is_spare).collect(), "{spare:?}: {text}");
            total += spare.len();
        }
    }
    assert!(total > 0);
}

#[test]
fn a_contradiction_stands_without_the_other_clues() {
    let shikaku = Genre { kind: "shikaku", draw: |b| b.scatter(3, 4, "2 3 4") };
    for genre in GENRES.iter().chain([&shikaku]) {
        // These cannot do without their clues, so only the numbers go.
        let blank = if matches!(genre.kind, "hashi" | "shikaku") { "?" } else { "." };
        for (board, text) in genre.boards(Status::None) {
            let names: Vec<String> = run(&text, Task::Contradiction).field("contradiction").unwrap();
            let culprits = named(&board, &names);
            let status = |kept| run(&genre.with(&board, blank, board.clued - kept), Task::First).status();
            assert_eq!(status(culprits), Status::None, "{names:?}: {text}");
            for at in culprits {
                assert_eq!(status(culprits - Set::of(at)), Status::Solved, "{names:?} less {}: {text}", name(at));
            }
        }
    }
}

#[test]
fn an_explanation_starts_with_the_hint_and_places_only_what_the_solution_has() {
    for (_, text) in GENRES.iter().flat_map(|genre| genre.boards(Status::Unique)) {
        let (outcome, answer) = (run(&text, Task::Explain), answers(&read(&text)).remove(0));
        assert_eq!(outcome.field("answer"), Some(answer.clone()), "{text}");
        let hint = run(&text, Task::Hint).steps();
        assert!(!hint.is_empty() && outcome.steps().starts_with(&hint), "{text}");
        for step in outcome.steps() {
            step.placed().for_each(|(place, it)| assert_eq!(value(&answer, place), it, "{}: {text}", step.text()));
            step.removed().for_each(|(place, it)| assert_ne!(value(&answer, place), it, "{}: {text}", step.text()));
        }
    }
}

const NURIKABE: &str = "kind = 'nurikabe'\ngrid = \"2..\\n..1\"\n";
const LOOP: &str = "kind = 'simple-loop'\ngrid = \"...\\n...\"\n";
const SHIKAKU: &str = "kind = 'shikaku'\ngrid = \"4..\\n..2\"\n";
const HASHI: &str = "kind = 'hashi'\ngrid = '2.3.1'\n";
const SUGURU: &str = "kind = 'suguru'\nrooms = 'aaa'\ngrid = '1.2'\n";

#[test]
fn a_players_marks_are_checked_as_they_stand() {
    for (puzzle, marks, status) in [
        (NURIKABE, "", Status::Valid),
        (NURIKABE, "entries = \"?#?\\n???\"", Status::Valid),
        (NURIKABE, "entries = \"2##\\n.#1\"", Status::Complete),
        (NURIKABE, "entries = \"2##\\n##1\"", Status::Invalid),
        (NURIKABE, "entries = \"#??\\n???\"", Status::Invalid),
        (LOOP, "drawn = ['r1c1-r1c3']\ncrossed = ['r1c2-r2c2']", Status::Valid),
        (LOOP, "drawn = ['r1c1-r1c3-r2c3-r2c1-r1c1']", Status::Complete),
        (LOOP, "drawn = ['r1c1-r1c2-r2c2-r2c1-r1c1']", Status::Invalid),
        (LOOP, "drawn = ['r1c1-r1c2-r2c2-r2c1']", Status::Valid),
        (LOOP, "drawn = ['r1c1-r1c3', 'r1c2-r2c2']", Status::Invalid),
        (LOOP, "crossed = ['r1c1-r1c2', 'r1c1-r2c1']", Status::Invalid),
        (LOOP, "drawn = ['r1c1-r1c2']\ncrossed = ['r1c1-r1c2']", Status::Invalid),
        (SHIKAKU, "drawn = ['r1c2-r1c3']", Status::Valid),
        (SHIKAKU, "drawn = ['r1c2-r1c3', 'r2c2-r2c3']", Status::Complete),
        (SHIKAKU, "drawn = ['r1c1-r1c2', 'r1c1-r2c1']", Status::Invalid),
        (HASHI, "drawn = ['r1c3-r1c5']", Status::Valid),
        (HASHI, "drawn = ['r1c1-r1c5', 'r1c1-r1c3']", Status::Complete),
        (HASHI, "drawn = ['r1c3-r1c5', 'r1c3-r1c5']", Status::Invalid),
        (SUGURU, "entries = '.3.'", Status::Complete),
        (SUGURU, "entries = '.2.'", Status::Invalid),
    ] {
        let text = format!("{puzzle}{marks}");
        assert_eq!(run(&text, Task::Check).status(), status, "{text}");
    }
}

#[test]
fn a_hint_points_out_a_wrong_mark() {
    for (puzzle, marks, place) in [
        (NURIKABE, "entries = \"???\\n#??\"", "r2c1"),
        (NURIKABE, "entries = \"?.?\\n???\"", "r1c2"),
        (LOOP, "drawn = ['r1c2-r2c2']", "r1c2-r2c2"),
        (LOOP, "crossed = ['r2c2-r2c1']", "r2c1-r2c2"),
        (SHIKAKU, "drawn = ['r1c1-r1c2']", "r1c1-r1c2"),
        (HASHI, "crossed = ['r1c3-r1c5']", "r1c3-r1c5"),
        (SUGURU, "entries = '.2.'", "r1c2"),
    ] {
        let outcome = run(&format!("{puzzle}{marks}"), Task::Hint);
        assert_eq!(
            (outcome.status(), outcome.field("mistakes")),
            (Status::Invalid, Some([place.to_owned()])),
            "{marks}"
        );
    }
}

#[test]
fn a_hint_goes_on_from_the_marks_that_are_right() {
    for (puzzle, marks, placed) in [
        (NURIKABE, "entries = \"2?#\\n.#1\"", ("r1c2", "#")),
        (LOOP, "drawn = ['r1c1-r1c3-r2c3-r2c1']\ncrossed = ['r1c2-r2c2']", ("r1c1-r2c1", "1")),
        (HASHI, "drawn = ['r1c3-r1c5']", ("r1c1-r1c3", "2")),
    ] {
        let steps = run(&format!("{puzzle}{marks}"), Task::Hint).steps();
        assert_eq!(Vec::from_iter(steps[0].placed()), [placed], "{marks}");
    }
    assert_eq!(run(&format!("{NURIKABE}entries = \"2##\\n.#1\""), Task::Hint).status(), Status::Complete);
}

#[test]
fn a_mark_that_the_puzzle_cannot_have_is_an_error_at_its_key() {
    for (puzzle, marks, key) in [
        (NURIKABE, "entries = \"?x?\\n???\"", "entries"),
        (NURIKABE, "entries = '???'", "entries"),
        (NURIKABE, "drawn = ['r1c1-r1c2']", "drawn[0]"),
        (LOOP, "entries = \"#..\\n...\"", "entries"),
        (LOOP, "drawn = ['r1c1-r1c2', 'r1c1-r2c2']", "drawn[1]"),
        (LOOP, "crossed = ['r1c3-r1c4']", "crossed[0]"),
        (LOOP, "crossed = ['r1c1']", "crossed[0]"),
    ] {
        let error = read(&format!("{puzzle}{marks}")).run(Task::Check, &STANDARD).unwrap_err();
        assert_eq!(error.key(), Some(key), "{error}");
    }
}
