//! FourCells: tetrominoes round numbers that count their walls.

use gridwright::rules::prelude::*;

pub struct FourCells;

impl Genre for FourCells {
    const NAME: &str = "four-cells";
    const ABOUT: &str = "Divide the grid into regions of four cells; a number counts the walls of its cell";
    const EXAMPLE: &str = include_str!("../../../../puzzles/four-cells/example.toml");
    const IDS: &[&str] = &["fourcells"];
    const KEYS: &[Key] = &[Key::TO_FOUR_AND_BLOCKS];
    const SETTER: Option<Setter> = Some(Setter::new(10, super::five_cells::draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        super::five_cells::regions_of(puzzle, 4);
    }
}
