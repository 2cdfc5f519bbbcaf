//! The kernel one item at a time, for any processor and up to 64 cells.

use super::{MOST_STEPS, Masks, Sighting};
use crate::kernels::letters::alphabet::SYMBOLS;
use crate::kernels::letters::trie::{Node, ROOT, Trie};

/// A node's mask is looked up in three parts of this many symbols.
const PART: usize = SYMBOLS / 3;

#[derive(Clone, Copy, Default)]
struct Item {
    node: Node,
    used: u64,
    steps: u64,
}

pub(super) struct WorkLists {
    /// A queue. Each item is one step, and the step that passes the limit writes two more.
    items: Vec<Item>,
    sightings: Vec<u32>,
    /// For each part of a mask, the cells that carry any of its symbols.
    cells_with: Box<[[u64; 1 << PART]; 3]>,
}

impl WorkLists {
    pub(super) fn new() -> Self {
        let cells_with = Box::new([[0; 1 << PART]; 3]);
        Self { items: vec![Item::default(); MOST_STEPS + 2], sightings: vec![0; MOST_STEPS + 1], cells_with }
    }

    pub(super) fn search(&mut self, trie: &Trie, board: &Masks<'_>) -> Option<&[u32]> {
        self.tabulate(board);
        let neighbours: [u64; 64] = std::array::from_fn(|cell| neighbours(board, 1 << cell));
        let root = trie.node(ROOT);
        self.items[0] = Item { node: root, used: 0, steps: self.cells_after(root) };
        let mut next = 0;
        let mut end = usize::from(self.items[0].steps != 0);
        let mut sighted = 0;
        while next < end {
            if end > MOST_STEPS {
                return None;
            }
            let item = self.items[next];
            next += 1;
            let cell = item.steps.trailing_zeros() as usize % 64;
            let others = item.steps & (item.steps - 1);
            self.items[end] = Item { steps: others, ..item };
            end += usize::from(others != 0);

            let mut child = item.node.child_above((1 << board.symbols[cell]) - 1);
            if board.long_tiles >> cell & 1 != 0 {
                let Some(whole) = board.finish_tile(trie, child, cell) else { continue };
                child = whole;
            }
            let node = trie.node(child);
            let used = item.used | 1 << cell;
            let steps = self.cells_after(node) & neighbours[cell] & !used;
            self.items[end] = Item { node, used, steps };
            end += usize::from(steps != 0);
            self.sightings[sighted] = child << Sighting::LENGTH_BITS | node.word_length() as u32;
            sighted += usize::from(node.word_length() != 0);
        }
        Some(&self.sightings[..sighted])
    }

    /// Each symbol doubles the filled part of its table.
    fn tabulate(&mut self, board: &Masks<'_>) {
        for (table, cells_with) in self.cells_with.iter_mut().zip(board.cells_with.chunks(PART)) {
            for (symbol, cells) in cells_with.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << symbol);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | cells);
            }
        }
    }

    #[inline(always)]
    fn cells_after(&self, node: Node) -> u64 {
        let symbols = node.next_symbols() as usize;
        (0..3).fold(0, |cells, part| cells | self.cells_with[part][(symbols >> (part * PART)) % (1 << PART)])
    }
}

fn neighbours(board: &Masks<'_>, cell: u64) -> u64 {
    let beside = (cell & board.has_left) >> 1 | (cell & board.has_right) << 1;
    let rising = if board.diagonals { beside | cell } else { cell };
    beside | rising << board.width | rising >> board.width
}
