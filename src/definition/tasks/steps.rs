//! A coach's move as the step that an outcome reports.

use indexmap::IndexSet;

use crate::analysis::hints::{Coach, Move};
use crate::definition::hint::{CellValue, Hint};
use crate::definition::{Board, Layer, Symbol};
use crate::engine::{Cell, Values, Wording};

pub(super) struct Reporter<'a> {
    board: &'a Board,
    /// The layers of squares, if there are several.
    stack: Vec<&'a Layer>,
}

#[derive(Default)]
struct Changes {
    placed: IndexSet<CellValue>,
    removed: IndexSet<CellValue>,
}

impl<'a> Reporter<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, stack: board.stacked_layers() }
    }

    /// The coach has yet to take the step.
    pub fn report(&self, step: &Move, coach: &dyn Coach) -> Hint {
        let mut changes = Changes::default();
        for &(cell, value) in &step.placed {
            match self.stack.iter().find(|layer| layer.holds(cell) && layer.blank() == Some(value)) {
                Some(layer) => self.report_blank(layer.square_of(cell), step, coach, &mut changes),
                None => _ = changes.placed.insert(self.pair(cell, value)),
            }
        }
        for &(cell, values) in &step.removed {
            changes.removed.extend(values.iter().map(|value| self.pair(cell, value)));
        }
        let mut evidence = step.evidence.clone();
        evidence.sort_unstable();
        evidence.retain(|&cell| self.board.cell(cell).is_some());
        Hint {
            technique: step.technique.to_owned(),
            rating: f64::from(step.rating) / 10.0,
            text: format!("{} So {}.", step.reason, step.conclusion(self.board)),
            placed: changes.placed.into_iter().collect(),
            removed: changes.removed.into_iter().collect(),
            evidence: self.board.places(&evidence),
        }
    }

    /// A square that is blank in one layer has lost that layer's symbols. It is empty only once it is blank in all.
    fn report_blank(&self, square: Cell, step: &Move, coach: &dyn Coach, changes: &mut Changes) {
        let mut is_empty = true;
        for layer in &self.stack {
            let cell = layer.cell_of(square);
            let is_blank =
                |blank| step.placed.contains(&(cell, blank)) || coach.candidates(cell) == Values::only(blank);
            if layer.blank().is_some_and(is_blank) {
                let written = layer.used_symbols().filter(|(_, symbol)| symbol.text != Symbol::EMPTY);
                changes.removed.extend(written.map(|(value, _)| self.pair(cell, value)));
            } else {
                is_empty = false;
            }
        }
        if is_empty {
            let cell = self.board.place(self.stack[0].cell_of(square));
            changes.placed.insert(CellValue { cell, value: Symbol::EMPTY.to_owned() });
        }
    }

    fn pair(&self, cell: Cell, value: u32) -> CellValue {
        CellValue { cell: self.board.place(cell), value: self.board.spelling(cell, value) }
    }
}
