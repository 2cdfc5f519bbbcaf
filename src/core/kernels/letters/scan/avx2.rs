//! The kernel eight items at a time, for boards of up to 32 cells.
//!
//! Each field of the items has a column of its own. A pass takes up to two steps from every item, which needs no
//! memory but the lists, and then visits all the nodes that they lead to, so that the cache misses overlap.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{MOST_STEPS, Masks, Sighting};
use crate::kernels::letters::alphabet::SYMBOLS;
use crate::kernels::letters::trie::{Node, ROOT, Trie};

pub(super) const MOST_CELLS: usize = 32;

const LANES: usize = 8;

/// No list outgrows `MOST_STEPS`, so wrapping an index at this changes nothing, and spares a bounds check.
const WRAP: usize = 2 * MOST_STEPS;

/// The spare length takes a vector written at the very end, and staggers the columns across the cache's sets.
type Column = [u32; WRAP + 17 * LANES];

/// Proof that the processor has the instructions that this file uses.
#[derive(Clone, Copy)]
pub(super) struct Support(());

impl Support {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }
}

pub(super) struct WorkLists(Box<[Column; 8]>);

impl WorkLists {
    pub(super) fn new() -> Self {
        // SAFETY: zeros are valid integers. Zeroed pages cost nothing until they are touched, and most never are.
        Self(unsafe { Box::new_zeroed().assume_init() })
    }

    pub(super) fn search(&mut self, _: Support, trie: &Trie, board: &Masks<'_>) -> Option<&[u32]> {
        // SAFETY: `Support` exists only where the processor has these features.
        let sighted = unsafe { search(&mut self.0, trie, board) }?;
        Some(&self.0[7][..sighted])
    }
}

/// The paths that can still grow: the two halves of the trie node, the cells used, and the cells to step to.
struct Items<'a> {
    columns: &'a mut [Column; 4],
    len: usize,
}

/// The steps whose nodes are yet to be visited: the node's index, the cells used, and the free neighbours.
struct Steps<'a> {
    columns: &'a mut [Column; 3],
    len: usize,
}

#[target_feature(enable = "avx2,popcnt")]
fn search(columns: &mut [Column; 8], trie: &Trie, board: &Masks<'_>) -> Option<usize> {
    let (items, rest) = columns.split_first_chunk_mut()?;
    let (steps, rest) = rest.split_first_chunk_mut()?;
    let mut items = Items { columns: items, len: 0 };
    let mut steps = Steps { columns: steps, len: 0 };
    let sightings = &mut rest[0];
    let tables = Tables::new(board);
    let mut taken = 0;
    let mut sighted = 0;
    start(&mut items, trie.node(ROOT), &tables);
    while items.len > 0 {
        steps.len = 0;
        for _ in 0..2 {
            taken += items.len;
            if taken > MOST_STEPS {
                return None;
            }
            take_steps(&mut items, &mut steps, &tables, trie, board);
        }
        sighted = visit_nodes(&mut steps, &mut items, sightings, sighted, &tables, trie.nodes());
    }
    Some(sighted)
}

/// One item for each cell that starts a word.
#[inline]
#[target_feature(enable = "avx2")]
fn start(items: &mut Items<'_>, root: Node, tables: &Tables) {
    let [links, first, used, next] = &mut *items.columns;
    links[..MOST_CELLS].fill(root.to_bits() as u32);
    first[..MOST_CELLS].fill((root.to_bits() >> 32) as u32);
    used[..MOST_CELLS].fill(0);
    let mut cells = to_lanes(tables.cells_after(splat(root.next_symbols())))[0];
    while cells != 0 {
        next[items.len] = cells & cells.wrapping_neg();
        items.len += 1;
        cells &= cells - 1;
    }
}

/// Moves the lowest step of every item to `steps`, and keeps the items that have others.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn take_steps(items: &mut Items<'_>, steps: &mut Steps<'_>, tables: &Tables, trie: &Trie, board: &Masks<'_>) {
    // The lanes past the end have no step, so they are not kept, and what they write lies past the end of `steps`.
    store(&mut items.columns[3], items.len, splat(0));
    let mut at = 0;
    let mut kept = 0;
    while at < items.len {
        let [links, first, used, next] = &*items.columns;
        let links = load(links, at);
        let first = load(first, at);
        let used = load(used, at);
        let next = load(next, at);
        let cell = and(next, _mm256_sub_epi32(splat(0), next));
        let others = _mm256_xor_si256(next, cell);
        kept = append(items.columns, kept, [links, first, used, others], others);

        let mut child = _mm256_add_epi32(first, count_ones(_mm256_sllv_epi32(links, tables.shift_for(cell))));
        let used = or(used, cell);
        let mut free = _mm256_andnot_si256(used, tables.neighbours(cell));
        if _mm256_testz_si256(cell, tables.long_tiles) == 0 {
            (child, free) = finish_tiles(child, free, and(cell, tables.long_tiles), trie, board);
        }
        store(&mut steps.columns[0], steps.len + at, child);
        store(&mut steps.columns[1], steps.len + at, used);
        store(&mut steps.columns[2], steps.len + at, free);
        at += LANES;
    }
    steps.len += items.len;
    items.len = kept;
}

