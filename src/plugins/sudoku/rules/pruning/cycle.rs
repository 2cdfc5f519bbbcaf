//! Entropic and modular lines.

use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// Any three cells in a row hold a digit of each class, so the classes repeat in one of six orders.
pub(crate) struct Cycle {
    pub(crate) cells: Vec<Cell>,
    pub(crate) classes: [Values; 3],
}

impl Cycle {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
}

impl Constraint for Cycle {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.cells.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut fits = [[true; 3]; 3];
        for (index, &cell) in self.cells.iter().enumerate() {
            for (fits, &class) in fits[index % 3].iter_mut().zip(&self.classes) {
                *fits &= view.candidates(cell).meets(class);
            }
        }
        let mut allowed = [Values::NONE; 3];
        for order in Self::ORDERS.iter().filter(|order| (0..3).all(|place| fits[place][order[place]])) {
            for place in 0..3 {
                allowed[place] |= self.classes[order[place]];
            }
        }
        self.cells.iter().enumerate().try_for_each(|(index, &cell)| view.keep(cell, allowed[index % 3]))
    }
}
