//! The candidates, and the words that each slot has left.
//!
//! Sifting a slot copies its surviving words to the top of one stack of bytes, so backtracking only moves the top.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Place, Words, as_slot};
use crate::engine::cells::{Candidates, Cell, Literal, Values};
use crate::engine::forms::{BLOCK, Columns, Spelling, count_live, letters_in};
use crate::engine::limits::Limits;
use crate::engine::propagate::{Halt, Meter, Propagation};
use crate::lanes::bits;

/// The work that sifting a slot is taken to be, besides that for each block of its words.
const WORK_FOR_A_SLOT: u64 = 24;

/// Where a slot's words are. The column of a cell that was fixed when they were copied is never read, and is not filled.
#[derive(Clone, Copy)]
struct List {
    /// On the stack. `None` for the whole shelf.
    start: Option<usize>,
    count: usize,
}

/// A point to [`undo`](WordState::undo) to.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    changes: usize,
    lists: usize,
    top: usize,
}

pub(super) struct WordState {
    pub(super) words: Arc<Words>,
    pub(super) candidates: Candidates,
    pub(super) meter: Meter,
    pub(super) level: Level,
    lists: Vec<List>,
    /// Each slot whose list was replaced, and what it had.
    replaced: Vec<(usize, List)>,
    stack: Vec<u8>,
    top: usize,
    /// For each slot, a bit for each column whose cell has changed since it was sifted.
    changed: Vec<u64>,
    /// What the column of ranks is sifted for, when its bit is set.
    ranks: Vec<Values>,
    /// The slots that have such a bit.
    waiting: Vec<u32>,
    /// The other propagators that wait, and for each whether it does.
    others: Vec<u32>,
    is_waiting: Vec<bool>,
    /// The changes before this one on the trail have been passed on.
    settled: usize,
    live: Vec<u64>,
}

impl WordState {
    /// One in which everything waits.
    pub(super) fn new(words: Arc<Words>, domains: Vec<Values>, limits: &Limits) -> Self {
        let propagators = &words.network.propagators;
        let is_waiting: Vec<bool> = propagators.iter().map(|propagator| as_slot(propagator).is_none()).collect();
        Self {
            candidates: Candidates::new(domains),
            meter: Meter::new(limits),
            level: Level::new(),
            lists: words.slots.iter().map(|slot| List { start: None, count: slot.shelf.columns().count }).collect(),
            replaced: Vec::new(),
            stack: Vec::new(),
            top: 0,
            changed: words.slots.iter().map(|slot| u64::MAX >> (u64::BITS as usize - slot.cells.len())).collect(),
            ranks: Vec::new(),
            waiting: (0..words.slots.len() as u32).collect(),
            others: (0..propagators.len() as u32).filter(|&id| is_waiting[id as usize]).collect(),
            is_waiting,
            settled: 0,
            live: Vec::new(),
            words,
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { changes: self.candidates.trail.len(), lists: self.replaced.len(), top: self.top }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        self.candidates.undo(mark.changes);
        self.settled = mark.changes;
        for (slot, list) in self.replaced.drain(mark.lists..).rev() {
            self.lists[slot] = list;
        }
        self.top = mark.top;
    }

    /// Propagates, with each slot kept to words of some ranks.
    pub(super) fn admit_only(&mut self, ranks: &[Values]) -> Result<(), Halt<Option<usize>>> {
        self.ranks = ranks.to_vec();
        self.waiting = (0..ranks.len() as u32).collect();
        self.changed = self.words.slots.iter().map(|slot| 1 << slot.cells.len()).collect();
        self.propagate()
    }

    /// Makes the statement true and propagates. A failure names the slot that had no word, if it was one.
    pub(super) fn assume(&mut self, literal: Literal) -> Result<(), Halt<Option<usize>>> {
        self.candidates.view().require(literal).map_err(|_| Halt::Failed(None))?;
        self.propagate()
    }

    #[inline]
    pub(super) fn count(&self, slot: usize) -> usize {
        self.lists[slot].count
    }

    /// The words that a slot has left.
    pub(super) fn columns(&self, slot: usize) -> Columns<'_> {
        self.lists[slot].within(&self.stack, &self.words.slots[slot])
    }

    /// Whether a slot that is filled spells the same word as one of its rivals.
    #[inline]
    pub(super) fn repeats(&self, slot: usize) -> bool {
        let spelling = &self.words.slots[slot];
        let agree = |(&theirs, &ours): (&Cell, &Cell)| self.candidates[theirs] == self.candidates[ours];
        spelling.rivals().any(|rival| rival.iter().zip(&spelling.cells).all(agree))
    }

