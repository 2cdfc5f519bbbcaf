//! Kurotto: circles that add up the black groups beside them.

use gridwright::rules::prelude::*;

pub struct Kurotto;

impl Genre for Kurotto {
    const NAME: &str = "kurotto";
    const ABOUT: &str = "Shade cells that have no circle; a number is the total size of the black groups beside it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kurotto/example.toml");
    const IDS: &[&str] = &["kurotto"];
    const KEYS: &[Key] = &[Key::NUMBERS.look(Look::Circled)];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(40).up_to(17).symmetric());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.each_number(|clue, total| black.group_size(clue.cell(), total + 1));
        puzzle.never_blank();
    }
}
