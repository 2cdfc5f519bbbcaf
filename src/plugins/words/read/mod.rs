//! Boards and word lists as people save them.
//!
//! A board is read in three steps: [`sheet`] finds its lines, [`margins`] takes off what is written round it, and
//! [`rows`] cuts the rest into tiles.

mod list;
mod margins;
mod notes;
mod rows;
mod sheet;

pub(super) use rows::{Qu, whole_board};
pub(super) use sheet::{Sheet, next_sheet, plain_line};
