//! How many towers can be seen along a line.

use smallvec::{SmallVec, smallvec};

use crate::constraints::watch::watch_each;
use crate::engine::{Cell, Conflict, Constraint, Inference, Setup, Values, View};

/// So many cells of the line are greater than all that come before them, as in Skyscrapers.
///
/// **Pruning:** full, for this rule alone: unless told, it does not assume that the values differ.
///
/// ```
/// use gridwright::constraints::{AllDifferent, Visible};
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(4, 1..=4)?;
/// model.post(AllDifferent::new(model.cells()));
/// model.post(Visible::new(model.cells(), 2));
/// assert_eq!(model.solutions().count(), 11);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Visible {
    cells: Vec<Cell>,
    count: usize,
    tallest: Values,
    /// Whether a cell may hide behind one of its own height.
    ties: bool,
}

impl Visible {
    /// The rule for these cells, nearest first.
    pub fn new(cells: impl IntoIterator<Item = Cell>, count: usize) -> Self {
        Self { cells: cells.into_iter().collect(), count, tallest: Values::ALL, ties: true }
    }

    /// Also demands that the greatest value of the line is `tallest`. In a Latin square that is known, and saying so
    /// prunes far more.
    #[must_use]
    pub fn up_to(self, tallest: u32) -> Self {
        Self { tallest: Values::only(tallest), ..self }
    }

    /// Says that other rules keep the cells different. It prunes more for knowing that, and does not enforce it.
    #[must_use]
    pub fn assuming_distinct(self) -> Self {
        Self { ties: false, ..self }
    }
}

impl Constraint for Visible {
    fn setup(&self, setup: &mut Setup) {
        setup.label("visible");
        if self.ties { watch_each(setup, &self.cells) } else { setup.watch(self.cells.iter().copied()) }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let length = self.cells.len();
        let count = self.count;
        if count == 0 || count > length.min(Values::LIMIT as usize) {
            return Conflict::unless(count == 0 && length == 0 && self.tallest == Values::ALL);
        }
        // After each cell and for each number seen so far, less one: the heights that the tallest so far can have.
        let mut peaks: SmallVec<[Values; 64]> = smallvec![Values::NONE; length * count];
        peaks[0] = view.candidates(self.cells[0]);
        let least = self.cells.iter().map(|&cell| view.min(cell)).min().unwrap_or(0);
        // The others have seen more than there were cells, or cannot see enough in those that are left.
        let within_reach = |index: usize| (count + index).saturating_sub(length)..count.min(index + 1);
        for index in 1..length {
            let (before, after) = peaks[(index - 1) * count..].split_at_mut(count);
            let candidates = view.candidates(self.cells[index]);
            let hides_it = Values::ALL - Values::below(view.min(self.cells[index]) + u32::from(!self.ties));
            // The tallest of so many different heights is no lower than this.
            let too_low = if self.ties { Values::NONE } else { Values::below(least + index as u32) };
            for seen in within_reach(index) {
                let rising = if seen > 0 { candidates & before[seen - 1].above_least() } else { Values::NONE };
                after[seen] = (before[seen] & hides_it | rising) - too_low;
            }
        }
        let last = &mut peaks[(length - 1) * count..];
        last[..count - 1].fill(Values::NONE);
        last[count - 1] &= self.tallest;
        for index in (1..length).rev() {
            let (before, after) = peaks[(index - 1) * count..].split_at_mut(count);
            let candidates = view.candidates(self.cells[index]);
            let hides_it = Values::ALL - Values::below(view.min(self.cells[index]) + u32::from(!self.ties));
            let mut supported = Values::NONE;
            for seen in within_reach(index - 1) {
                let staying = before[seen] & after[seen] & hides_it;
                let rising = if seen + 1 < count { after[seen + 1] & candidates } else { Values::NONE };
                supported |= if self.ties { staying } else { Values::NONE }
                    | staying.below_greatest()
                    | rising & before[seen].above_least();
                before[seen] = staying | before[seen] & rising.below_greatest();
            }
            view.keep(self.cells[index], supported)?;
        }
        view.keep(self.cells[0], peaks[0])
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let others = if inference.changes().is_empty() { "could not be" } else { "must be" };
        Some(format!("exactly {} of them {others} taller than all that stand before", self.count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn counts_the_new_heights() {
        let seen = |v: &[u32]| (0..v.len()).filter(|&i| v[..i].iter().all(|&earlier| earlier < v[i])).count();
        for count in 0..=6 {
            let visible = Visible::new((0..5).map(Cell::new), count);
            Check::constraint(5, 0..=4, visible.clone()).full_pruning().assert_matches(|v| seen(v) == count);
            let differing =
                (crate::constraints::AllDifferent::new((0..5).map(Cell::new)), visible.clone().assuming_distinct());
            let all_differ = |v: &[u32]| (1..5).all(|i| !v[..i].contains(&v[i]));
            Check::constraint(5, 0..=5, differing).assert_matches(|v| seen(v) == count && all_differ(v));
            let check = Check::constraint(5, 0..=4, visible.up_to(3)).full_pruning();
            check.assert_matches(|v| seen(v) == count && v.iter().max() == Some(&3));
        }
    }
}
