//! Any relation between two cells.

use std::sync::Arc;

use super::watch::watch_each;
use crate::engine::{Cell, Conflict, Constraint, Form, Setup, Values, View};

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
pub struct Relation(Arc<Tables>);

#[derive(Debug)]
struct Tables {
    forward: Partners,
    backward: Partners,
    /// The values that go with themselves.
    reflexive: Values,
}

#[derive(Debug)]
struct Partners {
    each: Arc<[Values]>,
    /// For each run of five values, and each set of those, all their partners. Two look-ups serve a digit.
    runs: Vec<[Values; 1 << Partners::RUN]>,
}

impl Partners {
    const RUN: usize = 5;

    fn new(each: &[Values]) -> Self {
        let table = |run: &[Values]| {
            let mut table = [Values::NONE; 1 << Self::RUN];
            for set in 1..table.len() {
                let lowest = run.get(set.trailing_zeros() as usize).copied().unwrap_or_default();
                table[set] = table[set & (set - 1)] | lowest;
            }
            table
        };
        Self { each: each.into(), runs: each.chunks(Self::RUN).map(table).collect() }
    }

    #[inline]
    fn of(&self, values: Values) -> Values {
        let (mut rest, mut partners) = (values.0, Values::NONE);
        for table in &self.runs {
            partners |= table[rest as usize % table.len()];
            rest >>= Self::RUN;
        }
        partners
    }
}

impl Relation {
    /// The pairs of `values` that pass the test. Any other value goes with nothing.
    pub fn new(values: impl IntoIterator<Item = u32>, related: impl Fn(u32, u32) -> bool) -> Self {
        let values: Values = values.into_iter().collect();
        let mut forward = vec![Values::NONE; values.max().map_or(0, |most| most as usize + 1)];
        let mut backward = forward.clone();
        for first in values {
            for second in values.iter().filter(|&second| related(first, second)) {
                forward[first as usize] |= Values::only(second);
                backward[second as usize] |= Values::only(first);
            }
        }
        let reflexive = values.iter().filter(|&value| forward[value as usize].contains(value)).collect();
        Self(Arc::new(Tables { forward: Partners::new(&forward), backward: Partners::new(&backward), reflexive }))
    }

    /// The rule that `first` stands in this relation to `second`.
    pub fn between(&self, first: Cell, second: Cell) -> Related {
        self.along([first, second])
    }

    /// The rule that each cell stands in this relation to the next.
    pub fn along(&self, cells: impl IntoIterator<Item = Cell>) -> Related {
        Related { tables: Arc::clone(&self.0), cells: cells.into_iter().collect() }
    }
}

/// A [`Relation`] applied to two cells, or along a line of them.
#[derive(Clone, Debug)]
pub struct Related {
    tables: Arc<Tables>,
    cells: Vec<Cell>,
}

impl Related {
    #[inline]
    fn pass_on(&self, from: Cell, to: Cell, partners: &Partners, view: &mut View<'_>) -> Result<(), Conflict> {
        view.keep(to, if from == to { self.tables.reflexive } else { partners.of(view.candidates(from)) })
    }
}

impl Constraint for Related {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a relation");
        // One pass each way settles a chain.
        watch_each(setup, &self.cells);
    }

    #[inline]
    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let steps = || self.cells.array_windows();
        steps().try_for_each(|&[from, to]| self.pass_on(from, to, &self.tables.forward, view))?;
        steps().rev().try_for_each(|&[to, from]| self.pass_on(from, to, &self.tables.backward, view))
    }

    fn forms(&self) -> Option<Vec<Form>> {
        let Tables { forward, backward, .. } = &*self.tables;
        // A relation that is its own converse then needs one look-up for each cell, not two.
        let backward = if backward.each == forward.each { forward } else { backward };
        let form = |from: Cell, to: Cell, partners: &Partners| {
            (from != to).then(|| Form::Partners { from, to, partners: Arc::clone(&partners.each) })
        };
        let steps = || self.cells.array_windows();
        let onward = steps().map(|&[from, to]| form(from, to, forward));
        onward.chain(steps().rev().map(|&[to, from]| form(from, to, backward))).collect()
    }
}
