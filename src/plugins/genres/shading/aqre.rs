//! Aqre: rooms, with never four alike in a row.

use gridwright::rules::prelude::*;

pub struct Aqre;

impl Genre for Aqre {
    const NAME: &str = "aqre";
    const ABOUT: &str = "Shade connected cells so that no four in a straight run share a colour; a number counts the \
                         black cells in its room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/aqre/example.toml");
    const IDS: &[&str] = &["aqre"];
    const KEYS: &[Key] =
        &[Key::ROOMS, Key::ROOM_NUMBERS, Key::flag("contrast", 'b', "Colours differ across every border.")];
    const SETTER: Option<Setter> = Some(Setter::plain(8).rooms(&[2, 3, 4, 5]).filled(55).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("black is connected", black.connected());
        let has_no_four = [black, !black].map(|colour| colour.no_block(1, 4) & colour.no_block(4, 1));
        puzzle.rule("no four in a row are alike", all(has_no_four));
        puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
        let borders = if puzzle.flag("contrast") { puzzle.rooms().borders() } else { &[] };
        let differ = borders.iter().map(|&(a, b)| black.at(a).iff(!black.at(b)));
        puzzle.rule("colours differ across a border", all(differ));
    }
}
