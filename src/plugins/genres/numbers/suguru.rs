//! Suguru: equal numbers that never touch.

use gridwright::rules::prelude::*;

pub struct Suguru;

impl Genre for Suguru {
    const NAME: &str = "suguru";
    const ABOUT: &str = "Fill each room of n cells with 1 to n, so that equal numbers never touch";
    const EXAMPLE: &str = include_str!("../../../../puzzles/suguru/example.toml");
    const IDS: &[&str] = &["suguru"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::SIZES.optional(), Key::HOLES];
    const SETTER: Option<Setter> = Some(Setter::plain(6).rooms(&[4, 5, 5, 5]).up_to(8));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = numbered_rooms(puzzle);
        let differ_round_point = |cells: [Option<Cell>; 4]| {
            let block = Vec::from_iter(cells.into_iter().flatten().filter(|&cell| grid.contains(cell)));
            numbers.distinct(&block)
        };
        let apart: Requirement<'_> = puzzle.frame().points().map(differ_round_point).collect();
        puzzle.rule("equal numbers never touch", apart);
    }
}

/// Each room of n cells holds 1 to n, and the clues are given.
pub(super) fn numbered_rooms(puzzle: &Puzzle) -> ValueLayer<'_> {
    let numbers = puzzle.numbers(1..=puzzle.rooms().iter().map(<[Cell]>::len).max().unwrap_or(1));
    numbers.give_clues();
    puzzle.each_room(|room| numbers.permutation(room));
    numbers
}
