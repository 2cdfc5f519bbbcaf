//! Exact cover for small items: each required item is a 16-bit lane that holds its live options.
//!
//! ```text
//! state:  | item 0 | item 1 | ... | item n-1 | one bit for each item that is still open |
//! ```
//!
//! Each option has a row of the same shape, without its rivals and without the items that it covers. So choosing it is
//! one AND over the state, and a vector comparison then finds the items that have one option or none.

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::items::{Cover, Start};
use crate::engine::accelerate::Accelerator;
use crate::engine::cells::Values;
use crate::engine::conflict::Conflict;
use crate::engine::driver::Driver;
use crate::engine::limits::Limits;
use crate::engine::lists::Lists;
use crate::engine::model::Solution;
use crate::engine::propagate::Meter;
use crate::engine::search::Search;
use crate::engine::walk::Walk;

const CHUNK: usize = 32;
const MOST_CHUNKS: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Chunk([u16; CHUNK]);

impl Chunk {
    #[inline(always)]
    fn and(mut self, other: &Self) -> Self {
        for lane in 0..CHUNK {
            self.0[lane] &= other.0[lane];
        }
        self
    }
}

pub(crate) struct ItemLanes {
    cover: Cover,
    /// The length of a state or a row.
    chunks: usize,
    /// The state before anything is chosen.
    full: Vec<Chunk>,
    /// Each is built when its option is first chosen, since one easy puzzle needs few of them.
    rows: Vec<OnceLock<Box<[Chunk]>>>,
    /// For each lane, the option behind each bit.
    options: Vec<[u16; 16]>,
    /// For each option, its lanes and its bit in each.
    places: Lists<(u16, u16)>,
    /// For each option, its items, optional ones too, and its colour in each.
    uses: Lists<(u32, u32)>,
}

#[inline(always)]
fn lane(state: &[Chunk], index: usize) -> u16 {
    state[index / CHUNK].0[index % CHUNK]
}

fn clear(state: &mut [Chunk], index: usize, bits: u16) {
    state[index / CHUNK].0[index % CHUNK] &= !bits;
}

impl ItemLanes {
    /// The rows should stay in the processor's cache, and be quick to build.
    const MOST_ROW_CHUNKS: usize = 1 << 14;
    const MOST_RIVALRIES: usize = 1 << 18;

    fn chunks(cover: &Cover) -> usize {
        (cover.required + cover.required.div_ceil(CHUNK) * 2).div_ceil(CHUNK).max(1)
    }

    pub(crate) fn suit(cover: &Cover) -> bool {
        (0..cover.required).all(|item| cover.items[item].len() <= 16)
            && Self::chunks(cover) <= MOST_CHUNKS
            && Self::chunks(cover) * cover.options.len() <= Self::MOST_ROW_CHUNKS
            && (0..cover.items.len()).map(|item| cover.items[item].len().pow(2)).sum::<usize>() <= Self::MOST_RIVALRIES
    }

    pub(crate) fn new(cover: Cover) -> Self {
        let (chunks, required) = (Self::chunks(&cover), cover.required);
        let places = cover.by_option(required, |item, place| (item as u16, 1u16 << place));
        let (mut full, mut options) = (vec![Chunk([0; CHUNK]); chunks], vec![[0; 16]; required]);
        for (item, options) in options.iter_mut().enumerate() {
            for (place, usage) in cover.items[item].iter().enumerate() {
                options[place] = usage.by as u16;
                full[item / CHUNK].0[item % CHUNK] |= 1 << place;
            }
            let open = required + item / 16;
            full[open / CHUNK].0[open % CHUNK] |= 1 << (item % 16);
        }
        let uses = cover.by_option(cover.items.len(), |item, place| (item as u32, cover.items[item][place].colour));
        let rows = cover.options.iter().map(|_| OnceLock::new()).collect();
        Self { cover, chunks, full, rows, options, places, uses }
    }

