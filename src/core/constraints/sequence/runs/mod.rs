//! The runs of a nonogram's line, solved for all positions at once.
//!
//! Bit `p` of a word stands for the place just before cell `p`. An empty cell is imagined after the last, so that every
//! run is followed by one. A forward pass finds where each run can start given those before it, and a backward pass
//! keeps the starts that leave room for those after it.

mod overlap;
mod reason;
mod weigh;

use bitvec::vec::BitVec;
use smallvec::SmallVec;

use crate::constraints::watch::watch_each;
use crate::engine::{Cell, Conflict, Constraint, Inference, Reason, Setup, Supposing, Values, View, Weigher};

/// Along the line, the cells that hold one value form runs of just these lengths, in this order.
///
/// **Pruning:** full. Lines of up to 126 cells take a few word operations for each run; longer ones take a pass over
/// the line for each.
///
/// ```
/// use gridwright::constraints::Runs;
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(6, 0..=1)?;
/// model.post(Runs::new(model.cells(), 1, [3, 2]));
/// assert_eq!(model.solutions().next().unwrap().values(), [1, 1, 1, 0, 1, 1]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Runs {
    cells: Vec<Cell>,
    value: u32,
    lengths: Vec<usize>,
    /// Whether the line is long enough for the runs and the gaps between them.
    fits: bool,
}

impl Runs {
    /// The rule for the cells that hold `value`. Lengths of 0 are left out.
    pub fn new(cells: impl IntoIterator<Item = Cell>, value: u32, lengths: impl IntoIterator<Item = usize>) -> Self {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let lengths: Vec<usize> = lengths.into_iter().filter(|&length| length > 0).collect();
        let room = lengths.iter().try_fold(cells.len() + 1, |room, &length| room.checked_sub(length)?.checked_sub(1));
        Self { cells, value, lengths, fits: room.is_some() }
    }

    /// The same two passes, one place at a time.
    fn narrow_long(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let end = self.cells.len() + 1;
        let truths: Vec<_> =
            self.cells.iter().map(|cell| view.truth(cell.is(self.value))).chain([Some(false)]).collect();
        let may_skip = |place: usize| truths[place] != Some(true);
        let room = room_to_fill(&truths[..self.cells.len()]);
        let may_start = |place: usize, length: usize| room[place] >= length && may_skip(place + length);

        let mut reached: Vec<BitVec> = vec![BitVec::repeat(false, end + 1); self.lengths.len() + 1];
        reached[0].set(0, true);
        for run in 0..reached.len() {
            for place in 0..end {
                if reached[run][place] && may_skip(place) {
                    reached[run].set(place + 1, true);
                }
                if reached[run][place] && self.lengths.get(run).is_some_and(|&length| may_start(place, length)) {
                    reached[run + 1].set(place + self.lengths[run] + 1, true);
                }
            }
        }
        Conflict::unless(reached[self.lengths.len()][end])?;

        let mut empty = vec![false; end];
        let mut longest = vec![0; end];
        for run in (0..reached.len()).rev() {
            reached[run].set(end, run == self.lengths.len());
            for place in (0..end).rev() {
                let here = reached[run][place];
                let skips = here && may_skip(place) && reached[run][place + 1];
                let leads_on =
                    |&&length: &&usize| here && may_start(place, length) && reached[run + 1][place + length + 1];
                let start = self.lengths.get(run).filter(leads_on);
                if let Some(&length) = start {
                    empty[place + length] = true;
                    longest[place] = length.max(longest[place]);
                }
                empty[place] |= skips;
                reached[run].set(place, skips || start.is_some());
            }
        }
        let mut covered_until = 0;
        for (place, &cell) in self.cells.iter().enumerate() {
            covered_until = covered_until.max(place + longest[place]);
            if place >= covered_until {
                view.remove(cell, self.value)?;
            } else if !empty[place] {
                view.fix(cell, self.value)?;
            }
        }
        Ok(())
    }
}

/// From each place, how many cells in a row may be filled. It has the two places past the last cell too.
fn room_to_fill(truths: &[Option<bool>]) -> Vec<usize> {
    let mut room = vec![0; truths.len() + 2];
    for place in (0..truths.len()).rev() {
        if truths[place] != Some(false) {
            room[place] = room[place + 1] + 1;
        }
    }
    room
}

