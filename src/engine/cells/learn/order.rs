//! Which variable to decide next: the one in the most recent conflicts, with the value that it last had.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::encoding::Lit;

/// A heap whose keys can rise in place, which the standard one's cannot.
pub(super) struct Order {
    activity: Vec<f64>,
    /// What a conflict adds to an activity. It grows, which is the same as old conflicts fading.
    bump: f64,
    heap: Vec<u32>,
    /// Each variable's place in the heap.
    places: Vec<u32>,
    saved: Vec<Lit>,
}

impl Order {
    const ABSENT: u32 = u32::MAX;
    const GROWTH: f64 = 1.03;
    const RESCALE_AT: f64 = 1e100;

    pub(super) fn new(variables: usize, seed: Option<u64>) -> Self {
        let mut random = seed.map(Pcg32::seed_from_u64);
        let mut noise = || random.as_mut().map_or(0.0, |random| f64::from(random.next_u32()) / f64::from(u32::MAX));
        let mut order = Self {
            activity: (0..variables).map(|_| noise()).collect(),
            bump: 1.0,
            heap: Vec::with_capacity(variables),
            places: vec![Self::ABSENT; variables],
            saved: (0..variables).map(|variable| Lit::new(variable, true)).collect(),
        };
        (0..variables).for_each(|variable| order.release(order.saved[variable]));
        order
    }

    /// `None` when every variable has a value.
    pub(super) fn choose(&mut self, truth: &[i8]) -> Option<Lit> {
        loop {
            let variable = self.pop()?;
            let literal = self.saved[variable];
            if truth[literal.index()] == 0 {
                return Some(literal);
            }
        }
    }

    /// Notes that a literal that was true is open again.
    #[inline]
    pub(super) fn release(&mut self, literal: Lit) {
        let variable = literal.variable();
        self.saved[variable] = literal;
        if self.places[variable] == Self::ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    pub(super) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.places[variable] != Self::ABSENT {
            self.sift_up(self.places[variable] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.bump *= Self::GROWTH;
        if self.bump > Self::RESCALE_AT {
            self.activity.iter_mut().for_each(|activity| *activity /= Self::RESCALE_AT);
            self.bump /= Self::RESCALE_AT;
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()? as usize;
        self.heap.swap_remove(0);
        self.places[top] = Self::ABSENT;
        if let Some(&sinking) = self.heap.first() {
            let mut place = 0;
            while let Some(child) = self.heavier_child(place).filter(|&child| self.outweighs(self.heap[child], sinking))
            {
                self.put(self.heap[child], place);
                place = child;
            }
            self.put(sinking, place);
        }
        Some(top)
    }

    fn sift_up(&mut self, mut place: usize) {
        let rising = self.heap[place];
        while place > 0 && self.outweighs(rising, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(rising, place);
    }

    fn heavier_child(&self, place: usize) -> Option<usize> {
        let left = place * 2 + 1;
        let first = *self.heap.get(left)?;
        Some(left + usize::from(self.heap.get(left + 1).is_some_and(|&second| self.outweighs(second, first))))
    }

    fn outweighs(&self, a: u32, b: u32) -> bool {
        self.activity[a as usize] > self.activity[b as usize]
    }

    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
