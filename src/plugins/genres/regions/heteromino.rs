//! Heteromino: trominoes that differ from their neighbours.

use gridwright::rules::prelude::*;

pub struct Heteromino;

impl Genre for Heteromino {
    const NAME: &str = "heteromino";
    const ABOUT: &str = "Divide the grid into regions of three cells, so that no two of the same shape, lying the same \
                         way, share a side";
    const EXAMPLE: &str = include_str!("../../../../puzzles/heteromino/example.toml");
    const IDS: &[&str] = &["heteromino"];
    const KEYS: &[Key] = &[Key::TO_FOUR_AND_BLOCKS.forms(&["#"])];

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let walls = puzzle.walls();
        let shapes: Vec<Shape> =
            Shape::polyominoes(3).iter().flat_map(|shape| shape.orientations(true, true)).collect();
        let places =
            shapes.iter().enumerate().flat_map(|(kind, shape)| grid.placements(shape).map(move |cells| (kind, cells)));
        let regions = puzzle.pieces(places);
        puzzle.rule("each region has three cells", regions.divide(walls));
        puzzle.rule("neighbouring regions differ", regions.unlike_neighbours());
    }
}
