//! Simple Loop: one loop through every free cell.

use gridwright::rules::prelude::*;

pub struct SimpleLoop;

impl Genre for SimpleLoop {
    const NAME: &str = "simple-loop";
    const ABOUT: &str = "Draw one loop that visits every cell but the blocks";
    const EXAMPLE: &str = include_str!("../../../../puzzles/simple-loop/example.toml");
    const IDS: &[&str] = &["simpleloop"];
    const KEYS: &[Key] = &[Key::BLOCKS];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.rule("the loop visits every cell", lines.everywhere());
    }
}