    #[inline(always)]
    fn row(&self, option: usize) -> &[Chunk] {
        self.rows[option].get_or_init(|| self.build_row(option))
    }

    fn build_row(&self, option: usize) -> Box<[Chunk]> {
        let (mut row, required) = (self.full.clone(), self.cover.required);
        for (item, colour) in self.uses[option].iter().map(|&(item, colour)| (item as usize, colour)) {
            for rival in self.cover.items[item].iter().filter(|rival| rival.colour != colour) {
                self.places[rival.by as usize].iter().for_each(|&(lane, bit)| clear(&mut row, lane.into(), bit));
            }
            if item < required {
                clear(&mut row, required + item / 16, 1 << (item % 16));
            }
        }
        row.into()
    }

    #[inline(always)]
    fn choose(&self, state: &mut [Chunk], option: u32) {
        for (chunk, row) in state.iter_mut().zip(self.row(option as usize)) {
            *chunk = chunk.and(row);
        }
    }

    #[inline(always)]
    fn is_open(&self, state: &[Chunk], item: usize) -> bool {
        lane(state, self.cover.required + item / 16) >> (item % 16) & 1 != 0
    }

    /// The open items among the 32 of one chunk.
    #[inline(always)]
    fn open_in(&self, state: &[Chunk], chunk: usize) -> u32 {
        let first = self.cover.required + chunk * 2;
        u32::from(lane(state, first)) | u32::from(lane(state, first + 1)) << 16
    }

    /// Lists the open items that have at most `MOST` options.
    #[inline(always)]
    fn scarce<S: Simd, const MOST: usize>(&self, simd: S, state: &[Chunk], found: &mut Found) {
        found.len = 0;
        let chunks = self.cover.required.div_ceil(CHUNK);
        for pair in (0..chunks).step_by(2) {
            let mut items = 0;
            for chunk in pair..chunks.min(pair + 2) {
                let mut lanes = u16x32::from_slice(simd, &state[chunk].0);
                for _ in 0..MOST {
                    lanes &= lanes - u16x32::splat(simd, 1);
                }
                let none_left = if MOST < 16 { lanes.simd_eq(u16x32::splat(simd, 0)).to_bitmask() } else { u64::MAX };
                items |= (none_left & u64::from(self.open_in(state, chunk))) << ((chunk - pair) * CHUNK);
            }
            found.extend(pair * CHUNK, items);
        }
    }
}

/// A list of items, filled from bit masks with few branches.
struct Found {
    items: [u16; CHUNK * MOST_CHUNKS + 4],
    len: usize,
}

