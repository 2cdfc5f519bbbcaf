//! Clues of the common sorts. A kind lists its [`Key`]s, and each is then read, checked, drawn and carried in a link.
//!
//! A [`Key`] is a constant, for a genre that is written in Rust. It becomes a [`KeySpec`], which owns its text and so can
//! be made at run time too. A kind's [`KeySet`] reads one puzzle's keys into a [`Sheet`] of [`Clue`]s.

mod clue;
mod code;
mod colours;
mod described;
mod draw;
mod ends;
mod key;
mod key_set;
mod labels;
mod layout;
mod listed;
mod reading;
mod rooms;
mod sheet;
mod spec;
mod tidy;

pub use clue::Clue;
pub use code::{Body, Code};
pub use described::{ClueKey, CluePlace};
pub(crate) use ends::{Ends, ends_of, parse_position, parse_steps, push_step_name, square_at, step_name, steps};
pub(crate) use key::Place;
pub use key::{Key, Look};
pub(crate) use key_set::KeySet;
pub use layout::Layout;
pub(crate) use layout::{drawing, without_style};
pub(crate) use listed::parse_path;
pub use rooms::Rooms;
pub(crate) use sheet::Sheet;
pub(crate) use spec::{KeySpec, side_name, side_named};
pub(crate) use tidy::{item, usual_fleet};

/// A name or a sentence, which costs nothing to copy if it is a constant.
pub(crate) type Text = std::borrow::Cow<'static, str>;

pub(crate) fn texts(constants: &[&'static str]) -> Vec<Text> {
    constants.iter().copied().map(Text::Borrowed).collect()
}
