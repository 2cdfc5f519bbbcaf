//! Heteromino: trominoes that differ from their neighbours.

use gridwright::rules::prelude::*;

use super::super::drafting::keep_to_symmetry;

pub struct Heteromino;

impl Genre for Heteromino {
    const NAME: &str = "heteromino";
    const ABOUT: &str = "Divide the grid into regions of three cells, so that no two of the same shape, lying the same \
                         way, share a side";
    const EXAMPLE: &str = include_str!("../../../../puzzles/heteromino/example.toml");
    const IDS: &[&str] = &["heteromino"];
    const KEYS: &[Key] = &[Key::TO_FOUR_AND_BLOCKS.forms(&["#"])];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let regions = trominoes(puzzle);
        puzzle.rule("each region has three cells", regions.divide(walls));
        puzzle.rule("neighbouring regions differ", regions.unlike_neighbours());
    }
}

/// Those that lie the same way are of one kind.
fn trominoes(puzzle: &Puzzle) -> Pieces<'_> {
    let shapes = Vec::from_iter(Shape::polyominoes(3).iter().flat_map(|shape| shape.orientations(true, true)));
    let places = |(kind, shape)| puzzle.grid().placements(shape).map(move |cells| (kind, cells));
    puzzle.pieces(shapes.iter().enumerate().flat_map(places))
}

/// The blocks are the cells that some random regions leave.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let covered = draft.fill_by(82, |puzzle| {
        let covered = puzzle.shading();
        let regions = trominoes(puzzle);
        puzzle.rule("neighbouring regions differ", regions.fill(covered).and(regions.unlike_neighbours()));
        keep_to_symmetry(draft, puzzle, !covered);
    })?;
    draft.write("grid", |cell| (covered.value(cell) == 0).then_some("#"));
    Ok(())
}
