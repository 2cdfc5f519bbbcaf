//! Uso-one: one liar in every room.

use gridwright::rules::prelude::*;

pub struct UsoOne;

impl Genre for UsoOne {
    const NAME: &str = "uso-one";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected; a number is white and counts its \
                         black neighbours, but just one in each room is wrong";
    const EXAMPLE: &str = include_str!("../../../../puzzles/uso-one/example.toml");
    const IDS: &[&str] = &["usoone"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::TO_FOUR];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(12).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_room(|room| {
            let clues = room.iter().filter_map(|&cell| puzzle.clue_at(cell));
            count(clues.map(|clue| !black.around(clue.cell()).matches(clue))).is(1)
        });
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let black = draft.fill_by(100, |puzzle| puzzle.rule("black is sparse", puzzle.shading().sparse()))?;
    let rooms = draft.rectangles(&[4, 6, 6, 9]);
    draft.write_rooms("rooms", &rooms);
    let mut numbers = vec![None; grid.area()];
    for room in &rooms {
        let white = Vec::from_iter(room.iter().copied().filter(|&cell| black.value(cell) == 0));
        let liar = draft.choose(room[0], &white).ok_or_else(|| Error::input("a room is all black"))?;
        for cell in white.iter().filter(|&cell| cell == liar || draft.has_clue(*cell, 45)) {
            let truth: usize = grid.neighbours(*cell, &Step::SIDES).map(|next| black.value(next)).sum();
            numbers[cell.index()] = draft.choose(*cell, (0..=4).filter(|&number| (number == truth) != (cell == liar)));
        }
    }
    draft.write("grid", |cell| numbers[cell.index()]);
    Ok(())
}
