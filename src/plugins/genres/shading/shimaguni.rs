//! Shimaguni: an island in every room.

use gridwright::rules::prelude::*;

pub struct Shimaguni;

impl Genre for Shimaguni {
    const NAME: &str = "shimaguni";
    const ABOUT: &str = "Shade one island in each room, of the size that its number gives; islands never share a side, \
                         and those of neighbouring rooms differ in size";
    const EXAMPLE: &str = include_str!("../../../../puzzles/shimaguni/example.toml");
    const IDS: &[&str] = &["shimaguni"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];
    const SETTER: Option<Setter> = Some(Setter::plain(8).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let rooms = puzzle.rooms();
        let black = one_in_each_room(puzzle, "islands");
        let sizes: Vec<_> = rooms.iter().map(|room| black.among(room).cases()).collect();
        let mut beside: Vec<_> =
            rooms.borders().iter().filter_map(|&(a, b)| rooms.place(a).zip(rooms.place(b))).collect();
        beside.sort_unstable();
        beside.dedup();
        let mut alike = Vec::new();
        for (first, second) in beside {
            if first != second {
                alike.extend(sizes[first].iter().zip(&sizes[second]).map(|(&a, &b)| a & b));
            }
        }
        puzzle.rule("neighbouring islands differ in size", !any(alike));
    }
}

/// Each room has one black group, of the size that its number gives. It returns the black cells.
pub(super) fn one_in_each_room<'p>(puzzle: &'p Puzzle, groups: &str) -> Area<'p> {
    let black = puzzle.shading();
    puzzle.each_room(|room| black.connected_within(room).and(black.among(room).at_least(1)));
    let meetings = puzzle.rooms().borders().iter().map(|&(a, b)| black.all_of(&[a, b]));
    puzzle.rule(format_args!("{groups} never meet across a border"), !any(meetings));
    puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
    black
}
