//! How many towers can be seen along a line.

use smallvec::{SmallVec, smallvec};

use super::watch::watch_each;
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// So many cells of the line are greater than all that come before them, as in Skyscrapers.
///
/// **Pruning:** full, for this rule alone: it does not assume that the values differ.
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
}

impl Visible {
    /// The rule for these cells, nearest first.
    pub fn new(cells: impl IntoIterator<Item = Cell>, count: usize) -> Self {
        Self { cells: cells.into_iter().collect(), count, tallest: Values::ALL }
    }

    /// Also demands that the greatest value of the line is `tallest`. In a Latin square that is known, and saying so
    /// prunes far more.
    #[must_use]
    pub fn up_to(self, tallest: u32) -> Self {
        Self { tallest: Values::only(tallest), ..self }
    }
}

fn above_least(values: Values) -> Values {
    values.min().map_or(Values::NONE, Values::above)
}

fn below_greatest(values: Values) -> Values {
    values.max().map_or(Values::NONE, Values::below)
}

impl Constraint for Visible {
    fn setup(&self, setup: &mut Setup) {
        setup.label("visible");
        watch_each(setup, &self.cells);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (length, count) = (self.cells.len(), self.count);
        if count == 0 || count > length.min(Values::LIMIT as usize) {
            return Conflict::unless(count == 0 && length == 0 && self.tallest == Values::ALL);
        }
        // After each cell and for each number seen so far, less one: the heights that the tallest so far can have.
        let mut peaks: SmallVec<[Values; 64]> = smallvec![Values::NONE; length * count];
        peaks[0] = view.candidates(self.cells[0]);
        for index in 1..length {
            let (before, after) = peaks[(index - 1) * count..].split_at_mut(count);
            let candidates = view.candidates(self.cells[index]);
            let hides_it = Values::ALL - Values::below(view.min(self.cells[index]));
            after[0] = before[0] & hides_it;
            for seen in 1..count {
                after[seen] = before[seen] & hides_it | candidates & above_least(before[seen - 1]);
            }
        }
        let last = &mut peaks[(length - 1) * count..];
        last[..count - 1].fill(Values::NONE);
        last[count - 1] &= self.tallest;
        for index in (1..length).rev() {
            let (before, after) = peaks[(index - 1) * count..].split_at_mut(count);
            let candidates = view.candidates(self.cells[index]);
            let hides_it = Values::ALL - Values::below(view.min(self.cells[index]));
            let mut supported = Values::NONE;
            for seen in 0..count {
                let staying = before[seen] & after[seen] & hides_it;
                let rising = if seen + 1 < count { after[seen + 1] & candidates } else { Values::NONE };
                supported |= staying | below_greatest(staying) | rising & above_least(before[seen]);
                before[seen] = staying | before[seen] & below_greatest(rising);
            }
            view.keep(self.cells[index], supported)?;
        }
        view.keep(self.cells[0], peaks[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Check;

    #[test]
    fn counts_the_new_heights() {
        let seen = |v: &[u32]| (0..v.len()).filter(|&i| v[..i].iter().all(|&earlier| earlier < v[i])).count();
        for count in 0..=6 {
            let visible = Visible::new((0..5).map(Cell::new), count);
            Check::constraint(5, 0..=4, visible.clone()).full_pruning().assert_matches(|v| seen(v) == count);
            let check = Check::constraint(5, 0..=4, visible.up_to(3)).full_pruning();
            check.assert_matches(|v| seen(v) == count && v.iter().max() == Some(&3));
        }
    }
}
