//! Weights, of which some are chosen to make a small total.

use smallvec::SmallVec;

use crate::constraints::places::settle;
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Reason, Setup, Supposing, Values, View};

/// The weights of the statements that are true add up to a total below 128. Each statement is about a cell of its own.
///
/// **Pruning:** full. The sums that can be made are kept as a set, so a weight costs one shift.
#[derive(Debug)]
pub(crate) struct SubsetSum {
    pub terms: Vec<(Literal, i32)>,
    pub total: u32,
}

/// The sums that can be made from some others with one more term. A negative weight goes back.
#[inline]
fn advance(sums: Values, weight: i32, truth: Option<bool>) -> Values {
    match truth {
        Some(true) => sums.shifted(weight),
        Some(false) => sums,
        None => sums | sums.shifted(weight),
    }
}

impl SubsetSum {
    /// The sums that can be made before each term, and last of all with every one.
    fn sums_before(&self, truths: &[Option<bool>]) -> SmallVec<[Values; 24]> {
        let mut sums = SmallVec::from_elem(Values::only(0), truths.len() + 1);
        for (index, (&(_, weight), &truth)) in self.terms.iter().zip(truths).enumerate() {
            sums[index + 1] = advance(sums[index], weight, truth);
        }
        sums
    }

    fn truths(&self, truth: impl Fn(Literal) -> Option<bool>) -> SmallVec<[Option<bool>; 32]> {
        self.terms.iter().map(|&(literal, _)| truth(literal)).collect()
    }
}

impl Constraint for SubsetSum {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.terms.iter().map(|(literal, _)| literal.cell()));
        setup.idempotent();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let truths = self.truths(|literal| view.truth(literal));
        let before = self.sums_before(&truths);
        // The sums from which the later terms can make the total.
        let mut wanted = Values::only(self.total);
        Conflict::unless(before[truths.len()].meets(wanted))?;
        for (index, &(literal, weight)) in self.terms.iter().enumerate().rev() {
            match truths[index] {
                None if !before[index].meets(wanted) => settle(view, literal),
                None if !before[index].shifted(weight).meets(wanted) => settle(view, !literal),
                _ => {}
            }
            wanted = advance(wanted, -weight, truths[index]);
        }
        Ok(())
    }

    /// From the lightest term up, it forgets each that the total cannot be made without knowing.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let mut truths = self.truths(|literal| supposing.truth(literal));
        let before = self.sums_before(&truths);
        let mut wanted = Values::only(self.total);
        if before[truths.len()].meets(wanted) {
            return None;
        }
        for (index, &(literal, weight)) in self.terms.iter().enumerate().rev() {
            if supposing.cost(literal.cell()) > 1 && !advance(before[index], weight, None).meets(wanted) {
                truths[index] = None;
            }
            wanted = advance(wanted, -weight, truths[index]);
        }
        let known = self.terms.iter().zip(truths);
        Some(supposing.reason(known.filter_map(|(&(literal, _), truth)| Some(if truth? { literal } else { !literal }))))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        Some(inference.or_else("its total could not be made"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn the_chosen_weights_make_the_total() {
        let weights = [120, 7, 5, 5, 2, 1];
        for total in [0, 4, 6, 10, 13, 19, 21, 127] {
            let terms = weights.iter().enumerate().map(|(cell, &weight)| (Cell::new(cell).is(1), weight)).collect();
            Check::constraint(6, 0..=1, SubsetSum { terms, total }).assert_matches(|chosen| {
                chosen.iter().zip(weights).map(|(&is_chosen, weight)| is_chosen * weight as u32).sum::<u32>() == total
            });
        }
    }
}
