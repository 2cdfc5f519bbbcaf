//! Any relation between two cells.

use std::sync::Arc;

use crate::constraints::watch::watch_each;
use crate::engine::{Cell, Chain, Conflict, Constraint, Declaration, Form, Pairs, Setup, View};

/// Which pairs of values go together. It is worked out once, into tables that all the pairs of cells which it is
/// applied to share.
///
/// **Pruning:** complete. A value stays only if the other cell has a candidate that goes with it.
///
/// ```
/// use gridwright::constraints::Relation;
/// use gridwright::engine::{Cell, Model};
///
/// let double = Relation::new(1..=9, |a, b| b == 2 * a);
/// let mut model = Model::new(4, 1..=9)?;
/// model.post(double.between(Cell::new(0), Cell::new(1)));
/// model.post(double.along([1, 2, 3].map(Cell::new)));
/// assert_eq!(model.solutions().next().unwrap().values(), [1, 2, 4, 8]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Relation(Arc<Pairs>);

impl Relation {
    /// The pairs of `values` that pass the test. Any other value goes with nothing.
    pub fn new(values: impl IntoIterator<Item = u32>, related: impl Fn(u32, u32) -> bool) -> Self {
        Self(Arc::new(Pairs::new(values.into_iter().collect(), related)))
    }

    /// The rule that `first` stands in this relation to `second`.
    pub fn between(&self, first: Cell, second: Cell) -> Related {
        self.along([first, second])
    }

    /// The rule that each cell stands in this relation to the next.
    pub fn along(&self, cells: impl IntoIterator<Item = Cell>) -> Related {
        Related(Chain { pairs: Arc::clone(&self.0), cells: cells.into_iter().collect() })
    }
}

/// A [`Relation`] applied to two cells, or along a line of them.
#[derive(Clone, Debug)]
pub struct Related(Chain);

impl Constraint for Related {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a relation");
        watch_each(setup, &self.0.cells);
    }

    #[inline]
    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)
    }

    fn declare(&self) -> Option<Declaration> {
        Some(Declaration::of([Form::Chain(self.0.clone())]))
    }
}
