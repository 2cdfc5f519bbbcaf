//! Putteria: each room's size, written once in it.

use gridwright::rules::prelude::*;

pub struct Putteria;

impl Genre for Putteria {
    const NAME: &str = "putteria";
    const ABOUT: &str = "Write each room's size in one of its cells, but in no crossed one; numbers are never side by \
                         side, and never repeat in a row or column";
    const EXAMPLE: &str = include_str!("../../../../puzzles/putteria/example.toml");
    const IDS: &[&str] = &["putteria"];
    const KEYS: &[Key] =
        &[Key::ROOMS, Key::SIZES.forms(&["0", "X"]).coded(Code::NUMBERS.naming(&[("?", "X")])).optional()];
    const SETTER: Option<Setter> = Some(Setter::plain(7).rooms(&[2, 3, 4, 5, 6]).up_to(12));

    fn rules(puzzle: &Puzzle) {
        let rooms = puzzle.rooms();
        let numbers = puzzle.numbers_or_blanks(rooms.iter().map(<[Cell]>::len).max().unwrap_or(0));
        for cell in puzzle.grid().cells() {
            numbers.allow(cell, [0, rooms.of(cell).len()]);
        }
        numbers.give_clues();
        let written = !numbers.holding(0);
        puzzle.each_clue(|clue| written.at(clue.cell()).iff(clue.number().is_some()));
        puzzle.each_room(|room| written.among(room).is(1));
        puzzle.rule("numbers are apart", written.apart(&Step::SIDES));
        puzzle.each_line(|line| {
            let mut line = line.to_vec();
            line.sort_by_cached_key(|&cell| rooms.of(cell).len());
            let by_size = line.chunk_by(|&a, &b| rooms.of(a).len() == rooms.of(b).len());
            all(by_size.map(|alike| written.among(alike).at_most(1)))
        });
    }
}
