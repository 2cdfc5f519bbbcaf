//! Suguru: equal numbers that never touch.

use gridwright::rules::prelude::*;

pub struct Suguru;

impl Genre for Suguru {
    const NAME: &str = "suguru";
    const ABOUT: &str = "Fill each room of n cells with 1 to n, so that equal numbers never touch";
    const EXAMPLE: &str = include_str!("../../../../puzzles/suguru/example.toml");
    const IDS: &[&str] = &["suguru"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::SIZES.optional(), Key::HOLES];
    const SETTER: Option<Setter> = Some(Setter::new(6, draft).up_to(8));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = numbered_rooms(puzzle);
        let blocks = puzzle
            .frame()
            .points()
            .map(|cells| Vec::from_iter(cells.into_iter().flatten().filter(|&it| grid.contains(it))));
        puzzle.rule(
            "equal numbers never touch",
            blocks.map(|block| numbers.distinct(&block)).collect::<Requirement<'_>>(),
        );
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write_rooms("rooms", &draft.rooms(&[4, 5, 5, 5], |_| true));
    let numbers = draft.fill(100)?;
    draft.offer("grid", |cell| Some(numbers.value(cell)));
    Ok(())
}

/// Each room of n cells holds 1 to n, and the clues are given.
pub(super) fn numbered_rooms(puzzle: &Puzzle) -> ValueLayer<'_> {
    let numbers = puzzle.numbers(1..=puzzle.rooms().iter().map(<[Cell]>::len).max().unwrap_or(1));
    numbers.give_clues();
    puzzle.each_room(|room| numbers.permutation(room));
    numbers
}
