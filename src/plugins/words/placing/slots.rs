//! The state of the cell-per-letter model: a set of cells for each tile of a word.
//!
//! A set has one spare bit after each row, so that shifting it moves every cell one step and none wraps round:
//!
//! ```text
//!   a b c          bit   0 1 2 3 4 5 6 7
//!   d e f         spot   a b c - d e f -
//! ```

use crate::engine::{Cell, Conflict, State};
use crate::grid::Grid;
use crate::plugins::words::Moves;

pub(super) const BITS: usize = u64::BITS as usize;

/// Where a board's cells lie in a set. A cell's bit is its spot.
pub(super) struct Lattice {
    width: usize,
    /// The length of a set.
    pub words: usize,
    /// How far each later neighbour is from a spot. The earlier ones are as far back.
    pub strides: Vec<usize>,
}

impl Lattice {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let row = grid.width() + 1;
        let strides = moves.steps().iter().map(|step| step.down() * row as isize + step.right());
        let strides = strides.filter_map(|stride| usize::try_from(stride).ok()).collect();
        Self { width: grid.width(), words: (grid.height() * row).div_ceil(BITS), strides }
    }

    pub fn spots(&self) -> usize {
        self.words * BITS
    }

    pub fn spot(&self, cell: Cell) -> usize {
        cell.index() + cell.index() / self.width
    }

    pub fn cell(&self, spot: usize) -> Cell {
        Cell::new(spot - spot / (self.width + 1))
    }

    pub fn empty_set(&self) -> Vec<u64> {
        vec![0; self.words]
    }

    /// The spots one move away. Those off the board are in no set.
    pub fn neighbours(&self, spot: usize) -> impl Iterator<Item = usize> {
        self.strides.iter().flat_map(move |&stride| [spot.wrapping_sub(stride), spot + stride])
    }

    /// Writes the neighbours of every member of `set` to `near`.
    pub fn spread(&self, set: &[u64], near: &mut [u64]) {
        for (word, near) in near.iter_mut().enumerate() {
            *near = self.neighbours(word * BITS).fold(0, |near, start| near | window(set, start));
        }
    }
}

/// The 64 bits of a set from `start` on, which may have wrapped below zero. Bits outside the set are zero.
#[inline]
pub(super) fn window(set: &[u64], start: usize) -> u64 {
    let word = |bit: usize| u128::from(set.get(bit / BITS).copied().unwrap_or(0));
    ((word(start.wrapping_add(BITS)) << BITS | word(start)) >> (start % BITS)) as u64
}

#[inline]
pub(super) fn contains(set: &[u64], spot: usize) -> bool {
    set.get(spot / BITS).is_some_and(|word| word >> (spot % BITS) & 1 != 0)
}

#[inline]
pub(super) fn insert(set: &mut [u64], spot: usize) {
    set[spot / BITS] |= 1 << (spot % BITS);
}

#[inline]
pub(super) fn remove(set: &mut [u64], spot: usize) {
    set[spot / BITS] &= !(1 << (spot % BITS));
}

/// The spots in a set that is given word by word.
#[inline]
pub(super) fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| index * BITS + rest.trailing_zeros() as usize)
    })
}

/// The [`State`] whose view is [`Slots`].
pub(super) struct Placements;

impl State for Placements {
    type Setup = ();
    type View<'a> = Slots<'a>;
}

/// A set of spots for each tile of the word, with a log to undo changes.
pub(super) struct Slots<'a> {
    pub lattice: &'a Lattice,
    sets: Vec<u64>,
    sizes: Vec<u32>,
    /// Each changed word of `sets`, and what it held.
    log: Vec<(u32, u64)>,
}

impl<'a> Slots<'a> {
    pub fn new<'c>(lattice: &'a Lattice, cells: impl Iterator<Item = &'c [Cell]>) -> Self {
        let mut sets = Vec::new();
        let mut sizes = Vec::new();
        for cells in cells {
            let mut set = lattice.empty_set();
            for &cell in cells {
                insert(&mut set, lattice.spot(cell));
            }
            sets.extend(set);
            sizes.push(cells.len() as u32);
        }
        Self { lattice, sets, sizes, log: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    #[inline]
    pub fn set(&self, slot: usize) -> &[u64] {
        &self.sets[slot * self.lattice.words..][..self.lattice.words]
    }

    pub fn spots(&self, slot: usize) -> impl Iterator<Item = usize> {
        members(self.set(slot).iter().copied())
    }

    pub fn size(&self, slot: usize) -> u32 {
        self.sizes[slot]
    }

    pub fn is_open(&self, slot: usize) -> bool {
        self.sizes[slot] > 1
    }

    /// The slot's only spot, once it has just one.
    pub fn fixed(&self, slot: usize) -> Option<usize> {
        if self.is_open(slot) { None } else { self.spots(slot).next() }
    }

    /// Intersects a slot with a set. A conflict if that empties it.
    #[inline]
    pub fn keep(&mut self, slot: usize, allowed: &[u64]) -> Result<(), Conflict> {
        for (index, allowed) in (slot * self.lattice.words..).zip(allowed) {
            let lost = self.sets[index] & !allowed;
            if lost != 0 {
                self.log.push((index as u32, self.sets[index]));
                self.sets[index] ^= lost;
                self.sizes[slot] -= lost.count_ones();
            }
        }
        Conflict::unless(self.sizes[slot] > 0)
    }

    pub fn keep_in_open(&mut self, allowed: &[u64]) -> Result<(), Conflict> {
        (0..self.len()).try_for_each(|slot| if self.is_open(slot) { self.keep(slot, allowed) } else { Ok(()) })
    }

    /// The spots that some open slot could take.
    pub fn open_spots(&self) -> Vec<u64> {
        let mut open = self.lattice.empty_set();
        for slot in (0..self.len()).filter(|&slot| self.is_open(slot)) {
            for (open, set) in open.iter_mut().zip(self.set(slot)) {
                *open |= set;
            }
        }
        open
    }

    pub fn keep_only(&mut self, slot: usize, spots: impl IntoIterator<Item = usize>) -> Result<(), Conflict> {
        let mut allowed = self.lattice.empty_set();
        for spot in spots {
            insert(&mut allowed, spot);
        }
        self.keep(slot, &allowed)
    }

    /// A point to [`rewind`](Self::rewind) to. It grows with every change.
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        for (index, word) in self.log.drain(mark..).rev() {
            let index = index as usize;
            self.sizes[index / self.lattice.words] += (word ^ self.sets[index]).count_ones();
            self.sets[index] = word;
        }
    }
}
