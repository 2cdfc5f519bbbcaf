//! A run of values, in any order.

use crate::engine::{Cell, Conflict, Constraint, Declaration, Form, Setup, View, narrow_run};

/// The cells hold a run of consecutive values, in any order and with no repeat: a renban line, or a straight.
///
/// **Pruning:** as [`AllDifferent`](crate::constraints::AllDifferent). Besides, a run stays only while each cell can
/// take one of its values and each of its values has a place, and a value that every run needs goes in its last place.
///
/// ```
/// use gridwright::constraints::Consecutive;
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(3, 1..=4)?;
/// model.post(Consecutive::new(model.cells()));
/// assert_eq!(model.solutions().count(), 2 * 6);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Consecutive(Vec<Cell>);

impl Consecutive {
    /// The rule for these cells. It cannot be met if one is listed twice.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl Constraint for Consecutive {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a run of consecutive values");
        setup.distinct(self.0.iter().copied());
        setup.watch(self.0.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        narrow_run(&self.0, view)
    }

    fn declare(&self) -> Option<Declaration> {
        Some(Declaration::of([Form::Distinct(self.0.clone()), Form::Run(self.0.clone())]))
    }
}
