//! Tasquare: black squares round white clues.

use gridwright::rules::prelude::*;

pub struct Tasquare;

impl Genre for Tasquare {
    const NAME: &str = "tasquare";
    const ABOUT: &str = "Shade squares that never share a side, so that white is connected; a number is the total size \
                         of those beside it, and an empty box has one at least";
    const EXAMPLE: &str = include_str!("../../../../puzzles/tasquare/example.toml");
    const IDS: &[&str] = &["tasquare"];
    const KEYS: &[Key] = &[Key::NUMBERS.look(Look::Boxed)];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(14).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.rule("white is connected", (!black).connected());
        let squares = puzzle.pieces(puzzle.squares(|cell, _| puzzle.clue_at(cell).is_none()));
        let is_alone = |(_, cells, is_chosen): (_, &[Cell], _)| {
            Condition::implies(is_chosen, (!black).all_of(&grid.bordering(cells)))
        };
        puzzle.rule("each black group is a square", squares.fill(black).and(all(squares.iter().map(is_alone))));
        puzzle.each_clue(|clue| {
            let beside = grid.neighbours(clue.cell(), &Step::SIDES).flat_map(|cell| squares.over(cell));
            let total: Quantity<'_> =
                beside.map(|(side, _, is_chosen)| Quantity::from(is_chosen) * (side * side)).sum();
            clue.number().map_or_else(|| total.at_least(1), |number| total.is(number))
        });
        puzzle.never_blank();
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let black = draft.fill(70)?;
    draft.offer("grid", |cell| {
        let beside = black.pieces().iter().filter(|square| draft.grid().bordering(square).contains(&cell));
        Some(beside.map(Vec::len).sum::<usize>()).filter(|&total| total > 0)
    });
    Ok(())
}
