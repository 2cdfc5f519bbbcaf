//! Boards and word lists as people save them.
//!
//! [`sheet`] goes through an input and pairs each board with its words, as a [`printout`] lays them out or by the
//! [`role`] of each array, or else as an [`unheaded`] list. [`margins`] tells rows from the writing round them, and [`board`] cuts them into tiles.
//! [`list`] reads a word list, whose [`entries`] may have [`headings`], [`markers`], [`fields`] and [`notes`].
//! [`guesses`] tries on the board whatever was in doubt.

mod board;
mod entries;
mod fields;
mod guesses;
mod headings;
mod list;
mod listing;
mod margins;
mod markers;
mod notes;
mod printout;
mod role;
mod sheet;
mod unheaded;
mod vocabulary;

pub(super) use board::{Cutting, Qu, plain_line, whole_board};
pub(super) use guesses::Guesses;
pub(crate) use listing::ListFormat;
pub(super) use sheet::{Sheet, Sheets, is_problem};
