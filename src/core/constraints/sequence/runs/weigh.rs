//! How likely each cell of a line is to be filled: the forward-backward algorithm.
//!
//! Pushed to the start, the runs 2 and 1 are the pattern `##.#`. Any arrangement is that pattern with some spare empty
//! cells put in at its gaps and ends, so a state is how far along the pattern it is, and how many it has used.

use super::Runs;
use crate::engine::{Literal, Weigher};

/// It keeps a quotient defined where no arrangement is left, or the weights have underflowed.
const TINY: f64 = 1e-300;

impl Weigher for Runs {
    fn statements(&self) -> Vec<Literal> {
        self.cells.iter().map(|cell| cell.is(self.value)).collect()
    }

    fn weigh(&self, chances: &mut [f64], scratch: &mut Vec<f64>) {
        let cells = chances.len();
        let pattern = self.pattern_length();
        let width = cells - pattern + 1;
        // The states of one cell lie in a row, by the spare cells used so far. Between two rows is a 0.
        let stride = width + 1;
        scratch.clear();
        scratch.resize((cells + 3) * stride + 1 + 3 * (cells + width), 0.0);
        let (ahead, rest) = scratch.split_at_mut((cells + 1) * stride + 1);
        let (behind, sorts) = rest.split_at_mut(2 * stride);
        let (mut behind, mut earlier) = behind.split_at_mut(stride);
        let [fills, parts, idles] = self.sorts(sorts, cells, pattern);

        ahead[1] = 1.0;
        for (cell, &chance) in chances.iter().enumerate() {
            let [filled, empty] = weights(chance);
            let (before, after) = ahead[cell * stride..].split_at_mut(stride + 1);
            let at = cells - 1 - cell;
            let [fills, parts, idles] = [fills, parts, idles].map(|sort| &sort[at..at + width]);
            for (used, state) in after[..width].iter_mut().enumerate() {
                let along = fills[used] * filled + parts[used] * empty;
                *state = before[used + 1] * along + before[used] * idles[used] * empty;
            }
        }
        behind[width - 1] = 1.0;
        for (cell, chance) in chances.iter_mut().enumerate().rev() {
            let [filled, empty] = weights(*chance);
            let before = &ahead[cell * stride + 1..][..width];
            let at = cells - 1 - cell;
            let [fills, parts, idles] =
                [&fills[at..at + width], &parts[at..at + width], &idles[at + 1..at + 1 + width]];
            let mut totals = [TINY; 2];
            for (used, state) in earlier[..width].iter_mut().enumerate() {
                let if_filled = fills[used] * behind[used];
                let if_empty = parts[used] * behind[used] + idles[used] * behind[used + 1];
                totals = [totals[0] + before[used] * if_filled, totals[1] + before[used] * if_empty];
                *state = if_filled * filled + if_empty * empty;
            }
            *chance = totals[0] / (totals[0] + totals[1]);
            std::mem::swap(&mut behind, &mut earlier);
        }
    }

    fn cost(&self) -> u64 {
        (self.cells.len() * (16 + self.cells.len() - self.pattern_length())) as u64
    }
}

impl Runs {
    fn pattern_length(&self) -> usize {
        (self.lengths.iter().sum::<usize>() + self.lengths.len()).saturating_sub(1)
    }

    /// Three lists of 0 or 1, by a cell's distance from the end plus the spare cells that are used once it is passed:
    /// whether the pattern has it filled, whether the pattern has it empty, and whether it may be a spare one.
    fn sorts<'a>(&self, room: &'a mut [f64], cells: usize, pattern: usize) -> [&'a [f64]; 3] {
        let (fills, rest) = room.split_at_mut(room.len() / 3);
        let (parts, idles) = rest.split_at_mut(fills.len());
        let mut done = 0;
        for &length in &self.lengths {
            idles[cells - done] = 1.0;
            fills[cells - done - length..cells - done].fill(1.0);
            done += length + 1;
            if done <= pattern {
                parts[cells - done] = 1.0;
            }
        }
        idles[cells - pattern] = 1.0;
        [fills, parts, idles]
    }
}

/// The weights of a cell that is filled and of one that is empty. The greater is 1, so that a long line's do not vanish.
fn weights(chance: f64) -> [f64; 2] {
    [chance, 1.0 - chance].map(|weight| weight / chance.max(1.0 - chance))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Model;

    #[test]
    fn each_chance_is_that_of_the_arrangements_weighed_by_the_other_cells() {
        let given = [0.3, 0.9, 0.5, 0.2, 0.6, 0.05, 0.7, 0.4];
        for lengths in [&[][..], &[1], &[8], &[3, 2], &[1, 1, 2], &[2, 1, 1, 1]] {
            let mut model = Model::new(8, 0..=1).unwrap();
            let runs = Runs::new(model.cells(), 1, lengths.iter().copied());
            model.post(runs.clone());
            let mut chances = given;
            runs.weigh(&mut chances, &mut Vec::new());
            for (cell, chance) in chances.into_iter().enumerate() {
                let mut totals = [0.0; 2];
                for solution in model.solutions() {
                    let weight = |at: usize| if solution.values()[at] == 1 { given[at] } else { 1.0 - given[at] };
                    totals[solution.values()[cell] as usize] +=
                        (0..8).filter(|&at| at != cell).map(weight).product::<f64>();
                }
                assert!((chance - totals[1] / (totals[0] + totals[1])).abs() < 1e-9, "{lengths:?} at {cell}");
            }
        }
    }
}
