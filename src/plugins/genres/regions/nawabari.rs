//! Nawabari: rectangles round numbers that count their walls.

use gridwright::rules::prelude::*;

use super::super::drafting::clue_rectangles;

use super::five_cells::has_its_walls;

pub struct Nawabari;

impl Genre for Nawabari {
    const NAME: &str = "nawabari";
    const ABOUT: &str = "Divide the grid into rectangles that each hold one number, which counts the walls of its cell";
    const EXAMPLE: &str = include_str!("../../../../puzzles/nawabari/example.toml");
    const IDS: &[&str] = &["nawabari"];
    const KEYS: &[Key] = &[Key::TO_FOUR_AND_BLOCKS];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let rectangles = puzzle.rectangles(|_, _, _| true).filter(|(_, cells)| has_its_walls(puzzle, cells));
        puzzle.rule("each region is a rectangle with one number, its walls", puzzle.pieces(rectangles).divide(walls));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let inner =
        |cell, cells: &[Cell]| draft.grid().neighbours(cell, &Step::SIDES).filter(|it| cells.contains(it)).count();
    clue_rectangles(draft, &[2, 3, 4, 6, 6, 9], |cell, cells| 4 - inner(cell, cells));
    Ok(())
}
