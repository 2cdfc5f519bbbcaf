//! At least one of several rules.

use std::fmt;

use smallvec::SmallVec;

use crate::engine::{Alternative, Cell, Conflict, Constraint, Setup, Values, View};

/// At least one of some constraints holds. A pair or a list of constraints is one that holds when they all do.
///
/// **Pruning:** each is tried in turn, and a candidate stays if any leaves it (constructive disjunction).
///
/// ```
/// use gridwright::constraints::{AnyOf, Sum};
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(2, 1..=9)?;
/// model.post(AnyOf::new([3, 17].map(|total| Sum::new(model.cells(), total))));
/// assert_eq!(model.solutions().count(), 4);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub struct AnyOf(Vec<Alternative>);

impl AnyOf {
    /// With no alternative it never holds.
    pub fn new(alternatives: impl IntoIterator<Item: Constraint + 'static>) -> Self {
        Self(alternatives.into_iter().map(|alternative| Alternative::new(Box::new(alternative))).collect())
    }
}

impl Constraint for AnyOf {
    fn setup(&self, setup: &mut Setup) {
        setup.label("one of several rules");
        setup.costly();
        let scopes: Option<Vec<&Vec<Cell>>> = self.0.iter().map(|alternative| alternative.scope.as_ref()).collect();
        if let Some(scopes) = scopes {
            setup.watch(scopes.into_iter().flatten().copied());
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        // The cells that each possible alternative so far has narrowed, with what they have left between them.
        let mut narrowed: Option<SmallVec<[(Cell, Values); 16]>> = None;
        for alternative in &self.0 {
            view.attempt(
                |view| alternative.narrow(view),
                |view, changed| match &mut narrowed {
                    Some(cells) => cells.iter_mut().for_each(|(cell, left)| *left |= view.candidates(*cell)),
                    None => narrowed = Some(changed.map(|cell| (cell, view.candidates(cell))).collect()),
                },
            );
            if let Some(cells) = &mut narrowed {
                cells.retain(|(cell, left)| *left != view.candidates(*cell));
                if cells.is_empty() {
                    return Ok(());
                }
            }
        }
        narrowed.ok_or(Conflict::new())?.into_iter().try_for_each(|(cell, left)| view.keep(cell, left))
    }
}

impl fmt::Debug for AnyOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyOf").field("alternatives", &self.0.len()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::constraints::{AllDifferent, Clause, Sum};

    #[test]
    fn one_alternative_is_enough() {
        let [a, b, c, d] = [0, 1, 2, 3].map(Cell::new);
        let alternatives: [Box<dyn Constraint>; 3] = [
            Box::new((AllDifferent::new([a, b, c]), Sum::new([c, d], 3))),
            Box::new(Sum::new([a, b, d], 8)),
            Box::new(AnyOf::new([Clause::new([a.is(0)]), Clause::new([d.is(3), c.is(3)])])),
        ];
        Check::constraint(4, 0..=3, AnyOf::new(alternatives)).assert_matches(|v| {
            let differ = v[0] != v[1] && v[1] != v[2] && v[0] != v[2];
            differ && v[2] + v[3] == 3 || v[0] + v[1] + v[3] == 8 || v[0] == 0 || v[3] == 3 || v[2] == 3
        });
    }

    #[test]
    fn no_alternative_never_holds() {
        Check::constraint(1, 0..=1, AnyOf::new(Vec::<Sum>::new())).assert_matches(|_| false);
    }
}
