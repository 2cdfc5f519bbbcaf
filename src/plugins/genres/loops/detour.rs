//! Detour: a loop whose turns are counted.

use gridwright::rules::prelude::*;

pub struct Detour;

impl Genre for Detour {
    const NAME: &str = "detour";
    const ABOUT: &str = "Draw one loop through every cell; a number counts the turns in its room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/detour/example.toml");
    const IDS: &[&str] = &["detour"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.rule("the loop visits every cell", lines.everywhere());
        puzzle.each_clue(|clue| count(clue.cells().iter().map(|&cell| lines.turns(cell))).matches(clue));
    }
}
