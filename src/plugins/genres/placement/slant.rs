//! Slant: a diagonal in every cell.

use gridwright::constraints::Acyclic;
use gridwright::rules::prelude::*;

const RISING: usize = 1;
const FALLING: usize = 2;

pub struct Slant;

impl Genre for Slant {
    const NAME: &str = "slant";
    const ABOUT: &str =
        "Draw a diagonal in every cell so that they close no loop; a number counts those that end at its point";
    const EXAMPLE: &str = include_str!("../../../../puzzles/slant/example.toml");
    const IDS: &[&str] = &["gokigen"];
    const KEYS: &[Key] = &[Key::POINTS];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(100));

    fn rules(puzzle: &Puzzle) {
        let slants = puzzle.symbols(&[("/", "rising", Some(Mark::Slash)), ("\\", "falling", Some(Mark::Backslash))]);
        let grid = puzzle.grid();
        for cell in grid.cells() {
            slants.allow(cell, [RISING, FALLING]);
        }
        let diagonals = grid.cells().flat_map(|cell| {
            let (row, column) = grid.position(cell);
            let rising = (slants.is(cell, RISING), [(row + 1, column), (row, column + 1)]);
            [rising, (slants.is(cell, FALLING), [(row, column), (row + 1, column + 1)])]
        });
        puzzle.rule("no loop is closed", Acyclic::new(diagonals.map(|(drawn, ends)| (puzzle.literal(drawn), ends))));
        puzzle.each_clue(|clue| {
            let (row, column) = clue.position();
            let towards = |(down, right): (usize, usize)| if row - down == column - right { FALLING } else { RISING };
            count(clue.cells().iter().map(|&cell| slants.is(cell, towards(grid.position(cell))))).matches(clue)
        });
    }
}
