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
    const SETTER: Option<Setter> = Some(Setter::plain(8).rooms(&[2, 3, 4, 5]).filled(55).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("each black group is a rectangle", black.rectangles());
        puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
        puzzle.never_blank();
    }
}
