//! The layers of unknowns, and what rules commonly say of each.

mod area;
mod bridges;
mod flow;
mod groups;
mod lines;
mod paths;
mod pieces;
mod values;
mod walls;

pub use area::Area;
pub use bridges::Bridge;
pub use flow::Flow;
pub use lines::LineLayer;
pub use pieces::Pieces;
pub use values::ValueLayer;
pub use walls::{Regions, WallLayer};

use std::collections::BTreeSet;

use super::Puzzle;
use super::show::{Field, Layer, Symbol, Unknowns};
use crate::Error;
use crate::engine::{Cell, Inference, Values};
use crate::grid::{Edge, Grid, Side, Step};
use gridwright_core::formula::Term;

impl Puzzle {
    /// Adds a layer with a cell for each set of values, and returns the first.
    fn add_layer(
        &self,
        domains: impl Iterator<Item = Values>,
        field: Option<Field>,
        is_derived: bool,
        unknowns: Unknowns,
    ) -> usize {
        let mut layers = self.layers.borrow_mut();
        let mut store = self.encoder();
        let start = store.model().cells().len();
        if start != layers.list.last().map_or(0, |layer| layer.cells.end) {
            store.fail(Error::input("a puzzle's layers must all be made before its rules"));
        }
        for values in domains {
            store.add_cell(values);
        }
        layers.list.push(Layer { cells: start..store.model().cells().len(), field, is_derived, unknowns });
        start
    }

    /// Adds a layer of squares, in which each block is fixed at the value `blank`.
    fn add_squares(&self, values: Values, blank: u32, field: Option<Field>, symbols: Vec<Symbol>) -> usize {
        let domain = |cell| if self.grid().contains(cell) { values } else { values | Values::only(blank) };
        let first = self.add_layer(self.frame().cells().map(domain), field, false, Unknowns::Squares(symbols));
        for block in self.frame().cells().filter(|&cell| !self.grid().contains(cell)) {
            self.encoder().restrict(Cell::new(first + block.index()), Values::only(blank));
        }
        first
    }

    /// Adds a layer for some of the frame's edges, and returns a table of all, in which the rest are `otherwise`.
    fn add_edges(&self, is_open: impl Fn(Edge) -> bool, otherwise: bool, look: EdgeLook) -> usize {
        let open: Vec<Edge> = self.frame().edges().filter(|&edge| is_open(edge)).collect();
        let ends = open.iter().map(|&edge| ends(self.frame(), edge)).collect();
        let unknowns = Unknowns::Strands { ends, are_walls: look.field != Some(Field::Lines), words: look.words };
        let first = self.add_layer(open.iter().map(|_| Values::below(2)), look.field, look.is_derived, unknowns);
        let mut terms =
            vec![Term::Constant(otherwise); 2 * self.frame().area() + self.frame().height() + self.frame().width()];
        for (edge, cell) in open.iter().zip(first..) {
            terms[edge.index()] = Term::Literal(Cell::new(cell).is(1));
        }
        self.add_table(terms)
    }

    fn is_inner(&self, edge: Edge) -> bool {
        edge.cells().iter().all(|cell| cell.is_some_and(|cell| self.grid().contains(cell)))
    }

    /// The place in a table of the edge that a step from a cell crosses.
    #[inline]
    fn edge(&self, cell: Cell, step: Step) -> usize {
        let side = Side::ALL.into_iter().find(|side| side.outward() == step).filter(|_| self.frame().contains(cell));
        side.map_or(usize::MAX, |side| self.frame().edge(cell, side).index())
    }
}

/// Words for a rule that leaves cells none of some values, that leaves them only those, and that fails.
fn either_way(values: Values, words: [&'static str; 3]) -> impl Fn(&Inference<'_>) -> Option<String> {
    move |inference| {
        let ways: BTreeSet<bool> = inference.changes().iter().map(|change| change.1.meets(values)).collect();
        let clauses: Vec<&str> = ways.into_iter().map(|way| words[usize::from(way)]).collect();
        Some(if clauses.is_empty() { words[2].to_owned() } else { clauses.join(", and ") })
    }
}

struct EdgeLook {
    field: Option<Field>,
    is_derived: bool,
    words: &'static [&'static str],
}

/// The rows and columns, from 1, of the squares on either side of an edge.
fn ends(frame: &Grid, edge: Edge) -> [(usize, usize); 2] {
    let [first, second] = edge.corners();
    let row = first / (frame.width() + 1);
    let column = first % (frame.width() + 1);
    [if second == first + 1 { (row, column + 1) } else { (row + 1, column) }, (row + 1, column + 1)]
}