/// Follows the rest of the tile in each lane that has a cell. A failed lane goes to the root, with nowhere to step.
#[cold]
#[target_feature(enable = "avx2,popcnt")]
fn finish_tiles(child: __m256i, free: __m256i, cells: __m256i, trie: &Trie, board: &Masks<'_>) -> (__m256i, __m256i) {
    let mut child = to_lanes(child);
    let mut free = to_lanes(free);
    for (lane, cell) in to_lanes(cells).into_iter().enumerate().filter(|&(_, cell)| cell != 0) {
        let whole = board.finish_tile(trie, child[lane], cell.trailing_zeros() as usize);
        (child[lane], free[lane]) = whole.map_or((ROOT, 0), |node| (node, free[lane]));
    }
    (from_lanes(child), from_lanes(free))
}

/// Makes an item of each step that can go on, and a sighting of each that ends a word. Returns the sightings so far.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn visit_nodes(
    steps: &mut Steps<'_>,
    items: &mut Items<'_>,
    sightings: &mut Column,
    mut sighted: usize,
    tables: &Tables,
    nodes: &[Node],
) -> usize {
    let [children, used, free] = &mut *steps.columns;
    store(children, steps.len, splat(ROOT));
    store(free, steps.len, splat(0));
    let mut at = 0;
    let mut len = items.len;
    while at < steps.len {
        let (links, first) = fetch(nodes, lanes(children, at));
        let next = and(tables.cells_after(links), load(free, at));
        len = append(items.columns, len, [links, first, load(used, at), next], next);
        let length = _mm256_srli_epi32::<{ SYMBOLS as i32 }>(links);
        let sighting = or(_mm256_slli_epi32::<{ Sighting::LENGTH_BITS as i32 }>(load(children, at)), length);
        sighted = append(std::array::from_mut(sightings), sighted, [sighting], length);
        at += LANES;
    }
    items.len = len;
    sighted
}

/// The board, laid out for lookups by shuffle.
struct Tables {
    /// For each three symbols, the cells that carry any of each subset of them.
    cells_with: [__m256i; SYMBOLS / 3],
    /// For cells 0 to 15 and 16 to 31, the shift that leaves only the smaller symbols in a node's mask.
    shifts: [__m256i; 2],
    long_tiles: __m256i,
    has_left: __m256i,
    has_right: __m256i,
    width: __m256i,
    /// All ones with king moves.
    diagonals: __m256i,
}

