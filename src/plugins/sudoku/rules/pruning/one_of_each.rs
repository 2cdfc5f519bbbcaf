//! Global entropy and its kin.

use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// The cells hold a digit of each group.
pub(crate) struct OneOfEach {
    pub(crate) cells: Vec<Cell>,
    pub(crate) groups: Vec<Values>,
    /// Whether each group therefore needs a cell of its own.
    pub(crate) are_disjoint: bool,
}

impl Constraint for OneOfEach {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut unmet = Values::NONE;
        let mut count = 0;
        for &group in &self.groups {
            let mut holders = self.cells.iter().filter(|&&cell| view.candidates(cell).meets(group));
            match (holders.next().ok_or(Conflict::new())?, holders.next()) {
                (&only, None) => view.keep(only, group)?,
                _ if self.cells.iter().any(|&cell| (view.candidates(cell) - group).is_empty()) => {}
                _ => {
                    unmet |= group;
                    count += 1;
                }
            }
        }
        if self.are_disjoint && count > 1 {
            let helpers = self.cells.iter().filter(|&&cell| view.candidates(cell).meets(unmet)).count();
            Conflict::unless(helpers >= count)?;
            if helpers == count {
                for &cell in &self.cells {
                    if view.candidates(cell).meets(unmet) {
                        view.keep(cell, unmet)?;
                    }
                }
            }
        }
        Ok(())
    }
}
