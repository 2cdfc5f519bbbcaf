//! Boards and word lists as people save them.
//!
//! [`sheet`] goes through an input and pairs each board with its words, as a [`printout`] lays them out or by the
//! [`role`] of each array. [`margins`] tells rows from the writing round them, and [`board`] cuts them into tiles.
//! [`list`] reads a word list, whose [`entries`] may have [`notes`].

mod board;
mod entries;
mod list;
mod margins;
mod notes;
mod printout;
mod role;
mod sheet;

pub(super) use board::{Cutting, Qu, plain_line, whole_board};
pub(crate) use entries::ListFormat;
pub(super) use sheet::{Sheet, Sheets, is_problem};
