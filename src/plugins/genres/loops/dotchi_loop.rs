//! Dotchi-Loop: white circles that agree within a room.

use gridwright::rules::prelude::*;

pub struct DotchiLoop;

impl Genre for DotchiLoop {
    const NAME: &str = "dotchi-loop";
    const ABOUT: &str = "Draw one loop through every white circle and no black one; within a room it turns on all the \
                         white circles or on none";
    const EXAMPLE: &str = include_str!("../../../../puzzles/dotchi-loop/example.toml");
    const IDS: &[&str] = &["dotchi"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::CIRCLES];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_clue(|clue| lines.visits(clue.cell()).iff(clue.sign() == "o"));
        puzzle.each_room(|room| {
            let white = room.iter().filter(|&&cell| puzzle.clue_at(cell).is_some_and(|clue| clue.sign() == "o"));
            let turns: Vec<_> = white.map(|&cell| lines.turns(cell)).collect();
            all(turns.windows(2).map(|pair| pair[0].iff(pair[1])))
        });
    }
}
