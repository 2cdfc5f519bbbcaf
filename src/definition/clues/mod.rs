//! Clues of the common sorts. A kind lists its [`Key`]s, and each is then read, checked, drawn and carried in a link.

mod clue;
mod draw;
mod key;
mod rooms;
mod sheet;

pub use clue::Clue;
pub(crate) use key::Place;
pub use key::{Key, Look};
pub use rooms::Rooms;
pub(crate) use rooms::{chains, step_name, steps};
pub(crate) use sheet::{Sheet, drawing};
