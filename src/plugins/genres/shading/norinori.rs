//! Norinori: dominoes, with two black cells in every room.

use gridwright::rules::prelude::*;

pub struct Norinori;

impl Genre for Norinori {
    const NAME: &str = "norinori";
    const ABOUT: &str = "Shade two cells in each room, so that every black group is a domino";
    const EXAMPLE: &str = include_str!("../../../../puzzles/norinori/example.toml");
    const IDS: &[&str] = &["norinori"];
    const KEYS: &[Key] = &[Key::ROOMS];
    const SETTER: Option<Setter> = Some(Setter::plain(8).rooms(&[3, 4, 5, 6, 7]).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.each_room(|room| black.among(room).is(2));
        let dominoes = puzzle.grid().cells().map(|cell| black.at(cell).implies(black.around(cell).is(1)));
        puzzle.rule("each black group is a domino", all(dominoes));
    }
}
