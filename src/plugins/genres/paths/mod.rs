//! Puzzles in which clues are joined by lines.

mod hashi;
mod hotaru_beam;
mod numberlink;

use gridwright::definition::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_genre::<hashi::Hashi>().with_genre::<hotaru_beam::HotaruBeam>().with_genre::<numberlink::Numberlink>()
}
