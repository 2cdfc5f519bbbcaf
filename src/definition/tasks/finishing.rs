//! What a player's entries say of a model's cells, and what is meant by the places that they leave alone.

use crate::definition::{Board, Layer, LayerRole, Places};
use crate::engine::{Cell, Model, Values};

/// That a cell holds one of some values.
pub(super) type Restriction = (Cell, Values);

/// A player's entries or an answer, as restrictions on the model.
pub(super) struct Attempt {
    pub marks: Vec<Restriction>,
    /// The lines and walls that are neither drawn nor crossed out.
    pub undrawn: Vec<Cell>,
    /// What finishing adds: blanks, and that a bridge which is drawn once is single.
    pub rest: Vec<Restriction>,
    /// The squares that are left alone and cannot be blank.
    pub unfilled: Vec<Cell>,
    /// Whether any square is left alone. A line or an option needs no mark to be left out.
    pub has_open_squares: bool,
    /// How many of the model's first cells the player sees.
    pub visible: usize,
}

impl Attempt {
    pub fn new(board: &Board, entries: &[(Cell, u32)]) -> Self {
        let model = board.model();
        let layers = layers_to_fill(board, entries);
        let marks: Vec<Restriction> =
            entries.iter().map(|&(cell, value)| (cell, meaning(board, cell, value))).collect();
        let mut left = board.allowed();
        for &(cell, values) in &marks {
            if let Some(left) = left.get_mut(cell.index()) {
                *left &= values;
            }
        }
        let visible = layers.iter().map(|layer| layer.cells.end).fold(model.visible_cells(), usize::max);
        let mut attempt = Self {
            marks,
            undrawn: Vec::new(),
            rest: Vec::new(),
            unfilled: Vec::new(),
            has_open_squares: false,
            visible,
        };
        let is_open = |cell: &Cell| left[cell.index()].is_open();
        for layer in layers {
            for cell in layer.cells().filter(is_open) {
                attempt.leave(layer, cell, left[cell.index()], board.may_be_empty(layer));
            }
        }
        // A kind's own cells may be of no sort that a player can write in.
        if let Some((options, _)) = board.options() {
            attempt.unfilled.extend((options.cells.end..visible).map(Cell::new).filter(is_open));
            attempt.has_open_squares = !attempt.unfilled.is_empty();
        }
        attempt
    }

    fn leave(&mut self, layer: &Layer, cell: Cell, left: Values, may_be_empty: bool) {
        let blank = if layer.is_squares() { layer.blank().filter(|&blank| left.contains(blank)) } else { left.min() };
        match blank {
            Some(blank) if may_be_empty => self.rest.push((cell, Values::only(blank))),
            _ => self.unfilled.push(cell),
        }
        self.has_open_squares |= layer.is_squares();
        if layer.is_strands() && blank == Some(0) {
            self.undrawn.push(cell);
        }
    }

    pub fn finished_marks(&self) -> Vec<Restriction> {
        [&self.marks[..], &self.rest].concat()
    }
}

/// The values that an entry stands for. A bridge that is drawn once may yet be doubled.
pub(super) fn meaning(board: &Board, cell: Cell, value: u32) -> Values {
    if value > 0 && board.layer_of(cell).is_some_and(|layer| matches!(layer.places, Places::Lines(_))) {
        Values::only(value) | (board.model().domain(cell) & Values::above(value))
    } else {
        Values::only(value)
    }
}

/// A loop along the edges can be given by its walls or by the squares inside it, and the other follows.
fn layers_to_fill<'a>(board: &'a Board, entries: &[(Cell, u32)]) -> Vec<&'a Layer> {
    let written = |layer: &Layer| entries.iter().filter(|&&(cell, _)| layer.holds(cell)).count();
    let is_by_squares = match board.layers() {
        [inside, walls, ..] if inside.role == LayerRole::Inside => {
            written(inside) >= inside.cells.len() || (written(inside) > 0 && written(walls) == 0)
        }
        _ => false,
    };
    let is_filled = |layer: &&Layer| match layer.role {
        LayerRole::Main => true,
        LayerRole::Inside => is_by_squares,
        LayerRole::Outline => !is_by_squares,
        LayerRole::Optional => false,
    };
    board.layers().iter().filter(is_filled).collect()
}

/// The model with some marks written in.
pub(super) fn marked(model: &Model, marks: &[Restriction]) -> Model {
    let mut model = model.clone();
    for &(cell, values) in marks {
        model.restrict(cell, values);
    }
    model
}
