//! Minesweeper: mines round numbers.

use gridwright::rules::prelude::*;

pub struct Minesweeper;

impl Genre for Minesweeper {
    const NAME: &str = "minesweeper";
    const ABOUT: &str = "Put mines in cells with no number; a number counts the mines that touch it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/minesweeper/example.toml");
    const IDS: &[&str] = &["mines"];
    const KEYS: &[Key] = &[Key::NUMBERS.between(0, 8).blocks().look(Look::Plain)];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));

    fn rules(puzzle: &Puzzle) {
        let mines = puzzle.objects("a mine", Mark::Mine);
        puzzle.each_clue(|clue| mines.touching(clue.cell()).matches(clue));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |cell| draft.is_picked(cell, 40).then_some("?"));
    draft.fill(35).map(drop)
}
