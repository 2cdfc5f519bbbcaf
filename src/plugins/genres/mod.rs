//! The pencil puzzles, one a file. They use only the public API, as an outside crate would.

mod drafting;
mod loops;
mod numbers;
mod paths;
mod placement;
mod regions;
mod shading;

use gridwright::definition::Registry;

pub fn register(registry: Registry) -> Registry {
    let families = [
        shading::register,
        loops::register,
        paths::register,
        placement::register,
        regions::register,
        numbers::register,
    ];
    families.iter().fold(registry, |registry, register| register(registry))
}
