//! Shikaku: rectangles of given sizes.

use gridwright::rules::prelude::*;

use super::super::drafting::clue_rectangles;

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
    // Large rectangles soon pin each other down.
    let sizes: &[usize] =
        if draft.difficulty() > Some(Difficulty::Medium) { &[3, 4, 4, 6] } else { &[5, 6, 8, 9, 10, 12, 15] };
    let rectangles = clue_rectangles(draft, sizes, |_, cells| cells.len());
    for cells in rectangles.iter().filter(|cells| cells.len() == 1) {
        draft.flaw(cells[0]);
    }
    Ok(())
}