impl Found {
    #[inline(always)]
    fn extend(&mut self, first: usize, mut bits: u64) {
        let mut end = self.len;
        self.len += bits.count_ones() as usize;
        loop {
            for slot in &mut self.items[end..end + 4] {
                *slot = first as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            end += 4;
            if bits == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.items[..self.len].iter().map(|&item| item.into())
    }
}

struct LaneSearch {
    lanes: Arc<ItemLanes>,
    level: Level,
    start: Start,
    /// One state for each depth.
    states: Vec<Chunk>,
    chosen: Vec<u32>,
    found: Box<Found>,
    /// How often each item has run out of options.
    weights: Vec<u32>,
    meter: Meter,
}

struct Node {
    depth: usize,
    chosen: usize,
    /// The item to branch on and its live options, of which there are none at a solution.
    item: usize,
    live: u16,
}

/// The options of one item.
#[derive(Clone)]
struct Bits(u16);

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl LaneSearch {
    fn new(lanes: Arc<ItemLanes>, start: &[Values], limits: &Limits) -> Self {
        Self {
            level: Level::new(),
            start: lanes.cover.start(start),
            states: lanes.full.clone(),
            chosen: Vec::new(),
            found: Box::new(Found { items: [0; _], len: 0 }),
            weights: vec![0; lanes.cover.required],
            meter: Meter::new(limits),
            lanes,
        }
    }

    /// Chooses every forced option of the state at `depth`, and then the item to branch on.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, depth: usize) -> Result<Node, Conflict> {
        let lanes = &*self.lanes;
        let state = &mut self.states[depth * lanes.chunks..][..lanes.chunks];
        loop {
            self.meter.work += 16 + 4 * lanes.chunks as u64;
            lanes.scarce::<S, 1>(simd, state, &mut self.found);
            if self.found.len == 0 {
                break;
            }
            for item in self.found.iter() {
                let live = lane(state, item);
                if live == 0 {
                    self.weights[item] = self.weights[item].saturating_add(1);
                    return Err(Conflict::new());
                }
                if lanes.is_open(state, item) {
                    let option = lanes.options[item][live.trailing_zeros() as usize % 16].into();
                    lanes.choose(state, option);
                    self.chosen.push(option);
                }
            }
        }
        lanes.scarce::<S, 2>(simd, state, &mut self.found);
        // An item of two options is best if it has often failed before. With none, the fewest options win.
        let mut best = u64::MAX;
        for item in self.found.iter() {
            best = best.min(u64::from(!self.weights[item]) << 32 | item as u64);
        }
        if self.found.len == 0 {
            lanes.scarce::<S, 16>(simd, state, &mut self.found);
            for item in self.found.iter() {
                best = best.min(u64::from(lane(state, item).count_ones()) << 32 | item as u64);
            }
        }
        let item = (best != u64::MAX).then_some(best as u32 as usize);
        let live = item.map_or(0, |item| lane(state, item));
        Ok(Node { depth, chosen: self.chosen.len(), item: item.unwrap_or(0), live })
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, parent: &Node, bit: usize) -> Result<Node, Conflict> {
        let (chunks, depth) = (self.lanes.chunks, parent.depth + 1);
        if self.states.len() < (depth + 1) * chunks {
            self.states.extend_from_within(..chunks);
        }
        let option = self.lanes.options[parent.item][bit % 16];
        let (before, after) = self.states[parent.depth * chunks..].split_at_mut(chunks);
        for ((new, old), row) in after.iter_mut().zip(&*before).zip(self.lanes.row(option.into())) {
            *new = old.and(row);
        }
        self.chosen.truncate(parent.chosen);
        self.chosen.push(option.into());
        self.settle(simd, depth)
    }
}

impl Search for LaneSearch {
    type Node = Node;
    type Choices = Bits;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        let (lanes, start) = (&*self.lanes, &self.start);
        for &(item, bit) in start.dead.iter().flat_map(|&option| &lanes.places[option as usize]) {
            clear(&mut self.states, item.into(), bit);
        }
        for &option in &start.chosen {
            let (item, bit) = lanes.places[option as usize][0];
            Conflict::unless(lane(&self.states, item.into()) & bit != 0)?;
            lanes.choose(&mut self.states, option);
            self.chosen.push(option);
        }
        dispatch!(self.level, simd => self.settle(simd, 0))
    }

    #[inline]
    fn choices(&mut self, node: &Node) -> Bits {
        Bits(node.live)
    }

    #[inline]
    fn descend(&mut self, parent: &Node, bit: usize) -> Result<Node, Conflict> {
        dispatch!(self.level, simd => self.step(simd, parent, bit))
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| self.lanes.cover.solution(&self.chosen))
    }

    #[inline]
    fn is_solution(&mut self, node: &Node) -> bool {
        node.live == 0
    }
}

impl AsRef<Meter> for LaneSearch {
    fn as_ref(&self) -> &Meter {
        &self.meter
    }
}

impl Accelerator for ItemLanes {
    fn walk(self: Arc<Self>, start: Vec<Values>, limits: &Limits) -> Box<dyn Walk> {
        Box::new(Driver::within(LaneSearch::new(self, &start, limits), limits))
    }
}
