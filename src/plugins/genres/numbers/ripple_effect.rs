//! Ripple Effect: numbers that keep their own distance.

use gridwright::rules::prelude::*;

pub struct RippleEffect;

impl Genre for RippleEffect {
    const NAME: &str = "ripple-effect";
    const ABOUT: &str = "Fill each room of n cells with 1 to n; two equal numbers in a row or column have at least \
                         that many cells between them";
    const EXAMPLE: &str = include_str!("../../../../puzzles/ripple-effect/example.toml");
    const IDS: &[&str] = &["ripple", "hakyukoka"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::SIZES.optional(), Key::HOLES];
    const SETTER: Option<Setter> = Some(Setter::plain(6).rooms(&[2, 3, 4, 4, 5]).up_to(10));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = super::suguru::numbered_rooms(puzzle);
        for line in puzzle.frame().rows().chain(puzzle.frame().columns()) {
            for number in numbers.values() {
                let spans = line.windows((number + 1).min(line.len()));
                let repeats = spans.map(|span| count(span.iter().map(|&cell| numbers.is(cell, number))).at_least(2));
                let name = format!("the {number}s from {} to {}", grid.name(line[0]), grid.name(line[line.len() - 1]));
                puzzle.require(name, !any(repeats));
            }
        }
    }
}