/// Defines the solver for the lines that fit in one word.
macro_rules! narrow_in_word {
    ($name:ident, $word:ty) => {
        fn $name(&self, view: &mut View<'_>) -> Result<(), Conflict> {
            /// Joins `bits` shifted by each distance below `length`.
            fn smear(mut bits: $word, length: usize, join: impl Fn($word, usize) -> $word) -> $word {
                let mut done = 1;
                while done < length {
                    let step = done.min(length - done);
                    bits = join(bits, step);
                    done += step;
                }
                bits
            }
            let mut may_fill: $word = 0;
            let mut may_skip: $word = 1;
            for &cell in self.cells.iter().rev() {
                let candidates = view.candidates(cell);
                may_fill = may_fill << 1 | <$word>::from(candidates.contains(self.value));
                may_skip = may_skip << 1 | <$word>::from(candidates != Values::only(self.value));
            }
            // A carry runs through the cells that may be empty. None runs downwards, so that way goes by doubling.
            let skip_on = |places: $word| places | (((places & may_skip) + may_skip) ^ may_skip);
            let mut spans = [may_skip; <$word>::BITS.ilog2() as usize];
            for i in 1..spans.len() {
                spans[i] = spans[i - 1] & spans[i - 1] >> (1 << (i - 1));
            }
            let skip_back = |places: $word| (0..spans.len()).fold(places, |all, i| all | all >> (1 << i) & spans[i]);

            let mut passes: SmallVec<[($word, $word); 16]> = SmallVec::new();
            let mut reached = skip_on(1);
            for &length in &self.lengths {
                let starts = reached & smear(may_fill, length, |bits, step| bits & bits >> step) & may_skip >> length;
                passes.push((reached, starts));
                reached = skip_on(starts << (length + 1));
            }
            let mut onward = skip_back(1 << (self.cells.len() + 1));
            Conflict::unless(reached & onward != 0)?;

            let mut filled: $word = 0;
            let mut empty: $word = reached & onward >> 1;
            for (&length, &(reached, starts)) in self.lengths.iter().zip(&passes).rev() {
                let starts = starts & onward >> (length + 1);
                onward = skip_back(starts);
                filled |= smear(starts, length, |bits, step| bits | bits << step);
                empty |= starts << length | reached & onward >> 1;
            }
            let mut settled = may_fill & may_skip & !(filled & empty);
            while settled != 0 {
                let place = settled.trailing_zeros() as usize;
                settled &= settled - 1;
                let literal = self.cells[place].is(self.value);
                view.require(if filled >> place & 1 != 0 { literal } else { !literal })?;
            }
            Ok(())
        }
    };
}

impl Runs {
    narrow_in_word!(narrow_short, u64);
    narrow_in_word!(narrow_medium, u128);
}

impl Constraint for Runs {
    fn setup(&self, setup: &mut Setup) {
        setup.label("runs");
        watch_each(setup, &self.cells);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        Conflict::unless(self.fits)?;
        match self.cells.len() {
            ..=62 => self.narrow_short(view),
            63..=126 => self.narrow_medium(view),
            _ => self.narrow_long(view),
        }
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        self.misfit(Supposing::new(view, removed))
    }

    fn weigher(&self) -> Option<&dyn Weigher> {
        self.fits.then_some(self)
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        self.overlap_in_words(inference)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::engine::from_fn;

    fn has_runs(values: &[u32], lengths: &[usize]) -> bool {
        values.split(|&value| value != 1).map(<[u32]>::len).filter(|&length| length > 0).eq(lengths.iter().copied())
    }

    #[test]
    fn all_three_solvers_prune_fully() {
        for lengths in [&[][..], &[1], &[9], &[10], &[3, 2], &[1, 1, 2], &[2, 1, 1, 2], &[5, 4], &[usize::MAX]] {
            let runs = Runs::new((0..9).map(Cell::new), 1, lengths.iter().copied());
            Check::constraint(9, 0..=1, runs.clone()).full_pruning().assert_matches(|v| has_runs(v, lengths));
            for solver in [Runs::narrow_medium, Runs::narrow_long].into_iter().filter(|_| runs.fits) {
                let runs = runs.clone();
                let line = from_fn(runs.cells.clone(), move |view| solver(&runs, view));
                Check::constraint(9, 0..=1, line).full_pruning().assert_matches(|v| has_runs(v, lengths));
            }
        }
    }

    #[test]
    fn any_other_value_parts_two_runs() {
        let runs = Runs::new((0..6).map(Cell::new), 1, [2, 0, 1]);
        Check::constraint(6, 0..=2, runs).full_pruning().assert_matches(|v| has_runs(v, &[2, 1]));
    }

    #[test]
    fn lines_on_either_side_of_a_word_have_every_arrangement() {
        for cells in [62, 63, 126, 127] {
            for (lengths, count) in [(vec![], 1), (vec![cells], 1), (vec![2], cells - 1), (vec![1, cells - 8, 2], 20)] {
                let mut model = crate::engine::Model::new(cells, 0..=1).unwrap();
                model.post(Runs::new(model.cells(), 1, lengths.clone()));
                assert_eq!(model.solutions().inspect(|s| assert!(has_runs(s.values(), &lengths))).count(), count);
            }
        }
    }
}
