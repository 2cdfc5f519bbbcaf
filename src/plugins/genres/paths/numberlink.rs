//! Numberlink: pairs of numbers to join.

use gridwright::rules::prelude::*;

pub struct Numberlink;

impl Genre for Numberlink {
    const NAME: &str = "numberlink";
    const ABOUT: &str =
        "Join each two equal numbers by a path. Paths share no cell and pass through no number; cells may stay empty";
    const EXAMPLE: &str = include_str!("../../../../puzzles/numberlink/example.toml");
    const IDS: &[&str] = &["numlin", "numberlink"];
    const KEYS: &[Key] = &[Key::NUMBERS];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        let mut clues: Vec<&Clue> = puzzle.clues().iter().collect();
        clues.sort_by_cached_key(|clue| clue.number());
        let mut pairs = Vec::new();
        for alike in clues.chunk_by(|a, b| a.number() == b.number()) {
            match alike {
                [a, b] if a.number().is_some() => pairs.push([a.cell(), b.cell()]),
                _ => return puzzle.refuse_clue(alike[0], "must be a number that comes just twice"),
            }
        }
        puzzle.rule("a path joins each two equal numbers", lines.paths(&pairs));
        puzzle.some_solution(lines.taut(&pairs), lines.everywhere());
        puzzle.never_blank();
    }
}
