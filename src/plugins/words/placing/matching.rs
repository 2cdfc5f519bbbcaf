//! Every tile can be given a cell of its own. That counts letters, chessboard colours and rooms all at once.
//!
//! This is bipartite matching by augmenting paths, which are found breadth first.

use super::slots::{BITS, Placements, Slots, members, remove};
use crate::engine::{Conflict, Constraint};

pub(super) struct Matchable;

impl Constraint<Placements> for Matchable {
    fn narrow(&self, slots: &mut Slots<'_>) -> Result<(), Conflict> {
        let mut seating = Seating::new(slots);
        // The tightest go first, which leaves few to be seated by moving others.
        let mut order: Vec<usize> = (0..slots.len()).collect();
        order.sort_by_key(|&slot| slots.size(slot));
        Conflict::unless(order.into_iter().all(|slot| seating.seat(slot)))
    }
}

struct Seating<'a> {
    slots: &'a Slots<'a>,
    vacant: Vec<u64>,
    /// For each spot that is not vacant, the slot that has it.
    holders: Vec<u16>,
    /// For each seated slot, its spot.
    seats: Vec<usize>,
    /// The breadth-first search for a vacancy: each slot that might move, and the entry that wants its spot.
    queue: Vec<(usize, usize)>,
    unseen: Vec<u64>,
}

impl<'a> Seating<'a> {
    fn new(slots: &'a Slots<'a>) -> Self {
        let vacant = vec![u64::MAX; slots.lattice.words];
        let holders = vec![0; slots.lattice.spots()];
        Self { slots, unseen: vacant.clone(), vacant, holders, seats: vec![0; slots.len()], queue: Vec::new() }
    }

    /// Seats one more slot, moving others along an augmenting path if it must.
    fn seat(&mut self, newcomer: usize) -> bool {
        self.queue.clear();
        self.queue.push((newcomer, 0));
        self.unseen.fill(u64::MAX);
        let mut entry = 0;
        while let Some(&(slot, _)) = self.queue.get(entry) {
            let set = self.slots.set(slot);
            let vacancy = members(set.iter().zip(&self.vacant).map(|(set, vacant)| set & vacant)).next();
            if let Some(spot) = vacancy {
                self.shift_into(spot, entry);
                return true;
            }
            for (word, (set, unseen)) in set.iter().zip(&mut self.unseen).enumerate() {
                let mut wanted = set & *unseen;
                *unseen ^= wanted;
                while wanted != 0 {
                    let spot = word * BITS + wanted.trailing_zeros() as usize;
                    self.queue.push((usize::from(self.holders[spot]), entry));
                    wanted &= wanted - 1;
                }
            }
            entry += 1;
        }
        false
    }

    fn shift_into(&mut self, mut spot: usize, mut entry: usize) {
        remove(&mut self.vacant, spot);
        loop {
            let (slot, waiting) = self.queue[entry];
            self.holders[spot] = slot as u16;
            spot = std::mem::replace(&mut self.seats[slot], spot);
            if entry == 0 {
                return;
            }
            entry = waiting;
        }
    }
}
