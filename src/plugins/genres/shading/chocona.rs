//! Chocona: black rectangles across rooms.

use gridwright::rules::prelude::*;

pub struct Chocona;

impl Genre for Chocona {
    const NAME: &str = "chocona";
    const ABOUT: &str =
        "Shade cells so that every black group is a rectangle; a number counts the black cells in its room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/chocona/example.toml");
    const IDS: &[&str] = &["chocona"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("each black group is a rectangle", black.rectangles());
        puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
        puzzle.never_blank();
    }
}
