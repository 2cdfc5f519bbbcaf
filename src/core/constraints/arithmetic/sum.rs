//! Weighted sums.

use super::comparison::Comparison;
use crate::engine::{Cell, Conflict, Constraint, Declaration, Form, Linear, Reason, Setup, Supposing, View};

/// The cells, each times its weight, add up to a total, or stand to it as a [`Comparison`] says.
///
/// **Pruning:** each cell is kept within the bounds that the others leave, allowing for cells that are known to
/// differ. An equation with three open cells or fewer keeps only the values that are part of a solution. Cells that all
/// differ and hold single digits keep only the digits of combinations that still fit. `!=` waits for the last open
/// cell. A search also tells the sum which of its cells the model's other rules keep different, and derives further
/// sums from it and the houses.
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
    linear: Linear,
    /// The one total that it must not have, for `!=`.
    avoided: Option<i64>,
    distinct: bool,
}

impl Sum {
    /// The cells add up to `total`. A cell that is listed twice counts twice.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: i64) -> Self {
        Self::weighted(cells.into_iter().map(|cell| (cell, 1)), Comparison::Equal, total)
    }

    /// The sum of each cell times its weight is compared with `total`.
    pub fn weighted(terms: impl IntoIterator<Item = (Cell, i32)>, comparison: Comparison, total: i64) -> Self {
        Self::of_terms(terms.into_iter().collect(), comparison, total)
    }

    fn of_terms(terms: Vec<(Cell, i32)>, comparison: Comparison, total: i64) -> Self {
        Self {
            cells: terms.iter().map(|term| term.0).collect(),
            linear: Linear::new(terms, comparison.bounds(total)),
            avoided: (comparison == Comparison::NotEqual).then_some(total),
            distinct: false,
        }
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
        self.linear.learn_differences(&differ);
        self
    }

    fn avoid_total(&self, total: i64, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut open = None;
        let mut sum = 0;
        for term in &self.linear.terms {
            match view.value(term.cell) {
                Some(value) => sum += term.weight * i64::from(value),
                None if open.is_none() => open = Some(term),
                None => return Ok(()),
            }
        }
        let Some(last) = open else { return Conflict::unless(sum != total) };
        view.retain(last.cell, |value| sum + last.weight * i64::from(value) != total)
    }
}

impl Constraint for Sum {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a sum");
        setup.watch(self.linear.terms.iter().map(|term| term.cell));
        if self.distinct {
            setup.distinct(self.cells.iter().copied());
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match self.avoided {
            Some(total) => self.avoid_total(total, view),
            None => self.linear.narrow(view),
        }
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        self.linear.reason(Supposing::new(view, removed))
    }

    fn declare(&self) -> Option<Declaration> {
        if self.avoided.is_some() {
            return None;
        }
        let sum = Form::Sum(self.linear.clone());
        Some(if self.distinct {
            Declaration::of([Form::Distinct(self.cells.clone()), sum])
        } else {
            Declaration::of([sum])
        })
    }
}
