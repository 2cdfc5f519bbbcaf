//! Uso-one: one liar in every room.

use gridwright::rules::prelude::*;

pub struct UsoOne;

impl Genre for UsoOne {
    const NAME: &str = "uso-one";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected; a number is white and counts its \
                         black neighbours, but just one in each room is wrong";
    const EXAMPLE: &str = include_str!("../../../../puzzles/uso-one/example.toml");
    const IDS: &[&str] = &["usoone"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::TO_FOUR];

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_room(|room| {
            let clues = room.iter().filter_map(|&cell| puzzle.clue_at(cell));
            count(clues.map(|clue| !black.around(clue.cell()).matches(clue))).is(1)
        });
    }
}
