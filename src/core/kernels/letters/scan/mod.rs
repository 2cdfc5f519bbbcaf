//! Finds which words are on a small board, without their paths, several times faster than the general walk.
//!
//! There is no recursion and no branch that depends on the letters. A work list holds one item for each path that can
//! still grow:
//!
//! ```text
//!   item:  | trie node | cells used | cells that it can step to |
//!
//!   take the lowest step ─┬─▶ the same item with the other steps, if any are left
//!                         └─▶ the child node, whose steps are:  neighbours & !used & cells_with(next symbols)
//! ```
//!
//! Every result is written at the end of its list, and the list's length grows only if the result is wanted.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::cell::RefCell;

use super::Strings;
use super::alphabet::{FIRST_SYMBOL, SYMBOLS};
use super::trie::{LONG, Trie};
use crate::grid::Grid;

/// The kernel drops no branches, so it gives up on a board that needs more steps than this. The best-known 5x5 Boggle
/// board needs under a third of them.
const MOST_STEPS: usize = 1 << 15;

/// The instructions that the kernel may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Those that every processor has. Tests hold the two levels equal.
    Portable,
    Best,
}

/// A word on the board: its trie node, above its length as the node records it.
#[derive(Clone, Copy)]
pub struct Sighting(u32);

impl Sighting {
    const LENGTH_BITS: u32 = LONG.count_ones();

    #[inline]
    pub fn node(self) -> u32 {
        self.0 >> Self::LENGTH_BITS
    }

    /// The number of letters, up to `LONG`.
    #[inline]
    pub fn length(self) -> usize {
        self.0 as usize & LONG
    }
}

/// Whether the kernel can search a board: its cells, and a shift by one row, must fit 64 bits.
pub fn takes(grid: &Grid) -> bool {
    grid.area() <= 64 && grid.width() < 64
}

/// Folds `visit` over the paths that spell a word, in no set order, saying whether each word is new. `None`, with no
/// call made, if that takes too many steps. The board must be one that the kernel [`takes`].
#[inline]
pub fn scan<T: Default>(
    trie: &Trie,
    codes: &Strings,
    width: usize,
    diagonals: bool,
    level: Level,
    visit: impl Fn(T, Sighting, bool) -> T,
) -> Option<T> {
    let board = Masks::new(codes, width, diagonals);
    SCRATCH.with_borrow_mut(|scratch| {
        let sightings = scratch.lists.search(trie, &board, level)?;
        let stamp = scratch.stamps.next(trie.nodes().len());
        let marks = &mut scratch.stamps.marks[..];
        Some(sightings.iter().map(|&sighting| Sighting(sighting)).fold(T::default(), |so_far, sighting| {
            visit(so_far, sighting, std::mem::replace(&mut marks[sighting.node() as usize], stamp) != stamp)
        }))
    })
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

#[derive(Default)]
struct Scratch {
    lists: WorkLists,
    stamps: Stamps,
}

/// The work lists of each implementation, made when first needed.
#[derive(Default)]
struct WorkLists {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::WorkLists>,
    portable: Option<portable::WorkLists>,
}

impl WorkLists {
    /// A sighting for every path that spells a word.
    fn search(&mut self, trie: &Trie, board: &Masks<'_>, level: Level) -> Option<&[u32]> {
        if level == Level::Best {
            #[cfg(target_arch = "x86_64")]
            if let Some(support) = avx2::Support::detect()
                && board.codes.len() <= avx2::MOST_CELLS
            {
                return self.avx2.get_or_insert_with(avx2::WorkLists::new).search(support, trie, board);
            }
        }
        self.portable.get_or_insert_with(portable::WorkLists::new).search(trie, board)
    }
}

/// A word's node is stamped with the board's number, so nothing is cleared until the numbers wrap.
#[derive(Default)]
struct Stamps {
    marks: Vec<u8>,
    latest: u8,
}

impl Stamps {
    fn next(&mut self, nodes: usize) -> u8 {
        if self.marks.len() < nodes || self.latest == u8::MAX {
            self.marks.clear();
            self.marks.resize(nodes, 0);
            self.latest = 0;
        }
        self.latest += 1;
        self.latest
    }
}

/// A board as sets of cells, one bit for each in reading order.
struct Masks<'a> {
    codes: &'a Strings,
    /// For each symbol, the cells whose tile starts with it.
    cells_with: [u64; SYMBOLS],
    /// For each cell, the symbol that its tile starts with.
    symbols: [u8; 64],
    /// The cells whose tile has more symbols after the first.
    long_tiles: u64,
    /// The cells with a cell to their left, and to their right.
    has_left: u64,
    has_right: u64,
    width: u32,
    diagonals: bool,
}

impl<'a> Masks<'a> {
    #[inline]
    fn new(codes: &'a Strings, width: usize, diagonals: bool) -> Self {
        let mut cells_with = [0; SYMBOLS];
        let mut symbols = [0; 64];
        let mut long_tiles = 0;
        for (cell, symbol) in symbols.iter_mut().enumerate().take(codes.len()) {
            if let [first, rest @ ..] = codes.bytes(cell) {
                *symbol = first - FIRST_SYMBOL;
                cells_with[usize::from(*symbol)] |= 1 << cell;
                long_tiles |= u64::from(!rest.is_empty()) << cell;
            }
        }
        let left_edge = (0..codes.len()).step_by(width).fold(0_u64, |edge, cell| edge | 1 << cell);
        let has_left = !left_edge;
        let has_right = !(left_edge << (width - 1));
        Self { codes, cells_with, symbols, long_tiles, has_left, has_right, width: width as u32, diagonals }
    }

    /// Goes on from the node for a long tile's first symbol to the node for the whole tile.
    #[cold]
    fn finish_tile(&self, trie: &Trie, node: u32, cell: usize) -> Option<u32> {
        trie.follow(node, &self.codes.bytes(cell)[1..])
    }
}
