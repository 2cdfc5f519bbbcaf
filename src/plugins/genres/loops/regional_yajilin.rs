//! Regional Yajilin: Yajilin with rooms in place of arrows.

use gridwright::rules::prelude::*;

use super::yajilin::{OUTSIDE, loop_or_black};

pub struct RegionalYajilin;

impl Genre for RegionalYajilin {
    const NAME: &str = "regional-yajilin";
    const ABOUT: &str = "Every cell is black or on one loop, and black cells are never side by side; a number counts \
                         the black cells in its room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/regional-yajilin/example.toml");
    const IDS: &[&str] = &["yajilin-regions", "yajirin-regions"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS, OUTSIDE];
    const SETTER: Option<Setter> = Some(Setter::plain(7).rooms(&[2, 3, 4, 5]).filled(30).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = loop_or_black(puzzle);
        puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
    }
}
