//! Linear constraints: a weighted sum lies between two bounds.

mod bounds;
mod combinations;
mod exact;
mod reason;
mod term;

pub(crate) use term::Term;

use crate::engine::cells::{Cell, View};
use crate::engine::conflict::Conflict;
use crate::lanes::bits;

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Linear {
    /// Each cell once, group by group.
    pub terms: Vec<Term>,
    /// The least and greatest that the sum may be.
    bounds: (i64, i64),
}

impl Linear {
    /// Which cells differ is kept for sums of up to this many.
    const MOST_TERMS_TO_GROUP: usize = u64::BITS as usize;

    /// A cell that is listed twice counts twice.
    pub(crate) fn new(terms: impl IntoIterator<Item = (Cell, i32)>, bounds: (i64, i64)) -> Self {
        let term = |(cell, weight): (Cell, i32)| Term { cell, group: 0, weight: weight.into(), differs: 0 };
        Self::merging(terms.into_iter().map(term).collect(), bounds)
    }

    fn merging(mut terms: Vec<Term>, bounds: (i64, i64)) -> Self {
        terms.sort_unstable_by_key(|term| term.cell);
        terms.dedup_by(|later, first| {
            let is_repeat = first.cell == later.cell;
            if is_repeat {
                first.weight += later.weight;
            }
            is_repeat
        });
        terms.retain(|term| term.weight != 0);
        for (term, group) in terms.iter_mut().zip(0..) {
            term.group = group;
        }
        Self { terms, bounds }
    }

    /// What the terms add up to, if this is an equation.
    pub fn total(&self) -> Option<i64> {
        (self.bounds.0 == self.bounds.1).then_some(self.bounds.0)
    }

    /// Takes note of more cells that differ, which lets it prune more.
    pub(crate) fn learn_differences(&mut self, differ: &dyn Fn(Cell, Cell) -> bool) {
        if self.terms.len() > Self::MOST_TERMS_TO_GROUP {
            return;
        }
        let mut has_learned = false;
        for index in 0..self.terms.len() {
            for earlier in bits(!self.terms[index].differs & ((1 << index) - 1)) {
                if differ(self.terms[earlier].cell, self.terms[index].cell) {
                    self.terms[index].differs |= 1 << earlier;
                    self.terms[earlier].differs |= 1 << index;
                    has_learned = true;
                }
            }
        }
        if has_learned {
            self.form_groups();
        }
    }

    /// Grows each group by the cell that leaves it the most others to take in, since large groups prune best.
    fn form_groups(&mut self) {
        let mut ungrouped = !u64::MAX.unbounded_shl(self.terms.len() as u32);
        let mut grouped = Vec::with_capacity(self.terms.len());
        let mut new_places = [0; Self::MOST_TERMS_TO_GROUP];
        while ungrouped != 0 {
            let group = grouped.len() as u32;
            let weight = self.terms[ungrouped.trailing_zeros() as usize].weight;
            let alike = bits(ungrouped).filter(|&index| self.terms[index].weight == weight);
            let mut eligible = alike.fold(0, |mask, index| mask | 1 << index);
            while let Some(best) = bits(eligible).max_by_key(|&i| (self.terms[i].differs & eligible).count_ones()) {
                new_places[best] = grouped.len();
                grouped.push(Term { group, ..self.terms[best] });
                ungrouped &= !(1 << best);
                eligible &= self.terms[best].differs;
            }
        }
        for term in &mut grouped {
            term.differs = bits(term.differs).fold(0, |mask, old| mask | 1 << new_places[old]);
        }
        self.terms = grouped;
    }

    pub(crate) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let keep_bounds = |view: &mut View<'_>| bounds::narrow(&self.terms, self.bounds, view);
        let Some(total) = self.total() else { return keep_bounds(view) };
        let rest = self.remainder(total, view);
        let open = if rest.count < Remainder::KEPT { &rest.open[..rest.count] } else { &[] };
        match *open {
            _ if rest.count == 0 => Conflict::unless(rest.total == 0),
            [last] => exact::one(&self.terms[last as usize], rest.total, view),
            [b, c] => exact::few(&self.terms, None, [b, c], rest.total, view),
            [a, b, c] => exact::few(&self.terms, Some(a), [b, c], rest.total, view),
            _ => combinations::narrow(&self.terms, open, rest.total, view).unwrap_or_else(|| keep_bounds(view)),
        }
    }

    /// The cells that are still open, and what they have left to add up to.
    #[inline]
    fn remainder(&self, total: i64, view: &View<'_>) -> Remainder {
        let mut rest = Remainder { total, count: 0, open: [0; Remainder::KEPT] };
        for (index, term) in self.terms.iter().enumerate() {
            let candidates = view.candidates(term.cell);
            let open = candidates.is_open();
            rest.open[rest.count % Remainder::KEPT] = index as u32;
            rest.count += usize::from(open);
            rest.total -= if open { 0 } else { term.weight * i64::from(view.min(term.cell)) };
        }
        rest
    }
}

struct Remainder {
    total: i64,
    count: usize,
    /// The places of the open terms, if there are fewer than [`Self::KEPT`].
    open: [u32; Self::KEPT],
}

impl Remainder {
    const KEPT: usize = 16;
}
