//! Puzzles in which objects are placed.

mod evolmino;
mod light_up;
mod minesweeper;
mod school_trip;
mod shakashaka;
mod slant;
mod star_battle;
mod tents;

use gridwright::definition::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_genre::<evolmino::Evolmino>()
        .with_genre::<light_up::LightUp>()
        .with_genre::<minesweeper::Minesweeper>()
        .with_genre::<school_trip::SchoolTrip>()
        .with_genre::<shakashaka::Shakashaka>()
        .with_genre::<slant::Slant>()
        .with_genre::<star_battle::StarBattle>()
        .with_genre::<tents::Tents>()
}
