//! Double Choco: regions that are half grey and half white.

use gridwright::rules::prelude::*;

const GREY: Key = Key::NUMBERS
    .named("grey", "The grey cells, as `g`.")
    .forms(&["g"])
    .look(Look::Grey)
    .coded(Code::MASK.naming(&[("#", "g")]));

pub struct DoubleChoco;

impl Genre for DoubleChoco {
    const NAME: &str = "double-choco";
    const ABOUT: &str = "Divide the grid into regions that are each one grey part and one white part of the same \
                         shape; a number is the size of its part";
    const EXAMPLE: &str = include_str!("../../../../puzzles/double-choco/example.toml");
    const IDS: &[&str] = &["dbchoco"];
    const KEYS: &[Key] = &[GREY, Key::SIZES];

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let is_grey = |cell| puzzle.clues_of("grey").binary_search_by_key(&cell, Clue::cell).is_ok();
        puzzle.rule("a region is a grey part and a white part of one shape", walls.equal_halves(is_grey));
        puzzle.each_number(|clue, size| {
            let part = walls.part_size(clue.cell(), size, move |cell| is_grey(cell) == is_grey(clue.cell()));
            part.and(walls.region_size(clue.cell(), 2 * size))
        });
    }
}
