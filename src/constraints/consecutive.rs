//! A run of values, in any order.

use crate::engine::{Cell, Conflict, Constraint, Form, Setup, Values, View};

/// The cells hold a run of consecutive values, in any order and with no repeat: a renban line, or a straight.
///
/// **Pruning:** as [`AllDifferent`](super::AllDifferent). Besides, a run stays only while each cell can take one of its
/// values and each of its values has a place, and a value that every run needs goes in its last place.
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

    fn run(&self, start: u32) -> Values {
        Values::below(start.saturating_add(self.0.len() as u32)) - Values::below(start)
    }
}

impl Constraint for Consecutive {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a run of consecutive values");
        setup.distinct(self.0.iter().copied());
        setup.watch(self.0.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (mut once, mut twice) = (Values::NONE, Values::NONE);
        for &cell in &self.0 {
            twice |= once & view.candidates(cell);
            once |= view.candidates(cell);
        }
        // Each run goes by its least digit.
        let starts = (1..self.0.len()).fold(once, |starts, _| starts & starts.shifted(-1));
        let (mut allowed, mut required) = (Values::NONE, Values::ALL);
        for run in starts.iter().map(|start| self.run(start)) {
            if self.0.iter().all(|&cell| view.candidates(cell).meets(run)) {
                allowed |= run;
                required &= run;
            }
        }
        self.0.iter().try_for_each(|&cell| {
            let lone = (view.candidates(cell) & required) - twice;
            view.keep(cell, if lone.is_empty() { allowed } else { allowed & lone })
        })
    }

    fn forms(&self) -> Option<Vec<Form>> {
        let sets = (0..Values::LIMIT).map(|start| self.run(start)).collect();
        (!self.0.is_empty()).then(|| vec![Form::Sets { cells: self.0.clone(), sets }])
    }
}
