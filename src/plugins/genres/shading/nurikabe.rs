//! Nurikabe: numbered islands in a black sea.

use gridwright::rules::prelude::*;

pub struct Nurikabe;

impl Genre for Nurikabe {
    const NAME: &str = "nurikabe";
    const ABOUT: &str = "Shade a connected sea with no 2x2 pool, so that each white island has one number, its size";
    const EXAMPLE: &str = include_str!("../../../../puzzles/nurikabe/example.toml");
    const IDS: &[&str] = &["nurikabe"];
    const KEYS: &[Key] = &[Key::SIZES];

    fn rules(puzzle: &Puzzle) {
        let sea = puzzle.shading();
        (!sea).has_the_clues();
        puzzle.rule("the sea is connected", sea.connected());
        puzzle.rule("the sea has no 2x2 pool", sea.no_pool());
        puzzle.rule("an island has one number, its size", (!sea).islands());
    }
}
