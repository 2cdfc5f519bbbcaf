//! What a player's entries say of a model's cells, and what is meant by the places that they leave alone.

use crate::definition::{Board, Surface};
use crate::engine::{Cell, Model, Values};

/// That a cell holds one of some values.
pub(super) type Mark = (Cell, Values);

pub(super) struct Attempt {
    pub marks: Vec<Mark>,
    /// The lines and walls that are neither drawn nor crossed out.
    pub undrawn: Vec<Cell>,
    /// What finishing adds: blanks, and that a bridge which is drawn once is single.
    pub rest: Vec<Mark>,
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
        let surfaces = surfaces_to_fill(board, entries);
        let marks: Vec<Mark> =
            entries.iter().map(|&(cell, value)| (cell, meaning(model, &surfaces, cell, value))).collect();
        let mut left = model.allowed();
        for &(cell, values) in &marks {
            if let Some(left) = left.get_mut(cell.index()) {
                *left &= values;
            }
        }
        let visible = surfaces.iter().map(|surface| surface.range().end).fold(model.visible_cells(), usize::max);
        let mut attempt = Self {
            marks,
            undrawn: Vec::new(),
            rest: Vec::new(),
            unfilled: Vec::new(),
            has_open_squares: false,
            visible,
        };
        for surface in &surfaces {
            for cell in surface.cells().filter(|cell| left[cell.index()].is_open()) {
                attempt.leave(surface, cell, left[cell.index()]);
            }
        }
        // A kind's own cells may be of no sort that a player can write in.
        if let [Surface::Options(options)] = surfaces[..] {
            attempt.unfilled.extend((options..visible).map(Cell::new).filter(|cell| left[cell.index()].is_open()));
            attempt.has_open_squares = !attempt.unfilled.is_empty();
        }
        attempt
    }

    fn leave(&mut self, surface: &Surface, cell: Cell, left: Values) {
        let blank = match surface {
            Surface::Squares { .. } => surface.blank().filter(|&blank| left.contains(blank)),
            _ => left.min(),
        };
        match blank {
            Some(blank) => self.rest.push((cell, Values::only(blank))),
            None => self.unfilled.push(cell),
        }
        match surface {
            Surface::Squares { .. } => self.has_open_squares = true,
            Surface::Strands { .. } if blank == Some(0) => self.undrawn.push(cell),
            _ => {}
        }
    }

    pub fn finished_marks(&self) -> Vec<Mark> {
        [&self.marks[..], &self.rest].concat()
    }
}

/// A bridge that is drawn once may yet be doubled.
pub(super) fn meaning(model: &Model, surfaces: &[Surface], cell: Cell, value: u32) -> Values {
    let is_strand = |surface: &Surface| matches!(surface, Surface::Strands { .. }) && surface.holds(cell);
    if value > 0 && surfaces.iter().any(is_strand) {
        Values::only(value) | (model.domain(cell) & Values::above(value))
    } else {
        Values::only(value)
    }
}

/// A loop along the edges can be given by its walls or by the squares inside it, and the other follows.
fn surfaces_to_fill(board: &Board, entries: &[(Cell, u32)]) -> Vec<Surface> {
    let mut surfaces = board.surfaces();
    let written = |surface: &Surface| entries.iter().filter(|(cell, _)| surface.holds(*cell)).count();
    if let [inside @ Surface::Squares { is_optional: true, .. }, walls, ..] = &surfaces[..] {
        let is_by_squares = written(inside) >= inside.range().len() || (written(inside) > 0 && written(walls) == 0);
        surfaces.remove(if is_by_squares { 1 } else { 0 });
    }
    surfaces.retain(|surface| !matches!(surface, Surface::Strands { is_optional: true, .. }));
    surfaces
}

/// The model with some marks written in.
pub(super) fn marked(model: &Model, marks: &[Mark]) -> Model {
    let mut model = model.clone();
    for &(cell, values) in marks.iter() {
        model.restrict(cell, values);
    }
    model
}
