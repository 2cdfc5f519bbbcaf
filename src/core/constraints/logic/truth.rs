//! Any test on a few statements, as a truth table.

use smallvec::SmallVec;

use crate::constraints::places::settle;
use crate::engine::{Cell, Conflict, Constraint, Literal, Reason, Setup, Supposing, View};

/// A bit for each way in which the statements can be true. Bit `i` of a row's number is statement `i`.
#[doc(hidden)]
pub type Rows = [u64; 4];

/// The statements are as one of the rows has them, unless one of some others is true.
#[derive(Debug)]
#[doc(hidden)]
pub struct Truth {
    pub(crate) rows: Rows,
    pub(crate) literals: SmallVec<[Literal; Self::MOST_STATEMENTS]>,
    /// The guards: if one of them is true, the table need not hold.
    pub(crate) unless: SmallVec<[Literal; 2]>,
}

impl Truth {
    pub const MOST_STATEMENTS: usize = 8;

    /// For each of the first six statements, the rows of a word in which it is true. The other two pick the word.
    const COLUMNS: [u64; 6] = [
        0xaaaa_aaaa_aaaa_aaaa,
        0xcccc_cccc_cccc_cccc,
        0xf0f0_f0f0_f0f0_f0f0,
        0xff00_ff00_ff00_ff00,
        0xffff_0000_ffff_0000,
        0xffff_ffff_0000_0000,
    ];

    /// The rows that agree with what is known of the statements.
    #[inline]
    fn left(&self, truths: impl Iterator<Item = Option<bool>>) -> Rows {
        let mut in_word = !0;
        let mut words = !0;
        for (index, truth) in truths.enumerate() {
            let column = Self::COLUMNS[index % Self::COLUMNS.len()];
            let [if_true, if_false] = [u64::from(truth != Some(false)), u64::from(truth != Some(true))];
            let agreeing = column & if_true.wrapping_neg() | !column & if_false.wrapping_neg();
            if index < Self::COLUMNS.len() {
                in_word &= agreeing;
            } else {
                words &= agreeing;
            }
        }
        let word = |word: usize| self.rows[word] & in_word & (words >> word & 1).wrapping_neg();
        [word(0), word(1), word(2), word(3)]
    }

    /// The truth that a statement has in all of some rows, if it has the same in each.
    #[inline]
    fn common(rows: Rows, statement: usize) -> Option<bool> {
        let [a, b, c, d] = rows;
        let column = Self::COLUMNS[statement % Self::COLUMNS.len()];
        let (if_true, if_false) = match statement {
            6 => (b | d, a | c),
            7 => (c | d, a | b),
            _ => ((a | b | c | d) & column, (a | b | c | d) & !column),
        };
        (if_true == 0 || if_false == 0).then_some(if_true != 0)
    }
}

impl Constraint for Truth {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.literals.iter().chain(&self.unless).map(|literal| literal.cell()));
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let rows = self.left(self.literals.iter().map(|&literal| view.truth(literal)));
        let mut guards = self.unless.iter().filter(|&&guard| view.truth(guard) != Some(false));
        match (guards.next(), guards.next()) {
            (Some(&last), None) if rows == [0; 4] => view.require(last),
            (Some(_), _) => Ok(()),
            (None, _) => {
                Conflict::unless(rows != [0; 4])?;
                for (index, &literal) in self.literals.iter().enumerate() {
                    if let Some(truth) = Self::common(rows, index)
                        && view.truth(literal).is_none()
                    {
                        settle(view, if truth { literal } else { !literal });
                    }
                }
                Ok(())
            }
        }
    }

    /// The decided statements, less each that is not needed to leave no row.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let mut truths: SmallVec<[_; Self::MOST_STATEMENTS]> =
            self.literals.iter().map(|&literal| supposing.truth(literal)).collect();
        let fails = |truths: &[Option<bool>]| self.left(truths.iter().copied()) == [0; 4];
        if !fails(&truths) || self.unless.iter().any(|&guard| supposing.truth(guard) != Some(false)) {
            return None;
        }
        let cost = |index: &usize| supposing.cost(self.literals[*index].cell());
        let mut order: SmallVec<[usize; Self::MOST_STATEMENTS]> =
            (0..truths.len()).filter(|index| cost(index) > 0).collect();
        order.sort_unstable_by_key(cost);
        for index in order.into_iter().rev() {
            let truth = truths[index].take();
            if !fails(&truths) {
                truths[index] = truth;
            }
        }
        let needed = self
            .literals
            .iter()
            .zip(truths)
            .filter_map(|(&literal, truth)| Some(if truth? { literal } else { !literal }));
        Some(supposing.reason(needed.chain(self.unless.iter().map(|&guard| !guard))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn only_the_rows_are_allowed_unless_a_guard_is_true() {
        let rows: Rows = [0x8001_0020_0400_0810, 0, 0x0100_0000_2000_0003, 0x4000_0000_0000_0100];
        let literals = (0..8).map(|cell| Cell::new(cell).is(1)).collect();
        let truth = Truth { rows, literals, unless: [Cell::new(8).is(1)].into_iter().collect() };
        Check::constraint(9, 0..=1, truth).full_pruning().assert_matches(|v| {
            let row = (0..8).map(|index| (v[index] as usize) << index).sum::<usize>();
            v[8] == 1 || rows[row / 64] >> (row % 64) & 1 == 1
        });
    }
}
