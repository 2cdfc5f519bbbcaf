//! Stostone: stones that would fall into a solid heap.

use gridwright::rules::prelude::*;

pub struct Stostone;

impl Genre for Stostone {
    const NAME: &str = "stostone";
    const ABOUT: &str = "Shade one stone in each room, of the size that its number gives; stones never share a \
                         side, and if they fell they would fill just the lower half";
    const IDS: &[&str] = &["stostone"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];

    fn rules(puzzle: &Puzzle) {
        let (grid, black) = (puzzle.grid(), puzzle.shading());
        puzzle.each_room(|room| black.connected_within(room).and(black.among(room).at_least(1)));
        puzzle.rule(
            "stones never meet across a border",
            !any(puzzle.rooms().borders().iter().map(|&(a, b)| black.all_of(&[a, b]))),
        );
        puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
        let is_half = |column: Vec<Cell>| black.among(&column).is(column.len() / 2) & column.len().is_multiple_of(2);
        puzzle.rule("half of each column is stone", all(grid.columns().map(is_half)));
        let below: Vec<_> = grid.cells().map(|cell| black.along(cell, Step::DOWN).cases()).collect();
        let land_level =
            |a: Cell, b: Cell| all(below[a.index()].iter().zip(&below[b.index()]).map(|(&a, &b)| a.iff(b)));
        let halves = grid.pairs(&[Step::RIGHT]).map(|(a, b)| black.all_of(&[a, b]).implies(land_level(a, b)));
        puzzle.rule("a stone falls in one piece", all(halves));
    }
}
