//! Minesweeper: mines round numbers.

use gridwright::rules::prelude::*;

pub struct Minesweeper;

impl Genre for Minesweeper {
    const NAME: &str = "minesweeper";
    const ABOUT: &str = "Put mines in cells with no number; a number counts the mines that touch it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/minesweeper/example.toml");
    const IDS: &[&str] = &["mines"];
    const KEYS: &[Key] = &[Key::NUMBERS.between(0, 8).blocks().look(Look::Plain)];
    const SETTER: Option<Setter> = Some(Setter::plain(10).blocks(40).filled(35));

    fn rules(puzzle: &Puzzle) {
        let mines = puzzle.objects("a mine", Mark::Mine);
        puzzle.each_clue(|clue| mines.touching(clue.cell()).matches(clue));
    }
}
