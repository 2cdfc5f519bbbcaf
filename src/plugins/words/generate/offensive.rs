//! Finds the words that a puzzle for a school or a newspaper must not spell by chance.

use std::sync::LazyLock;

use super::runs::occurrences;
use crate::engine::Cell;
use crate::plugins::words::{Finder, Letters, Moves, WordList};
use gridwright_core::kernels::letters::Strings;
use gridwright_core::kernels::letters::trie::ROOT;

/// An accent does not make a word harmless, so accents are folded.
static FINDER: LazyLock<Finder> = LazyLock::new(|| {
    let lines = include_str!("offensive.txt").lines().filter(|line| !line.starts_with('#'));
    let list = WordList::new(lines.flat_map(str::split_whitespace)).and_then(|list| list.folding_accents());
    Finder::new(list.expect("the built-in list is only letters")).moves(Moves::Straight)
});

/// Whether a word is one of them, as opposed to holding one.
pub(crate) fn is_offensive(word: &str) -> bool {
    FINDER.list.words_like(word).next().is_some()
}

/// The cells of each such word that runs in one of the eight directions.
pub(super) fn in_lines(letters: &Letters) -> Vec<Vec<Cell>> {
    occurrences(&FINDER, letters).into_iter().map(|found| found.path).collect()
}

/// The cells of each such word that is met in reading these cells in their order.
pub(super) fn along(letters: &Letters, cells: &[Cell]) -> Vec<Vec<Cell>> {
    // No cells make no board.
    let Ok(row) = Letters::from_rows([cells.iter().map(|&cell| letters.tile(cell))]) else { return Vec::new() };
    let forwards = in_lines(&row).into_iter().filter(|path| path.is_sorted());
    forwards.map(|path| path.iter().map(|place| cells[place.index()]).collect()).collect()
}

/// Finds such words among a few tiles, for a layout that is still being made.
pub(super) struct Screen {
    /// For each tile.
    codes: Strings,
}

impl Screen {
    pub(super) fn new<'a>(tiles: impl Iterator<Item = &'a str>) -> Self {
        let mut strings = Strings::new();
        for tile in tiles {
            strings.push(tile);
        }
        Self { codes: FINDER.list.encode(&strings) }
    }

    /// The first and last place of each such word in a line of tiles, read from its start.
    pub(super) fn spans(&self, line: &[usize]) -> Vec<(usize, usize)> {
        let trie = FINDER.list.trie();
        let mut spans = Vec::new();
        for first in 0..line.len() {
            let mut node = ROOT;
            for (last, &tile) in line.iter().enumerate().skip(first) {
                // A tile that no such word has gets no code, and so leaves the node as it was.
                match trie.follow(node, self.codes.bytes(tile)) {
                    Some(next) if next != node => node = next,
                    _ => break,
                }
                if trie.entry(node).is_some() {
                    spans.push((first, last));
                }
            }
        }
        spans
    }
}
