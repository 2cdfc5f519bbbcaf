//! Double Back: a loop that comes to every room twice.

use gridwright::rules::prelude::*;

pub struct DoubleBack;

impl Genre for DoubleBack {
    const NAME: &str = "double-back";
    const ABOUT: &str = "Draw one loop through every cell but the holes, which enters each room just twice";
    const EXAMPLE: &str = include_str!("../../../../puzzles/double-back/example.toml");
    const IDS: &[&str] = &["doubleback"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::HOLES];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.implied("a loop comes out as often as it goes in", lines.cross_evenly());
        super::visit_every_cell(puzzle, lines);
        puzzle.each_room(|room| lines.crossings(room).is(4));
    }
}
