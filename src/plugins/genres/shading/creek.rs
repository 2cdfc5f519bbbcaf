//! Creek: numbers where the grid lines meet.

use gridwright::rules::prelude::*;

pub struct Creek;

impl Genre for Creek {
    const NAME: &str = "creek";
    const ABOUT: &str = "Shade cells so that white is connected; a number counts the black cells that touch its point";
    const EXAMPLE: &str = include_str!("../../../../puzzles/creek/example.toml");
    const IDS: &[&str] = &["creek"];
    const KEYS: &[Key] = &[Key::POINTS];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(40));

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("white is connected", (!black).connected());
        puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
        puzzle.never_blank();
    }
}
