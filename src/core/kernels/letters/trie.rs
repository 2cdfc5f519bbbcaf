//! A trie of 8-byte nodes in breadth-first order.
//!
//! A node's children are adjacent and in symbol order, so a mask and the first child's index locate them all:
//!
//! ```text
//!  links:  | letters in the word, 0 if none ends here (5 bits) | one bit for each child's symbol (27 bits) |
//!  first:  | index of the first child (32 bits)                                                            |
//! ```

use std::ops::Range;

use super::Strings;
use super::alphabet::{FIRST_SYMBOL, SYMBOLS};

/// The longest length that a node can record. It stands for all longer ones too.
pub const LONG: usize = (u32::MAX >> SYMBOLS) as usize;

/// The node of the empty prefix.
pub const ROOT: u32 = 0;

/// One prefix.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub struct Node {
    links: u32,
    first: u32,
}

/// The bit that stands for a symbol in a node's mask.
pub fn symbol_bit(symbol: u8) -> u32 {
    1 << (symbol - FIRST_SYMBOL)
}

impl Node {
    /// The bits of the symbols that can come next.
    #[inline(always)]
    pub fn next_symbols(self) -> u32 {
        self.links & ((1 << SYMBOLS) - 1)
    }

    /// The length of the word that ends here, up to `LONG`; zero if none does.
    #[inline(always)]
    pub fn word_length(self) -> usize {
        (self.links >> SYMBOLS) as usize
    }

    /// The child for a symbol that is known to be in the mask, given the bits of all smaller symbols.
    #[inline(always)]
    pub(super) fn child_above(self, smaller: u32) -> u32 {
        self.first + (self.links & smaller).count_ones()
    }

    /// The links in the low half and the first child in the high half, for the vector kernel.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn to_bits(self) -> u64 {
        u64::from(self.first) << 32 | u64::from(self.links)
    }

    pub fn children(self) -> Range<u32> {
        self.first..self.first + self.next_symbols().count_ones()
    }
}

/// Every prefix of a list's codes.
#[derive(Debug)]
pub struct Trie {
    nodes: Vec<Node>,
    /// For each node where a word ends, the first entry of the list that spells it.
    entries: Vec<u32>,
    /// The later entries that spell a word again, each with the word's node.
    repeats: Vec<(u32, u32)>,
}

impl Trie {
    /// `letters` gives the length of an entry, which is at least 1. Entries with an empty code are left out.
    pub fn new(codes: &Strings, letters: impl Fn(usize) -> usize) -> Self {
        Self::from_sorted(codes, 0..codes.len(), &letters).unwrap_or_else(|| {
            let mut order: Vec<usize> = (0..codes.len()).collect();
            order.sort_by_key(|&entry| codes.bytes(entry));
            Self::from_sorted(codes, order.into_iter(), &letters).expect("the codes have just been sorted")
        })
    }

    /// In sorted order each level fills from left to right, so every node can go straight to its final place.
    fn from_sorted(
        codes: &Strings,
        order: impl Iterator<Item = usize> + Clone,
        letters: impl Fn(usize) -> usize,
    ) -> Option<Self> {
        let (shared, mut free) = survey(order.clone().map(|entry| codes.bytes(entry)))?;
        let size = free[free.len() - 1] as usize;
        let mut nodes = vec![Node::default(); size];
        let mut entries = vec![0; size];
        nodes[ROOT as usize].first = 1;
        let mut repeats = Vec::new();
        for (entry, shared) in order.zip(shared) {
            let code = codes.bytes(entry);
            let shared = shared as usize;
            if shared == code.len() {
                repeats.push((free[shared] - 1, entry as u32));
                continue;
            }
            let mut node = free[shared] as usize - 1;
            for (depth, &symbol) in code.iter().enumerate().skip(shared) {
                nodes[node].links |= symbol_bit(symbol);
                node = free[depth + 1] as usize;
                free[depth + 1] += 1;
                nodes[node] = Node { links: 0, first: free[depth + 2] };
            }
            nodes[node].links = (letters(entry).min(LONG) as u32) << SYMBOLS;
            entries[node] = entry as u32;
        }
        Some(Self { nodes, entries, repeats })
    }

    #[inline(always)]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline(always)]
    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// The node reached from `from` along `code`.
    #[inline]
    pub fn follow(&self, from: u32, code: &[u8]) -> Option<u32> {
        code.iter().try_fold(from, |index, &symbol| {
            let node = self.node(index);
            let bit = symbol_bit(symbol);
            (node.links & bit != 0).then(|| node.child_above(bit - 1))
        })
    }

    /// Each entry that has the letters of an earlier one, after the node where both end.
    pub fn repeats(&self) -> impl Iterator<Item = (u32, usize)> {
        self.repeats.iter().map(|&(node, entry)| (node, entry as usize))
    }

    /// The first entry whose word ends at a node.
    pub fn entry(&self, index: u32) -> Option<usize> {
        (self.node(index).word_length() > 0).then(|| self.entries[index as usize] as usize)
    }
}

/// How many symbols each code shares with the one before it, and the first free node of each level (the root is
/// taken, and the last level is empty). `None` unless the codes are sorted.
fn survey<'a>(codes: impl Iterator<Item = &'a [u8]>) -> Option<(Vec<u32>, Vec<u32>)> {
    let mut shared = Vec::with_capacity(codes.size_hint().0);
    // A code adds a node to a run of levels, which is noted only at the run's two ends.
    let mut changes = vec![0_i64];
    let mut previous: &[u8] = &[];
    for code in codes {
        let common = code.iter().zip(previous).take_while(|(a, b)| a == b).count();
        if code.get(common) < previous.get(common) {
            return None;
        }
        if changes.len() <= code.len() {
            changes.resize(code.len() + 1, 0);
        }
        changes[common] += 1;
        changes[code.len()] -= 1;
        shared.push(common as u32);
        previous = code;
    }
    let mut free = vec![1, 1];
    let mut width = 0;
    for change in changes {
        width += change;
        free.push(free[free.len() - 1] + width as u32);
    }
    Some((shared, free))
}
