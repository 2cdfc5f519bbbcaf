//! Shikaku: rectangles of given sizes.

use gridwright::rules::prelude::*;

pub struct Shikaku;

impl Genre for Shikaku {
    const NAME: &str = "shikaku";
    const ABOUT: &str = "Divide the grid into rectangles that each hold one number, its size";
    const EXAMPLE: &str = include_str!("../../../../puzzles/shikaku/example.toml");
    const IDS: &[&str] = &["shikaku"];
    const KEYS: &[Key] = &[Key::SIZES];

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let rectangles =
            puzzle.rectangles(|clue, height, width| clue.number().is_none_or(|size| size == height * width));
        puzzle.rule("each region is a rectangle with one number, its size", puzzle.pieces(rectangles).divide(walls));
    }
}
