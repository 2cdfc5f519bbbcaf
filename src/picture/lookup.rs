//! Questions about a picture's board, for the code that adds to it and draws it.

use std::collections::HashMap;

use super::edges::{Edge, Edges};
use super::shapes::{Face, Polyline, Spot};
use super::{Picture, Role, Stroke};
use crate::engine::Cell;
use crate::grid::Side;

impl Picture {
    /// For each cell, whether it has a mark.
    pub(crate) fn marked_cells(&self) -> Vec<bool> {
        let mut marked = vec![false; self.faces.len()];
        for &((row, column), _) in self.marks.iter() {
            marked[row * self.grid.width() + column] = true;
        }
        marked
    }

    /// The given that is written in a cell. A note leaves room for something else, and does not count.
    pub(crate) fn given(&self, cell: Cell) -> Option<&str> {
        let face = self.faces.get(cell.index()).filter(|face| face.role == Role::Given && !face.is_note)?;
        Some(self.text_of(face)).filter(|text| !["", "?"].contains(text))
    }

    /// Whether several outside clues share a place, as a nonogram's do.
    pub(super) fn has_stacks(&self) -> bool {
        self.outside.iter().flatten().any(|(_, clues)| clues.len() > 1)
    }

    /// The names of the lines and washes that a key shows.
    pub(super) fn keyed_names(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().filter(|line| line.stroke.is_keyed()).map(|line| &*line.name);
        lines.chain(self.washes.iter().map(|wash| &*wash.name))
    }

    /// Each position that a [tube](Stroke::Tube) passes through, with the one before it.
    pub(super) fn tubes(&self) -> HashMap<Spot, Option<Spot>> {
        let mut tubes = HashMap::new();
        for Polyline { spots, .. } in self.lines.iter().filter(|line| line.stroke == Stroke::Tube) {
            tubes.insert(spots[0], None);
            tubes.extend(spots.array_windows().map(|&[before, spot]| (spot, Some(before))));
        }
        tubes
    }

    pub(super) fn spot(&self, cell: Cell) -> Option<Spot> {
        (cell.index() < self.faces.len()).then(|| self.grid.position(cell))
    }

    pub(super) fn sorted_spots(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Spot> {
        let mut spots: Vec<Spot> = cells.into_iter().filter_map(|cell| self.spot(cell)).collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// Every position of the bounding rectangle, holes included.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.grid.width();
        (0..self.grid.height()).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    /// Whether a position is a cell of the board, not a hole or beyond the rim.
    pub(super) fn is_drawn(&self, spot: Spot) -> bool {
        self.grid.cell(spot.0, spot.1).is_some()
    }

    /// The strands of track that leave a cell on one side.
    pub(super) fn strands(&self, spot: Spot, side: Side) -> usize {
        let edge = Edge::beside(spot, side);
        usize::from(self.edges.has(edge, Edges::TRACK)) + usize::from(self.edges.has(edge, Edges::DOUBLE_TRACK))
    }

    pub(super) fn face(&self, (row, column): Spot) -> &Face {
        &self.faces[row * self.grid.width() + column]
    }

    pub(super) fn text_of(&self, face: &Face) -> &str {
        &self.letters[face.text.clone()]
    }

    /// How many of the two positions beside an edge are on the board: one for the outline, two inside.
    pub(super) fn cells_beside(&self, edge: Edge) -> usize {
        edge.spots().filter(|&spot| self.is_drawn(spot)).count()
    }

    pub(super) fn cell_name(&self, (row, column): Spot) -> String {
        format!("r{}c{}", row + 1, column + 1)
    }
}
