//! Clauses and implications.

use smallvec::SmallVec;

use crate::engine::{Conflict, Constraint, Literal, Setup, View};

/// At least one of the statements is true.
///
/// **Pruning:** when all but one are false, the last is made true. That is full pruning if no two are about the same
/// cell.
///
/// ```
/// use gridwright::constraints::Clause;
/// use gridwright::engine::{Cell, Model};
///
/// let mut model = Model::new(2, 1..=3)?;
/// let (a, b) = (Cell::new(0), Cell::new(1));
/// model.post(Clause::new([a.is(1), b.is(1)]));
/// model.post(Clause::implies([a.is(1)], b.is(3)));
/// assert_eq!(model.solutions().count(), 3);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clause(SmallVec<[Literal; 4]>);

impl Clause {
    /// One of these, or more. With none, the rule cannot be met.
    pub fn new(literals: impl IntoIterator<Item = Literal>) -> Self {
        Self(literals.into_iter().collect())
    }

    /// If all the conditions are true, so is the consequence.
    pub fn implies(conditions: impl IntoIterator<Item = Literal>, consequence: Literal) -> Self {
        Self::new(conditions.into_iter().map(|condition| !condition).chain([consequence]))
    }

    /// These are not all true together.
    pub fn not_all(literals: impl IntoIterator<Item = Literal>) -> Self {
        Self::new(literals.into_iter().map(|literal| !literal))
    }
}

impl Constraint for Clause {
    fn setup(&self, setup: &mut Setup) {
        setup.label("at least one");
        setup.at_least_one(self.0.iter().copied());
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        // The declared structure is the whole rule.
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::engine::Cell;

    #[test]
    fn each_form_means_what_it_says() {
        let [a, b, c] = [0, 1, 2].map(Cell::new);
        let check = |clause| Check::constraint(3, 0..=2, clause).full_pruning();
        check(Clause::new([a.is(1), b.is_not(2), c.is(0)])).assert_matches(|v| v[0] == 1 || v[1] != 2 || v[2] == 0);
        check(Clause::implies([a.is(1), b.is(2)], c.is(0))).assert_matches(|v| v[..2] != [1, 2] || v[2] == 0);
        check(Clause::not_all([a.is(1), b.is(2)])).assert_matches(|v| v[..2] != [1, 2]);
        check(Clause::new([])).assert_matches(|_| false);
    }
}
