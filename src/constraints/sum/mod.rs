//! Weighted sums.

mod bounds;
mod combinations;
mod exact;

use super::Comparison;
use crate::engine::{Cell, Conflict, Constraint, Form, Setup, Term, View};
use crate::lanes::bits;

/// The cells, each times its weight, add up to a total, or stand to it as a [`Comparison`] says.
///
/// **Pruning:** each cell is kept within the bounds that the others leave, allowing for cells that are known to
/// differ. An equation with three open cells or fewer keeps only the values that are part of a solution. Cells that all
/// differ and hold single digits keep only the digits of combinations that still fit. `!=` waits for the last open cell.
///
/// ```
/// use gridwright::constraints::{Comparison, Sum};
/// use gridwright::engine::{Cell, Model};
///
/// let mut model = Model::new(3, 1..=9)?;
/// model.post(Sum::new(model.cells(), 7).distinct());
/// assert_eq!(model.solutions().count(), 6);
///
/// // The first cell is more than twice the second.
/// model.post(Sum::weighted([(Cell::new(0), 1), (Cell::new(1), -2)], Comparison::Greater, 0));
/// assert_eq!(model.solutions().next().unwrap().values(), [4, 1, 2]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sum {
    /// The cells as they were listed.
    cells: Vec<Cell>,
    /// Each cell once, group by group. A group's cells have one weight and are known to differ.
    terms: Vec<Term>,
    comparison: Comparison,
    total: i64,
    distinct: bool,
}

impl Sum {
    /// Which cells differ is kept for sums of up to this many.
    const MOST_TERMS_TO_GROUP: usize = u64::BITS as usize;

    /// The cells add up to `total`. A cell that is listed twice counts twice.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: i64) -> Self {
        Self::weighted(cells.into_iter().map(|cell| (cell, 1)), Comparison::Equal, total)
    }

    /// The sum of each cell times its weight stands so to `total`.
    pub fn weighted(terms: impl IntoIterator<Item = (Cell, i32)>, comparison: Comparison, total: i64) -> Self {
        let term = |(cell, weight): (Cell, i32)| Term { cell, group: 0, weight: weight.into(), differs: 0 };
        let mut terms: Vec<Term> = terms.into_iter().map(term).collect();
        let cells = terms.iter().map(|term| term.cell).collect();
        terms.sort_unstable_by_key(|term| term.cell);
        terms.dedup_by(|later, first| {
            first.weight += if first.cell == later.cell { later.weight } else { 0 };
            first.cell == later.cell
        });
        terms.retain(|term| term.weight != 0);
        terms.iter_mut().zip(0..).for_each(|(term, group)| term.group = group);
        Self { cells, terms, comparison, total, distinct: false }
    }

    /// Also requires that no two of the cells hold the same value, as in a killer cage.
    #[must_use]
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self.assuming_distinct(|_, _| true) }
    }

    /// Says which cells other rules keep different, such as those that share a row. The sum prunes more for knowing
    /// it, and does not enforce it.
    #[must_use]
    pub fn assuming_distinct(mut self, differ: impl Fn(Cell, Cell) -> bool) -> Self {
        if self.terms.len() <= Self::MOST_TERMS_TO_GROUP && !self.distinct {
            self.note_differences(&differ);
            self.form_groups();
            self.note_differences(&differ);
        }
        self
    }

    fn note_differences(&mut self, differ: impl Fn(Cell, Cell) -> bool) {
        for index in 0..self.terms.len() {
            self.terms[index].differs = 0;
            for earlier in 0..index {
                let differs = u64::from(differ(self.terms[earlier].cell, self.terms[index].cell));
                self.terms[index].differs |= differs << earlier;
                self.terms[earlier].differs |= differs << index;
            }
        }
    }

    /// Grows each group by the cell that leaves it the most others to take in, since large groups prune best.
    fn form_groups(&mut self) {
        let mut ungrouped = !u64::MAX.unbounded_shl(self.terms.len() as u32);
        for group in 0.. {
            if ungrouped == 0 {
                break;
            }
            let weight = self.terms[ungrouped.trailing_zeros() as usize].weight;
            let alike = bits(ungrouped).filter(|&index| self.terms[index].weight == weight);
            let mut eligible = alike.fold(0, |mask, index| mask | 1 << index);
            while let Some(best) = bits(eligible).max_by_key(|&i| (self.terms[i].differs & eligible).count_ones()) {
                self.terms[best].group = group;
                ungrouped &= !(1 << best);
                eligible &= self.terms[best].differs;
            }
        }
        self.terms.sort_unstable_by_key(|term| (term.group, term.cell));
    }

    /// The cells that are still open, and what they have left to add up to.
    #[inline]
    fn remainder(&self, view: &View<'_>) -> Remainder {
        let mut rest = Remainder { total: self.comparison.bounds(self.total).0, count: 0, open: [0; Remainder::KEPT] };
        for (index, term) in self.terms.iter().enumerate() {
            let candidates = view.candidates(term.cell);
            let open = candidates.is_open();
            rest.open[rest.count % Remainder::KEPT] = index as u32;
            rest.count += usize::from(open);
            rest.total -= if open { 0 } else { term.weight * i64::from(view.min(term.cell)) };
        }
        rest
    }

    fn avoid_total(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (mut open, mut sum) = (None, 0);
        for term in &self.terms {
            match view.value(term.cell) {
                Some(value) => sum += term.weight * i64::from(value),
                None if open.is_none() => open = Some(term),
                None => return Ok(()),
            }
        }
        let Some(last) = open else { return Conflict::unless(sum != self.total) };
        view.retain(last.cell, |value| sum + last.weight * i64::from(value) != self.total)
    }

    fn meet_total(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let rest = self.remainder(view);
        let open = if rest.count < Remainder::KEPT { &rest.open[..rest.count] } else { &[] };
        match *open {
            _ if rest.count == 0 => Conflict::unless(rest.total == 0),
            [last] => exact::one(&self.terms[last as usize], rest.total, view),
            [b, c] => exact::few(&self.terms, None, [b, c], rest.total, view),
            [a, b, c] => exact::few(&self.terms, Some(a), [b, c], rest.total, view),
            _ => combinations::narrow(&self.terms, open, rest.total, view).unwrap_or_else(|| self.keep_bounds(view)),
        }
    }

    fn keep_bounds(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        bounds::narrow(&self.terms, self.comparison.bounds(self.total), view)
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

impl Constraint for Sum {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a sum");
        setup.watch(self.terms.iter().map(|term| term.cell));
        if self.distinct {
            setup.distinct(self.cells.iter().copied());
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match self.comparison {
            Comparison::Equal => self.meet_total(view),
            Comparison::NotEqual => self.avoid_total(view),
            _ => self.keep_bounds(view),
        }
    }

    fn forms(&self) -> Option<Vec<Form>> {
        let equation = || vec![Form::Equation { terms: self.terms.clone(), total: self.total }];
        (self.comparison == Comparison::Equal).then(equation)
    }
}
