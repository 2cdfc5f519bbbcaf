//! How good each slot's word must be, while the first solution is sought.
//!
//! Every slot starts with only its best words. Each run that finds nothing admits more where it failed most, so one
//! hard corner does not let poor words in everywhere.

use super::Words;
use crate::engine::cells::Values;

/// The ranks that are admitted at a time.
const TIER: u32 = 16;
/// A slot is to blame for a run if no other failed more than this many times as often.
const BLAMED_WITHIN: u32 = 8;
/// After so many runs, every slot admits more each time. More would give better words, and later.
const PATIENT_RUNS: usize = 16;

pub(super) struct Standards {
    /// For each slot, the ranks that it admits, and those that it has yet to.
    admitted: Vec<Values>,
    withheld: Vec<Values>,
    /// For each slot, how often it has failed in this run.
    failures: Vec<u32>,
    runs: usize,
}

impl Standards {
    /// `None` if the words are all as good as each other.
    pub(super) fn new(words: &Words) -> Option<Self> {
        let withheld: Vec<Values> = words.slots.iter().map(|slot| slot.shelf.ranks()).collect();
        let slots = withheld.len();
        let mut standards = Self { admitted: vec![Values::NONE; slots], withheld, failures: vec![0; slots], runs: 0 };
        for slot in 0..slots {
            standards.lower(slot);
        }
        standards.are_in_force().then_some(standards)
    }

    pub(super) fn are_in_force(&self) -> bool {
        self.withheld.iter().any(|ranks| !ranks.is_empty())
    }

    pub(super) fn admitted(&self) -> &[Values] {
        &self.admitted
    }

    pub(super) fn blame(&mut self, slot: usize) {
        self.failures[slot] += 1;
    }

    /// Ends a run that found nothing. It lowers the standards of the slots that failed most, or else of those that
    /// cross them, or else of all.
    pub(super) fn relax(&mut self, words: &Words) {
        let most = self.failures.iter().copied().max().unwrap_or(0);
        let mut slots: Vec<usize> =
            (0..self.failures.len()).filter(|&slot| self.failures[slot] * BLAMED_WITHIN >= most).collect();
        if self.are_lowest(&slots) {
            let cells = slots.iter().flat_map(|&slot| &words.slots[slot].cells);
            slots = cells.flat_map(|cell| &words.crossings[cell.index()]).map(|place| place.slot as usize).collect();
            slots.sort_unstable();
            slots.dedup();
        }
        self.runs += 1;
        if self.runs > PATIENT_RUNS || self.are_lowest(&slots) {
            slots = (0..self.failures.len()).collect();
        }
        for slot in slots {
            self.lower(slot);
        }
        self.failures.fill(0);
    }

    fn are_lowest(&self, slots: &[usize]) -> bool {
        slots.iter().all(|&slot| self.withheld[slot].is_empty())
    }

    fn lower(&mut self, slot: usize) {
        if let Some(best) = self.withheld[slot].min() {
            self.admitted[slot] = Values::below((best / TIER + 1) * TIER);
            self.withheld[slot] = self.withheld[slot] - self.admitted[slot];
        }
    }
}
