//! Sukoro: numbers that count each other.

use gridwright::rules::prelude::*;

pub struct Sukoro;

impl Genre for Sukoro {
    const NAME: &str = "sukoro";
    const ABOUT: &str = "Number some more cells so that all the numbers are connected, each counts its numbered \
                         neighbours, and equal ones are never side by side";
    const EXAMPLE: &str = include_str!("../../../../puzzles/sukoro/example.toml");
    const IDS: &[&str] = &["sukoro"];
    const KEYS: &[Key] = &[Key::SIZES.between(1, 4).coded(Code::TO_NINE)];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(60));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = puzzle.numbers_or_blanks(4);
        let written = !numbers.holding(0);
        numbers.give_clues();
        written.settle_clues();
        puzzle.rule("the numbers are connected", written.connected());
        let counts =
            |cell| all((1..=4).map(|number| numbers.is(cell, number).implies(written.around(cell).is(number))));
        puzzle.rule("a number counts its numbered neighbours", all(grid.cells().map(counts)));
        puzzle.rule("equal numbers are apart", all((1..=4).map(|number| numbers.holding(number).apart(&Step::SIDES))));
        puzzle.never_blank();
    }
}
