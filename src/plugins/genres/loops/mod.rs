//! Puzzles in which loops are drawn.

mod balance_loop;
mod castle_wall;
mod country_road;
mod detour;
mod dotchi_loop;
mod double_back;
mod koburin;
mod masyu;
mod moon_or_sun;
mod pipelink;
mod regional_yajilin;
mod ring_ring;
mod simple_loop;
mod slalom;
mod slitherlink;
mod yajilin;

use gridwright::definition::Registry;
use gridwright::rules::prelude::*;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_genre::<balance_loop::BalanceLoop>()
        .with_genre::<castle_wall::CastleWall>()
        .with_genre::<country_road::CountryRoad>()
        .with_genre::<detour::Detour>()
        .with_genre::<dotchi_loop::DotchiLoop>()
        .with_genre::<double_back::DoubleBack>()
        .with_genre::<koburin::Koburin>()
        .with_genre::<masyu::Masyu>()
        .with_genre::<moon_or_sun::MoonOrSun>()
        .with_genre::<pipelink::Pipelink>()
        .with_genre::<regional_yajilin::RegionalYajilin>()
        .with_genre::<ring_ring::RingRing>()
        .with_genre::<simple_loop::SimpleLoop>()
        .with_genre::<slalom::Slalom>()
        .with_genre::<slitherlink::Slitherlink>()
        .with_genre::<yajilin::Yajilin>()
}

/// Adds the rule that a loop which never crosses itself visits every cell.
fn visit_every_cell<'p>(puzzle: &'p Puzzle, lines: LineLayer<'p>) {
    puzzle.rule("the loop visits every cell", lines.everywhere());
    let grid = puzzle.grid();
    let dark = grid.cells().map(|cell| grid.position(cell)).filter(|(row, column)| (row + column) % 2 == 0).count();
    let is_even = 2 * dark == grid.cells().count();
    puzzle.implied("a loop takes the two colours of a chessboard by turns", Condition::from(is_even));
}