    /// Wakes all that watch a cell, but for the place that changed it.
    #[inline(always)]
    fn wake(&mut self, cell: Cell, cause: Option<Place>) {
        for &place in &self.words.crossings[cell.index()] {
            if Some(place) != cause {
                let changed = &mut self.changed[place.slot as usize];
                if *changed == 0 {
                    self.waiting.push(place.slot);
                }
                *changed |= 1 << place.column;
            }
        }
        for &id in &self.words.others[cell.index()] {
            if !std::mem::replace(&mut self.is_waiting[id as usize], true) {
                self.others.push(id);
            }
        }
    }

    /// Drops the words that no longer fit a slot, and then the letters that only those had.
    #[inline(always)]
    fn revise<S: Simd>(&mut self, simd: S, slot: usize) -> Result<(), Option<usize>> {
        let spelling = &*self.words.slots[slot];
        let length = spelling.cells.len();
        let old = self.lists[slot];
        let columns = old.within(&self.stack, spelling);
        columns.select_all(&mut self.live);
        for column in bits(std::mem::take(&mut self.changed[slot])) {
            let allowed = if column < length { self.candidates[spelling.cells[column]] } else { self.ranks[slot] };
            columns.sift(simd, column, allowed, &mut self.live);
        }
        self.meter.work += WORK_FOR_A_SLOT + (self.live.len() * length) as u64;
        let count = count_live(&self.live);
        if count == 0 {
            return Err(Some(slot));
        }

        let start = self.top;
        self.top += (length + 1) * count;
        if self.stack.len() < self.top + 2 * BLOCK {
            self.stack.resize(self.top + 2 * BLOCK, 0);
        }
        // The gap lets the old list be read in whole vectors from below the new one.
        let (below, above) = self.stack.split_at_mut(start);
        self.top += BLOCK;
        let columns = old.within(below, spelling);
        let is_open = |(column, &cell): (usize, &Cell)| u64::from(self.candidates[cell].is_open()) << column;
        let open = spelling.cells.iter().enumerate().map(is_open).fold(0, |open, bit| open | bit);
        for column in bits(open) {
            columns.compress(simd, column, &self.live, &mut above[column * count..]);
        }
        columns.compress(simd, length, &self.live, &mut above[length * count..]);
        self.replaced.push((slot, old));
        self.lists[slot] = List { start: Some(start), count };

        let mut is_filled = true;
        for column in bits(open) {
            let cell = self.words.slots[slot].cells[column];
            let before = self.candidates[cell];
            let among = self.words.slots[slot].shelf.letters[column];
            let letters = letters_in(&self.stack[start + column * count..][..count], among);
            is_filled &= !letters.is_open();
            if before & letters != before {
                self.candidates.view().keep(cell, letters).map_err(|_| Some(slot))?;
                self.settled += 1;
                self.wake(cell, Some(Place { slot: slot as u32, column: column as u32 }));
            }
        }
        if is_filled && self.repeats(slot) { Err(Some(slot)) } else { Ok(()) }
    }
}

impl List {
    #[inline(always)]
    fn within<'a>(self, stack: &'a [u8], spelling: &'a Spelling) -> Columns<'a> {
        match self.start {
            Some(start) => Columns { bytes: &stack[start..], count: self.count },
            None => spelling.shelf.columns(),
        }
    }
}

impl Propagation for WordState {
    type Failure = Option<usize>;

    #[inline]
    fn settle(&mut self) -> Result<(), Option<usize>> {
        while let Some(change) = self.candidates.trail.get(self.settled) {
            self.settled += 1;
            self.wake(change.cell, None);
        }
        Ok(())
    }

    /// The shortest list goes first, since it is the cheapest to sift and the likeliest to run out.
    #[inline]
    fn step(&mut self) -> Result<bool, Option<usize>> {
        if let Some(id) = self.others.pop() {
            self.is_waiting[id as usize] = false;
            let propagator = &self.words.network.propagators[id as usize];
            propagator.charge(&mut self.meter);
            return propagator.narrow(&mut self.candidates.view()).map(|()| true).map_err(|_| None);
        }
        let shortest = (0..self.waiting.len()).min_by_key(|&index| self.count(self.waiting[index] as usize));
        let Some(index) = shortest else { return Ok(false) };
        let slot = self.waiting.swap_remove(index) as usize;
        dispatch!(self.level, simd => self.revise(simd, slot)).map(|()| true)
    }

    fn abandon(&mut self) {
        for slot in self.waiting.drain(..) {
            self.changed[slot as usize] = 0;
        }
        for id in self.others.drain(..) {
            self.is_waiting[id as usize] = false;
        }
    }

    #[inline]
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}
