//! How many cells hold certain values.

use super::comparison::Comparison;
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Reason, Setup, Values, View};

/// The number of cells that hold one of some values, or of statements that are true, is compared with a target.
///
/// **Pruning:** complete, if no cell is listed twice. "Exactly one", "at most one" and "at least one" of some
/// statements are left to the engine, which can branch on the first.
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
    /// Whether the engine enforces it as declared structure.
    native: bool,
}

impl Count {
    /// Counts the cells that hold one of `values`. A cell that is listed twice counts twice.
    pub fn new(cells: impl IntoIterator<Item = Cell>, values: Values, comparison: Comparison, target: usize) -> Self {
        Self::of_terms(cells.into_iter().map(|cell| (cell, values)).collect(), comparison, target)
    }

    /// Counts the statements that are true.
    pub fn literals(literals: impl IntoIterator<Item = Literal>, comparison: Comparison, target: usize) -> Self {
        Self::of_terms(literals.into_iter().map(Literal::fact).collect(), comparison, target)
    }

    fn of_terms(terms: Vec<(Cell, Values)>, comparison: Comparison, target: usize) -> Self {
        let target = target.try_into().unwrap_or(i64::MAX);
        let (low, high) = comparison.bounds(target);
        let about_one = (low <= 1 && high == 1) || (low == 1 && high >= terms.len() as i64);
        let native = about_one && terms.iter().all(|term| literal(term).is_some());
        Self { terms, comparison, target, native }
    }

    /// A reason of `wanted` terms that are known to count, or unless `counts`, known not to. `None` if there are too
    /// few. The cell of a value that was `removed` is supposed to hold it, and needs no statement.
    fn known_terms(
        &self,
        counts: bool,
        mut wanted: i64,
        view: &View<'_>,
        removed: Option<(Cell, u32)>,
    ) -> Option<Reason> {
        let mut known = Vec::new();
        for &(cell, values) in &self.terms {
            let values = if counts { values } else { Values::ALL - values };
            match removed {
                Some((supposed, value)) if supposed == cell => wanted -= i64::from(values.contains(value)),
                _ if (view.candidates(cell) - values).is_empty() => known.push((cell, values)),
                _ => {}
            }
        }
        if known.len() as i64 > wanted {
            known.sort_by_key(|&(cell, _)| view.depth(cell));
            known.truncate(wanted.max(0) as usize);
        }
        (known.len() as i64 >= wanted).then_some(Reason(known))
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

/// Why a count that is at one of its ends settles the rest.
pub(crate) fn count_in_words(are_needed: bool, target: i64) -> String {
    match (are_needed, target) {
        (true, 1) => "it has only one place left",
        (true, _) => "it needs every place that is left",
        (false, 0) => "it may have none",
        (false, _) => "it has all that it may have",
    }
    .to_owned()
}

/// The term as a statement, if it is about a single value.
fn literal(&(cell, values): &(Cell, Values)) -> Option<Literal> {
    let absent = || (Values::ALL - values).single().map(|value| cell.is_not(value));
    values.single().map(|value| cell.is(value)).or_else(absent)
}

impl Constraint for Count {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a count");
        let literals = self.terms.iter().filter_map(literal);
        match self.comparison.bounds(self.target) {
            _ if !self.native => setup.watch(self.terms.iter().map(|&(cell, _)| cell)),
            (1, 1) => setup.exactly_one(literals),
            (_, 1) => setup.at_most_one(literals),
            _ => setup.at_least_one(literals),
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if self.native {
            return Ok(());
        }
        let mut sure = 0;
        let mut possible = 0;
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

    /// Just enough of the terms that count to pass the most, or of those that do not to miss the least.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let (low, high) = self.comparison.bounds(self.target);
        let too_many = self.known_terms(true, high + 1, view, removed);
        too_many.or_else(|| self.known_terms(false, self.terms.len() as i64 - low + 1, view, removed))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        if self.comparison == Comparison::NotEqual {
            return None;
        }
        let &(changed, left) = inference.changes().first()?;
        let &(_, values) = self.terms.iter().find(|term| term.0 == changed)?;
        Some(count_in_words(left.meets(values), self.target))
    }
}
