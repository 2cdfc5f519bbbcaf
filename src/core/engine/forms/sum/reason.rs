//! Why a sum passes one of its bounds: the weakest bounds on its cells with which it still does.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Linear, Term};
use crate::engine::cells::{Reason, Supposing, Values};

impl Linear {
    /// `None` if it takes more than each cell's bounds to see that the sum cannot be met.
    pub(crate) fn reason(&self, supposing: Supposing<'_, '_>) -> Option<Reason> {
        let (low, high) = self.bounds;
        self.exceeding(1, high, supposing).or_else(|| self.exceeding(-1, low.saturating_neg(), supposing))
    }

    /// Why the sum times `sign` is above `most`, if it is.
    fn exceeding(&self, sign: i64, most: i64, supposing: Supposing<'_, '_>) -> Option<Reason> {
        // The value with which a term adds least.
        let best = |term: &Term, values: Values| if sign * term.weight > 0 { values.min() } else { values.max() };
        let mut least = 0;
        for term in &self.terms {
            least += sign * term.weight * i64::from(best(term, supposing.candidates(term.cell))?);
        }
        if least <= most {
            return None;
        }
        // What there is to spare goes to loosen the latest bounds first.
        let mut spare = least.abs_diff(most) - 1;
        let mut terms: SmallVec<[&Term; 16]> = self.terms.iter().collect();
        terms.sort_by_key(|term| Reverse(supposing.cost(term.cell)));
        let mut statements = Vec::with_capacity(terms.len());
        for term in terms {
            let bound = best(term, supposing.candidates(term.cell))?;
            let room = bound.abs_diff(best(term, supposing.loosest(term.cell))?);
            let steps = u64::from(room).min(spare / term.weight.unsigned_abs()) as u32;
            spare -= u64::from(steps) * term.weight.unsigned_abs();
            let ruled_out =
                if sign * term.weight > 0 { Values::below(bound - steps) } else { Values::above(bound + steps) };
            statements.push((term.cell, Values::ALL - ruled_out));
        }
        Some(supposing.reason_within(statements))
    }
}
