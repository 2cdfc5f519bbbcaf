//! Puzzles in which the grid is divided.

mod double_choco;
mod fillomino;
mod five_cells;
mod four_cells;
mod heteromino;
mod nawabari;
mod pentominous;
mod sashigane;
mod shikaku;
mod spiral_galaxies;
mod square_jam;
mod tatamibari;

use gridwright::definition::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_genre::<double_choco::DoubleChoco>()
        .with_genre::<fillomino::Fillomino>()
        .with_genre::<five_cells::FiveCells>()
        .with_genre::<four_cells::FourCells>()
        .with_genre::<heteromino::Heteromino>()
        .with_genre::<nawabari::Nawabari>()
        .with_genre::<pentominous::Pentominous>()
        .with_genre::<sashigane::Sashigane>()
        .with_genre::<shikaku::Shikaku>()
        .with_genre::<spiral_galaxies::SpiralGalaxies>()
        .with_genre::<square_jam::SquareJam>()
        .with_genre::<tatamibari::Tatamibari>()
}
