//! A user's own order of search.

use crate::engine::cells::{Literal, View};

/// Chooses what the search tries next. See [`Model::branch_with`](crate::engine::Model::branch_with).
///
/// ```
/// use gridwright::engine::{Cell, Heuristic, Literal, Model, View};
///
/// struct GreatestFirst(Vec<Cell>);
///
/// impl Heuristic for GreatestFirst {
///     fn choose(&self, view: &View<'_>) -> Option<Literal> {
///         let open = self.0.iter().find(|&&cell| view.value(cell).is_none())?;
///         Some(open.is(view.max(*open)))
///     }
/// }
///
/// let mut model = Model::new(2, 1..=9)?;
/// model.branch_with(GreatestFirst(model.cells().collect()));
/// assert_eq!(model.solutions().next().unwrap().values(), [9, 9]);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub trait Heuristic: Send + Sync {
    /// The statement to try first; its opposite is tried second. For `None`, or a statement that is decided already,
    /// the engine chooses, so no heuristic can lose a solution.
    fn choose(&self, view: &View<'_>) -> Option<Literal>;
}
