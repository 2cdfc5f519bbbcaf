//! One attempt to place a word: which tile to fix next, and where to try it first.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::blocks::Room;
use super::matching::Matching;
use super::rules::{Distinct, Linked, Obeys};
use super::slots::{Slots, contains};
use crate::engine::{Cell, Conflict, Constraint, Search};

pub(super) struct Placing<'s, 'a> {
    slots: &'s mut Slots<'a>,
    obeys: Obeys<'a>,
    attempt: u64,
    /// The choices that may still be made.
    budget: u64,
    gave_up: bool,
    random: Pcg32,
}

impl<'s, 'a> Placing<'s, 'a> {
    pub(super) fn new(slots: &'s mut Slots<'a>, obeys: Obeys<'a>, attempt: u64, budget: u64) -> Self {
        Self { slots, obeys, attempt, budget, gave_up: false, random: Pcg32::seed_from_u64(attempt) }
    }

    /// Whether the budget ran out, so that finding nothing proves nothing.
    pub(super) fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// Runs the cheap rules until nothing changes, and only then the costly ones.
    fn propagate(&mut self) -> Result<usize, Conflict> {
        loop {
            let before = self.slots.mark();
            (Distinct, (Linked, self.obeys)).narrow(self.slots)?;
            if self.slots.mark() == before {
                (Room, Matching).narrow(self.slots)?;
            }
            if self.slots.mark() == before {
                return Ok(before);
            }
        }
    }

    /// The open slot with the fewest cells, with a bias to those that extend a path or start one. Attempts take turns
    /// to favour either end, or with a user's rules, which see only the start of the word, to go strictly from there.
    fn next_slot(&self) -> Option<usize> {
        let slots = &*self.slots;
        let is_inner =
            |slot: usize| slot > 0 && slot + 1 < slots.len() && slots.is_open(slot - 1) && slots.is_open(slot + 1);
        let cost = |&slot: &usize| slots.size(slot) * if is_inner(slot) { 3 } else { 1 };
        let mut open = (0..slots.len()).filter(|&slot| slots.is_open(slot));
        match (self.attempt % 2, self.obeys.rules.0.is_empty()) {
            (0, _) => open.min_by_key(cost),
            (_, true) => open.rev().min_by_key(cost),
            (_, false) => open.next(),
        }
    }
}

impl Search for Placing<'_, '_> {
    /// A mark in the undo log.
    type Node = usize;
    type Choices = std::vec::IntoIter<(usize, usize)>;
    type Solution = Vec<Cell>;

    fn root(&mut self) -> Result<usize, Conflict> {
        self.slots.rewind(0);
        self.propagate()
    }

    /// The cell with the fewest exits goes first, since it is the likeliest to be stranded.
    fn choices(&mut self, _: &usize) -> Self::Choices {
        let Some(slot) = self.next_slot() else { return Vec::new().into_iter() };
        let slots = &*self.slots;
        let mut open = slots.lattice.empty_set();
        for other in (0..slots.len()).filter(|&other| slots.is_open(other)) {
            open.iter_mut().zip(slots.set(other)).for_each(|(open, set)| *open |= set);
        }
        let mut choices: Vec<_> = slots.spots(slot).map(|spot| (slot, spot)).collect();
        choices.sort_by_cached_key(|&(_, spot)| {
            let exits = slots.lattice.neighbours(spot).filter(|&near| contains(&open, near)).count();
            (exits, if self.attempt == 0 { 0 } else { self.random.next_u32() })
        });
        choices.into_iter()
    }

    fn descend(&mut self, &mark: &usize, (slot, spot): (usize, usize)) -> Result<usize, Conflict> {
        self.gave_up = self.budget == 0;
        self.budget = self.budget.checked_sub(1).ok_or(Conflict::new())?;
        self.slots.rewind(mark);
        self.slots.keep_only(slot, [spot])?;
        self.propagate()
    }

    fn solution(&mut self, _: &usize) -> Option<Vec<Cell>> {
        (0..self.slots.len()).map(|slot| self.slots.fixed(slot).map(|spot| self.slots.lattice.cell(spot))).collect()
    }
}
