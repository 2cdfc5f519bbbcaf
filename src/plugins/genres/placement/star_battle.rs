//! Star Battle: stars that never touch.

use gridwright::rules::prelude::*;

pub struct StarBattle;

impl Genre for StarBattle {
    const NAME: &str = "star-battle";
    const ABOUT: &str = "Put the same number of stars in each row, column and room, so that no two touch";
    const EXAMPLE: &str = include_str!("../../../../puzzles/star-battle/example.toml");
    const IDS: &[&str] = &["starbattle"];
    const KEYS: &[Key] = &[Key::number("stars", "How many stars each row, column and room has."), Key::ROOMS];

    fn rules(puzzle: &Puzzle) {
        let (each, stars) = (puzzle.number("stars"), puzzle.objects("a star", Mark::Star));
        puzzle.each_line(|line| stars.among(line).is(each));
        puzzle.each_room(|room| stars.among(room).is(each));
        puzzle.rule("no two stars touch", stars.apart(&Step::KING));
        puzzle.draw(move |picture| _ = picture.caption(format_args!("Stars in each row, column and room: {each}")));
    }
}
