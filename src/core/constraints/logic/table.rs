//! A list of the allowed combinations.

use std::sync::Arc;

use crate::Error;
use crate::constraints::watch::watch_each;
use crate::engine::{Cell, Conflict, Constraint, Declaration, Form, Reason, Setup, Supposing, Tuples, Values, View};

/// The cells, in order, hold one of the listed rows of values.
///
/// **Pruning:** full. A candidate stays only if a row that is still possible has it. Rows are tried 64 at a time.
///
/// ```
/// use gridwright::constraints::Table;
/// use gridwright::engine::{Cell, Model};
///
/// let mut model = Model::new(3, 1..=13)?;
/// model.post(Table::new(model.cells(), [[3, 4, 5], [6, 8, 10], [5, 12, 13]])?);
/// model.give(Cell::new(1), 8);
/// assert_eq!(model.solutions().next().unwrap().values(), [6, 8, 10]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table(Arc<Tuples>);

impl Table {
    /// The rule for these cells. A row with a value that its cell cannot take is simply never used.
    ///
    /// # Errors
    /// If a row has not one value for each cell.
    pub fn new(
        cells: impl IntoIterator<Item = Cell>,
        rows: impl IntoIterator<Item = impl AsRef<[u32]>>,
    ) -> Result<Self, Error> {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let mut values = Vec::new();
        let mut count = 0_usize;
        for row in rows {
            let row = row.as_ref();
            if row.len() != cells.len() {
                return Err(Error::input(format!(
                    "a row of the table has {} values for {} cells",
                    row.len(),
                    cells.len()
                )));
            }
            if row.iter().all(|&value| value < Values::LIMIT) {
                values.extend_from_slice(row);
                count += 1;
            }
        }
        Ok(Self(Arc::new(Tuples::new(cells, &values, count))))
    }
}

impl Constraint for Table {
    fn setup(&self, setup: &mut Setup) {
        setup.label("table");
        watch_each(setup, &self.0.cells);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        self.0.reason(Supposing::new(view, removed))
    }

    fn declare(&self) -> Option<Declaration> {
        Some(Declaration::of([Form::Table(Arc::clone(&self.0))]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn allows_just_its_rows_across_several_blocks() {
        let rule = |v: &[u32]| (v[0] * v[1] + 3 * v[2] + v[3]).is_multiple_of(7);
        let rows = (0..6 * 6 * 6 * 6).map(|n| [n % 6, n / 6 % 6, n / 36 % 6, n / 216]).filter(|row| rule(row));
        let table = Table::new((0..4).map(Cell::new), rows).unwrap();
        Check::constraint(4, 0..=6, table).full_pruning().assert_matches(|v| !v.contains(&6) && rule(v));
    }

    #[test]
    fn a_cell_may_be_listed_twice() {
        let table = Table::new([0, 0, 1].map(Cell::new), [[1, 2, 0], [2, 3, 0], [3, 3, 1], [0, 0, 900]]).unwrap();
        Check::constraint(2, 0..=3, table).assert_matches(|v| v == [3, 1]);
    }

    #[test]
    fn no_rows_allow_nothing_and_a_short_row_is_refused() {
        Check::constraint(1, 0..=1, Table::new([], [[0; 0]; 0]).unwrap()).assert_matches(|_| false);
        Check::constraint(1, 0..=1, Table::new([], [[0; 0]]).unwrap()).assert_matches(|_| true);
        assert!(Table::new([Cell::new(0)], [[1, 2]]).is_err());
    }
}
