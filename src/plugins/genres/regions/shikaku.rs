//! Shikaku: rectangles of given sizes.

use std::collections::HashMap;

use gridwright::rules::prelude::*;

pub struct Shikaku;

impl Genre for Shikaku {
    const NAME: &str = "shikaku";
    const ABOUT: &str = "Divide the grid into rectangles that each hold one number, its size";
    const EXAMPLE: &str = include_str!("../../../../puzzles/shikaku/example.toml");
    const IDS: &[&str] = &["shikaku"];
    const KEYS: &[Key] = &[Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let rectangles =
            puzzle.rectangles(|clue, height, width| clue.number().is_none_or(|size| size == height * width));
        puzzle.rule("each region is a rectangle with one number, its size", puzzle.pieces(rectangles).divide(walls));
        let total = puzzle.clues().iter().try_fold(0, |total: usize, clue| Some(total.saturating_add(clue.number()?)));
        let adds_up = total.is_none_or(|total| total == puzzle.grid().area());
        puzzle.implied("the numbers add up to the board's area", Condition::from(adds_up));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let rectangles = draft.rectangles(&[4, 6, 6, 8, 9, 12]);
    let mut numbers = HashMap::new();
    for cells in &rectangles {
        if let Some(&cell) = draft.choose(cells[0], cells) {
            numbers.insert(cell, cells.len());
        }
    }
    for cells in rectangles.iter().filter(|cells| cells.len() == 1) {
        draft.flaw(cells[0]);
    }
    draft.write("grid", |cell| numbers.get(&cell));
    Ok(())
}
