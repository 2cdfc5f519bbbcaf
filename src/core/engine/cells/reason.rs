//! Why a constraint made a deduction.

use super::{Cell, Literal, Values};

/// Statements that are all true, and from which a deduction follows. It can be collected from [`Literal`]s.
///
/// ```
/// use gridwright::engine::{Cell, Conflict, Constraint, Reason, Setup, View};
/// use gridwright::testing::Check;
///
/// /// No two of the cells hold 1.
/// struct Lonely(Vec<Cell>);
///
/// impl Constraint for Lonely {
///     fn setup(&self, setup: &mut Setup) {
///         setup.watch(self.0.iter().copied());
///     }
///
///     fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
///         let Some(&first) = self.0.iter().find(|&&cell| view.value(cell) == Some(1)) else { return Ok(()) };
///         self.0.iter().filter(|&&cell| cell != first).try_for_each(|&cell| view.remove(cell, 1))
///     }
///
///     fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
///         let ones = self.0.iter().map(|cell| cell.is(1)).filter(|&one| view.truth(one) == Some(true));
///         Some(ones.take(if removed.is_some() { 1 } else { 2 }).collect())
///     }
/// }
///
/// let check = Check::constraint(5, 0..=2, Lonely((0..5).map(Cell::new).collect()));
/// check.assert_matches(|values| values.iter().filter(|&&value| value == 1).count() <= 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason(pub(crate) Vec<(Cell, Values)>);

impl Reason {
    /// A reason with no statement yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a statement.
    #[inline]
    pub fn push(&mut self, literal: Literal) {
        self.within(literal.cell, literal.values());
    }

    /// Adds the statement that `cell` holds one of `values`: a literal for each value that it does not hold.
    #[inline]
    pub fn within(&mut self, cell: Cell, values: Values) {
        self.0.push((cell, values));
    }
}

impl Extend<Literal> for Reason {
    fn extend<I: IntoIterator<Item = Literal>>(&mut self, literals: I) {
        literals.into_iter().for_each(|literal| self.push(literal));
    }
}

impl FromIterator<Literal> for Reason {
    fn from_iter<I: IntoIterator<Item = Literal>>(literals: I) -> Self {
        let mut reason = Self::new();
        reason.extend(literals);
        reason
    }
}