impl Tables {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(board: &Masks<'_>) -> Self {
        let mut cells_with = [splat(0); SYMBOLS / 3];
        for (symbol, &cells) in board.cells_with.iter().enumerate() {
            let subsets = from_lanes(std::array::from_fn(|subset| (subset as u32 >> (symbol % 3) & 1).wrapping_neg()));
            cells_with[symbol / 3] = or(cells_with[symbol / 3], and(subsets, splat(cells as u32)));
        }
        let symbols = from_lanes(std::array::from_fn(|lane| u32::from_le_bytes(board.symbols.as_chunks().0[lane])));
        let shifts = _mm256_sub_epi8(_mm256_set1_epi8(32), symbols);
        Self {
            cells_with,
            shifts: [_mm256_permute4x64_epi64::<0x44>(shifts), _mm256_permute4x64_epi64::<0xee>(shifts)],
            long_tiles: splat(board.long_tiles as u32),
            has_left: splat(board.has_left as u32),
            has_right: splat(board.has_right as u32),
            width: splat(board.width),
            diagonals: splat(u32::from(board.diagonals).wrapping_neg()),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn shift_for(&self, cell: __m256i) -> __m256i {
        // As a float, a single bit has its position in the exponent, plus 127.
        let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(cell)));
        let index = _mm256_sub_epi32(exponent, splat(127));
        let low = _mm256_shuffle_epi8(self.shifts[0], index);
        let high = _mm256_shuffle_epi8(self.shifts[1], index);
        and(_mm256_blendv_epi8(low, high, _mm256_slli_epi32::<3>(index)), splat(0xff))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn neighbours(&self, cell: __m256i) -> __m256i {
        let left = _mm256_srli_epi32::<1>(and(cell, self.has_left));
        let beside = or(left, _mm256_slli_epi32::<1>(and(cell, self.has_right)));
        let rising = or(cell, and(beside, self.diagonals));
        or(beside, or(_mm256_sllv_epi32(rising, self.width), _mm256_srlv_epi32(rising, self.width)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn cells_after(&self, mut links: __m256i) -> __m256i {
        let mut cells = splat(0);
        for &table in &self.cells_with {
            cells = or(cells, _mm256_permutevar8x32_epi32(table, links));
            links = _mm256_srli_epi32::<3>(links);
        }
        cells
    }
}

/// For each mask of unwanted lanes, the order that brings the others to the front.
static PACKINGS: [[u32; LANES]; 1 << LANES] = {
    let mut packings = [[0; LANES]; 1 << LANES];
    let mut index = 0;
    while index < packings.len() * LANES {
        let unwanted = index / LANES;
        let lane = index % LANES;
        packings[unwanted][(!unwanted & ((1 << lane) - 1)).count_ones() as usize] = lane as u32;
        index += 1;
    }
    packings
};

/// Writes the lanes in which `wanted` is not zero at `len`, and returns the new length.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn append<const N: usize>(columns: &mut [Column; N], len: usize, fields: [__m256i; N], wanted: __m256i) -> usize {
    let unwanted = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(wanted, splat(0)))) as u8;
    let packing = from_lanes(PACKINGS[usize::from(unwanted)]);
    for field in 0..N {
        store(&mut columns[field], len, _mm256_permutevar8x32_epi32(fields[field], packing));
    }
    len + unwanted.count_zeros() as usize
}

/// The two halves of eight nodes. Eight plain loads beat the two gathers that would do this.
#[inline]
#[target_feature(enable = "avx2")]
fn fetch(nodes: &[Node], indices: &[u32; LANES]) -> (__m256i, __m256i) {
    let mut node = [splat(0); LANES];
    for lane in 0..LANES {
        node[lane] = _mm256_set1_epi64x(nodes[indices[lane] as usize].to_bits() as i64);
    }
    let a = four(node[0], node[1], node[4], node[5]);
    let b = four(node[2], node[3], node[6], node[7]);
    (_mm256_castps_si256(_mm256_shuffle_ps::<0x88>(a, b)), _mm256_castps_si256(_mm256_shuffle_ps::<0xdd>(a, b)))
}

/// One 64-bit lane from each of four vectors.
#[inline]
#[target_feature(enable = "avx2")]
fn four(a: __m256i, b: __m256i, c: __m256i, d: __m256i) -> __m256 {
    _mm256_castsi256_ps(_mm256_blend_epi32::<0xf0>(_mm256_blend_epi32::<0xcc>(a, b), _mm256_blend_epi32::<0xcc>(c, d)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(bits: __m256i) -> __m256i {
    let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let in_nibbles = |bits| _mm256_shuffle_epi8(ones, and(bits, splat(0x0f0f_0f0f)));
    let in_bytes = _mm256_add_epi8(in_nibbles(bits), in_nibbles(_mm256_srli_epi32::<4>(bits)));
    _mm256_srli_epi32::<24>(_mm256_mullo_epi32(in_bytes, splat(0x0101_0101)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn and(a: __m256i, b: __m256i) -> __m256i {
    _mm256_and_si256(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
fn or(a: __m256i, b: __m256i) -> __m256i {
    _mm256_or_si256(a, b)
}

#[inline(always)]
fn splat(value: u32) -> __m256i {
    from_lanes([value; LANES])
}

#[inline(always)]
fn load(column: &Column, at: usize) -> __m256i {
    from_lanes(*lanes(column, at))
}

#[inline(always)]
fn lanes(column: &Column, at: usize) -> &[u32; LANES] {
    column[at % WRAP..].first_chunk().expect("a column has a vector to spare")
}

#[inline(always)]
fn store(column: &mut Column, at: usize, vector: __m256i) {
    *column[at % WRAP..].first_chunk_mut().expect("a column has a vector to spare") = to_lanes(vector);
}

#[inline(always)]
fn from_lanes(lanes: [u32; LANES]) -> __m256i {
    // SAFETY: both types are 32 bytes, and any bits are valid for either.
    unsafe { std::mem::transmute(lanes) }
}

#[inline(always)]
fn to_lanes(vector: __m256i) -> [u32; LANES] {
    // SAFETY: as in `from_lanes`.
    unsafe { std::mem::transmute(vector) }
}
