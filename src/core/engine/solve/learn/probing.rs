//! Failed-literal probing: suppose each literal in turn, with no other decision, and learn from those that fail.
//!
//! A puzzle that is set for people gives way to such short trials. A search finds them only by luck on a large board,
//! where it makes many decisions that have nothing to do with each other.

use super::learner::{Antecedent, Learner};
use super::literal::Lit;

pub(super) struct Probing {
    /// The literal that is next, and how many have been passed since one failed.
    next: usize,
    fruitless: usize,
    /// For each literal, whether it has followed from a trial since one failed. If so, it cannot fail itself.
    is_implied: Vec<bool>,
    implied: Vec<Lit>,
}

impl Probing {
    pub(super) fn new(variables: usize) -> Self {
        Self { next: 0, fruitless: 0, is_implied: vec![false; 2 * variables], implied: Vec::new() }
    }

    /// Whether every literal has been tried since the last failure.
    pub(super) fn is_stuck(&self) -> bool {
        self.fruitless >= self.is_implied.len()
    }

    /// Notes that more is known, so that any literal may fail now.
    pub(super) fn start_again(&mut self) {
        self.fruitless = 0;
        for literal in self.implied.drain(..) {
            self.is_implied[literal.index()] = false;
        }
    }

    fn next(&mut self, truth: &[i8]) -> Option<Lit> {
        while !self.is_stuck() {
            let literal = Lit(self.next as u32);
            self.next = (self.next + 1) % self.is_implied.len();
            self.fruitless += 1;
            if truth[literal.index()] == 0 && !self.is_implied[literal.index()] {
                return Some(literal);
            }
        }
        None
    }

    fn note_implied(&mut self, literals: &[Lit]) {
        for &literal in literals {
            if !std::mem::replace(&mut self.is_implied[literal.index()], true) {
                self.implied.push(literal);
            }
        }
    }
}

impl Learner {
    /// Takes back the trial that has not failed, or if there is none, starts the next.
    pub(super) fn probe(&mut self) {
        if let Some(level) = self.levels.get(self.assumed_levels()) {
            self.probing.note_implied(&self.trail[level.time..]);
            self.backtrack(self.assumed_levels());
        } else if let Some(literal) = self.probing.next(&self.truth) {
            self.open_level();
            self.assign(literal, Antecedent::Decision);
        }
    }
}
