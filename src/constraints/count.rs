//! How many cells hold certain values.

use super::Comparison;
use crate::engine::{Cell, Conflict, Constraint, Literal, Setup, Values, View};

/// The number of cells that hold one of some values, or of statements that are true, stands so to a target.
///
/// **Pruning:** complete, if no cell is listed twice. "Exactly one", "at most one" and "at least one" of some statements
/// are left to the engine, which can branch on the first.
///
/// ```
/// use gridwright::constraints::{Comparison, Count};
/// use gridwright::engine::{Model, Values};
///
/// let mut model = Model::new(4, 0..=1)?;
/// model.post(Count::new(model.cells(), Values::only(1), Comparison::Equal, 2));
/// assert_eq!(model.solutions().count(), 6);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count {
    /// Each cell, and the values with which it counts.
    terms: Vec<(Cell, Values)>,
    comparison: Comparison,
    target: i64,
}

impl Count {
    /// Counts the cells that hold one of `values`. A cell that is listed twice counts twice.
    pub fn new(cells: impl IntoIterator<Item = Cell>, values: Values, comparison: Comparison, target: usize) -> Self {
        Self::of_terms(cells.into_iter().map(|cell| (cell, values)).collect(), comparison, target)
    }

    /// Counts the statements that are true.
    pub fn literals(literals: impl IntoIterator<Item = Literal>, comparison: Comparison, target: usize) -> Self {
        let terms = literals.into_iter().map(|literal| (literal.cell(), literal.values()));
        Self::of_terms(terms.collect(), comparison, target)
    }

    fn of_terms(terms: Vec<(Cell, Values)>, comparison: Comparison, target: usize) -> Self {
        Self { terms, comparison, target: target.try_into().unwrap_or(i64::MAX) }
    }

    /// The terms as statements, if each is about a single value.
    fn as_literals(&self) -> Option<Vec<Literal>> {
        let literal = |&(cell, values): &(Cell, Values)| {
            let absent = || (Values::ALL - values).single().map(|value| cell.is_not(value));
            values.single().map(|value| cell.is(value)).or_else(absent)
        };
        self.terms.iter().map(literal).collect()
    }

    /// Makes every undecided term count, or not count.
    fn settle(&self, counts: bool, view: &mut View<'_>) -> Result<(), Conflict> {
        for &(cell, values) in &self.terms {
            let kept = if counts { values } else { Values::ALL - values };
            if view.candidates(cell).meets(kept) {
                view.keep(cell, kept)?;
            }
        }
        Ok(())
    }
}

impl Constraint for Count {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a count");
        let (low, high) = self.comparison.bounds(self.target);
        let (needs_one, allows_all) = (low == 1, high >= self.terms.len() as i64);
        let native = (low <= 1 && high == 1) || (needs_one && allows_all);
        match native.then(|| self.as_literals()).flatten() {
            Some(literals) if high != 1 => setup.at_least_one(literals),
            Some(literals) if needs_one => setup.exactly_one(literals),
            Some(literals) => setup.at_most_one(literals),
            None => setup.watch(self.terms.iter().map(|&(cell, _)| cell)),
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (mut sure, mut possible) = (0, 0);
        for &(cell, values) in &self.terms {
            let candidates = view.candidates(cell);
            sure += i64::from((candidates - values).is_empty());
            possible += i64::from(candidates.meets(values));
        }
        let (low, high) = match self.comparison {
            Comparison::NotEqual if sure == self.target => (sure + 1, i64::MAX),
            Comparison::NotEqual if possible == self.target => (i64::MIN, possible - 1),
            comparison => comparison.bounds(self.target),
        };
        Conflict::unless(sure <= high && possible >= low)?;
        if sure < possible && (sure == high || possible == low) { self.settle(possible == low, view) } else { Ok(()) }
    }
}
