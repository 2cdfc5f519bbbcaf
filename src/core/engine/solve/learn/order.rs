//! Which variable to decide next: the one in the most recent conflicts (VSIDS), with the value that it last had (phase
//! saving).

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::literal::Lit;
use crate::engine::activity::Activity;

/// A heap whose keys can rise in place, which the standard one's cannot.
pub(super) struct Order {
    activity: Activity,
    heap: Vec<u32>,
    /// Each variable's place in the heap.
    places: Vec<u32>,
    saved: Vec<Lit>,
}

impl Order {
    const ABSENT: u32 = u32::MAX;
    const GROWTH: f32 = 1.07;

    /// `saved` has the literal to try first for each variable.
    pub(super) fn new(saved: Vec<Lit>, seed: Option<u64>) -> Self {
        let mut random = seed.map(Pcg32::seed_from_u64);
        let mut noise = || random.as_mut().map_or(0.0, |random| random.next_u32() as f32 / u32::MAX as f32);
        let weights = saved.iter().map(|_| noise()).collect();
        Self::weighted(saved, weights)
    }

    fn weighted(saved: Vec<Lit>, weights: Vec<f32>) -> Self {
        let variables = saved.len();
        let mut order = Self {
            activity: Activity::new(weights, Self::GROWTH),
            heap: Vec::with_capacity(variables),
            places: vec![Self::ABSENT; variables],
            saved,
        };
        for variable in 0..variables {
            order.release(order.saved[variable]);
        }
        order
    }

    /// Forgets the conflicts so far, and takes a literal for each variable, of which the weightiest come first.
    pub(super) fn start_again(&mut self, guesses: impl Iterator<Item = (Lit, f32)>) {
        let (saved, weights) = guesses.unzip();
        *self = Self::weighted(saved, weights);
    }

    /// The literal to decide next, or `None` when every variable has a value.
    pub(super) fn next(&mut self, truth: &[i8]) -> Option<Lit> {
        loop {
            let literal = self.saved[*self.heap.first()? as usize];
            if truth[literal.index()] == 0 {
                return Some(literal);
            }
            self.pop();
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
        self.activity.bump(variable, 1.0);
        if self.places[variable] != Self::ABSENT {
            self.sift_up(self.places[variable] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.activity.decay();
    }

    fn pop(&mut self) {
        let top = self.heap.swap_remove(0) as usize;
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
