//! Double Back: a loop that comes to every room twice.

use gridwright::rules::prelude::*;

pub struct DoubleBack;

impl Genre for DoubleBack {
    const NAME: &str = "double-back";
    const ABOUT: &str = "Draw one loop through every cell but the holes, which enters each room just twice";
    const EXAMPLE: &str = include_str!("../../../../puzzles/double-back/example.toml");
    const IDS: &[&str] = &["doubleback"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::HOLES];
    const SETTER: Option<Setter> = Some(Setter::new(6, draft).up_to(10).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.implied("a loop comes out as often as it goes in", lines.cross_evenly());
        super::visit_every_cell(puzzle, lines);
        puzzle.each_room(|room| lines.crossings(room).is(4));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let answer = draft.fill_by(50, |puzzle| {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        super::visit_every_cell(puzzle, lines);
    })?;
    let crossings = |room: &[Cell]| {
        let ends = room.iter().flat_map(|&cell| answer.lines(cell).into_iter().map(move |step| grid.step(cell, step)));
        ends.flatten().filter(|next| !room.contains(next)).count()
    };
    let rooms = draft.rooms(&[3, 4, 5, 6], |room| crossings(room) == 4);
    for room in rooms.iter().filter(|room| room.len() == 1) {
        draft.flaw(room[0]);
    }
    draft.write_rooms("rooms", &rooms);
    Ok(())
}
