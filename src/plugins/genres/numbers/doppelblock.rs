//! Doppelblock: sums between two black cells.

use gridwright::rules::prelude::*;

pub struct Doppelblock;

impl Genre for Doppelblock {
    const NAME: &str = "doppelblock";
    const ABOUT: &str = "Each row and column holds two black cells and the numbers from 1 up, once each; a clue is the \
                         sum between the black cells";
    const EXAMPLE: &str = include_str!("../../../../puzzles/doppelblock/example.toml");
    const IDS: &[&str] = &["doppelblock"];
    const KEYS: &[Key] = &[Key::SIZE, Key::TOP_AND_LEFT, Key::SIZES.optional()];
    const SETTER: Option<Setter> = Some(Setter::plain(7).filled(70).up_to(9));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = puzzle.numbers_or_blanks(grid.width().saturating_sub(2));
        numbers.give_clues();
        (!numbers.holding(0)).settle_clues();
        let times = |line: &[Cell], value| count(line.iter().map(|&cell| numbers.is(cell, value)));
        // A blank, 0, is a black cell.
        let wanted = |value| if value == 0 { 2 } else { 1 };
        puzzle.each_line(|line| all(numbers.values().map(|value| times(line, value).is(wanted(value)))));
        puzzle.each_outside_clue(|clue| {
            let is_black = |cells: &[Cell]| any(cells.iter().map(|&cell| numbers.is(cell, 0)));
            let line = clue.cells();
            let inside: Vec<_> = (0..line.len()).map(|at| is_black(&line[..at]) & is_black(&line[at + 1..])).collect();
            let is_between =
                |value| any(line.iter().zip(&inside).map(|(&cell, &inside)| inside.shared() & numbers.is(cell, value)));
            let total: Quantity<'_> =
                numbers.values().skip(1).map(|value| Quantity::from(is_between(value)) * value).sum();
            total.matches(clue)
        });
        for cell in grid.cells() {
            puzzle.draw_if(numbers.is(cell, 0), move |picture| _ = picture.fill(cell, Fill::Shaded));
        }
    }
}
