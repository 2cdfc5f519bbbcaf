//! Fillomino: regions that are as large as their numbers.

use gridwright::rules::prelude::*;

pub struct Fillomino;

impl Genre for Fillomino {
    const NAME: &str = "fillomino";
    const ABOUT: &str = "Number every cell so that each connected group of equal numbers has that size";
    const EXAMPLE: &str = include_str!("../../../../puzzles/fillomino/example.toml");
    const IDS: &[&str] = &["fillomino"];
    const KEYS: &[Key] = &[Key::SIZES, Key::BORDERS, Key::flag("small", 't', "No number is greater than 3.")];

    fn rules(puzzle: &Puzzle) {
        let (sizes, walls) = puzzle.region_sizes();
        let regions = walls.regions().sized_by(sizes).unlisted_sizes_differ();
        puzzle.rule("a number is the size of its region", regions);
        let is_alike =
            |a, b| any(sizes.values().filter(|&size| size > 0).map(|size| sizes.is(a, size) & sizes.is(b, size)));
        let pairs = puzzle.grid().pairs(&Step::SIDES).map(|(a, b)| walls.between(a, b) & is_alike(a, b));
        puzzle.rule("equal neighbours are in one region", !any(pairs));
        for (clue, size) in puzzle.clues().iter().filter_map(|clue| Some((clue, clue.number()?))) {
            if sizes.values().any(|value| value == size) {
                sizes.give(clue.cell(), size);
            } else {
                puzzle.clue(clue, walls.region_size(clue.cell(), size));
            }
        }
        for &(a, b) in puzzle.borders().iter() {
            puzzle.settle(walls.between(a, b));
        }
        if puzzle.flag("small") {
            for cell in puzzle.grid().cells() {
                sizes.allow(cell, 1..=3);
            }
        }
    }
}
