//! A line's deductions as a person makes them: push the runs to one end and to the other, and see what overlaps.

use super::Runs;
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
        let (filled, emptied): (Vec<_>, Vec<_>) = inference.changes().iter().partition(|it| it.1.contains(self.value));
        let mut clauses = Vec::new();
        let mut covered = 0;
        for ((&length, first), gap) in self.lengths.iter().zip(earliest).zip(from_the_end.into_iter().rev()) {
            let last = self.cells.len() - gap - 1;
            let overlap = self.cells.get(last + 1 - length..first + length).unwrap_or_default();
            let news = filled.iter().filter(|&&(cell, _)| overlap.contains(&cell)).count();
            let [from, to] = [first, last].map(|place| inference.name(self.cells[place]));
            covered += news;
            clauses.extend(match last + 1 - first - length {
                _ if news == 0 => None,
                0 => Some(format!("the {length} fits only from {}", from?)),
                _ => {
                    Some(format!("the {length} lies within {} to {}, so its middle is covered either way", from?, to?))
                }
            });
        }
        if covered < filled.len() {
            clauses.push("whichever run takes in the cells that are shaded must be that long".to_owned());
        }
        clauses.extend((!emptied.is_empty()).then(|| "some cells are out of every run's reach".to_owned()));
        Some(clauses.join("; "))
    }
}

/// Where each run starts when all lie as early as they can.
fn earliest_starts(truths: &[Option<bool>], lengths: &[usize]) -> Option<Vec<usize>> {
    let end = truths.len() + 1;
    let may_skip = |place: usize| truths.get(place) != Some(&Some(true));
    let mut room = vec![0; end + 1];
    (0..truths.len()).rev().filter(|&it| truths[it] != Some(false)).for_each(|it| room[it] = room[it + 1] + 1);
    // Whether the runs from one on fit from a place on.
    let mut fits = vec![vec![false; end + 1]; lengths.len() + 1];
    let starts = |fits: &[Vec<bool>], run: usize, place: usize| {
        lengths.get(run).is_some_and(|&it| room[place] >= it && may_skip(place + it) && fits[run + 1][place + it + 1])
    };
    fits[lengths.len()][end] = true;
    for (run, place) in (0..=lengths.len()).rev().flat_map(|run| (0..end).rev().map(move |place| (run, place))) {
        fits[run][place] = may_skip(place) && fits[run][place + 1] || starts(&fits, run, place);
    }
    let mut next = 0;
    let start =
        |run: usize| (next..end).find(|&place| starts(&fits, run, place)).inspect(|it| next = it + lengths[run] + 1);
    (0..lengths.len()).map(start).collect()
}
