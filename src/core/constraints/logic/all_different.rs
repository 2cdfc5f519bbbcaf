//! No value twice.

use crate::engine::{Cell, Conflict, Constraint, Declaration, Form, Setup, View};

/// No two of the cells hold the same value.
///
/// **Pruning:** a fixed value leaves the other cells, and too few values for the cells is a conflict. Where the cells
/// were made with just as many values as there are cells, a value with one place left goes there.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(4, 1..=4)?;
/// model.post(AllDifferent::new(model.cells()));
/// assert_eq!(model.solutions().count(), 24);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AllDifferent(Vec<Cell>);

impl AllDifferent {
    /// The rule for these cells.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl Constraint for AllDifferent {
    fn setup(&self, setup: &mut Setup) {
        setup.label("all different");
        setup.distinct(self.0.iter().copied());
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        // The declared structure is the whole rule.
        Ok(())
    }

    fn declare(&self) -> Option<Declaration> {
        Some(Declaration::of([Form::Distinct(self.0.clone())]))
    }
}
