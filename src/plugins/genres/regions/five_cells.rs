//! FiveCells: pentominoes round numbers that count their walls.

use gridwright::rules::prelude::*;

pub struct FiveCells;

impl Genre for FiveCells {
    const NAME: &str = "five-cells";
    const ABOUT: &str = "Divide the grid into regions of five cells; a number counts the walls of its cell";
    const EXAMPLE: &str = include_str!("../../../../puzzles/five-cells/example.toml");
    const IDS: &[&str] = &["fivecells"];
    const KEYS: &[Key] = &[Key::TO_FOUR_AND_BLOCKS];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(15).needing_trials());

    fn rules(puzzle: &Puzzle) {
        regions_of(puzzle, 5);
    }
}

pub(super) fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let answer = draft.fill(50)?;
    let is_wall = |cell, step| draft.grid().step(cell, step).is_none() || answer.has_wall(cell, step);
    draft.offer("grid", |cell| Some(Step::SIDES.into_iter().filter(|&step| is_wall(cell, step)).count()));
    Ok(())
}

pub(super) fn regions_of(puzzle: &Puzzle, size: usize) {
    let walls = puzzle.walls();
    let places = puzzle.grid().all_placements(Shape::polyominoes(size));
    let regions = puzzle.pieces(places.filter(|(_, cells)| has_its_walls(puzzle, cells)));
    puzzle.rule(format_args!("each region has {size} cells, and walls as its numbers say"), regions.divide(walls));
}

/// Whether each number in a region counts its cell's walls.
pub(super) fn has_its_walls(puzzle: &Puzzle, region: &[Cell]) -> bool {
    let inner = |cell| puzzle.grid().neighbours(cell, &Step::SIDES).filter(|next| region.contains(next)).count();
    region.iter().all(|&cell| puzzle.clue_at(cell).and_then(Clue::number).is_none_or(|walls| walls + inner(cell) == 4))
}
