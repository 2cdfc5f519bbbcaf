//! Outside formats, one a file. Each claims its input by a signature and writes the keys of a definition.

mod foreign;
mod hodoku;
mod ipuz;
mod keys;
mod killer_code;
mod mk;
mod opensudoku;
mod puzzlink;
mod sudoku_link;
mod tatham_games;
mod tatham_name;
mod tatham_save;
mod webpbn;

use crate::definition::Registry;

/// Adds the readers that name and refuse an input when no better reader has claimed it.
pub(super) fn register_refusals(registry: Registry) -> Registry {
    registry.with_reader(tatham_name::GameIds).with_reader(foreign::ForeignLinks).with_reader(foreign::Pzprv3)
}

/// Adds the readers of game IDs.
pub(super) fn register_games(registry: Registry) -> Registry {
    tatham_games::GAMES.into_iter().fold(registry, Registry::with_reader)
}

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_reader(foreign::Xml)
        .with_reader(hodoku::Library)
        .with_reader(ipuz::Ipuz)
        .with_reader(killer_code::KillerCode)
        .with_reader(mk::Mk)
        .with_reader(opensudoku::OpenSudoku)
        .with_reader(sudoku_link::SudokuLinks)
        .with_reader(tatham_save::Saves)
        .with_reader(webpbn::Webpbn)
        .with_reader(puzzlink::Links)
}
