//! Nurimisaki: a white maze whose dead ends are marked.

use gridwright::rules::prelude::*;

pub struct Nurimisaki;

impl Genre for Nurimisaki {
    const NAME: &str = "nurimisaki";
    const ABOUT: &str = "Shade cells so that white is connected, no 2x2 is of one colour, and the circles are just the \
                         white dead ends; a number is the length of the white run from it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/nurimisaki/example.toml");
    const IDS: &[&str] = &["nurimisaki"];
    const KEYS: &[Key] = &[Key::SIZES.look(Look::Circled)];

    fn rules(puzzle: &Puzzle) {
        let white = !puzzle.shading();
        white.settle_clues();
        puzzle.rule("white is connected", white.connected());
        puzzle.rule("no 2x2 is of one colour", white.no_pool() & (!white).no_pool());
        let plain = puzzle.grid().cells().filter(|&cell| puzzle.clue_at(cell).is_none());
        puzzle.rule("only a circle is a dead end", all(plain.map(|cell| !white.at(cell) | !white.around(cell).is(1))));
        puzzle.each_clue(|clue| white.around(clue.cell()).is(1) & white.seen_from(clue.cell()).matches(clue));
        puzzle.never_blank();
    }
}
