//! Detour: a loop whose turns are counted.

use gridwright::rules::prelude::*;

pub struct Detour;

impl Genre for Detour {
    const NAME: &str = "detour";
    const ABOUT: &str = "Draw one loop through every cell; a number counts the turns in its room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/detour/example.toml");
    const IDS: &[&str] = &["detour"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];
    const SETTER: Option<Setter> = Some(Setter::plain(6).rooms(&[2, 3, 4]).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        super::visit_every_cell(puzzle, lines);
        puzzle.each_clue(|clue| count(clue.cells().iter().map(|&cell| lines.turns(cell))).matches(clue));
    }
}
