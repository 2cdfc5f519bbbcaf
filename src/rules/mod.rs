//! A pencil puzzle as its rules and nothing else.
//!
//! A [`Genre`] lists the keys that hold its clues, asks a [`Puzzle`] for layers of unknowns, and states its rules as
//! [`Condition`]s and [`Requirement`]s. Reading, links, pictures, hints and the JSON `answer` follow from that.
//!
//! ```
//! use gridwright::definition::{Context, Definition, Registry, Task};
//! use gridwright::rules::prelude::*;
//!
//! struct Pond;
//!
//! impl Genre for Pond {
//!     const NAME: &str = "pond";
//!     const ABOUT: &str = "Shade one connected pond; a number counts the water that touches it";
//!     const IDS: &[&str] = &["pond"];
//!     const KEYS: &[Key] = &[Key::NUMBERS.blocks()];
//!
//!     fn rules(puzzle: &Puzzle) {
//!         let water = puzzle.shading();
//!         puzzle.rule("the pond is connected", water.connected());
//!         puzzle.each_clue(|clue| water.touching(clue.cell()).matches(clue));
//!     }
//! }
//!
//! let context = Context::new(Registry::standard().with_genre::<Pond>());
//! let pond = Definition::read("https://puzz.link/p?pond/3/2/1g3i", &context)?;
//! assert_eq!(pond.run(Task::Solve, &context)?.status().as_str(), "none");
//! let pond = Definition::read("kind = 'pond'\ngrid = \"2.3\\n...\"", &context)?;
//! assert_eq!(pond.run(Task::Solve, &context)?.to_line(), ".#..##");
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! | Layer | Unknowns | From |
//! | --- | --- | --- |
//! | [`Area`] | A cell is black, or holds an object | [`Puzzle::shading`], [`Puzzle::objects`] |
//! | [`LineLayer`] | A step between two centres is drawn | [`Puzzle::lines`] |
//! | [`WallLayer`] | An edge is drawn | [`Puzzle::walls`], [`Puzzle::outline`] |
//! | [`ValueLayer`] | The number or symbol in a cell | [`Puzzle::numbers`], [`Puzzle::symbols`] |
//!
//! A [genre file](crate::definition::Registry::with_genre_file) says the same things with no Rust.
//!
//! The hidden cells that a condition needs never multiply solutions, and hints never speak of them.

mod clues;
mod draft;
mod formula;
mod genre;
mod host;
mod language;
mod layers;
mod puzzle;

pub(crate) use draft::Workshop;
pub use draft::{Answer, Draft, Setter};
pub use formula::{Condition, Quantity, Requirement, TruthTable, all, any, count, ring_runs};
pub(crate) use genre::BuiltInFile;
pub use genre::Genre;
pub(crate) use language::{Compiler, PairTest};
pub use layers::{Area, Bridge, Flow, Group, LineLayer, Pieces, Regions, ValueLayer, WallLayer};
pub(crate) use layers::{MOST_ENTRIES, letter_symbols};
pub use puzzle::Puzzle;

/// All that a genre's file needs.
pub mod prelude {
    pub use super::{
        Answer, Area, Bridge, Condition, Draft, Flow, Genre, Group, LineLayer, Pieces, Puzzle, Quantity, Requirement,
        Setter, TruthTable, ValueLayer, WallLayer, all, any, count, ring_runs,
    };
    pub use crate::Error;
    pub use crate::analysis::Difficulty;
    pub use crate::definition::{Body, Clue, Code, Key, Look, Pattern};
    pub use crate::engine::Cell;
    pub use crate::grid::{Grid, Shape, Step};
    pub use crate::picture::{Fill, Mark, Role};
}
