//! Puzzles in which cells are numbered.

mod binary;
mod doppelblock;
mod easy_as_abc;
mod futoshiki;
mod hebi_ichigo;
mod kakuro;
mod kenken;
mod putteria;
mod ripple_effect;
mod skyscrapers;
mod suguru;
mod sukoro;

use gridwright::definition::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_genre::<binary::Binary>()
        .with_genre::<doppelblock::Doppelblock>()
        .with_genre::<easy_as_abc::EasyAsAbc>()
        .with_genre::<futoshiki::Futoshiki>()
        .with_genre::<hebi_ichigo::HebiIchigo>()
        .with_genre::<kakuro::Kakuro>()
        .with_genre::<kenken::KenKen>()
        .with_genre::<putteria::Putteria>()
        .with_genre::<ripple_effect::RippleEffect>()
        .with_genre::<skyscrapers::Skyscrapers>()
        .with_genre::<suguru::Suguru>()
        .with_genre::<sukoro::Sukoro>()
}
