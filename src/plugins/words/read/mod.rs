//! Boards and word lists as people save them.
//!
//! [`sheet`] goes through an input and pairs each board with its words: as a [`printout`] lays them out, by the
//! [`role`] of each array, or else as an [`unheaded`] list. [`margins`] tells rows from the writing round them, and
//! [`board`] cuts them into tiles.
//!
//! [`list`] reads a word list, whose [`entries`] may have [`headings`], [`markers`], [`fields`] and [`notes`], or be
//! [`scored`]. Where a list can be read in two ways, [`guesses`] lets the board decide.

mod board;
mod entries;
mod fields;
mod guesses;
mod headings;
mod list;
mod listing;
mod margins;
mod markers;
mod noted;
mod notes;
mod printout;
mod role;
mod scored;
mod sheet;
mod unheaded;
mod vocabulary;

pub(super) use board::{Cutting, Qu, plain_line, whole_board};
pub(super) use guesses::Guesses;
pub(crate) use listing::ListFormat;
pub(super) use noted::NotedList;
pub(super) use sheet::{Worksheet, WorksheetReader, is_problem};
