//! One attempt to place a word: which tile to fix next, and where to try it first.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::blocks::{Room, doors};
use super::crossing::Uncrossed;
use super::matching::Matchable;
use super::rules::{Distinct, Linked, Obeys};
use super::slots::{Slots, contains, remove};
use crate::engine::{Cell, Conflict, Constraint, Search};

/// Which attempt at a word this is, and how many more choices it may make.
pub(super) struct Effort {
    pub attempt: u32,
    pub choices_left: u64,
}

pub(super) struct Placing<'a> {
    slots: Slots<'a>,
    obeys: Obeys<'a>,
    effort: &'a mut Effort,
    /// The spots whose tiles are chosen before anything else.
    doors: Vec<usize>,
    random: Pcg32,
}

pub(super) enum Decision {
    /// This slot has this spot.
    Fix(usize, usize),
    /// No slot has this spot.
    Avoid(usize),
}

impl<'a> Placing<'a> {
    pub(super) fn new(slots: Slots<'a>, obeys: Obeys<'a>, effort: &'a mut Effort) -> Self {
        Self { slots, obeys, doors: Vec::new(), random: Pcg32::seed_from_u64(effort.attempt.into()), effort }
    }

    /// Whether the choices ran out, so that finding nothing proves nothing.
    pub(super) fn gave_up(&self) -> bool {
        self.effort.choices_left == 0
    }

    fn spend_a_choice(&mut self) -> Result<(), Conflict> {
        self.effort.choices_left = self.effort.choices_left.checked_sub(1).ok_or(Conflict::new())?;
        Ok(())
    }

    /// The ways to settle the first door that some open slot could still take.
    fn door_choices(&self) -> Option<Vec<Decision>> {
        self.doors.iter().find_map(|&door| {
            let takers =
                (0..self.slots.len()).filter(|&slot| self.slots.is_open(slot) && contains(self.slots.set(slot), door));
            let choices: Vec<_> = takers.map(|slot| Decision::Fix(slot, door)).chain([Decision::Avoid(door)]).collect();
            (choices.len() > 1).then_some(choices)
        })
    }

    /// The spot with the fewest exits goes first, since it is the likeliest to be stranded.
    fn slot_choices(&mut self, slot: usize) -> Vec<Decision> {
        let open = self.slots.open_spots();
        let mut spots: Vec<usize> = self.slots.spots(slot).collect();
        spots.sort_by_cached_key(|&spot| {
            let exits = self.slots.lattice.neighbours(spot).filter(|&near| contains(&open, near)).count();
            (exits, if self.effort.attempt == 0 { 0 } else { self.random.next_u32() })
        });
        spots.into_iter().map(|spot| Decision::Fix(slot, spot)).collect()
    }

    /// Runs the cheap rules until nothing changes, and only then the costly ones.
    fn propagate(&mut self) -> Result<usize, Conflict> {
        loop {
            let before = self.slots.mark();
            (Distinct, (Linked, self.obeys)).narrow(&mut self.slots)?;
            if self.slots.mark() == before {
                (Uncrossed, (Room, Matchable)).narrow(&mut self.slots)?;
            }
            if self.slots.mark() == before {
                return Ok(before);
            }
        }
    }

    /// The open slot with the fewest cells, with a bias to those that extend a path or start one. Attempts take turns
    /// to favour either end, or with a user's rules, which see only the start of the word, to go strictly from there.
    fn next_slot(&self) -> Option<usize> {
        let slots = &self.slots;
        let is_inner =
            |slot: usize| slot > 0 && slot + 1 < slots.len() && slots.is_open(slot - 1) && slots.is_open(slot + 1);
        let cost = |&slot: &usize| slots.size(slot) * if is_inner(slot) { 3 } else { 1 };
        let mut open = (0..slots.len()).filter(|&slot| slots.is_open(slot));
        match (self.effort.attempt % 2, self.obeys.rules.is_empty()) {
            (0, _) => open.min_by_key(cost),
            (_, true) => open.rev().min_by_key(cost),
            (_, false) => open.next(),
        }
    }
}

impl Search for Placing<'_> {
    /// A mark in the undo log.
    type Node = usize;
    type Choices = std::vec::IntoIter<Decision>;
    type Solution = Vec<Cell>;

    fn root(&mut self) -> Result<usize, Conflict> {
        self.spend_a_choice()?;
        let mark = self.propagate()?;
        if self.effort.attempt % 3 == 2 {
            self.doors = doors(&self.slots);
        }
        Ok(mark)
    }

    fn choices(&mut self, _: &usize) -> Self::Choices {
        let choices = self.door_choices().or_else(|| self.next_slot().map(|slot| self.slot_choices(slot)));
        choices.unwrap_or_default().into_iter()
    }

    fn descend(&mut self, &mark: &usize, decision: Decision) -> Result<usize, Conflict> {
        self.spend_a_choice()?;
        self.slots.rewind(mark);
        match decision {
            Decision::Fix(slot, spot) => self.slots.keep_only(slot, [spot])?,
            Decision::Avoid(spot) => {
                let mut others = vec![u64::MAX; self.slots.lattice.words];
                remove(&mut others, spot);
                self.slots.keep_in_open(&others)?;
            }
        }
        self.propagate()
    }

    fn solution(&mut self, _: &usize) -> Option<Vec<Cell>> {
        (0..self.slots.len()).map(|slot| self.slots.fixed(slot).map(|spot| self.slots.lattice.cell(spot))).collect()
    }
}
