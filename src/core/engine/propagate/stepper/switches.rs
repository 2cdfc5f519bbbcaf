//! Turning a clue's rules off and on, so that a generator can try a puzzle with any of its clues in one model.

use super::Stepper;
use crate::engine::lists::Lists;
use crate::engine::propagate::propagator::Origin;

impl Stepper {
    /// Gives a switch to each of the model's first so many clues, and turns them all off. It comes before any rule is
    /// woken. What the engine has derived may rest on any clue, and so is off for good.
    pub fn add_switches(&mut self, clues: usize) {
        let rules = (0..self.book.stated()).filter_map(|rule| Some((self.book.post(rule)?.clue?, rule as u32)));
        self.switches = Lists::grouped(clues, rules.filter(|&(clue, _)| clue < clues));
        for &rule in self.switches.entries() {
            self.queue.hold(rule as usize);
        }
        self.book.switchable = self.switches.entries().to_vec();
        self.book.switchable.sort_unstable();
        for rule in 0..self.book.stated() {
            if matches!(self.book.propagator(rule).origin, Origin::Derived(_)) {
                self.queue.hold(rule);
            }
        }
    }

    /// Turns on a clue that is off, and wakes its rules.
    pub fn switch_on(&mut self, clue: usize) {
        for &rule in &self.switches[clue] {
            self.queue.release(rule as usize);
            if self.book.subtlety(rule as usize) <= self.reach {
                self.queue.add(rule);
            }
        }
    }

    /// Turns off a clue that is on, once all that has been found since it was turned on is [undone](Self::undo).
    pub fn switch_off(&mut self, clue: usize) {
        for &rule in &self.switches[clue] {
            self.queue.hold(rule as usize);
        }
    }
}
