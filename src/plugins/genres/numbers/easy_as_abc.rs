//! Easy as ABC: letters that are met first from outside.

use gridwright::rules::prelude::*;

const LETTERS: Key = Key::number("letters", "How many letters there are. They are written 1, 2, 3.").between(1, 26);
const GIVENS: Key = Key::SIZES.look(Look::Unseen).optional();

pub struct EasyAsAbc;

impl Genre for EasyAsAbc {
    const NAME: &str = "easy-as-abc";
    const ABOUT: &str = "Each row and column holds each letter once, and is otherwise empty; a clue is the first \
                         letter that is met from its side";
    const EXAMPLE: &str = include_str!("../../../../puzzles/easy-as-abc/example.toml");
    const IDS: &[&str] = &["easyasabc"];
    const KEYS: &[Key] = &[Key::SIZE, LETTERS, Key::ALL_SIDES.between(1, 26).look(Look::Lettered), GIVENS];
    const SETTER: Option<Setter> = Some(Setter::plain(6).numbers(&[("letters", 4)]).up_to(10));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let letters = puzzle.numbers_or_blanks(puzzle.number("letters"));
        letters.give_clues();
        (!letters.holding(0)).settle_clues();
        let times = |line: &[Cell], letter| count(line.iter().map(|&cell| letters.is(cell, letter)));
        puzzle.each_line(|line| all(letters.values().skip(1).map(|letter| times(line, letter).is(1))));
        let blanks = grid.width().saturating_sub(puzzle.number("letters"));
        puzzle.implied(
            "the other cells of a line are empty",
            all(grid.lines().map(|(_, line)| times(&line, 0).is(blanks))),
        );
        puzzle
            .each_outside_clue(|clue| clue.number().map_or(true.into(), |first| letters.first_is(clue.cells(), first)));
        letters.lettered();
        let last = ('A'..='Z').take(puzzle.number("letters")).last().unwrap_or('A');
        puzzle.draw(move |picture| _ = picture.caption(format_args!("Letters: A to {last}")));
    }
}
