//! The integration tests, in one binary so that they link once.

mod answers;
mod bare_grids;
mod checking;
mod command;
mod definitions;
mod docs;
mod drafts;
mod engine;
mod equal_terms;
mod estimates;
mod exact_cover;
#[cfg(feature = "cli")]
mod examples;
mod formats;
mod generate;
mod genres;
mod grid_kind;
mod hints;
mod inner_borders;
mod large;
mod layers;
mod limits;
mod loose;
mod numeric_constraints;
mod pictures;
mod play;
mod puzzles;
mod readers;
mod reading;
mod records;
mod refutations;
mod replaying;
#[cfg(unix)]
mod signals;
mod spelling;
mod streams;
mod sudoku_counts;
mod sudoku_formats;
mod sudoku_links;
mod sudoku_rules;
mod sudoku_setters;
mod sudoku_zeros;
mod support;
mod unread;
mod word_problems;
mod word_verdicts;
