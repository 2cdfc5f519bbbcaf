//! A line's deductions as a person makes them: push the runs to one end and to the other, and see what overlaps.

use super::{Runs, room_to_fill};
use crate::engine::Inference;

impl Runs {
    pub(super) fn overlap_in_words(&self, inference: &Inference<'_>) -> Option<String> {
        if inference.changes().is_empty() {
            return None;
        }
        let mut truths: Vec<_> = self.cells.iter().map(|cell| inference.view().truth(cell.is(self.value))).collect();
        let earliest = earliest_starts(&truths, &self.lengths)?;
        truths.reverse();
        let from_the_end = earliest_starts(&truths, &Vec::from_iter(self.lengths.iter().rev().copied()))?;
        let (filled, emptied): (Vec<_>, Vec<_>) =
            inference.changes().iter().partition(|(_, left)| left.contains(self.value));
        let mut clauses = Vec::new();
        let mut covered = 0;
        for ((&length, first), gap) in self.lengths.iter().zip(earliest).zip(from_the_end.into_iter().rev()) {
            let last = self.cells.len() - gap - 1;
            let overlap = self.cells.get(last + 1 - length..first + length).unwrap_or_default();
            let newly_filled = filled.iter().filter(|&&(cell, _)| overlap.contains(&cell)).count();
            let [from, to] = [first, last].map(|place| inference.name(self.cells[place]));
            covered += newly_filled;
            if newly_filled == 0 {
                continue;
            }
            clauses.push(if last + 1 - first == length {
                format!("the {length} fits only from {}", from?)
            } else {
                format!("the {length} lies within {} to {}, so its middle is covered either way", from?, to?)
            });
        }
        if covered < filled.len() {
            clauses.push("whichever run takes in the cells that are shaded must be that long".to_owned());
        }
        if !emptied.is_empty() {
            clauses.push("some cells are out of every run's reach".to_owned());
        }
        Some(clauses.join("; "))
    }
}

/// Where each run starts when all lie as early as they can.
fn earliest_starts(truths: &[Option<bool>], lengths: &[usize]) -> Option<Vec<usize>> {
    let end = truths.len() + 1;
    let may_skip = |place: usize| truths.get(place) != Some(&Some(true));
    let room = room_to_fill(truths);
    // Whether the runs from one on fit from a place on.
    let mut fits = vec![vec![false; end + 1]; lengths.len() + 1];
    let starts = |fits: &[Vec<bool>], run: usize, place: usize| {
        let Some(&length) = lengths.get(run) else { return false };
        room[place] >= length && may_skip(place + length) && fits[run + 1][place + length + 1]
    };
    fits[lengths.len()][end] = true;
    for run in (0..=lengths.len()).rev() {
        for place in (0..end).rev() {
            fits[run][place] = may_skip(place) && fits[run][place + 1] || starts(&fits, run, place);
        }
    }
    let mut earliest = Vec::new();
    let mut next = 0;
    for (run, length) in lengths.iter().enumerate() {
        let start = (next..end).find(|&place| starts(&fits, run, place))?;
        earliest.push(start);
        next = start + length + 1;
    }
    Some(earliest)
}
